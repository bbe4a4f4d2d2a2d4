//! XORWOW, the two MRGs and LFSR113. Engine k is on subsequence k, and the engines take the draws in turn.

use super::{Sequence, Settings};
use crate::device::{BLOCK_THREADS, Memory, grid_of, launch};
use crate::kind::Kind;
use crate::prelude::*;
use crate::request::Request;

const ENGINES: u64 = 131_072;

pub struct Interleaved {
    module: &'static str,
    states: Memory,
    /// The engine that makes the next draw.
    turn: u64,
}

impl Interleaved {
    pub fn new(kind: Kind, state_words: usize, stream: &Stream) -> Outcome<Self> {
        let states = Memory::new(stream, ENGINES as usize * state_words * size_of::<u32>())?;
        Ok(Self { module: kind.module, states, turn: 0 })
    }

    fn for_kernel(&self) -> [u64; 2] {
        [self.states.address() as u64, self.turn]
    }
}

impl Sequence for Interleaved {
    fn restart(&mut self, stream: &Stream, settings: &Settings) -> Outcome {
        self.turn = settings.offset % ENGINES;
        let offset = settings.offset / ENGINES;
        let kernel = Kernel { module: self.module, name: "seed", variant: "engines" };
        let mut ready = 0;
        while u64::from(ready) < ENGINES {
            let made = ready.max(1);
            launch(
                stream,
                kernel,
                grid_of(made),
                BLOCK_THREADS,
                &[&self.for_kernel(), &settings.seed, &offset, &ready],
            )?;
            ready += made;
        }
        Ok(())
    }

    fn fill(&mut self, request: &Request) -> Outcome {
        let span = request.span(request.draw.outputs);
        let threads = ENGINES.min(span.groups + 1);
        request.launch(grid_of(threads as u32), &self.for_kernel(), &span)?;
        self.turn = (self.turn + request.draws()) % ENGINES;
        Ok(())
    }
}
