//! Breaks a problem into passes, and decides which memory each reads and writes.
//!
//! Each axis takes one pass. One that is too long for a core's cache, or for one core alone, is split in two by
//! Bailey's four-step algorithm, which sees a line of `rows × columns` points as a matrix. The first pass transforms
//! each column, multiplies it by twiddle factors, and stores it as a row. The second transforms the columns of that, in
//! place, which leaves the result in order. For six points as 2 × 3:
//!
//! ```text
//! x0 x1 x2    first    a0 a1    second    X0 X1
//! x3 x4 x5   ------>   b0 b1   ------->   X2 X3      (a0, a1) is the transform of (x0, x3), and
//!                      c0 c1              X4 X5      (X0, X2, X4) that of (a0, b0, c0).
//! ```
//!
//! Passes over the faster axes are joined into one stage if a slab of those axes fits in the cache. So each plane of
//! a cube is transformed along both of its axes while it is at hand.

use std::ops::Range;

use crate::pass::{Array, Buffer, Imaginary, Lines, MAX_TILE_BYTES, Operation, Pass};
use crate::real::SEGMENT_POINTS;
use crate::{AXES, BATCH, CACHE_LINE_BYTES, Kind, Layout, Precision, Problem, Side};

/// RustFFT keeps tables and scratch of several times a line's size, and cannot report that memory ran out.
const MAX_LINE_POINTS: usize = 1 << 22;
/// A longer line is split even if it is contiguous, since it outgrows the cache.
const MAX_CONTIGUOUS_LINE_BYTES: usize = 1 << 20;
/// A shorter line is not worth sharing between workers.
const LEAST_SHARED_LINE_BYTES: usize = 512 << 10;
/// Fewer workers need twice that length, since passing half of a line between two cores can take longer than its transform.
const MANY_WORKERS: usize = 4;
/// A matrix with fewer rows gains nothing.
const LEAST_ROWS: usize = 4;
const MAX_SLAB_BYTES: usize = 512 << 10;
/// A slab of this size is over before a second worker could help.
const UNSHARED_SLAB_BYTES: usize = 64 << 10;

#[derive(Clone, Debug)]
pub struct Schedule {
    pub(crate) problem: Problem,
    pub(crate) passes: Vec<Pass>,
    pub stages: Vec<Stage>,
    pub work_bytes: usize,
    /// The size of each [`Buffer::Work`].
    pub work_part_bytes: usize,
}

/// Its units are independent of each other. Each is an equal share of the tiles of each pass.
#[derive(Clone, Debug)]
pub struct Stage {
    pub(crate) passes: Range<usize>,
    pub units: usize,
    /// It reads the first, and writes the others.
    pub buffers: Vec<Buffer>,
}

/// What must be done, before it is known where.
#[derive(Clone, Copy)]
enum Step {
    /// Along this axis of the complex side.
    Complex(usize),
    /// Along the first axis of the real side, seen as pairs.
    Pairs,
    Other(Operation),
}

struct Builder<'a> {
    problem: &'a Problem,
    workers: usize,
    passes: Vec<Pass>,
}

impl Schedule {
    /// Returns nothing if the problem is empty, or has a very long line that cannot be split.
    pub fn new(problem: &Problem, workers: usize) -> Option<Self> {
        if problem.lengths.contains(&0) {
            return None;
        }
        let mut builder = Builder { problem, workers: workers.max(1), passes: Vec::new() };
        builder.add_all();
        let is_transform = |pass: &&Pass| !matches!(pass.operation, Operation::Untangle | Operation::Tangle);
        if builder.passes.iter().filter(is_transform).any(|pass| pass.length > MAX_LINE_POINTS) {
            return None;
        }
        let work_part_bytes = builder.work_part_bytes();
        let work_end = |pass: &Pass| match pass.target.array.buffer {
            Buffer::Work(start) => start + work_part_bytes,
            _ => 0,
        };
        let work_bytes = builder.passes.iter().map(work_end).max()?;
        Some(Self { problem: *problem, stages: builder.stages(), passes: builder.passes, work_bytes, work_part_bytes })
    }
}

