//! Stockham's algorithm with AVX-512, for the two things that RustFFT lacks: those registers, and strided lines.
//!
//! The lanes of a vector are neighbouring columns of a matrix, so the columns are transformed side by side, with no
//! transposition. A round of radix `r` turns each transform that is left into `r` shorter ones, whose rows it
//! interleaves in another buffer, so that the last round leaves the result in order. For four rows and two rounds:
//!
//! ```text
//! x0          a0 = x0 + x2          X0 = a0 + a1
//! x1   -->    b0 = x0 - x2    -->   X1 = b0 + b1
//! x2          a1 = x1 + x3          X2 = a0 - a1
//! x3          b1 = (x1 - x3) w      X3 = b0 - b1
//! ```

mod butterflies;
mod line;
mod vector;

use std::collections::TryReserveError;

use num_complex::Complex;

use self::butterflies::Roots;
pub use self::line::Line;
use self::vector::{ALL_LANES, Vector};
use crate::lattice::Rows;
use crate::twiddle::{narrow, root_of_unity, table};
use crate::{Direction, Float};

/// It exists only where the processor has AVX-512.
pub struct Columns<T> {
    length: usize,
    direction: Direction,
    rounds: Vec<Round<T>>,
}

struct Round<T> {
    radix: usize,
    /// The product of the radices before this one, and that of those after it.
    done: usize,
    left: usize,
    roots: Roots<T>,
    /// One for each output of each of the `left` butterflies.
    twiddles: Vec<Complex<T>>,
}

/// The power of two goes in a few rounds of about equal size, the largest first.
///
/// In a long transform, the outputs of a late round lie whole pages apart, and so in one set of the cache. That has room
/// for eight of them but not for sixteen, so only the first round may have the largest radix.
fn radices(length: usize) -> Option<Vec<usize>> {
    let mut bits = length.trailing_zeros();
    let mut rest = length >> bits;
    let mut radices = Vec::new();
    for radix in [3, 5, 7] {
        while rest.is_multiple_of(radix) {
            radices.push(radix);
            rest /= radix;
        }
    }
    let most_bits = butterflies::MAX_RADIX.ilog2();
    let rounds = if bits <= 2 * most_bits { bits.div_ceil(most_bits) } else { (bits - 1).div_ceil(most_bits - 1) };
    for rounds_left in (1..=rounds).rev() {
        let round_bits = bits.div_ceil(rounds_left);
        radices.push(1 << round_bits);
        bits -= round_bits;
    }
    (rest == 1 && length > 1).then_some(radices)
}

fn roots<T: Float>(radix: usize, direction: Direction) -> Roots<T> {
    let direction = if radix % 2 == 1 { Direction::Inverse } else { direction };
    std::array::from_fn(|power| narrow(root_of_unity(power % radix, radix, direction)))
}

impl<T: Float> Columns<T> {
    /// Returns nothing if the processor lacks AVX-512, or the length has a prime factor above seven.
    pub fn new(length: usize, direction: Direction) -> Result<Option<Self>, TryReserveError> {
        let Some(radices) = radices(length).filter(|_| is_x86_feature_detected!("avx512f")) else { return Ok(None) };
        let mut rounds = Vec::new();
        let mut done = 1;
        for radix in radices {
            let order = length / done;
            let twiddles = table(order, |entry| root_of_unity(entry / radix * (entry % radix), order, direction))?;
            rounds.push(Round { radix, done, left: order / radix, roots: roots(radix, direction), twiddles });
            done *= radix;
        }
        Ok(Some(Self { length, direction, rounds }))
    }

    /// The scratch has room for two copies of the matrix.
    ///
    /// # Safety
    /// Both matrices have so many columns of this length, and are the same or apart.
    pub unsafe fn run(&self, from: Rows<T>, to: Rows<T>, width: usize, scratch: &mut [Complex<T>]) {
        let (first, second) = scratch[..2 * self.length * width].split_at_mut(self.length * width);
        // SAFETY: as the caller promises.
        unsafe {
            self.run_through(from, [dense(first.as_mut_ptr(), width), dense(second.as_mut_ptr(), width)], to, width)
        };
    }

