//! Where device code came from, for messages.

use std::fs;
use std::path::PathBuf;

use rosehip_device::readable_name;

use crate::{Address, log};

#[derive(Clone)]
pub enum Origin {
    /// In the executable or the library that is loaded at this address.
    Embedded(Address),
    File(PathBuf),
    Memory,
}

impl Origin {
    /// Follows the reason for a failure, which does not say whose kernel it was.
    #[cold]
    pub(crate) fn say_cannot_run(&self, symbol: &str) {
        let place = match self {
            Self::Embedded(address) => file_at(*address).unwrap_or_else(|| "this program".into()),
            Self::File(path) => path.display().to_string(),
            Self::Memory => "a module that was loaded from memory".into(),
        };
        log::elaborate(format_args!("cannot run kernel {}, which is in {place}", readable_name(symbol)));
    }
}

/// `dladdr` would need the loader's lock, whose holder may be waiting for one of ours.
fn file_at(address: Address) -> Option<String> {
    let maps = fs::read("/proc/self/maps").ok()?;
    String::from_utf8_lossy(&maps).lines().find_map(|line| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let range = Address::from_str_radix(start, 16).ok()?..Address::from_str_radix(end, 16).ok()?;
        let path = &line[line.find('/')?..];
        range.contains(&address).then(|| path.to_owned())
    })
}
