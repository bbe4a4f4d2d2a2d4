//! Launches the kernels in which each element is independent of the others.

use crate::prelude::*;

/// The kernels wrap round where a problem is larger than these allow.
const MAX_BLOCKS_ALONG_X: i64 = 1 << 22;
const MAX_BLOCKS_ALONG_Y: i64 = 65_535;
const BLOCK_THREADS: i64 = 256;

pub fn blocks_for_batch(count: BatchCount) -> u32 {
    count.min(MAX_BLOCKS_ALONG_Y) as u32
}

/// The variant of a kernel for vectors of type `T` and a scalar of type `A`, such as `c32_by_f32`.
pub fn scaled_variant<T: Element, A: Element>() -> String {
    [T::NAME, "_by_", A::NAME].concat()
}

pub struct Grid {
    blocks: [u32; 3],
    threads: u32,
}

impl Grid {
    /// A thread for each element. Both sizes are positive.
    pub fn new(n: Int, count: BatchCount) -> Self {
        let blocks = ((n - 1) / BLOCK_THREADS + 1).min(MAX_BLOCKS_ALONG_X);
        Self { blocks: [blocks as u32, blocks_for_batch(count), 1], threads: BLOCK_THREADS as u32 }
    }

    /// Takes the increment of a vector that is written. If it is zero, every step changes the same element. rocBLAS's
    /// threads then race, but here one takes all the steps, which gives the result of the reference BLAS.
    pub fn writing(self, increment: Int) -> Self {
        if increment == 0 { Self { blocks: [1, self.blocks[1], 1], threads: 1 } } else { self }
    }

    pub fn launch(self, call: &Call, kernel: Kernel, arguments: &[&dyn Argument]) -> Outcome {
        Ok(call.stream.launch(kernel, self.blocks, [self.threads, 1, 1], arguments)?)
    }
}