    /// The rounds write to the two buffers in turn. The last writes to the target, which it may also read.
    unsafe fn run_through(&self, mut from: Rows<T>, buffers: [Rows<T>; 2], to: Rows<T>, width: usize) {
        for (index, round) in self.rounds.iter().enumerate() {
            let target = if round.left == 1 { to } else { buffers[index % 2] };
            let run = match round.radix {
                2 => Round::run::<2>,
                3 => Round::run::<3>,
                4 => Round::run::<4>,
                5 => Round::run::<5>,
                7 => Round::run::<7>,
                8 => Round::run::<8>,
                _ => Round::run::<16>,
            };
            // SAFETY: the processor has AVX-512, and the caller vouches for the matrices.
            unsafe { run(round, from, target, width, self.direction) };
            from = target;
        }
    }
}

fn dense<T>(start: *mut Complex<T>, width: usize) -> Rows<T> {
    Rows { start, pitch: width * size_of::<Complex<T>>() }
}

impl<T: Float> Round<T> {
    #[target_feature(enable = "avx512f")]
    unsafe fn run<const RADIX: usize>(&self, from: Rows<T>, to: Rows<T>, width: usize, direction: Direction) {
        let signs = Vector::quarter_turn(direction);
        let roots = self.roots;
        let Self { done, left, .. } = *self;
        // The rows of one butterfly's interleaved transforms make one long row, if there are no gaps.
        let has_gaps = from.pitch != to.pitch || from.pitch != width * size_of::<Complex<T>>();
        let (rows, width) = if has_gaps { (done, width) } else { (1, done * width) };
        let whole_width = width - width % Vector::<T>::LANES;
        for (butterfly, twiddles) in self.twiddles.as_chunks::<RADIX>().0.iter().enumerate() {
            let twiddles = (butterfly > 0).then_some(twiddles);
            for row in 0..rows {
                let inputs = Rows { start: from.at(butterfly * done + row, 0), pitch: left * done * from.pitch };
                let outputs = Rows { start: to.at(butterfly * RADIX * done + row, 0), pitch: done * to.pitch };
                let butterfly = Butterfly { inputs, outputs, twiddles, roots: &roots, signs };
                // SAFETY: the rows and the lanes lie within the matrices, which the caller vouches for.
                unsafe {
                    for column in (0..whole_width).step_by(Vector::<T>::LANES) {
                        butterfly.run(column, ALL_LANES);
                    }
                    if whole_width < width {
                        butterfly.run(whole_width, Vector::<T>::first_lanes(width - whole_width));
                    }
                }
            }
        }
    }
}

struct Butterfly<'a, T, const RADIX: usize> {
    inputs: Rows<T>,
    outputs: Rows<T>,
    /// There are none where all would be one.
    twiddles: Option<&'a [Complex<T>; RADIX]>,
    roots: &'a Roots<T>,
    signs: Vector<T>,
}

impl<T: Float, const RADIX: usize> Butterfly<'_, T, RADIX> {
    /// # Safety
    /// The processor has AVX-512, and the lanes from this column on lie within the rows.
    #[inline(always)]
    unsafe fn run(&self, column: usize, lanes: u8) {
        let mut values = [self.signs; RADIX];
        // SAFETY: as the caller promises.
        unsafe {
            let mut input = self.inputs.at(0, column);
            for value in &mut values {
                *value = Vector::load(input, lanes);
                input = step(input, self.inputs.pitch);
            }
            butterflies::transform(&mut values, self.roots, self.signs);
            if let Some(twiddles) = self.twiddles {
                for index in 1..RADIX {
                    values[index] = values[index].times(&twiddles[index]);
                }
            }
            let mut output = self.outputs.at(0, column);
            for value in values {
                value.store(output, lanes);
                output = step(output, self.outputs.pitch);
            }
        }
    }
}

/// The sum is hidden from LLVM, which would keep a pointer for each row and run out of registers.
#[inline(always)]
fn step<P>(pointer: *mut P, bytes: usize) -> *mut P {
    let mut address = pointer.addr().wrapping_add(bytes);
    // SAFETY: it is only a comment.
    unsafe { std::arch::asm!("/* {} */", inout(reg) address, options(pure, nomem, nostack, preserves_flags)) };
    pointer.with_addr(address)
}
