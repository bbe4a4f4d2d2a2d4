//! Chooses the tiles that waves take, as `kernels/level2_tiles.h` describes them.
//!
//! A CPU wants few tiles with long columns, so that its prefetcher sees long runs. A GPU wants thousands of small ones.

use bytemuck::{Pod, Zeroable};

use super::launch::{MAX_BLOCKS, Shape, WAVE, is_gpu, pieces};
use super::storage::Band;
use crate::prelude::*;

/// A block's room for the sums of its tiles' rows. `kernels/level2_product_tiles.h` has the same number.
const ROW_SUMS_BYTES: Int = 16_384;
/// The columns that a wave reads at a time divide this.
const GROUP: Int = 8;

const GPU_WAVES_IN_BLOCK: Int = 8;
/// It is as many rows of the largest elements as a block has room for.
const GPU_STRIP_ROWS: Int = ROW_SUMS_BYTES / GPU_WAVES_IN_BLOCK / size_of::<Complex64>() as Int;
const GPU_TILES_FOR_MULTIPROCESSOR: Int = 48;
const GPU_MIN_TILE_ELEMENTS: Int = GPU_STRIP_ROWS * GROUP;
/// Kernels count the rows of a tile in 28 bits.
const GPU_MAX_TILE_ELEMENTS: Int = 1 << 24;

/// It ignores the number of workers, so that results do too.
const CPU_TILES: Int = 256;
/// A smaller tile is not worth another worker's while, and a larger one would keep an urgent stream waiting.
const CPU_MIN_TILE_BYTES: Int = 1 << 20;
const CPU_MAX_TILE_BYTES: Int = 16 << 20;
/// So much of a vector stays in the cache while a tile's columns go by.
const CPU_MAX_COLUMN_BYTES: Int = 64 << 10;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Tiling {
    pub strips: Int,
    pub strip_length: Int,
    pub parts: Int,
    part_length: Int,
    /// The tiles of one launch.
    first: Int,
    end: Int,
}

impl Tiling {
    /// `T` is the type of the rows' sums.
    pub fn strips_of_rows<T>(stream: &Stream, band: Band, count: BatchCount) -> Self {
        let room = if is_gpu(stream) { GPU_STRIP_ROWS } else { ROW_SUMS_BYTES / size_of::<T>() as Int };
        let height = round_up(pieces(band.rows, pieces(band.rows, room)), WAVE);
        let width = tile_elements::<T>(stream, band, count) / height.min(band.rows);
        Self::new(band, height, width, GROUP)
    }

    pub fn strips_of_columns<T>(stream: &Stream, band: Band, count: BatchCount) -> Self {
        let elements = tile_elements::<T>(stream, band, count);
        let mut height = elements / GROUP.min(band.columns);
        if !is_gpu(stream) {
            height = height.min(CPU_MAX_COLUMN_BYTES / size_of::<T>() as Int);
        }
        let width = round_up(elements / height.min(band.column_length()).max(WAVE), GROUP);
        Self::new(band.transposed(), width, height, WAVE)
    }

    /// Cuts strips of the band's rows into parts that have at most about `terms` elements of a row.
    fn new(band: Band, strip_length: Int, terms: Int, alignment: Int) -> Self {
        let span = band.row_length().saturating_add(strip_length - 1).clamp(1, band.columns);
        let part_length = round_up(pieces(span, pieces(band.row_length(), terms).max(1)), alignment);
        let strips = pieces(band.rows, strip_length);
        Self { strips, strip_length, parts: pieces(span, part_length), part_length, first: 0, end: 0 }
    }

    /// Calls `launch` once, unless there are more tiles than a grid holds. A loop in the kernel would cost registers.
    pub fn launch(&self, stream: &Stream, count: BatchCount, launch: impl Fn(Shape, &Self) -> Outcome) -> Outcome {
        let waves = waves_in_block(stream);
        let tiles = self.strips.saturating_mul(self.parts).saturating_mul(count);
        let in_launch = MAX_BLOCKS[0] * waves;
        for first in (0..tiles).step_by(in_launch as usize) {
            let length = in_launch.min(tiles - first);
            let shape = Shape { blocks: [pieces(length, waves), 1], threads: [WAVE, waves] };
            launch(shape, &Self { first, end: first + length, ..*self })?;
        }
        Ok(())
    }
}

pub fn waves_in_block(stream: &Stream) -> Int {
    if is_gpu(stream) { GPU_WAVES_IN_BLOCK } else { 1 }
}

/// The size of tile that keeps the whole device busy.
pub fn tile_elements<T>(stream: &Stream, band: Band, count: BatchCount) -> Int {
    let total = band.rows.saturating_mul(band.row_length()).saturating_mul(count);
    if is_gpu(stream) {
        let tiles = Int::from(stream.multiprocessors().max(1)) * GPU_TILES_FOR_MULTIPROCESSOR;
        return (total / tiles).clamp(GPU_MIN_TILE_ELEMENTS, GPU_MAX_TILE_ELEMENTS);
    }
    let size = size_of::<T>() as Int;
    (total / CPU_TILES).clamp(CPU_MIN_TILE_BYTES / size, CPU_MAX_TILE_BYTES / size)
}

fn round_up(number: Int, multiple: Int) -> Int {
    pieces(number, multiple).saturating_mul(multiple)
}
