//! Decides how a product is cut up: into tiles of the result for the threads, and into blocks of depth for the caches.

use std::ops::Range;

use gemm_common::cache::CACHE_INFO;

use crate::microkernels::Microkernels;
use crate::number::Number;
use crate::storage::Storage;
use crate::{Part, Product, Structure};

/// How many columns of the right factor are made ready at once. Every kernel's width divides it.
pub const COLUMN_GROUP: usize = 48;
/// The most that a packed block of the left factor takes, and likewise a tile's sums.
const MAX_BLOCK_BYTES: usize = 512 << 10;
const MIN_BLOCK_BYTES: usize = 128 << 10;
/// Wider tiles would save little packing, and keep more urgent streams waiting.
const MAX_TILE_COLUMNS: usize = 1024;
/// What fits the L1 cache is read as quickly where it lies.
const SMALL_FACTOR_BYTES: usize = 32 << 10;

/// Costs are counted in multiply-adds. These are for each element that a tile reads, and for handing a tile over.
const LEFT_ELEMENT_COST: usize = 24;
const RIGHT_ELEMENT_COST: usize = 12;
const TILE_COST: usize = 100_000;

/// A result of up to so many elements has too few tiles for many threads, so its depth is sliced instead.
const MAX_SLICED_ELEMENTS: usize = 128 * 128;
const MAX_SLICES: usize = 128;
const MIN_SLICE_DEPTH: usize = 2048;
const MIN_SLICE_COST: usize = 10 * TILE_COST;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Outer products, from a packed left factor.
    Packed,
    /// Outer products, from a left factor that is read too few times for packing to pay.
    InPlace,
    /// Inner products, which spare a thin result the transposing of its left factor.
    Dots,
}

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub method: Method,
    /// The size of a tile.
    pub rows: usize,
    pub columns: usize,
    pub block_depth: usize,
    /// If this is less than the product's depth, slices are summed apart and then added up.
    pub slice_depth: usize,
}

pub struct Workload<'a, T: Number> {
    pub product: &'a Product,
    pub kernels: &'a Microkernels<T>,
    pub input: &'a Storage<T>,
    /// Whether some tiles are summed in a buffer, and not in the result itself.
    pub is_buffered: bool,
    pub batch: usize,
    pub threads: usize,
}

pub fn chunks(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let mut start = range.start;
    std::iter::from_fn(move || {
        let chunk = start..range.end.min(start + size);
        start = chunk.end;
        (!chunk.is_empty()).then_some(chunk)
    })
}

/// The size of each of so many parts of `total`, as a multiple of `unit`.
fn share(total: usize, parts: usize, unit: usize) -> usize {
    total.div_ceil(parts).next_multiple_of(unit)
}

/// The size of equal parts of `total` that are no larger than `most`, which `unit` divides.
fn even_out(total: usize, most: usize, unit: usize) -> usize {
    if total <= most { total.max(1) } else { share(total, total.div_ceil(most), unit) }
}

fn round_down(size: usize, unit: usize) -> usize {
    (size - size % unit).max(unit)
}

