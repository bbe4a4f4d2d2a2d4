//! The loops around the microkernels, which sum one tile of a product.

use std::ops::Range;

use crate::microkernels::{Microkernels, Target};
use crate::number::Number;
use crate::packing::{Block, Panels, STAGED_LINES, padded_depth};
use crate::simd::prefetch;
use crate::storage::Storage;
use crate::tiling::{COLUMN_GROUP, Method, Tiling, chunks};
use crate::{Factor, Part};

#[derive(Clone)]
pub struct Tile {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub depth: Range<usize>,
}

/// Both factors have their depth along their rows, so `b` is the transpose of the right one.
pub struct Summer<'a, T: Number> {
    pub kernels: &'a Microkernels<T>,
    pub input: &'a Storage<T>,
    pub tiling: &'a Tiling,
    pub a: &'a Factor,
    pub b: &'a Factor,
    /// Elements outside this part may be left out.
    pub part: Part,
    /// Arrays of the lengths that [`room_needed`] gives.
    pub a_room: *mut T,
    pub b_room: *mut T,
    pub stage: *mut T,
}

pub fn room_needed<T: Number>(kernels: &Microkernels<T>, tiling: &Tiling) -> [usize; 3] {
    let line = padded_depth::<T>(tiling.block_depth);
    let packed_rows = match tiling.method {
        Method::Packed => tiling.rows.next_multiple_of(kernels.rows),
        Method::InPlace => kernels.lanes,
        Method::Dots => 0,
    };
    let columns = tiling.columns.next_multiple_of(kernels.columns).min(COLUMN_GROUP);
    [packed_rows * tiling.block_depth, columns * line, (STAGED_LINES * line).max(tiling.rows).max(columns)]
}

impl<T: Number> Summer<'_, T> {
    /// # Safety
    /// The factors are valid, and the tile lies within them and within the tiling's size. The target starts at the
    /// tile's first element, and is valid for all of them.
    pub unsafe fn sum(&self, tile: &Tile, mut target: Target<T>) {
        let depth = self.b.nonzero_columns(&tile.columns, &self.a.nonzero_columns(&tile.rows, &tile.depth));
        for depth in chunks(depth, self.tiling.block_depth) {
            let block = Tile { depth, ..tile.clone() };
            // SAFETY: as the caller promises.
            unsafe {
                match self.tiling.method {
                    Method::Packed => self.add_packed(&block, self.kernels.rows, target),
                    Method::InPlace => self.add_in_place(&block, target),
                    Method::Dots => self.add_dots(&block, target),
                }
            }
            target.beta = T::one();
        }
    }

    fn block<'a>(&'a self, factor: &'a Factor, lines: &Range<usize>, tile: &Tile) -> Block<'a, T> {
        Block { factor, storage: self.input, lines: lines.clone(), depth: tile.depth.clone() }
    }

    unsafe fn add_packed(&self, tile: &Tile, most_width: usize, target: Target<T>) {
        let width = tile.rows.len().next_multiple_of(self.kernels.lanes).min(most_width);
        // SAFETY: as for `sum`.
        unsafe {
            let a = self.block(self.a, &tile.rows, tile).pack(width, self.a_room, self.stage);
            self.add_outer_products(tile, a, target);
        }
    }

    /// Kernels read whole vectors, so the rows that are left over are packed all the same.
    unsafe fn add_in_place(&self, tile: &Tile, target: Target<T>) {
        let Range { start, end } = tile.rows;
        let middle = end - (tile.rows.len() & (self.kernels.lanes - 1));
        let a = Panels::in_place(self.a.rows().at(start, tile.depth.start), self.kernels.rows);
        // SAFETY: as for `sum`.
        unsafe {
            self.add_outer_products(&Tile { rows: start..middle, ..tile.clone() }, a, target);
            if middle < end {
                let rest = Tile { rows: middle..end, ..tile.clone() };
                self.add_packed(&rest, self.kernels.lanes, target.at(middle - start, 0));
            }
        }
    }

    unsafe fn add_outer_products(&self, tile: &Tile, a: Panels<T>, target: Target<T>) {
        let row_panels = tile.rows.len().div_ceil(self.kernels.rows);
        for group in chunks(tile.columns.clone(), COLUMN_GROUP) {
            // SAFETY: as for `sum`.
            let b = unsafe { self.right_panels(&group, tile) };
            for (b_index, columns) in chunks(group, self.kernels.columns).enumerate() {
                let next_columns = (self.b.column_stride == 1)
                    .then_some(columns.start + if self.input.is_native { self.kernels.columns } else { COLUMN_GROUP });
                let b_depth = self.b.nonzero_columns(&columns, &tile.depth);
                for (a_index, rows) in chunks(tile.rows.clone(), self.kernels.rows).enumerate() {
                    if !self.part.touches(&rows, &columns) {
                        continue;
                    }
                    let depth = self.a.nonzero_columns(&rows, &b_depth);
                    let skipped = depth.start - tile.depth.start;
                    let a = a.panel(a_index).at(0, skipped);
                    let b = b.panel(b_index).at(0, skipped);
                    let target = target.at(rows.start - tile.rows.start, columns.start - tile.columns.start);
                    if self.tiling.method == Method::Packed {
                        // The kernel needs the target only at its end.
                        for column in 0..columns.len() {
                            prefetch(target.at(0, column).start, rows.len() * size_of::<T>());
                        }
                        if let Some(next) = next_columns {
                            for column in (a_index..self.kernels.columns).step_by(row_panels) {
                                prefetch(
                                    self.b.address_of(next + column, tile.depth.start, self.input.bytes) as *const u8,
                                    tile.depth.len() * self.input.bytes,
                                );
                            }
                        }
                    }
                    // SAFETY: as for `sum`.
                    unsafe { self.kernels.add_outer_products([rows.len(), columns.len(), depth.len()], a, b, target) };
                }
            }
        }
    }

    /// Kernels read the right factor an element at a time, so contiguous columns need no packing.
    unsafe fn right_panels(&self, columns: &Range<usize>, tile: &Tile) -> Panels<T> {
        let width = self.kernels.columns;
        // SAFETY: as for `sum`.
        unsafe {
            match self.b.general_on(columns, &tile.depth) {
                Some(general) if general.column_stride == 1 => {
                    Panels::in_place(self.block(&general, columns, tile).contiguous_lines(self.b_room), width)
                }
                Some(general) if self.input.is_native && tile.rows.len() <= self.kernels.rows => {
                    Panels::in_place(general.rows().at(columns.start, tile.depth.start), width)
                }
                _ => self.block(self.b, columns, tile).pack(width, self.b_room, self.stage),
            }
        }
    }

    unsafe fn add_dots(&self, tile: &Tile, target: Target<T>) {
        // SAFETY: as for `sum`. This method's tiles have one group of columns.
        unsafe {
            let b = self.block(self.b, &tile.columns, tile).contiguous_lines(self.b_room);
            for rows in chunks(tile.rows.clone(), self.kernels.dots) {
                let a = self.block(self.a, &rows, tile).contiguous_lines(self.stage);
                for columns in chunks(tile.columns.clone(), self.kernels.dots) {
                    if self.part.touches(&rows, &columns) {
                        let column = columns.start - tile.columns.start;
                        let target = target.at(rows.start - tile.rows.start, column);
                        let size = [rows.len(), columns.len(), tile.depth.len()];
                        self.kernels.add_inner_products(size, a, b.at(column, 0), target);
                    }
                }
            }
        }
    }
}
