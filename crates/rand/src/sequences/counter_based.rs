//! Philox and Threefry. The output is one sequence in order, and the only state is the place in it.

use super::{Sequence, Settings};
use crate::distribution::Draw;
use crate::kind::Kind;
use crate::prelude::*;
use crate::request::Request;

/// Beyond this each thread makes several groups.
const MAX_THREADS: u64 = 1 << 30;

pub struct CounterBased {
    is_philox: bool,
    block_words: u64,
    seed: u64,
    /// The number of the next word. An offset may bring it close to 2^64, which it then passes.
    position: u128,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
struct Place {
    block: u64,
    word: u64,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
struct ForKernel {
    seed: u64,
    head: Place,
    first_thread: Place,
    other_threads: Place,
}

impl CounterBased {
    pub fn new(kind: Kind, block_words: u64) -> Self {
        Self { is_philox: kind.rng_type == ROCRAND_RNG_PSEUDO_PHILOX4_32_10, block_words, seed: 0, position: 0 }
    }

    fn place(&self, words_ahead: u64) -> Place {
        let position = self.position + u128::from(words_ahead);
        let block_words = u128::from(self.block_words);
        Place { block: (position / block_words) as u64, word: (position % block_words) as u64 }
    }
}

impl Sequence for CounterBased {
    fn restart(&mut self, _: &Stream, settings: &Settings) -> Outcome {
        self.seed = u64::from(settings.seed[1]) << 32 | u64::from(settings.seed[0]);
        self.position = settings.offset.into();
        Ok(())
    }

    fn fill(&mut self, request: &Request) -> Outcome {
        let Draw { inputs, outputs } = request.draw;
        let span = request.span(self.block_words / inputs * outputs);
        // rocRAND's first thread makes the head, and goes on from there. The others only estimate what the head took.
        let head_words = span.head.div_ceil(outputs) * inputs;
        let estimate = if self.is_philox { span.head } else { span.head / outputs * inputs };
        let generator = ForKernel {
            seed: self.seed,
            head: self.place(0),
            first_thread: self.place(head_words),
            other_threads: self.place(estimate),
        };
        request.launch_threads(MAX_THREADS.min(span.groups + 2) as u32, &generator, &span)?;
        self.position += u128::from(request.draws() * inputs);
        Ok(())
    }
}
