//! Does a pass's work on one tile.

use std::collections::TryReserveError;
use std::slice::from_raw_parts_mut;

use num_complex::Complex;
use rustfft::FftPlanner;

use crate::lattice::{Addresses, Contiguous, Lattice, Rows};
use crate::pass::{Lines, Operation, Pass, Tile};
use crate::real::{SEGMENT_POINTS, Tangler};
use crate::stockham::Columns;
use crate::transformer::Transformer;
use crate::twiddle::{self, Twiddles};
use crate::{CACHE_LINE_BYTES, Direction, Float};

/// Lines up to this size follow each other with no gap, so that one call can transform them all. Longer ones are
/// padded, or else the same element of each would often fall in one set of the cache.
const MAX_UNPADDED_BYTES: usize = 512;
/// More data than this is unlikely to be in a core's own caches.
const MAX_CACHED_BYTES: usize = 512 << 10;

/// A pass with its tables.
pub struct Sweep<T> {
    pub pass: Pass,
    /// If there are these, they transform a whole tile where it lies.
    columns: Option<Columns<T>>,
    transformer: Transformer<T>,
    twiddles: Option<Twiddles<T>>,
    tangler: Option<Tangler<T>>,
    scale: T,
    /// Whether the lines are used where they lie, with no copy.
    reads_directly: bool,
    writes_directly: bool,
    /// The points from line to line of a tile's copy, and those of the whole copy.
    copy_pitch: usize,
    copy_points: usize,
    /// What [`Self::run`] needs: the copy, and then the transformer's scratch.
    pub workspace_points: usize,
}

impl<T: Float> Sweep<T> {
    pub fn new(
        pass: &Pass,
        direction: Direction,
        scale: f64,
        planner: &mut FftPlanner<T>,
    ) -> Result<Self, TryReserveError> {
        use Operation::*;
        let Pass { operation, length, .. } = *pass;
        let is_matrix = |lines: Lines| lines.array.is_native() && lines.array.strides[pass.across] == 2;
        let has_columns = operation == Transform && pass.width > 1 && is_matrix(pass.source) && is_matrix(pass.target);
        let columns = if has_columns { Columns::new(length, direction)? } else { None };
        let lines: usize = pass.counts.iter().product();
        let is_streamed = lines > 1 && lines * length * size_of::<Complex<T>>() > MAX_CACHED_BYTES;
        let transformer = match operation {
            Copy | Tangle | Untangle => Transformer::Identity,
            _ if columns.is_some() => Transformer::Identity,
            _ => Transformer::new(length, direction, is_streamed, planner)?,
        };
        let twiddles =
            (operation == TransformAndTwiddle).then(|| Twiddles::new(length, pass.counts[pass.axis], direction));
        let tangler =
            matches!(operation, FromPairs | ToPairs | Tangle | Untangle).then(|| Tangler::new(length, direction));

        let has_short_side = matches!(operation, FromReal | ToReal);
        let reads_directly = pass.source.are_contiguous() && !has_short_side;
        let writes_directly = pass.target.are_contiguous() && !has_short_side;
        let (source_length, target_length) = pass.line_lengths();
        let copy_pitch = padded::<T>(source_length.max(target_length));
        let copy_points = match operation {
            Tangle | Untangle => 2 * SEGMENT_POINTS,
            _ if columns.is_some() => 2 * length * pass.width,
            _ if reads_directly && writes_directly => 0,
            _ => padded::<T>(copy_pitch * pass.width),
        };
        Ok(Self {
            pass: pass.clone(),
            workspace_points: copy_points + transformer.scratch_points(),
            columns,
            transformer,
            twiddles: twiddles.transpose()?,
            tangler: tangler.transpose()?,
            scale: T::narrow(scale),
            reads_directly,
            writes_directly,
            copy_pitch,
            copy_points,
        })
    }

