//! Solves a triangular system of a few hundred unknowns, for any number of right-hand sides.
//!
//! A piece copies as many right-hand sides as a microkernel has rows into a panel, in which each unknown is a run of
//! vectors. That is the layout of a packed left factor, so the microkernels can subtract the unknowns that are solved
//! from the next few. Among those few, each in turn has the earlier ones subtracted, and is divided by its diagonal.

use std::ops::Range;
use std::{ptr, slice};

use num_complex::Complex32;

use crate::microkernels::{Lines, MAX_COLUMN_BYTES, Microkernels, Target};
use crate::number::Number;
use crate::simd::{Runs, transpose, vectorised};
use crate::{Complex64, Factor, Part, Precision, Structure, Workspace};

pub const MAX_UNKNOWNS: usize = 256;

/// Replaces `B` with the `X` for which `A X = alpha B`. It reads neither matrix if `alpha` is zero.
#[derive(Clone, Copy, Debug)]
pub struct Solve {
    /// It is `F32`, `F64`, `C32` or `C64`.
    pub precision: Precision,
    /// At most [`MAX_UNKNOWNS`].
    pub unknowns: usize,
    pub right_hand_sides: usize,
    pub alpha: Complex64,
    pub a: Factor,
    /// Its address, and its strides between unknowns and between right-hand sides, one of which is 1.
    pub b: [usize; 3],
}

impl Solve {
    pub fn pieces(&self) -> usize {
        self.right_hand_sides.div_ceil(self.piece_width())
    }

    pub fn workspace_bytes(&self) -> usize {
        self.unknowns * MAX_COLUMN_BYTES
    }

    fn piece_width(&self) -> usize {
        match self.precision {
            Precision::F32 => Microkernels::<f32>::best().rows,
            Precision::F64 => Microkernels::<f64>::best().rows,
            Precision::C32 => Microkernels::<Complex32>::best().rows,
            _ => Microkernels::<Complex64>::best().rows,
        }
    }

    /// # Safety
    /// `B` is valid, and so is `A` unless `alpha` is zero.
    pub unsafe fn run(&self, piece: usize, workspace: &mut Workspace) {
        // SAFETY: as the caller promises.
        unsafe {
            match self.precision {
                Precision::F32 => self.run_with::<f32>(&Microkernels::best(), piece, workspace),
                Precision::F64 => self.run_with::<f64>(&Microkernels::best(), piece, workspace),
                Precision::C32 => self.run_with::<Complex32>(&Microkernels::best(), piece, workspace),
                _ => self.run_with::<Complex64>(&Microkernels::best(), piece, workspace),
            }
        }
    }

    pub(crate) unsafe fn run_with<T: Number>(&self, kernels: &Microkernels<T>, piece: usize, room: &mut Workspace) {
        let [address, unknown_stride, side_stride] = self.b;
        let first = piece * kernels.rows;
        let count = kernels.rows.min(self.right_hand_sides - first);
        let width = count.next_multiple_of(kernels.lanes);
        let [start] = room.divide::<T, 1>([width * self.unknowns]);
        let panel = Runs { start, stride: width };
        let are_sides_adjacent = side_stride == 1;
        let b_start = (address as *mut T).wrapping_add(first * side_stride);
        let b = Runs { start: b_start, stride: if are_sides_adjacent { unknown_stride } else { side_stride } };
        // SAFETY: the caller vouches for the matrices, and the panel has `width` elements for each unknown.
        unsafe {
            let copy = |from: Runs<T>, to: Runs<T>| {
                for unknown in 0..self.unknowns {
                    ptr::copy_nonoverlapping(from.at(unknown, 0).start, to.at(unknown, 0).start, count);
                }
            };
            start.write_bytes(0, width * self.unknowns);
            if self.alpha != Complex64::ZERO {
                if are_sides_adjacent {
                    copy(b, panel)
                } else {
                    transpose(b, panel, count, self.unknowns)
                }
                self.substitute(kernels, panel);
            }
            if are_sides_adjacent { copy(panel, b) } else { transpose(panel, b, self.unknowns, count) }
        }
    }

    unsafe fn substitute<T: Number>(&self, kernels: &Microkernels<T>, panel: Runs<T>) {
        let width = panel.stride;
        let alpha = T::from_scalar(self.alpha);
        let solutions = Lines { start: panel.start, line_stride: 1, depth_stride: width, is_conjugated: false };
        // Steps count in the order of solving, which is from the last unknown for an upper triangle.
        let unknowns_of = |steps: Range<usize>| match self.a.stored {
            Part::Upper => self.unknowns - steps.end..self.unknowns - steps.start,
            _ => steps,
        };
        let subtract = |solved: Range<usize>, next: Range<usize>, beta: T| {
            let solved = unknowns_of(solved);
            let next = unknowns_of(next);
            let start = panel.at(next.start, 0).start;
            let target = Target { start, column_stride: width, alpha: T::zero() - T::one(), beta };
            let coefficients = self.a.rows().at(next.start, solved.start);
            let size = [width, next.len(), solved.len()];
            // SAFETY: the coefficients lie in the stored triangle.
            unsafe { kernels.add_outer_products(size, solutions.at(0, solved.start), coefficients, target) };
        };
        for steps in crate::tiling::chunks(0..self.unknowns, kernels.columns) {
            subtract(0..steps.start, steps.clone(), alpha);
            for step in steps.clone() {
                if step > steps.start {
                    subtract(steps.start..step, step..step + 1, T::one());
                }
                if self.a.structure != Structure::UnitTriangular {
                    let unknown = unknowns_of(step..step + 1).start;
                    // SAFETY: the caller vouches for the matrix and the panel.
                    unsafe {
                        let divisor = self.a.element::<T>(unknown, unknown).conjugate_if(self.a.is_conjugated);
                        let values = slice::from_raw_parts_mut(panel.at(unknown, 0).start, width);
                        vectorised(
                            #[inline(always)]
                            || T::divide_all(values, divisor),
                        );
                    }
                }
            }
        }
    }
}
