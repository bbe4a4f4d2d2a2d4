//! Errors, and how the runtime's codes become them.

use std::fmt;

use rosehip_abi::interface::client::Outcome;
use rosehip_core::Error as Code;

use crate::installation;

/// The result of any call in this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure. Its text names the cause, and may change between releases.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such device, or a setting such as `ROSEHIP_DEVICES` is wrong.
    NoDevice,
    /// rosehip's compiler or clang cannot be found or run.
    Toolchain,
    /// The source does not compile. The text holds clang's diagnostics.
    Compilation,
    /// The module is damaged, or the device cannot run it.
    NoCode,
    /// The call was refused, and did nothing.
    InvalidArgument,
    /// The device has too little memory, or too few resources for this launch.
    OutOfMemory,
    /// A kernel trapped, failed an assertion or touched a bad address. The device runs no more kernels.
    KernelFault,
    /// Any other failure, such as one of the driver's. A later release may give it a kind of its own.
    Other,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) fn invalid<T>(message: impl fmt::Display) -> Result<T> {
    Err(Error::new(ErrorKind::InvalidArgument, message))
}

/// What the runtime would have written to standard error becomes the error's text.
pub(crate) fn explained<T>(outcome: Outcome<T>) -> Result<T> {
    match outcome {
        Outcome::Done(value) => Ok(value),
        Outcome::Failed { code, text } => {
            Err(Error::new(Code::from_code(code).map_or(ErrorKind::Other, kind), text.get()))
        }
    }
}

/// As [`explained`], for a call that may run the kernel compiler.
pub(crate) fn compiling<T>(outcome: Outcome<T>) -> Result<T> {
    explained(outcome).map_err(|error| match installation::prefix() {
        Err(missing) if error.kind == ErrorKind::NoCode => missing,
        _ => error,
    })
}

fn kind(code: Code) -> ErrorKind {
    match code {
        Code::NoDevice | Code::InvalidDevice | Code::NotInitialized => ErrorKind::NoDevice,
        Code::NoBinaryForGpu | Code::InvalidImage => ErrorKind::NoCode,
        Code::InvalidValue | Code::InvalidConfiguration | Code::InvalidHandle => ErrorKind::InvalidArgument,
        Code::OutOfMemory | Code::LaunchOutOfResources => ErrorKind::OutOfMemory,
        Code::IllegalAddress | Code::LaunchFailure | Code::Assert => ErrorKind::KernelFault,
        _ => ErrorKind::Other,
    }
}
