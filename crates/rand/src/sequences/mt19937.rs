//! MT19937. A round renews the words of all twisters, and a pass gives one draw to each of their 65,536 lanes.
//!
//! A lane has 78 words in a round. So draws of one word make 78 passes, and draws of four make 19 and waste two words.

use super::{Sequence, Settings};
use crate::device::{BLOCK_THREADS, Memory, grid_of, launch};
use crate::prelude::*;
use crate::request::Request;

const TWISTERS: u32 = 8192;
const STATE_BYTES: usize = 624 * size_of::<u32>();
const LANES: u32 = 8 * TWISTERS;
const LANE_WORDS: u32 = 78;
const JUMP_THREADS: u32 = 224;

/// The polynomials that jump over 1, 2, 4 and more twisters, from `build/jumps.rs`.
static JUMPS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/mt19937_jumps"));

struct Polynomial(&'static [u8]);

impl Argument for Polynomial {
    fn bytes(&self) -> &[u8] {
        self.0
    }
}

pub struct Mt19937 {
    states: Memory,
    /// How many draws of this round are used up. Zero means that a new round is due.
    used: u32,
    /// The words in each of those draws.
    inputs: u32,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
struct ForKernel {
    states: usize,
    first_slot: u32,
    count: u32,
    first_group: u64,
}

fn kernel(name: &'static str, variant: &'static str) -> Kernel<'static> {
    Kernel { module: "rand/mt19937", name, variant }
}

impl Mt19937 {
    pub fn new(stream: &Stream) -> Outcome<Self> {
        Ok(Self { states: Memory::new(stream, TWISTERS as usize * STATE_BYTES)?, used: 0, inputs: 1 })
    }

    fn draws_in_round(&self) -> u32 {
        LANE_WORDS / self.inputs * LANES
    }

    /// Draws of another width start at the first pass whose words are all unused.
    fn change_width(&mut self, inputs: u32) {
        let used_words = self.used.div_ceil(LANES) * self.inputs;
        self.inputs = inputs;
        self.used = used_words.div_ceil(inputs) * LANES;
        if self.used >= self.draws_in_round() {
            self.used = 0;
        }
    }
}

impl Sequence for Mt19937 {
    fn restart(&mut self, stream: &Stream, settings: &Settings) -> Outcome {
        let states = self.states.address();
        launch(stream, kernel("seed", "first"), [1, 1], 1, &[&states, &settings.folded_seed()])?;
        let doublings = TWISTERS.ilog2() as usize;
        for (doubling, jump) in JUMPS.chunks(JUMPS.len() / doublings).enumerate() {
            launch(stream, kernel("seed", "more"), [1 << doubling, 1], JUMP_THREADS, &[&states, &Polynomial(jump)])?;
        }
        self.used = 0;
        Ok(())
    }

    fn fill(&mut self, request: &Request) -> Outcome {
        if request.draw.inputs != self.inputs.into() {
            self.change_width(request.draw.inputs as u32);
        }
        let states = self.states.address();
        let span = request.span(request.draw.outputs);
        let draws = span.groups + u64::from(span.has_edges());
        let mut done = 0;
        while done < draws {
            if self.used == 0 {
                launch(request.stream, kernel("twist", "all"), grid_of(TWISTERS), BLOCK_THREADS, &[&states])?;
            }
            let count = (draws - done).min((self.draws_in_round() - self.used).into()) as u32;
            let generator = ForKernel { states, first_slot: self.used, count, first_group: done };
            request.launch(grid_of(count), &generator, &span)?;
            self.used = (self.used + count) % self.draws_in_round();
            done += u64::from(count);
        }
        Ok(())
    }
}
