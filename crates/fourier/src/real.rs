//! A real transform of even length `2m`, by way of a complex one of length `m`.
//!
//! The even and odd elements pass for the real and imaginary parts of a complex line. Its transform `Z` holds those of
//! both, tangled: the evens' is `E = (Z[k] + conj Z[m-k]) / 2`, and the odds' is `O = (Z[k] - conj Z[m-k]) / 2i`. The
//! result is `X[k] = E + w^k O` and `X[m-k] = conj(E - w^k O)`. So `(1, 2)` gives `Z[0] = Z[1] = 1 + 2i`, `E = 1`,
//! `O = 2` and `X = (3, -1)`. The inverse has the same form, without the halves.

use std::collections::TryReserveError;

use multiversion::multiversion;
use num_complex::{Complex, Complex64};

use crate::lattice::{Contiguous, Lattice};
use crate::twiddle::{self, narrow, root_of_unity};
use crate::{Direction, Float};

/// How many values of `k` one table of roots covers, and one tile of a long line.
pub const SEGMENT_POINTS: usize = 1024;

pub struct Tangler<T> {
    /// That of the complex transform.
    length: usize,
    direction: Direction,
    roots: Vec<Complex<T>>,
}

impl<T: Float> Tangler<T> {
    pub fn new(length: usize, direction: Direction) -> Result<Self, TryReserveError> {
        let count = SEGMENT_POINTS.min(length / 2 + 1);
        let roots = twiddle::table(count, |power| root_of_unity(power, 2 * length, direction))?;
        Ok(Self { length, direction, roots })
    }

    /// Turns `Z` into `X`, or back. The last element, `X[m]`, is apart from the others, since `Z` has no room for it.
    pub fn apply_to_line(&self, line: &mut [Complex<T>], last: &mut Complex<T>) {
        let (first, middle) = (line[0], self.length / 2);
        if self.length.is_multiple_of(2) {
            line[middle] = line[middle].conj().scale(T::narrow(2.0 * self.half()));
        }
        let pairs = (self.length - 1) / 2;
        let (front, back) = line.split_at_mut(self.length - pairs);
        for segment in (0..=pairs).step_by(SEGMENT_POINTS) {
            let start = segment.max(1);
            let end = (segment + SEGMENT_POINTS).min(pairs + 1);
            let back = &mut back[pairs + 1 - end..pairs + 1 - start];
            self.combine(&mut front[start..end], back, segment, start - segment);
        }
        [line[0], *last] = self.ends(first, *last);
    }

    /// The same for one segment of values of `k`, in a line of any layout. The buffer has room for two segments.
    ///
    /// # Safety
    /// The source and the target each have a whole line, and are the same or apart.
    pub unsafe fn apply_to_segment(&self, segment: usize, lines: [Lattice; 2], buffer: &mut [Complex<T>], scale: T) {
        let [source, target] = lines;
        let start = segment * SEGMENT_POINTS;
        let count = SEGMENT_POINTS.min(self.length / 2 + 1 - start);
        let back_start = self.length + 1 - start - count;
        // The first segment reaches element `m`, which only `X` has.
        let back_count = |side_is_x: bool| count - usize::from(start == 0 && !side_is_x);
        let is_forward = self.direction == Direction::Forward;
        let as_line = |part: &mut [Complex<T>]| Contiguous { start: part.as_mut_ptr(), pitch: 0 };

        let (front, back) = buffer[..2 * count].split_at_mut(count);
        // SAFETY: these elements are within the line.
        unsafe {
            source.skip(start).gather(as_line(front), count, 1);
            source.skip(back_start).gather(as_line(back), back_count(!is_forward), 1);
        }
        let ends = self.ends(front[0], back[count - 1]);
        self.combine(front, back, start, 0);
        if start == 0 {
            [front[0], back[count - 1]] = ends;
        }
        if scale != T::one() {
            twiddle::scale(front, scale);
            twiddle::scale(back, scale);
        }
        // SAFETY: as above.
        unsafe {
            target.skip(start).scatter(as_line(front), count, 1);
            target.skip(back_start).scatter(as_line(back), back_count(is_forward), 1);
        }
    }

    fn half(&self) -> f64 {
        if self.direction == Direction::Forward { 0.5 } else { 1.0 }
    }

    /// The case `k = 0`. Both ends of `X` are real, and any imaginary parts that they are given are ignored.
    fn ends(&self, first: Complex<T>, last: Complex<T>) -> [Complex<T>; 2] {
        match self.direction {
            Direction::Forward => [(first.re + first.im).into(), (first.re - first.im).into()],
            Direction::Inverse => [Complex::new(first.re + last.re, first.re - last.re), last],
        }
    }

    /// The front starts at `k = segment + skipped`, and the back ends at the mirror of that.
    fn combine(&self, front: &mut [Complex<T>], back: &mut [Complex<T>], segment: usize, skipped: usize) {
        let mut turn = Complex64::I * f64::from(self.direction.sign()) * self.half();
        if segment > 0 {
            turn *= root_of_unity(segment, 2 * self.length, self.direction);
        }
        butterflies(front, back, &self.roots[skipped..], narrow(turn), T::narrow(self.half()));
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn butterflies<T: Float>(
    front: &mut [Complex<T>],
    back: &mut [Complex<T>],
    roots: &[Complex<T>],
    turn: Complex<T>,
    half: T,
) {
    for ((near, far), root) in front.iter_mut().zip(back.iter_mut().rev()).zip(roots) {
        let even = (*near + far.conj()).scale(half);
        let odd = (*near - far.conj()) * (root * turn);
        *near = even + odd;
        *far = (even - odd).conj();
    }
}