impl Builder<'_> {
    fn add_all(&mut self) {
        let problem = self.problem;
        let input = self.program_array(Buffer::Input, problem.input_side());
        let output = self.program_array(Buffer::Output, problem.output_side());
        // The spectrum stays here between passes. The input of a transform that is out of place is never written.
        let home = match problem.kind {
            _ if problem.precision == Precision::Half || problem.has_crossing_lines() => self.work_array(0),
            Kind::ComplexToReal if problem.is_in_place => input,
            Kind::ComplexToReal => self.work_array(0),
            _ => output,
        };
        let steps = self.steps(input, output);
        let mut source = input;
        for (index, &step) in steps.iter().enumerate() {
            let target = if index + 1 == steps.len() { output } else { home };
            self.add_step(step, source, target);
            source = target;
        }
    }

    fn steps(&self, input: Array, output: Array) -> Vec<Step> {
        let Problem { kind, lengths, .. } = *self.problem;
        let first_complex_axis = usize::from(kind != Kind::Complex);
        let mut steps = Vec::new();
        if kind != Kind::Complex {
            let (untangle, pairs, whole) = match kind {
                Kind::RealToComplex => (Operation::Untangle, Operation::FromPairs, Operation::FromReal),
                _ => (Operation::Tangle, Operation::ToPairs, Operation::ToReal),
            };
            if lengths[0] % 2 == 1 {
                steps.push(Step::Other(whole));
            } else if self.rows_of_split(0, lengths[0] / 2, input, output).is_some() {
                steps.extend([Step::Pairs, Step::Other(untangle)]);
            } else {
                steps.push(Step::Other(pairs));
            }
        }
        steps.extend((first_complex_axis..BATCH).filter(|&axis| lengths[axis] > 1).map(Step::Complex));
        let least_steps = if self.problem.has_crossing_lines() { 2 } else { 1 };
        steps.resize(steps.len().max(least_steps), Step::Other(Operation::Copy));
        if kind == Kind::ComplexToReal {
            steps.reverse();
        }
        steps
    }

    fn add_step(&mut self, step: Step, source: Array, target: Array) {
        let length = self.problem.lengths[0];
        let as_complex = |array: Array| if array.imaginary == Imaginary::Absent { array.as_pairs() } else { array };
        match step {
            Step::Complex(axis) => self.add_transform(axis, self.problem.lengths[axis], source, target),
            Step::Pairs => self.add_transform(0, length / 2, as_complex(source), as_complex(target)),
            Step::Other(operation @ (Operation::FromPairs | Operation::ToPairs)) => {
                self.add(operation, 0, [length / 2, 1], as_complex(source).along(0), as_complex(target).along(0));
            }
            Step::Other(operation @ (Operation::Untangle | Operation::Tangle)) => {
                let mut counts = self.problem.lengths;
                counts[0] = (length / 4 + 1).div_ceil(SEGMENT_POINTS);
                let (source, target) = (source.as_matrix(0, 1, 0), target.as_matrix(0, 1, 0));
                let length = length / 2;
                self.passes.push(Pass { operation, axis: 0, length, source, target, counts, across: 0, width: 1 });
            }
            Step::Other(operation) => {
                let length = if operation == Operation::Copy { self.problem.spectrum_lengths()[0] } else { length };
                self.add(operation, 0, [length, 1], source.along(0), target.along(0));
            }
        }
    }

    fn add_transform(&mut self, axis: usize, length: usize, source: Array, target: Array) {
        let Some(rows) = self.rows_of_split(axis, length, source, target) else {
            return self.add(Operation::Transform, axis, [length, 1], source.along(axis), target.along(axis));
        };
        let columns = length / rows;
        let is_programs = |array: Array| !matches!(array.buffer, Buffer::Work(_));
        let share_memory =
            source.buffer == target.buffer || (self.problem.is_in_place && is_programs(source) && is_programs(target));
        let free_part = usize::from(!is_programs(source));
        let middle = if share_memory || target.is_half { self.work_array(free_part) } else { target };

        let (from, to) = (source.as_matrix(axis, columns, 1), middle.as_matrix(axis, 1, rows));
        self.add(Operation::TransformAndTwiddle, axis, [rows, columns], from, to);
        let (from, to) = (middle.as_matrix(axis, rows, 1), target.as_matrix(axis, rows, 1));
        self.add(Operation::Transform, axis, [columns, rows], from, to);
    }

    fn add(&mut self, operation: Operation, axis: usize, [length, lines]: [usize; 2], source: Lines, target: Lines) {
        let mut counts = self.problem.spectrum_lengths();
        counts[axis] = lines;
        let pass = Pass { operation, axis, length, source, target, counts, across: 0, width: 1 };
        self.passes.push(pass.tiled(self.problem.precision.point_bytes(), self.workers));
    }

    /// The rows of the squarest matrix, if the line should be split and can be.
    fn rows_of_split(&self, axis: usize, length: usize, source: Array, target: Array) -> Option<usize> {
        let point_bytes = self.problem.precision.point_bytes();
        let is_strided = source.strides[axis].max(target.strides[axis]) > 2;
        let max_strided_bytes = MAX_TILE_BYTES / (CACHE_LINE_BYTES / point_bytes);
        let max_bytes = if is_strided { max_strided_bytes } else { MAX_CONTIGUOUS_LINE_BYTES };
        let lines = self.problem.lengths.iter().product::<usize>() / self.problem.lengths[axis];
        let bytes = length * point_bytes;
        let least_shared_bytes = LEAST_SHARED_LINE_BYTES * if self.workers < MANY_WORKERS { 2 } else { 1 };
        if bytes <= max_bytes && (bytes < least_shared_bytes || lines >= self.workers) {
            return None;
        }
        (LEAST_ROWS..=length.isqrt()).rev().find(|&rows| length.is_multiple_of(rows))
    }

    fn program_array(&self, buffer: Buffer, side: Side) -> Array {
        let (imaginary, parts) = match side {
            Side { is_real: true, .. } => (Imaginary::Absent, 1),
            Side { layout: Layout { is_planar: true, .. }, .. } => (Imaginary::InSecondPlane, 1),
            _ => (Imaginary::After(1), 2),
        };
        // The stride of an axis with one element may be any number at all.
        let stride = |axis| parts * if side.lengths[axis] > 1 { side.layout.strides[axis] } else { 1 };
        let is_half = self.problem.precision == Precision::Half;
        Array { buffer, imaginary, is_half, strides: std::array::from_fn(stride) }
    }

    fn work_array(&self, part: usize) -> Array {
        let strides = Layout::dense(self.problem.spectrum_lengths()).strides.map(|stride| 2 * stride);
        let buffer = Buffer::Work(part * self.work_part_bytes());
        Array { buffer, imaginary: Imaginary::After(1), is_half: false, strides }
    }

    fn work_part_bytes(&self) -> usize {
        self.slab_bytes(AXES).next_multiple_of(CACHE_LINE_BYTES)
    }

    fn slab_bytes(&self, axes: usize) -> usize {
        self.problem.spectrum_lengths()[..axes].iter().product::<usize>() * self.problem.precision.point_bytes()
    }

    fn stages(&self) -> Vec<Stage> {
        let joined = (2..=AXES).rev().find_map(|axes| self.join_slabs(axes));
        let mut stages = Vec::new();
        let mut next = 0;
        while next < self.passes.len() {
            let (passes, units) = match &joined {
                Some((passes, slabs)) if passes.start == next => (passes.clone(), *slabs),
                _ => (next..next + 1, self.passes[next].tiles()),
            };
            let mut buffers: Vec<_> = self.passes[passes.clone()].iter().map(|pass| pass.target.array.buffer).collect();
            buffers.dedup();
            buffers.insert(0, self.passes[next].source.array.buffer);
            next = passes.end;
            stages.push(Stage { passes, units, buffers });
        }
        stages
    }

    /// The passes over the first so many axes, and the number of slabs, if each slab should be one unit.
    fn join_slabs(&self, axes: usize) -> Option<(Range<usize>, usize)> {
        let first = self.passes.iter().position(|pass| pass.axis < axes)?;
        let last = self.passes.iter().rposition(|pass| pass.axis < axes)?;
        let slabs: usize = self.problem.lengths[axes..].iter().product();
        let bytes = self.slab_bytes(axes);
        let keeps_workers_busy = bytes <= UNSHARED_SLAB_BYTES || self.workers == 1 || slabs >= 4 * self.workers;
        let tiles_stay_inside = self.passes[first..=last].iter().all(|pass| pass.across < axes);
        let are_independent = slabs == 1 || (tiles_stay_inside && !self.problem.has_crossing_lines());
        (first < last && bytes <= MAX_SLAB_BYTES && keeps_workers_busy && are_independent)
            .then_some((first..last + 1, slabs))
    }
}
