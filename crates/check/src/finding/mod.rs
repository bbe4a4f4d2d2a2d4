//! What the checker finds, as typed values, and the words for them.

pub(crate) mod host;
pub(crate) mod kernel;
pub(crate) mod library;
pub(crate) mod race;

use crate::report::Report;

pub trait Finding {
    fn describe(&self) -> Report;
}

/// As in "1 byte" and "4 bytes".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn verb(writes: bool) -> &'static str {
    if writes { "writes" } else { "reads" }
}
