//! Copies blocks of a factor into the order in which microkernels read them.
//!
//! A block is cut into panels of a few lines. Within a panel, the lines' first elements come first, then their second,
//! and so on. With a width of 2, the lines `abc`, `def` and `ghi` become the panels `adbecf` and `g0h0i0`.

use std::ops::Range;
use std::{ptr, slice};

use crate::factor::Factor;
use crate::microkernels::Lines;
use crate::number::Number;
use crate::simd::{CACHE_LINE_BYTES, Runs, prefetch, transpose, vectorised};
use crate::storage::Storage;
use crate::tiling::chunks;

/// How many lines are widened at once on their way to being transposed.
pub const STAGED_LINES: usize = 8;
/// How far ahead of its reading the packer prefetches. The processor does not follow strides across pages.
const PREFETCH_BYTES: usize = 6 << 10;

/// A block of a factor, as microkernels read it.
#[derive(Clone, Copy)]
pub struct Panels<T> {
    pub first: Lines<T>,
    /// From the start of one panel to that of the next.
    pub stride: usize,
}

impl<T> Panels<T> {
    /// Lines that need no packing.
    pub fn in_place(first: Lines<T>, width: usize) -> Self {
        Self { stride: first.line_stride * width, first }
    }

    pub fn panel(self, index: usize) -> Lines<T> {
        Lines { start: self.first.start.wrapping_add(index * self.stride), ..self.first }
    }
}

/// Widened lines lie this far apart, which keeps them out of each other's cache sets.
pub fn padded_depth<T>(depth: usize) -> usize {
    let per_cache_line = CACHE_LINE_BYTES / size_of::<T>();
    (depth.div_ceil(per_cache_line) | 1) * per_cache_line
}

/// Some rows of a factor, over part of their depth. Every method needs the block to lie in valid memory.
#[derive(Clone)]
pub struct Block<'a, T> {
    pub factor: &'a Factor,
    pub storage: &'a Storage<T>,
    pub lines: Range<usize>,
    pub depth: Range<usize>,
}