    /// # Safety
    /// The addresses are those of the problem's arrays, and nothing else uses this tile's part of them.
    pub unsafe fn run(&self, tile: &Tile, addresses: &Addresses, workspace: &mut [Complex<T>]) {
        let pass = &self.pass;
        let source = Lattice::new::<T>(&pass.source, tile, pass.across, addresses);
        let target = Lattice::new::<T>(&pass.target, tile, pass.across, addresses);
        let (copy, scratch) = workspace.split_at_mut(self.copy_points);
        if let (Operation::Tangle | Operation::Untangle, Some(tangler)) = (pass.operation, &self.tangler) {
            // SAFETY: as the caller promises.
            return unsafe { tangler.apply_to_segment(tile.indices[0], [source, target], copy, self.scale) };
        }
        if let Some(columns) = &self.columns {
            let [from, to] = [source, target].map(|lattice| Rows { start: lattice.real.cast(), pitch: lattice.step });
            for row in 0..pass.length {
                prefetch_for_writing(to.at(row, 0), tile.width);
            }
            // SAFETY: as the caller promises.
            return unsafe {
                columns.run(from, to, tile.width, copy);
                for row in 0..pass.length {
                    self.apply_scale(from_raw_parts_mut(to.at(row, 0), tile.width));
                }
            };
        }

        let copy = Contiguous { start: copy.as_mut_ptr(), pitch: self.copy_pitch * size_of::<Complex<T>>() };
        let in_place = |lattice: Lattice| Contiguous { start: lattice.real.cast(), pitch: lattice.pitch };
        let from = if self.reads_directly { in_place(source) } else { copy };
        let to = if self.writes_directly { in_place(target) } else { copy };
        let (source_length, target_length) = pass.line_lengths();
        let line_bytes = pass.length * size_of::<Complex<T>>();
        let is_one_run = pass.operation == Operation::Transform && from.pitch == line_bytes && to.pitch == line_bytes;
        // SAFETY: the copy has room for the tile's lines, and the caller vouches for the others. The schedule lets a
        // line's target be its own source, but no other's.
        unsafe {
            if !self.reads_directly {
                source.gather(copy, source_length, tile.width);
            }
            if is_one_run {
                self.transformer.run(from.start, to.start, tile.width * pass.length, scratch);
                self.apply_scale(from_raw_parts_mut(to.start, tile.width * pass.length));
            } else {
                for line in 0..tile.width {
                    if self.twiddles.is_some() && self.writes_directly && line + 1 < tile.width {
                        prefetch_for_writing(to.at(line + 1, 0), target_length);
                    }
                    let number = tile.indices[pass.axis] + if pass.across == pass.axis { line } else { 0 };
                    self.run_line(from.at(line, 0), to.at(line, 0), number, scratch);
                    self.apply_scale(from_raw_parts_mut(to.at(line, 0), target_length));
                }
            }
            if !self.writes_directly {
                target.scatter(copy, target_length, tile.width);
            }
        }
    }

    /// The number is the line's index along a split axis.
    unsafe fn run_line(&self, from: *const Complex<T>, to: *mut Complex<T>, number: usize, scratch: &mut [Complex<T>]) {
        let length = self.pass.length;
        // SAFETY: the lines have the lengths that the pass gives, and that of an odd real transform is in the copy.
        unsafe {
            match (self.pass.operation, &self.tangler) {
                (Operation::FromPairs, Some(tangler)) => {
                    self.transformer.run(from, to, length, scratch);
                    tangler.apply_to_line(from_raw_parts_mut(to, length), &mut *to.add(length));
                }
                (Operation::ToPairs, Some(tangler)) => {
                    let mut last = *from.add(length);
                    to.copy_from(from, length);
                    tangler.apply_to_line(from_raw_parts_mut(to, length), &mut last);
                    self.transformer.run(to, to, length, scratch);
                }
                (Operation::ToReal, _) => {
                    restore_symmetry(from_raw_parts_mut(to, length));
                    self.transformer.run(to, to, length, scratch);
                }
                _ => self.transformer.run(from, to, length, scratch),
            }
            if let Some(twiddles) = &self.twiddles {
                twiddles.apply(number, from_raw_parts_mut(to, length));
            }
        }
    }

    fn apply_scale(&self, points: &mut [Complex<T>]) {
        if self.scale != T::one() {
            twiddle::scale(points, self.scale);
        }
    }
}

/// Another core may have written these points in the pass before. Reading them first would fetch them twice.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn prefetch_for_writing<T>(start: *mut Complex<T>, points: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..points * size_of::<Complex<T>>()).step_by(CACHE_LINE_BYTES) {
        let address = start.wrapping_byte_add(offset);
        // SAFETY: a prefetch never faults.
        unsafe { std::arch::asm!("prefetchw [{}]", in(reg) address, options(readonly, nostack, preserves_flags)) };
    }
}

/// Rounds a long line up to an odd number of cache lines.
fn padded<T>(points: usize) -> usize {
    let point_bytes = size_of::<Complex<T>>();
    let bytes = points * point_bytes;
    if bytes <= MAX_UNPADDED_BYTES {
        points
    } else {
        (bytes.div_ceil(CACHE_LINE_BYTES) | 1) * CACHE_LINE_BYTES / point_bytes
    }
}

/// Fills in the second half of the spectrum of a real line of odd length.
fn restore_symmetry<T: Float>(line: &mut [Complex<T>]) {
    let (known, mirrored) = line.split_at_mut(line.len() / 2 + 1);
    known[0].im = T::zero();
    for (far, near) in mirrored.iter_mut().rev().zip(&known[1..]) {
        *far = near.conj();
    }
}
