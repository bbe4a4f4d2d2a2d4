//! Statuses, and the words that go with them.

use std::fmt::Display;
use std::sync::atomic::AtomicU8;

use rosehip_library::{Error, explain, status_code};

use crate::prelude::*;

pub type Result<T, E = ncclResult_t> = std::result::Result<T, E>;

status_code!(ncclResult_t { not_supported: ncclInvalidUsage, internal_error: ncclInternalError });

/// What `ncclGetLastError` points to. Its last byte is always zero.
pub static LAST_MESSAGE: [AtomicU8; 1024] = [const { AtomicU8::new(0) }; _];

fn remember(message: &str) {
    let bytes = message.bytes().take(LAST_MESSAGE.len() - 1).chain([0]);
    for (place, byte) in LAST_MESSAGE.iter().zip(bytes) {
        place.store(byte, SeqCst);
    }
}

/// For a mistake that the status says enough about. The words are printed only if the user asks RCCL for warnings.
#[cold]
pub fn refuse(code: ncclResult_t, message: impl Display) -> ncclResult_t {
    remember(&message.to_string());
    let level = std::env::var("NCCL_DEBUG").unwrap_or_default().to_uppercase();
    if ["WARN", "INFO", "ABORT", "TRACE"].contains(&level.as_str()) {
        explain(format_args!("RCCL: {message}"));
    }
    code
}

pub fn require(is_valid: bool, otherwise: impl Display) -> Result<()> {
    if is_valid { Ok(()) } else { Err(refuse(ncclInvalidArgument, otherwise)) }
}

impl From<Error> for ncclResult_t {
    fn from(error: Error) -> Self {
        match error {
            Error::BadPointer => refuse(ncclInvalidArgument, "a pointer is null"),
            Error::OutOfMemory => refuse(ncclUnhandledCudaError, "HIP is out of memory"),
            Error::Runtime(code) => refuse(ncclUnhandledCudaError, format_args!("HIP failed with error {code}")),
        }
    }
}

/// What a status cannot say enough about.
#[derive(Clone, Debug)]
pub struct Failure {
    pub code: ncclResult_t,
    pub message: String,
}

impl Failure {
    pub fn new(code: ncclResult_t, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    pub fn of_system(cause: impl Display) -> Self {
        Self::new(ncclSystemError, cause)
    }

    /// The same, as another rank meets it. A mistake in the program is every rank's.
    pub fn seen_from_afar(self) -> Self {
        if self.code == ncclInvalidUsage { self } else { Self { code: ncclRemoteError, ..self } }
    }

    /// Tells the user, once, and returns the status.
    pub fn report(&self) -> ncclResult_t {
        remember(&self.message);
        explain(format_args!("RCCL: {}", self.message));
        self.code
    }
}
