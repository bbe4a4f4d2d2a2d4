//! The layout that a program asks for, with rocFFT's defaults and rules.

use crate::prelude::*;

#[derive(Clone, Debug)]
pub struct Description {
    pub input: Data,
    pub output: Data,
    pub scale: f64,
}

/// One side's layout, in elements.
#[derive(Clone, Debug)]
pub struct Data {
    pub array_type: rocfft_array_type,
    pub offsets: [usize; 2],
    /// With the fastest axis first. If there are none, the data is dense.
    pub strides: Vec<usize>,
    /// From one transform of the batch to the next. If it is zero, each follows the last.
    pub distance: usize,
}

/// What a transform is, apart from its layout and placement.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub kind: Kind,
    pub precision: Precision,
    pub rank: usize,
    pub lengths: [usize; AXES],
}

impl Default for Description {
    fn default() -> Self {
        Self { input: Data::default(), output: Data::default(), scale: 1.0 }
    }
}

impl Default for Data {
    fn default() -> Self {
        Self { array_type: rocfft_array_type_unset, offsets: [0; 2], strides: Vec::new(), distance: 0 }
    }
}

impl Shape {
    /// There are one to three lengths, with the fastest first.
    pub fn new(kind: Kind, precision: Precision, given: &[usize], batch: usize) -> Self {
        let mut lengths = [1, 1, 1, batch];
        lengths[..given.len()].copy_from_slice(given);
        Self { kind, precision, rank: given.len(), lengths }
    }
}

impl Description {
    pub fn problem(&self, shape: Shape, is_in_place: bool) -> Outcome<Problem> {
        let Shape { kind, precision, rank, lengths } = shape;
        let unknown = Layout::default();
        let mut problem =
            Problem { kind, precision, lengths, input: unknown, output: unknown, scale: self.scale, is_in_place };
        problem.input = self.input.layout(problem.input_side(), &problem, rank)?;
        problem.output = self.output.layout(problem.output_side(), &problem, rank)?;
        if is_in_place {
            check_in_place(&problem)?;
        }
        require(problem.is_addressable(), rocfft_status_failure)?;
        Ok(problem)
    }
}

fn check_in_place(problem: &Problem) -> Outcome {
    require(problem.input.is_planar == problem.output.is_planar, rocfft_status_invalid_array_type)?;
    let mut strides = problem.output.strides;
    strides[BATCH] = problem.input.strides[BATCH];
    require(problem.kind != Kind::Complex || problem.input_side().has_strides(strides), rocfft_status_failure)
}

impl Data {
    pub fn is_planar(&self) -> bool {
        matches!(self.array_type, rocfft_array_type_complex_planar | rocfft_array_type_hermitian_planar)
    }

    fn layout(&self, side: Side, problem: &Problem, rank: usize) -> Outcome<Layout> {
        let suits = match self.array_type {
            rocfft_array_type_unset => true,
            rocfft_array_type_real => side.is_real,
            rocfft_array_type_complex_interleaved | rocfft_array_type_complex_planar => problem.kind == Kind::Complex,
            rocfft_array_type_hermitian_interleaved | rocfft_array_type_hermitian_planar => {
                problem.kind != Kind::Complex && !side.is_real
            }
            _ => false,
        };
        require(suits, rocfft_status_invalid_array_type)?;

        // In place, each real line leaves room for its spectrum.
        let mut room = side.lengths;
        if side.is_real && problem.is_in_place {
            room[0] = problem.spectrum_lengths()[0].saturating_mul(2);
        }
        let mut strides = Layout::dense(room).strides;
        if !self.strides.is_empty() {
            strides[..rank].copy_from_slice(self.strides.get(..rank).ok_or(rocfft_status_invalid_strides)?);
        }
        let natural_distance = strides[rank - 1].saturating_mul(room[rank - 1]);
        strides[rank..].fill(natural_distance);
        if self.distance != 0 {
            strides[BATCH] = self.distance;
        }
        Ok(Layout { strides, offsets: self.offsets, is_planar: self.is_planar() })
    }
}
