//! MTGP32. Every call starts with the first engine, and drops what is left of its last run of 256 draws.

use super::{Sequence, Settings};
use crate::device::{BLOCK_THREADS, Memory, grid_of, launch};
use crate::prelude::*;
use crate::request::Request;

const ENGINES: u32 = 512;
/// The size of `rocrand_state_mtgp32`.
const ENGINE_BYTES: usize = 4312;

pub struct Mtgp32 {
    engines: Memory,
}

impl Mtgp32 {
    pub fn new(stream: &Stream) -> Outcome<Self> {
        Ok(Self { engines: Memory::new(stream, ENGINES as usize * ENGINE_BYTES)? })
    }
}

impl Sequence for Mtgp32 {
    fn restart(&mut self, stream: &Stream, settings: &Settings) -> Outcome {
        let kernel = Kernel { module: "rand/mtgp32", name: "seed", variant: "engines" };
        launch(stream, kernel, grid_of(ENGINES), BLOCK_THREADS, &[&self.engines.address(), &settings.folded_seed()])
    }

    fn fill(&mut self, request: &Request) -> Outcome {
        let span = request.span(request.draw.outputs);
        let runs = span.groups.div_ceil(BLOCK_THREADS.into());
        let engines = if span.has_edges() { ENGINES } else { runs.min(ENGINES.into()) as u32 };
        request.launch([engines, 1], &self.engines.address(), &span)
    }
}