impl<T: Number> Workload<'_, T> {
    pub fn tiling(&self) -> Tiling {
        let Product { rows, columns, depth, .. } = *self.product;
        let method = self.method();
        let block_bytes = (CACHE_INFO[1].cache_bytes / 2).clamp(MIN_BLOCK_BYTES, MAX_BLOCK_BYTES);
        let (most_depth, most_columns) = match method {
            Method::Packed => ((block_bytes / 256).max(1024) / size_of::<T>(), MAX_TILE_COLUMNS),
            // Each column of the left factor is a stream for the processor's prefetcher, which follows few.
            Method::InPlace if !self.has_small_left_factor() => (16, COLUMN_GROUP),
            Method::InPlace => (2048 / size_of::<T>(), COLUMN_GROUP),
            Method::Dots => (4096 / size_of::<T>(), COLUMN_GROUP),
        };
        let block_depth = even_out(depth, most_depth, 16);
        let most_rows = round_down(block_bytes / size_of::<T>() / block_depth.max(64), self.kernels.rows);
        let mut tiling = Tiling {
            method,
            rows: even_out(rows, most_rows, self.kernels.rows),
            columns,
            block_depth,
            slice_depth: self.slice_depth(block_depth),
        };
        let buffered_columns = MAX_BLOCK_BYTES / size_of::<T>() / tiling.rows;
        let most_columns = if self.is_buffered { most_columns.min(buffered_columns) } else { most_columns };
        tiling.columns = even_out(columns, round_down(most_columns, self.kernels.columns), self.kernels.columns);
        let slices = depth.div_ceil(tiling.slice_depth).max(1);
        self.share_among_threads(tiling, self.batch.saturating_mul(slices))
    }

    fn has_small_left_factor(&self) -> bool {
        self.product.a.column_stride.saturating_mul(self.product.depth) <= SMALL_FACTOR_BYTES / size_of::<T>()
    }

    fn is_general(&self) -> bool {
        self.product.a.structure == Structure::General && self.product.b.structure == Structure::General
    }

    fn method(&self) -> Method {
        let Product { rows, columns, depth, a, b, .. } = *self.product;
        let Microkernels { lanes, dots, .. } = *self.kernels;
        if !self.is_general() {
            return Method::Packed;
        }
        let is_thin = columns <= 3 * lanes / 2 || rows < lanes;
        if a.column_stride == 1 && b.row_stride == 1 && dots > 0 && is_thin && depth >= 8 * lanes {
            return Method::Dots;
        }
        let is_read_cheaply = columns <= 2 * self.kernels.columns || self.has_small_left_factor();
        let is_readable = a.row_stride == 1 && self.input.is_native && rows >= lanes;
        if is_readable && is_read_cheaply { Method::InPlace } else { Method::Packed }
    }

    fn slice_depth(&self, block_depth: usize) -> usize {
        let Product { rows, columns, depth, .. } = *self.product;
        let elements = rows.saturating_mul(columns).saturating_mul(self.batch);
        if elements > MAX_SLICED_ELEMENTS || !self.is_general() || depth < 2 * MIN_SLICE_DEPTH {
            return depth.max(1);
        }
        let least = MIN_SLICE_DEPTH.max(MIN_SLICE_COST / Self::cost_per_depth(rows, columns));
        share(depth, (depth / least).clamp(1, MAX_SLICES), block_depth)
    }

    fn cost_per_depth(rows: usize, columns: usize) -> usize {
        rows * columns + rows * LEFT_ELEMENT_COST + columns * RIGHT_ELEMENT_COST
    }

    /// Smaller tiles share out more evenly, but read the factors more often. This tries a few sizes, and takes the
    /// one that would end first. Tiles take unequal times, so part of one more is counted, or all of it for triangles.
    fn share_among_threads(&self, largest: Tiling, copies: usize) -> Tiling {
        let Product { rows, columns, a, b, part, .. } = *self.product;
        let is_uneven = part != Part::All || a.structure.is_triangular() || b.structure.is_triangular();
        let tile_time = |tiling: &Tiling| {
            Self::cost_per_depth(tiling.rows, tiling.columns) as f64 * tiling.slice_depth as f64 + TILE_COST as f64
        };
        let time = |tiling: &Tiling| {
            let tiles = rows.div_ceil(tiling.rows) as f64 * columns.div_ceil(tiling.columns) as f64 * copies as f64;
            ((tiles / self.threads as f64).ceil() + if is_uneven { 1.0 } else { 0.1 }) * tile_time(tiling)
        };
        if self.threads == 1 || tile_time(&largest) < 4.0 * TILE_COST as f64 {
            return largest;
        }
        let mut best = largest;
        let fewest_row_tiles = rows.div_ceil(largest.rows);
        let fewest_column_tiles = columns.div_ceil(largest.columns);
        for row_tiles in (0..8).map(|doublings| fewest_row_tiles << doublings) {
            let tile_rows = share(rows, row_tiles, self.kernels.rows).min(largest.rows);
            let strips = rows.div_ceil(tile_rows).saturating_mul(copies);
            for rounds in [1, 2, 3, 4, 8] {
                let column_tiles = (rounds * self.threads / strips).max(fewest_column_tiles);
                let tile_columns = share(columns, column_tiles, self.kernels.columns).min(largest.columns);
                let candidate = Tiling { rows: tile_rows, columns: tile_columns, ..largest };
                if time(&candidate) < time(&best) {
                    best = candidate;
                }
            }
            if tile_rows <= self.kernels.rows {
                break;
            }
        }
        best
    }
}
