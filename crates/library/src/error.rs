//! What can go wrong beneath a library. Each library turns these into its own statuses.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// It is null.
    BadPointer,
    OutOfMemory,
    /// Any other `hipError_t`. The runtime has said what the code cannot.
    Runtime(u32),
}

const OUT_OF_MEMORY: u32 = 2;
const NOT_INITIALIZED: u32 = 3;

impl Error {
    pub(crate) const NO_RUNTIME: Self = Self::Runtime(NOT_INITIALIZED);
}

impl rosehip_boundary::Refusal for Error {
    const BAD_POINTER: Self = Self::BadPointer;
}

pub(crate) fn check(code: u32) -> Result<()> {
    match code {
        0 => Ok(()),
        OUT_OF_MEMORY => Err(Error::OutOfMemory),
        other => Err(Error::Runtime(other)),
    }
}
