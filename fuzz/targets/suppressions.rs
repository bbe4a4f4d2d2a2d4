//! The checker's suppressions file.
#![cfg_attr(fuzzing, no_main)]

use rosehip::check::suppressions;

rosehip_fuzz::target!(parse);

fn parse(input: &[u8]) {
    if let Err(error) = suppressions::parse(&String::from_utf8_lossy(input)) {
        assert!(error.to_string().starts_with("line "), "{error} names no line");
    }
}
