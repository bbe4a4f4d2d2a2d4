//! The runtime's environment variables, as lines of `NAME=VALUE`.
#![cfg_attr(fuzzing, no_main)]

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use rosehip_core::Settings;
use rosehip_toolchain::{DEFAULT_ARCHITECTURE, Targets};

rosehip_fuzz::target!(parse);

fn parse(input: &[u8]) {
    let lookup = |name: &str| {
        let mut lines = input.split(|&byte| byte == b'\n');
        let value = lines.find_map(|line| line.strip_prefix(name.as_bytes())?.strip_prefix(b"="))?;
        Some(OsStr::from_bytes(value).into())
    };
    match Settings::parse(lookup) {
        Ok(Settings { architecture: Some(architecture), .. }) => {
            Targets::default()
                .add(architecture.name, DEFAULT_ARCHITECTURE)
                .expect("hipcc takes what the runtime takes");
        }
        Ok(_) => {}
        Err(message) => assert!(message.split(' ').next().and_then(lookup).is_some(), "{message} names no variable"),
    }
}
