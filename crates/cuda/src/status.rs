//! The driver's result codes, and what they mean to the runtime.

use std::ffi::{CStr, c_uint};

use rosehip_device::{Error, Result};

use crate::driver::Driver;

/// `CUresult`.
#[must_use]
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(pub c_uint);

impl Status {
    pub const SUCCESS: Self = Self(0);
    pub const INVALID_VALUE: Self = Self(1);
    const OUT_OF_MEMORY: Self = Self(2);
    pub const SHUT_DOWN: Self = Self(4);
    const STUB_LIBRARY: Self = Self(34);
    const NO_DEVICE: Self = Self(100);
    const ECC_UNCORRECTABLE: Self = Self(214);
    const NVLINK_UNCORRECTABLE: Self = Self(220);
    const CONTAINED: Self = Self(226);
    pub const NOT_READY: Self = Self(600);
    const ILLEGAL_ADDRESS: Self = Self(700);
    const OUT_OF_RESOURCES: Self = Self(701);
    const LAUNCH_TIMEOUT: Self = Self(702);
    pub const PEER_ALREADY_ENABLED: Self = Self(704);
    const ASSERT: Self = Self(710);
    const STACK_ERROR: Self = Self(714);
    const ILLEGAL_INSTRUCTION: Self = Self(715);
    const MISALIGNED_ADDRESS: Self = Self(716);
    const INVALID_ADDRESS_SPACE: Self = Self(717);
    const INVALID_PC: Self = Self(718);
    const LAUNCH_FAILED: Self = Self(719);
    const COOPERATIVE_LAUNCH_TOO_LARGE: Self = Self(720);
    const TENSOR_MEMORY_LEAK: Self = Self(721);
    pub const NOT_SUPPORTED: Self = Self(801);
    pub const MPS_CLIENT_TERMINATED: Self = Self(810);
}

impl Driver {
    #[inline]
    pub fn check(&self, status: Status) -> Result<()> {
        if status == Status::SUCCESS { Ok(()) } else { Err(self.explain(status)) }
    }

    #[cold]
    fn explain(&self, status: Status) -> Error {
        let mut description = c"unknown error".as_ptr();
        // SAFETY: the pointer is to a local, and what the driver stores there on success is a static C string.
        let description = unsafe {
            let is_known = (self.error_string)(status, &raw mut description) == Status::SUCCESS;
            if is_known { CStr::from_ptr(description).to_string_lossy() } else { "unknown error".into() }
        };
        let text = format!("{description} (CUDA error {})", status.0);
        match status {
            Status::OUT_OF_MEMORY => Error::OutOfMemory,
            Status::STUB_LIBRARY | Status::NO_DEVICE => Error::Absent(format!("there is no NVIDIA GPU: {text}")),
            Status::OUT_OF_RESOURCES | Status::COOPERATIVE_LAUNCH_TOO_LARGE => Error::OutOfResources(text),
            Status::ILLEGAL_ADDRESS
            | Status::CONTAINED
            | Status::STACK_ERROR
            | Status::MISALIGNED_ADDRESS
            | Status::INVALID_ADDRESS_SPACE
            | Status::INVALID_PC => Error::IllegalAddress(format!("a kernel faulted: {text}")),
            Status::ILLEGAL_INSTRUCTION | Status::LAUNCH_FAILED | Status::TENSOR_MEMORY_LEAK => {
                Error::Trap(format!("a kernel trapped: {text}"))
            }
            Status::ASSERT => Error::Assertion(text),
            Status::LAUNCH_TIMEOUT => {
                Error::TimedOut(format!("a kernel ran too long for a GPU that drives a display: {text}"))
            }
            Status::ECC_UNCORRECTABLE | Status::NVLINK_UNCORRECTABLE => Error::DamagedMemory(text),
            Status::SHUT_DOWN => Error::System("the process is exiting, and the NVIDIA driver has shut down".into()),
            Status::NOT_SUPPORTED => Error::Unsupported(text),
            _ => Error::System(text),
        }
    }
}
