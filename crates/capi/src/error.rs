//! The calling thread's last error, and the names of the codes.

use std::ffi::CStr;

use crate::boundary::{LAST_ERROR, LAST_STATUS};
use crate::prelude::*;

/// The code's name and description.
fn texts(code: hipError_t) -> Result<[&'static CStr; 2]> {
    match Error::from_code(code.0) {
        None if code.0 == 0 => Ok([c"hipSuccess", c"no error"]),
        None => Err(Error::InvalidValue),
        Some(error) => Ok([error.name(), error.description()]),
    }
}

#[hip("4.2")]
fn hipGetLastError() -> hipError_t {
    LAST_STATUS.take();
    LAST_ERROR.take()
}

#[hip("4.2")]
fn hipPeekAtLastError() -> hipError_t {
    LAST_ERROR.get()
}

#[hip("6.0")]
fn hipExtGetLastError() -> hipError_t {
    LAST_STATUS.take()
}

#[hip("4.2")]
fn hipGetErrorName(error: hipError_t) -> Text {
    Text::lend(texts(error).map_or(Error::Unknown.name(), |[name, _]| name))
}

#[hip("4.2")]
fn hipGetErrorString(error: hipError_t) -> Text {
    Text::lend(texts(error).map_or(Error::Unknown.description(), |[_, description]| description))
}

#[hip("5.3")]
fn hipDrvGetErrorName(error: hipError_t, name: Out<Text>) -> Status {
    name.set(Text::lend(texts(error)?[0]))
}

#[hip("5.3")]
fn hipDrvGetErrorString(error: hipError_t, description: Out<Text>) -> Status {
    description.set(Text::lend(texts(error)?[1]))
}
