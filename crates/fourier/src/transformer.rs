//! The choice of code for the complex transforms of a pass.

use std::collections::TryReserveError;
use std::slice::{from_raw_parts, from_raw_parts_mut};
use std::sync::Arc;

use num_complex::Complex;
use rustfft::{Fft, FftDirection, FftPlanner};

use crate::stockham::Line;
use crate::{Direction, Float};

/// Transforms contiguous lines.
pub enum Transformer<T> {
    Identity,
    Library(Arc<dyn Fft<T>>),
    Stockham { line: Box<Line<T>>, length: usize },
}

impl<T: Float> Transformer<T> {
    pub fn new(
        length: usize,
        direction: Direction,
        is_streamed: bool,
        planner: &mut FftPlanner<T>,
    ) -> Result<Self, TryReserveError> {
        if let Some(line) = Line::new(length, direction, is_streamed)? {
            return Ok(Self::Stockham { line: line.into(), length });
        }
        let sense = if direction == Direction::Forward { FftDirection::Forward } else { FftDirection::Inverse };
        Ok(Self::Library(planner.plan_fft(length, sense)))
    }

    pub fn scratch_points(&self) -> usize {
        match self {
            Self::Identity => 0,
            Self::Library(fft) => fft.get_inplace_scratch_len().max(fft.get_immutable_scratch_len()),
            Self::Stockham { length, .. } => *length,
        }
    }

    /// # Safety
    /// Both runs have so many points, which make whole lines, and are the same or apart.
    pub unsafe fn run(&self, from: *const Complex<T>, to: *mut Complex<T>, points: usize, scratch: &mut [Complex<T>]) {
        // SAFETY: as the caller promises.
        unsafe {
            match self {
                Self::Identity => to.copy_from(from, points),
                Self::Library(fft) if from == to => fft.process_with_scratch(from_raw_parts_mut(to, points), scratch),
                Self::Library(fft) => {
                    let (input, output) = (from_raw_parts(from, points), from_raw_parts_mut(to, points));
                    fft.process_immutable_with_scratch(input, output, scratch);
                }
                Self::Stockham { line, length } => {
                    for start in (0..points).step_by(*length) {
                        line.run(from.add(start), to.add(start), scratch);
                    }
                }
            }
        }
    }
}
