//! Functions that need no device.

use crate::prelude::*;

#[hip("4.2")]
fn hipCreateChannelDesc(x: i32, y: i32, z: i32, w: i32, f: hipChannelFormatKind) -> hipChannelFormatDesc {
    hipChannelFormatDesc { x, y, z, w, f }
}

#[hip("4.2")]
fn hipGetErrorName(error: hipError_t) -> Text {
    Text::lend(if error.0 == 0 { c"hipSuccess" } else { Error::from_code(error.0).unwrap_or(Error::Unknown).name() })
}

#[hip("4.2")]
fn hipGetErrorString(error: hipError_t) -> Text {
    let known = Error::from_code(error.0).unwrap_or(Error::Unknown);
    Text::lend(if error.0 == 0 { c"no error" } else { known.description() })
}

#[hip("4.2")]
fn hipRuntimeGetVersion(version: Out<i32>) -> Status {
    version.set(70_253_211)
}
