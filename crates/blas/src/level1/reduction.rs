//! Launches the kernels that reduce vectors to numbers, and brings back the results. `kernels/totals.h` has the method.

use bytemuck::{Pod, Zeroable};

use super::grid::Grid;
use crate::auxiliary::copies::device_address;
use crate::handle;
use crate::mailbox::Mailbox;
use crate::prelude::*;

const MAX_TOTAL_BYTES: usize = 16;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Job {
    parts: usize,
    parts_to_merge: u64,
    results: usize,
    result_bytes: usize,
}

/// Where a batch's results go: to the host or the device, as the handle's pointer mode says.
#[derive(Clone, Copy)]
pub struct Destination {
    address: usize,
    result_bytes: usize,
    count: BatchCount,
}

impl Destination {
    pub fn new<T>(results: Results<T>, result_bytes: usize, count: BatchCount) -> Self {
        Self { address: results.address, result_bytes, count }
    }

    pub fn is_null(self) -> bool {
        self.address == 0
    }

    pub fn is_empty(self) -> bool {
        self.count <= 0
    }

    fn bytes(self) -> Outcome<usize> {
        let count = usize::try_from(self.count).unwrap_or(0);
        count.checked_mul(self.result_bytes).filter(|&bytes| bytes <= isize::MAX as usize).ok_or(Failure::InvalidSize)
    }

    /// An empty vector's result is zero.
    pub fn zero(self, call: &Call) -> Outcome {
        require(!self.is_null(), Failure::InvalidPointer)?;
        let bytes = self.bytes()?;
        if call.has_device_pointers && bytes > 0 {
            // SAFETY: the program gave this room for the results.
            return Ok(unsafe { call.stream.zero(self.address, bytes) }?);
        }
        // SAFETY: as above, and it lies on the host or is empty.
        unsafe { (self.address as *mut u8).write_bytes(0, bytes) };
        Ok(())
    }

    /// Results on the host are there when this returns.
    pub fn reduce<T>(self, call: &Call, kernel: Kernel, n: Int, vectors: &[Vectors<T>]) -> Outcome {
        let bytes = self.bytes()?;
        if call.has_device_pointers {
            return self.launch(call, kernel, n, vectors);
        }
        // The host cannot wait for work that goes into a graph. As in rocBLAS, the attempt ends the capture.
        if call.stream.captures() {
            call.stream.synchronize()?;
        }
        let leave_at = |address: usize| -> Outcome {
            Self { address, ..self }.launch(call, kernel, n, vectors)?;
            Ok(call.stream.synchronize()?)
        };
        if let Some(address) = device_address(Ptr(self.address)) {
            return leave_at(address.0);
        }
        if bytes <= Mailbox::BYTES {
            return handle::find(call.handle)?.mailbox.lend(|address| {
                leave_at(address)?;
                // SAFETY: the kernel has filled the mailbox, and the program gave this room in its ordinary memory.
                unsafe { std::ptr::copy_nonoverlapping(address as *const u8, self.address as *mut u8, bytes) };
                Ok(())
            });
        }
        let scratch = call.stream.scratch(bytes)?;
        leave_at(scratch.address())?;
        // SAFETY: as above. A copy to ordinary memory is over when the call returns.
        Ok(unsafe { call.stream.copy(self.address, scratch.address(), bytes) }?)
    }

    fn launch<T>(self, call: &Call, kernel: Kernel, n: Int, vectors: &[Vectors<T>]) -> Outcome {
        let grid = Grid::for_reduction(call, n, self.count);
        let job = Job { parts: 0, parts_to_merge: 0, results: self.address, result_bytes: self.result_bytes };
        if grid.blocks == 1 {
            return grid.launch(call, kernel, vectors, &[&job]);
        }
        let parts = call.stream.scratch(grid.blocks as usize * self.count as usize * MAX_TOTAL_BYTES)?;
        let job = Job { parts: parts.address(), ..job };
        grid.launch(call, kernel, vectors, &[&job])?;
        grid.with_one_block().launch(call, kernel, vectors, &[&Job { parts_to_merge: grid.blocks.into(), ..job }])
    }
}
