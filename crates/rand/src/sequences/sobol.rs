//! Sobol's sequences. A call gives all its points' first coordinates, then all their second ones, and so on.

use super::{Sequence, Settings};
use crate::device::Memory;
use crate::directions;
use crate::kind::Kind;
use crate::prelude::*;
use crate::request::{Request, Span};

/// That of `kernels/sobol.h`.
const BLOCK_POINTS: u64 = 16_384;

pub struct Sobol {
    is_wide: bool,
    is_scrambled: bool,
    /// The direction vectors, and the number of dimensions that they cover.
    vectors: Option<(Memory, u32)>,
    dimensions: u32,
    next_point: u64,
}

impl Sobol {
    pub fn new(kind: Kind, is_scrambled: bool) -> Self {
        Self { is_wide: kind.words.bytes == 8, is_scrambled, vectors: None, dimensions: 1, next_point: 0 }
    }

    fn upload<Word: directions::Word>(&self, stream: &Stream) -> Outcome<Memory> {
        let vectors = directions::vectors::<Word>(self.dimensions, self.is_scrambled)?;
        let memory = Memory::new(stream, size_of_val(&vectors[..]))?;
        memory.write(stream, &vectors)?;
        Ok(memory)
    }
}

impl Sequence for Sobol {
    fn restart(&mut self, stream: &Stream, settings: &Settings) -> Outcome {
        self.dimensions = settings.dimensions;
        self.next_point = settings.offset;
        if self.vectors.as_ref().is_none_or(|(_, covered)| *covered < self.dimensions) {
            let memory = if self.is_wide { self.upload::<u64>(stream) } else { self.upload::<u32>(stream) }?;
            self.vectors = Some((memory, self.dimensions));
        }
        Ok(())
    }

    fn fill(&mut self, request: &Request) -> Outcome {
        let (vectors, _) = self.vectors.as_ref().ok_or(ROCRAND_STATUS_INTERNAL_ERROR)?;
        let points = request.count / u64::from(self.dimensions);
        let blocks = u32::try_from(points.div_ceil(BLOCK_POINTS)).or(Err(ROCRAND_STATUS_LAUNCH_FAILURE))?;
        let generator = [vectors.address() as u64, self.next_point, self.is_scrambled.into()];
        request.launch([blocks, self.dimensions], &generator, &Span { groups: points, ..request.span(1) })?;
        self.next_point = self.next_point.wrapping_add(points);
        Ok(())
    }
}
