//! One sweep over the data, which does the same to every line along one axis.
//!
//! Neighbouring lines are taken together, as a tile. Where the lines are strided, the tile is copied out so that they
//! become contiguous, and the whole of each cache line that this touches is used.

use crate::{AXES, CACHE_LINE_BYTES};

/// A tile has about this many points at least, so that finding it costs little.
const LEAST_TILE_POINTS: usize = 2048;
/// The run of neighbouring bytes that a tile of strided lines should take from each place that it visits.
const TILE_ROW_BYTES: usize = 1024;
/// Data up to this size lies in the workers' caches. There narrow tiles do better, since the fetching of one overlaps more
/// with the work on another.
const MAX_CACHED_BYTES: usize = 2 << 20;
const CACHED_TILE_ROW_BYTES: usize = 256;
/// A tile should stay in a core's second cache.
pub const MAX_TILE_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffer {
    Input,
    Output,
    /// The part of the work area that starts at this byte.
    Work(usize),
}

/// Where an element's imaginary part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Imaginary {
    Absent,
    /// So many numbers after its real part.
    After(usize),
    InSecondPlane,
}

/// The strides count real numbers, so that two neighbours of a real array can pass for one complex element.
#[derive(Clone, Copy, Debug)]
pub struct Array {
    pub buffer: Buffer,
    pub imaginary: Imaginary,
    pub is_half: bool,
    pub strides: [usize; AXES],
}

/// An array as a set of lines. Its strides lead from line to line.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    pub array: Array,
    /// The stride within a line.
    pub step: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Copy,
    Transform,
    /// The first half of a split transform. Each line is also multiplied by its twiddle factors.
    TransformAndTwiddle,
    /// A whole real transform of even length, whose real side is seen as pairs.
    FromPairs,
    ToPairs,
    /// A whole real transform of odd length, as a complex one.
    FromReal,
    ToReal,
    /// What [`Self::FromPairs`] does after its transform, and [`Self::ToPairs`] before. A tile is a segment of a line.
    Untangle,
    Tangle,
}

#[derive(Clone, Debug)]
pub struct Pass {
    pub operation: Operation,
    pub axis: usize,
    /// That of the complex transform.
    pub length: usize,
    pub source: Lines,
    pub target: Lines,
    /// How many lines there are along each axis. Along its own there is one, unless that is split.
    pub counts: [usize; AXES],
    /// The axis along which a tile's lines are neighbours, and how many they are.
    pub across: usize,
    pub width: usize,
}

pub struct Tile {
    /// Those of its first line.
    pub indices: [usize; AXES],
    pub width: usize,
}

impl Array {
    pub fn along(self, axis: usize) -> Lines {
        Lines { array: self, step: self.strides[axis] }
    }

    /// Sees an axis as a matrix, whose lines have a stride of `step` elements and start `pitch` elements apart.
    pub fn as_matrix(mut self, axis: usize, step: usize, pitch: usize) -> Lines {
        let stride = self.strides[axis];
        self.strides[axis] = stride * pitch;
        Lines { array: self, step: stride * step }
    }

    /// Sees each two neighbours along the first axis of a real array as one complex element.
    pub fn as_pairs(mut self) -> Self {
        self.imaginary = Imaginary::After(self.strides[0]);
        self.strides[0] *= 2;
        self
    }

    /// Whether it holds complex numbers of the type that is computed with.
    pub fn is_native(&self) -> bool {
        self.imaginary == Imaginary::After(1) && !self.is_half
    }
}

impl Lines {
    /// Whether a line can be transformed where it lies.
    pub fn are_contiguous(&self) -> bool {
        self.array.is_native() && self.step == 2
    }
}

impl Pass {
    /// Chooses the shape of its tiles.
    pub fn tiled(mut self, point_bytes: usize, workers: usize) -> Self {
        // Two faster axes with no gap between them serve as one, which leaves fewer tiles that are not full.
        let has_no_gap = |lines: Lines| lines.array.strides[1] == self.counts[0] * lines.array.strides[0];
        if self.axis == 2 && has_no_gap(self.source) && has_no_gap(self.target) {
            self.counts[0] *= std::mem::replace(&mut self.counts[1], 1);
        }

        let strided = [self.source, self.target].into_iter().find(|lines| lines.step > 2);
        let strides = strided.unwrap_or(self.source).array.strides;
        let across = (0..AXES).filter(|&axis| self.counts[axis] > 1).min_by_key(|&axis| strides[axis]).unwrap_or(0);

        let mut width = LEAST_TILE_POINTS.div_ceil(self.length);
        if strided.is_some() {
            let lines_in_cache_line = CACHE_LINE_BYTES / point_bytes;
            let lines: usize = self.counts.iter().product();
            let fair_share = lines / (2 * workers);
            let is_cached = lines * self.length * point_bytes <= MAX_CACHED_BYTES;
            let row_bytes = if is_cached { CACHED_TILE_ROW_BYTES } else { TILE_ROW_BYTES };
            width = width.max(fair_share.min(row_bytes / point_bytes)).next_multiple_of(lines_in_cache_line);
            let fitting = MAX_TILE_BYTES / (self.length * point_bytes);
            let whole_cache_lines = fitting - fitting % lines_in_cache_line;
            width = width.min(if whole_cache_lines > 0 { whole_cache_lines } else { fitting.max(1) });
        }
        Self { across, width: width.min(self.counts[across]), ..self }
    }

    pub fn tiles(&self) -> usize {
        let lines_across = self.counts[self.across];
        self.counts.iter().product::<usize>() / lines_across * lines_across.div_ceil(self.width)
    }

    /// Tiles are numbered along [`Self::across`] first, and then along the other axes in their order.
    pub fn tile(&self, number: usize) -> Tile {
        let mut indices = [0; AXES];
        // The divisions would be a twentieth of a short transform.
        if number == 0 {
            return Tile { indices, width: self.width };
        }
        let tiles_across = self.counts[self.across].div_ceil(self.width);
        indices[self.across] = number % tiles_across * self.width;
        let mut rest = number / tiles_across;
        for axis in (0..AXES).filter(|&axis| axis != self.across && self.counts[axis] > 1) {
            indices[axis] = rest % self.counts[axis];
            rest /= self.counts[axis];
        }
        Tile { indices, width: self.width.min(self.counts[self.across] - indices[self.across]) }
    }

    /// How many elements a line has in the source, and how many in the target.
    pub fn line_lengths(&self) -> (usize, usize) {
        let length = self.length;
        match self.operation {
            Operation::Copy | Operation::Transform | Operation::TransformAndTwiddle => (length, length),
            Operation::FromPairs | Operation::Untangle => (length, length + 1),
            Operation::ToPairs | Operation::Tangle => (length + 1, length),
            Operation::FromReal => (length, length / 2 + 1),
            Operation::ToReal => (length / 2 + 1, length),
        }
    }
}
