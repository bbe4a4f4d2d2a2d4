//! What generators need of a device: kernels, memory that outlives a call, and a stream of their own.

use bytemuck::Pod;

use crate::prelude::*;

/// That of `kernels/request.h`.
pub const BLOCK_THREADS: u32 = 256;

const FILE_NOT_FOUND: u32 = 301;
const NON_BLOCKING: u32 = 1;

unsafe extern "C" {
    safe fn hipGetDevice(device: &mut u32) -> u32;
    safe fn hipSetDevice(device: u32) -> u32;
    safe fn hipMalloc(address: &mut usize, bytes: usize) -> u32;
    fn hipFree(address: usize) -> u32;
    safe fn hipStreamCreateWithFlags(stream: &mut hipStream_t, flags: u32) -> u32;
    safe fn hipStreamDestroy(stream: hipStream_t) -> u32;
}

fn succeed(code: u32) -> Outcome {
    require(code == 0, ROCRAND_STATUS_INTERNAL_ERROR)
}

pub fn launch(stream: &Stream, kernel: Kernel, grid: [u32; 2], threads: u32, arguments: &[&dyn Argument]) -> Outcome {
    stream.launch(kernel, [grid[0], grid[1], 1], [threads, 1, 1], arguments).map_err(|error| {
        if error == Error::Runtime(FILE_NOT_FOUND) {
            explain(
                "hipRAND and rocRAND cannot generate if rosehip was built without rocRAND's headers. \
                 Build it again with ROCM_HEADERS set to a ROCm 7 prefix",
            );
        }
        ROCRAND_STATUS_LAUNCH_FAILURE
    })
}

/// The grid that has at least so many threads.
pub fn grid_of(threads: u32) -> [u32; 2] {
    [threads.div_ceil(BLOCK_THREADS), 1]
}

/// Device memory. Dropping it waits for the device, as `hipFree` does.
pub struct Memory(usize);

impl Memory {
    /// It is on the stream's device, which need not be the thread's.
    pub fn new(stream: &Stream, bytes: usize) -> Outcome<Self> {
        let mut current = 0;
        succeed(hipGetDevice(&mut current))?;
        let switch_to = |device| if stream.device() == current { Ok(()) } else { succeed(hipSetDevice(device)) };
        switch_to(stream.device())?;
        let mut address = 0;
        let memory = (hipMalloc(&mut address, bytes) == 0).then(|| Self(address));
        switch_to(current)?;
        memory.ok_or(ROCRAND_STATUS_ALLOCATION_FAILED)
    }

    pub fn address(&self) -> usize {
        self.0
    }

    /// Waits until the values are there, so that any stream may read them. They must fit.
    pub fn write<T: Pod>(&self, stream: &Stream, values: &[T]) -> Outcome {
        // SAFETY: both ends outlive the wait.
        unsafe { stream.copy(self.0, values.as_ptr() as usize, size_of_val(values)) }?;
        Ok(stream.synchronize()?)
    }

    /// Hands the memory to the program.
    pub fn release(self) -> usize {
        std::mem::ManuallyDrop::new(self).0
    }

    /// # Safety
    /// The program has no more use for the address. The runtime refuses one that it does not know.
    pub unsafe fn free(address: usize) -> Outcome {
        // SAFETY: as the caller promises.
        succeed(unsafe { hipFree(address) })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: it is ours. After a reset of the device it is gone already.
        let _gone = unsafe { Self::free(self.0) };
    }
}

/// A stream that waits for none of the program's.
pub struct PrivateStream(hipStream_t);

impl PrivateStream {
    pub fn new() -> Outcome<Self> {
        let mut handle = hipStream_t::default();
        succeed(hipStreamCreateWithFlags(&mut handle, NON_BLOCKING))?;
        Ok(Self(handle))
    }

    pub fn get(&self) -> Outcome<Stream> {
        Ok(Stream::find(self.0)?)
    }
}

impl Drop for PrivateStream {
    fn drop(&mut self) {
        hipStreamDestroy(self.0);
    }
}
