//! Launches the kernels that reduce vectors to numbers, and brings back the results. `kernels/totals.h` has the method.

use bytemuck::{Pod, Zeroable};

use super::grid::blocks_for_batch;
use crate::prelude::*;

const LANES: u64 = 32;
const MAX_WAVES: u64 = 8;
const MAX_TOTAL_BYTES: usize = 16;
/// For a whole batch, unless it has more members. That fills any device, and leaves few parts to merge.
const MAX_BLOCKS: u64 = 1024;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Job {
    n: i64,
    count: i64,
    stretch: u64,
    parts: usize,
    parts_to_merge: u64,
    results: usize,
    result_bytes: usize,
}

/// How one member's elements are shared out. It decides the order of a sum, so it does not depend on the number of cores.
struct Division {
    blocks: u64,
    waves: u64,
    stretch: u64,
}

impl Division {
    fn new(engine: Engine, n: u64, count: u64) -> Self {
        // A CPU's core is quick to take a long stretch. A GPU needs many waves, each with a few loads under way.
        let (waves, shortest_stretch) = if engine == Engine::Cpu { (1, 32_768) } else { (MAX_WAVES, 512) };
        let blocks = n.div_ceil(waves * shortest_stretch).min(MAX_BLOCKS.div_ceil(count));
        Self { blocks, waves, stretch: n.div_ceil(blocks * waves).next_multiple_of(LANES) }
    }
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

    /// The kernel takes a `Job` and then one or two vectors. Results on the host are there when this returns.
    pub fn reduce<T>(self, call: &Call, kernel: Kernel, n: Int, x: Vectors<T>, y: Option<Vectors<T>>) -> Outcome {
        let bytes = self.bytes()?;
        let stream = &call.stream;
        let Division { blocks, waves, stretch } = Division::new(stream.engine(), n as u64, self.count as u64);
        let parts_bytes = || blocks as usize * self.count as usize * MAX_TOTAL_BYTES;
        let parts = (blocks > 1).then(|| stream.scratch(parts_bytes())).transpose()?;
        let staging = (!call.has_device_pointers).then(|| stream.scratch(bytes)).transpose()?;
        let job = Job {
            n,
            count: self.count,
            stretch,
            parts: parts.as_ref().map_or(0, Scratch::address),
            parts_to_merge: 0,
            results: staging.as_ref().map_or(self.address, Scratch::address),
            result_bytes: self.result_bytes,
        };
        let launch = |job: Job, blocks: u64| {
            let grid = [blocks as u32, blocks_for_batch(self.count), 1];
            let block = [LANES as u32, waves as u32, 1];
            match &y {
                Some(y) => stream.launch(kernel, grid, block, &[&job, x.for_kernel(), y.for_kernel()]),
                None => stream.launch(kernel, grid, block, &[&job, x.for_kernel()]),
            }
        };
        launch(job, blocks)?;
        if blocks > 1 {
            launch(Job { parts_to_merge: blocks, ..job }, 1)?;
        }
        if let Some(staging) = staging {
            // SAFETY: the program gave this room for the results, and the copy is over before the scratch is returned.
            unsafe { stream.copy(self.address, staging.address(), bytes) }?;
            stream.synchronize()?;
        }
        Ok(())
    }
}
