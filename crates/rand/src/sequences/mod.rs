//! How each family of generators deals its sequence out, and how one call follows another. All of it is as in rocRAND
//! with its default ordering, down to the treatment of an output that is not aligned.

mod counter_based;
mod interleaved;
mod mt19937;
mod mtgp32;
mod sobol;

use crate::kind::{Family, Kind};
use crate::prelude::*;
use crate::request::Request;

/// What the program has chosen.
#[derive(Clone, Copy)]
pub struct Settings {
    /// Only LFSR113 uses more than two words.
    pub seed: [u32; 4],
    pub offset: u64,
    pub dimensions: u32,
}

impl Settings {
    /// The Mersenne Twisters take 32 bits.
    fn folded_seed(&self) -> u32 {
        self.seed[0] ^ self.seed[1]
    }
}

pub trait Sequence: Send {
    /// Goes back to the start that the settings give.
    fn restart(&mut self, stream: &Stream, settings: &Settings) -> Outcome;

    fn fill(&mut self, request: &Request) -> Outcome;
}

/// It has to be restarted before it is used.
pub fn new(kind: Kind, stream: &Stream) -> Outcome<Box<dyn Sequence>> {
    Ok(match kind.family {
        Family::Interleaved { state_words } => Box::new(interleaved::Interleaved::new(kind, state_words, stream)?),
        Family::CounterBased { block_words } => Box::new(counter_based::CounterBased::new(kind, block_words)),
        Family::Mtgp32 => Box::new(mtgp32::Mtgp32::new(stream)?),
        Family::Mt19937 => Box::new(mt19937::Mt19937::new(stream)?),
        Family::Sobol { is_scrambled } => Box::new(sobol::Sobol::new(kind, is_scrambled)),
    })
}
