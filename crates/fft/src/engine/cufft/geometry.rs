//! A problem in cuFFT's terms, which cannot express every layout.

use std::ffi::c_longlong;

use crate::prelude::*;

/// Its lists have the slowest axis first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub lengths: Vec<c_longlong>,
    pub batch: c_longlong,
    pub input: Embedding,
    pub output: Embedding,
    pub execution_type: hipDataType,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Embedding {
    /// Those of the array in which the data lies. There are none if the layout is cuFFT's default.
    pub lengths: Vec<c_longlong>,
    pub stride: c_longlong,
    pub distance: c_longlong,
    pub data_type: hipDataType,
}

impl Geometry {
    pub fn new(problem: &Problem) -> Option<Self> {
        let matters = |axis: usize| problem.lengths[axis] > 1 || (axis == 0 && problem.kind != Kind::Complex);
        let axes: Vec<usize> = (0..BATCH).rev().filter(|&axis| matters(axis)).collect();
        let has_trivial_axis = axes.is_empty() || axes.iter().any(|&axis| problem.lengths[axis] == 1);
        if has_trivial_axis || problem.lengths[BATCH] == 0 || problem.has_crossing_lines() {
            return None;
        }

        let sides = [problem.input_side(), problem.output_side()];
        let [input, output] = sides.map(|side| Embedding::new(&side, &axes, problem.precision));
        let (mut input, mut output) = (input?, output?);
        // In place and with no crossing lines, the real side is padded as by default if the complex side is dense.
        let is_default = |side: &Side| (side.is_real && problem.is_in_place) || side.is_dense();
        if sides.iter().all(is_default) {
            input.lengths.clear();
            output.lengths.clear();
        }
        Some(Self {
            lengths: axes.iter().map(|&axis| problem.lengths[axis] as c_longlong).collect(),
            batch: problem.lengths[BATCH] as c_longlong,
            input,
            output,
            execution_type: data_types(problem.precision)[1],
        })
    }
}

impl Embedding {
    /// Each stride must be a multiple of the next faster one, and large enough to step over that axis.
    fn new(side: &Side, axes: &[usize], precision: Precision) -> Option<Self> {
        let strides = side.layout.strides;
        if side.layout.is_planar || axes.iter().any(|&axis| strides[axis] == 0) {
            return None;
        }
        let mut lengths = vec![side.lengths[axes[0]] as c_longlong];
        for pair in axes.windows(2) {
            let (slower, faster) = (strides[pair[0]], strides[pair[1]]);
            if !slower.is_multiple_of(faster) || slower / faster < side.lengths[pair[1]] {
                return None;
            }
            lengths.push((slower / faster) as c_longlong);
        }
        Some(Self {
            lengths,
            stride: strides[*axes.last()?] as c_longlong,
            distance: strides[BATCH].try_into().ok()?,
            data_type: data_types(precision)[usize::from(!side.is_real)],
        })
    }
}
