//! The sequence of kernels that transforms a dense complex array. Each reads one buffer and writes another.
//!
//! A length whose factors are all small takes one pass of Stockham's algorithm for each. Any other goes by Bluestein's:
//! since `2jk = j² + k² - (k-j)²`, a transform is a convolution with the chirp `exp(πi j²/n)`, between two products
//! with that chirp. The convolution is padded to a power of two, where it is a product of transforms.

use crate::prelude::*;

/// Those that have a kernel of their own, with the best first.
pub const UNROLLED_RADICES: [usize; 6] = [8, 4, 2, 7, 5, 3];
/// Up to here, a sum over a factor costs less than Bluestein's algorithm.
const MAX_RADIX: usize = 31;
/// A shorter line takes one pass, whatever its factors.
const MAX_UNFACTORED_LENGTH: usize = 16;
/// The chirp's kernel squares an index in 64 bits.
const MAX_CHIRP_LENGTH: usize = 1 << 32;

/// An array as `[outer][length][inner]`.
#[derive(Clone, Copy)]
pub struct Lines {
    pub outer: usize,
    pub length: usize,
    pub inner: usize,
}

#[derive(Clone, Copy)]
pub enum Step {
    /// Joins transforms of length `done` into ones that are `radix` times as long.
    Pass { lines: Lines, radix: usize, done: usize, direction: Direction },
    /// Multiplies by a chirp, and pads or crops the lines to a new length.
    Chirp { lines: Lines, new_length: usize },
    /// Multiplies by the transform of the padded chirp of this length.
    Filter { lines: Lines, chirp_length: usize },
}

impl Lines {
    pub fn points(self) -> usize {
        self.outer * self.length * self.inner
    }
}

/// Returns nothing if a line is too long.
pub fn of_problem(problem: &Problem, direction: Direction) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    for axis in 0..BATCH {
        let length = problem.lengths[axis];
        let inner = problem.lengths[..axis].iter().product();
        let lines = Lines { outer: problem.lengths[axis + 1..].iter().product(), length, inner };
        if let Some(passes) = passes(lines, direction) {
            steps.extend(passes);
            continue;
        }
        if length > MAX_CHIRP_LENGTH {
            return None;
        }
        let padded = Lines { length: (2 * length - 1).next_power_of_two(), ..lines };
        steps.push(Step::Chirp { lines, new_length: padded.length });
        steps.extend(passes(padded, Direction::Forward)?);
        steps.push(Step::Filter { lines: padded, chirp_length: length });
        steps.extend(passes(padded, Direction::Inverse)?);
        steps.push(Step::Chirp { lines: padded, new_length: length });
    }
    Some(steps)
}

/// Returns nothing if the length has a large prime factor.
pub fn passes(lines: Lines, direction: Direction) -> Option<Vec<Step>> {
    let mut passes = Vec::new();
    let mut done = 1;
    while done < lines.length {
        let rest = lines.length / done;
        let mut radices = UNROLLED_RADICES.into_iter().chain(2..=MAX_RADIX);
        let is_short = lines.length <= MAX_UNFACTORED_LENGTH;
        let radix = if is_short { rest } else { radices.find(|&radix| rest.is_multiple_of(radix))? };
        passes.push(Step::Pass { lines, radix, done, direction });
        done *= radix;
    }
    Some(passes)
}
