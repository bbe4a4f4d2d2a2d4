//! What one call asks of a generator. `kernels/request.h` has the same structures.

use crate::device::{self, BLOCK_THREADS};
use crate::distribution::Draw;
use crate::prelude::*;

const SMALL_BLOCK_THREADS: u32 = 16;

#[repr(C)]
#[derive(Clone, Copy, Default, NoUninit)]
pub struct Parameters {
    pub mean: f64,
    pub deviation: f64,
    pub thresholds: usize,
    pub aliases: usize,
    pub table_size: u32,
    pub table_offset: u32,
    pub is_log_normal: u64,
}

/// The output: `head` values up to the first aligned address, then whole groups, then `tail` values.
#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct Span {
    pub data: usize,
    pub head: u64,
    pub groups: u64,
    pub tail: u64,
}

impl Span {
    pub fn has_edges(&self) -> bool {
        self.head > 0 || self.tail > 0
    }
}

pub struct Request<'a> {
    pub stream: &'a Stream,
    pub kernel: Kernel<'static>,
    pub parameters: Parameters,
    pub draw: Draw,
    pub data: usize,
    pub value_bytes: usize,
    pub count: u64,
}

impl Request<'_> {
    /// rocRAND stores whole groups at aligned addresses, so its numbers depend on where the output lies.
    pub fn span(&self, group_values: u64) -> Span {
        let past_boundary = (self.data / self.value_bytes) as u64 % group_values;
        let head = self.count.min((group_values - past_boundary) % group_values);
        let rest = self.count - head;
        Span { data: self.data, head, groups: rest / group_values, tail: rest % group_values }
    }

    /// How far the call moves the sequence on, whatever the output's alignment.
    pub fn draws(&self) -> u64 {
        self.count.div_ceil(self.draw.outputs)
    }

    /// The generator is the kernels' structure of that name.
    pub fn launch(&self, grid: [u32; 2], generator: &dyn Argument, span: &Span) -> Outcome {
        self.launch_blocks(grid, BLOCK_THREADS, generator, span)
    }

    /// For a kernel whose threads do not work together, and of which the first so many have anything to do.
    pub fn launch_threads(&self, threads: u32, generator: &dyn Argument, span: &Span) -> Outcome {
        // On a CPU, a block's idle threads would cost more than a few values do.
        let block = if threads <= SMALL_BLOCK_THREADS { SMALL_BLOCK_THREADS } else { BLOCK_THREADS };
        self.launch_blocks(device::grid_of(threads), block, generator, span)
    }

    fn launch_blocks(&self, grid: [u32; 2], block: u32, generator: &dyn Argument, span: &Span) -> Outcome {
        if self.count == 0 {
            return Ok(());
        }
        device::launch(self.stream, self.kernel, grid, block, &[generator, span, &self.parameters])
    }
}