impl<T: Number> Block<'_, T> {
    /// The lines of a general factor along which they are contiguous. They are widened into `room` if need be.
    ///
    /// # Safety
    /// `room` holds as many lines of [`padded_depth`].
    pub unsafe fn contiguous_lines(&self, room: *mut T) -> Lines<T> {
        if self.storage.is_native {
            return self.factor.rows().at(self.lines.start, self.depth.start);
        }
        let line_stride = padded_depth::<T>(self.depth.len());
        let (run_bytes, ahead) = self.prefetching(self.depth.len());
        for (index, line) in self.lines.clone().enumerate() {
            prefetch(self.address(line + ahead, 0) as *const u8, run_bytes);
            // SAFETY: as the caller promises.
            unsafe { (self.storage.read)(self.address(line, 0), room.add(index * line_stride), self.depth.len()) };
        }
        Lines { start: room, line_stride, depth_stride: 1, is_conjugated: self.factor.is_conjugated }
    }

    /// It leaves out those parts of a triangular factor's panels that are all zero.
    ///
    /// # Safety
    /// `room` holds the panels. `stage` holds one element of each line, and also [`STAGED_LINES`] padded lines.
    pub unsafe fn pack(&self, width: usize, room: *mut T, stage: *mut T) -> Panels<T> {
        let first =
            Lines { start: room, line_stride: 1, depth_stride: width, is_conjugated: self.factor.is_conjugated };
        let panels = Panels { first, stride: width * self.depth.len() };
        // SAFETY: as the caller promises.
        unsafe {
            if !self.lines.len().is_multiple_of(width) {
                panels.panel(self.lines.len() / width).start.cast_mut().write_bytes(0, panels.stride);
            }
            if let Some(general) = self.factor.general_on(&self.lines, &self.depth) {
                Block { factor: &general, ..self.clone() }.pack_general(panels, stage);
                return Panels { first: Lines { is_conjugated: general.is_conjugated, ..first }, ..panels };
            }
            for (index, lines) in chunks(self.lines.clone(), width).enumerate() {
                Self { lines, ..self.clone() }.pack_across_diagonal(panels.panel(index), stage);
            }
        }
        panels
    }

    /// `depth` counts from the start of the block.
    fn address(&self, line: usize, depth: usize) -> usize {
        self.factor.address_of(line, self.depth.start + depth, self.storage.bytes)
    }

    /// The bytes in a run of this length, and how many runs ahead to prefetch.
    fn prefetching(&self, length: usize) -> (usize, usize) {
        let bytes = length * self.storage.bytes;
        (bytes, PREFETCH_BYTES / bytes.max(CACHE_LINE_BYTES) + 1)
    }

    /// Packs one panel. Only the square on the diagonal needs a look at each element.
    unsafe fn pack_across_diagonal(&self, panel: Lines<T>, stage: *mut T) {
        let clip = |depth: usize| depth.clamp(self.depth.start, self.depth.end);
        let square = clip(self.lines.start)..clip(self.lines.end);
        for depth in [self.depth.start..square.start, square.end..self.depth.end] {
            let Some(general) = self.factor.general_on(&self.lines, &depth) else { continue };
            let first = panel.at(0, depth.start - self.depth.start);
            let length = depth.len() * panel.depth_stride;
            // SAFETY: this is part of the block, and of its panel.
            unsafe {
                Block { factor: &general, depth, ..self.clone() }.pack_general(Panels { first, stride: 0 }, stage);
                if general.is_conjugated != panel.is_conjugated {
                    for value in slice::from_raw_parts_mut(first.start.cast_mut(), length) {
                        *value = value.conjugate();
                    }
                }
            }
        }
        for depth in square {
            for line in self.lines.clone() {
                let place = panel.at(line - self.lines.start, depth - self.depth.start).start.cast_mut();
                // SAFETY: as above.
                unsafe { *place = self.factor.element(line, depth) };
            }
        }
    }

    unsafe fn pack_general(&self, panels: Panels<T>, stage: *mut T) {
        // SAFETY: as for `pack`. A constant width turns each copy into a few moves.
        vectorised(
            #[inline(always)]
            || unsafe {
                match panels.first.depth_stride {
                    _ if self.factor.row_stride != 1 => self.pack_transposing(panels, stage),
                    6 => self.pack_adjacent(6, panels, stage),
                    16 => self.pack_adjacent(16, panels, stage),
                    width => self.pack_adjacent(width, panels, stage),
                }
            },
        );
    }

    #[inline(always)]
    unsafe fn pack_adjacent(&self, width: usize, panels: Panels<T>, stage: *mut T) {
        let count = self.lines.len();
        let whole_panels = count / width;
        let (run_bytes, ahead) = self.prefetching(count);
        for depth in 0..self.depth.len() {
            let address = self.address(self.lines.start, depth);
            prefetch(self.address(self.lines.start, depth + ahead) as *const u8, run_bytes);
            // SAFETY: as for `pack`.
            unsafe {
                let run = if self.storage.is_native {
                    address as *const T
                } else {
                    (self.storage.read)(address, stage, count);
                    stage
                };
                let place = |panel| panels.panel(panel).start.add(depth * width).cast_mut();
                for panel in 0..whole_panels {
                    ptr::copy_nonoverlapping(run.add(panel * width), place(panel), width);
                }
                let done = whole_panels * width;
                if done < count {
                    ptr::copy_nonoverlapping(run.add(done), place(whole_panels), count - done);
                }
            }
        }
    }

    unsafe fn pack_transposing(&self, panels: Panels<T>, stage: *mut T) {
        let width = panels.first.depth_stride;
        for (index, panel_lines) in chunks(self.lines.clone(), width).enumerate() {
            let panel = Runs { start: panels.panel(index).start.cast_mut(), stride: width };
            for lines in chunks(panel_lines.clone(), STAGED_LINES) {
                let to = panel.at(0, lines.start - panel_lines.start);
                // SAFETY: as for `pack`.
                unsafe {
                    let staged = Self { lines: lines.clone(), ..self.clone() }.contiguous_lines(stage);
                    let from = Runs { start: staged.start.cast_mut(), stride: staged.line_stride };
                    transpose(from, to, lines.len(), self.depth.len());
                }
            }
        }
    }
}
