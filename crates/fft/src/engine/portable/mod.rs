//! Transforms by our own kernels, for any device.
//!
//! The input is loaded into a dense complex array, with the missing half of a spectrum filled in. The [`steps`] pass
//! that between two buffers, and the result is stored in the output's layout. Each kernel computes the roots of unity
//! that it needs, so no table has to outlive a plan.

mod steps;

use bytemuck::NoUninit;
use rosehip_fourier::root_of_unity;

use self::steps::{Lines, Step, UNROLLED_RADICES};
use super::Arrays;
use crate::prelude::*;

const BLOCK_THREADS: usize = 256;
const MAX_BLOCKS: usize = 1 << 22;

/// As in `kernels/layout.hip`.
#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
struct Array {
    real: usize,
    imaginary: usize,
    lengths: [usize; AXES],
    byte_strides: [usize; AXES],
    is_half: usize,
}

/// The sizes of the work area's parts. It has two buffers, and then two for making Bluestein's filter.
struct Room {
    buffer_bytes: usize,
    filter_bytes: usize,
}

struct Launcher<'a> {
    stream: &'a Stream,
    is_double: bool,
}

pub fn work_bytes(problem: &Problem) -> Outcome<usize> {
    let steps = steps::of_problem(problem, Direction::Forward).ok_or(rocfft_status_failure)?;
    let room = Room::new(problem, &steps);
    Ok(2 * (room.buffer_bytes + room.filter_bytes))
}

pub fn run(stream: &Stream, problem: &Problem, direction: Direction, arrays: Arrays) -> Outcome {
    let steps = steps::of_problem(problem, direction).ok_or(rocfft_status_failure)?;
    let room = Room::new(problem, &steps);
    let buffers = [arrays.work, arrays.work + room.buffer_bytes];
    let filters = [0, room.filter_bytes].map(|start| arrays.work + 2 * room.buffer_bytes + start);
    let launcher = Launcher::new(stream, problem);
    let (input, output) = (problem.input_side(), problem.output_side());
    let is_like_buffer = |side: Side| {
        !side.is_real && side.lengths == problem.lengths && side.is_dense() && problem.precision != Precision::Half
    };

    let mut source = arrays.input[0];
    if !is_like_buffer(input) || steps.is_empty() {
        source = buffers[0];
        let array = Array::new(arrays.input, input, problem.precision);
        let points = problem.lengths.iter().product();
        launcher.launch("fft/layout", "load", points, &[&array, &problem.lengths[0], &source])?;
    }
    for (index, &step) in steps.iter().enumerate() {
        let reads_output = problem.is_in_place && !buffers.contains(&source);
        if index + 1 == steps.len() && is_like_buffer(output) && problem.scale == 1.0 && !reads_output {
            return launcher.step(step, direction, source, arrays.output[0], filters);
        }
        let target = other(buffers, source);
        launcher.step(step, direction, source, target, filters)?;
        source = target;
    }
    let array = Array::new(arrays.output, output, problem.precision);
    let points = output.lengths.iter().product();
    launcher.launch("fft/layout", "store", points, &[&source, &problem.lengths[0], &problem.scale, &array])
}

/// Multiplies the output by the problem's scale.
pub fn rescale(stream: &Stream, problem: &Problem, arrays: Arrays) -> Outcome {
    let output = problem.output_side();
    let array = Array::new(arrays.output, output, problem.precision);
    let points = output.lengths.iter().product();
    Launcher::new(stream, problem).launch("fft/layout", "rescale", points, &[&array, &problem.scale])
}

fn other(buffers: [usize; 2], taken: usize) -> usize {
    buffers[usize::from(taken == buffers[0])]
}

impl Array {
    fn new(planes: [usize; 2], side: Side, precision: Precision) -> Self {
        let imaginary = match side {
            Side { is_real: true, .. } => 0,
            Side { layout: Layout { is_planar: true, .. }, .. } => planes[1],
            _ => planes[0] + precision.stored_bytes(),
        };
        let byte_strides = side.layout.strides.map(|stride| stride.wrapping_mul(side.element_bytes));
        Self {
            real: planes[0],
            imaginary,
            lengths: side.lengths,
            byte_strides,
            is_half: (precision == Precision::Half).into(),
        }
    }
}

impl Room {
    fn new(problem: &Problem, steps: &[Step]) -> Self {
        let mut buffer_points = problem.lengths.iter().product();
        let mut filter_points = 0;
        for step in steps {
            if let Step::Filter { lines, .. } = step {
                buffer_points = lines.points().max(buffer_points);
                filter_points = lines.length.max(filter_points);
            }
        }
        let point_bytes = problem.precision.point_bytes();
        Self { buffer_bytes: buffer_points * point_bytes, filter_bytes: filter_points * point_bytes }
    }
}

impl<'a> Launcher<'a> {
    fn new(stream: &'a Stream, problem: &Problem) -> Self {
        Self { stream, is_double: problem.precision == Precision::Double }
    }

    fn step(&self, step: Step, whole: Direction, source: usize, target: usize, filters: [usize; 2]) -> Outcome {
        match step {
            Step::Pass { lines, radix, done, direction } => {
                let geometry = [lines.length / radix * lines.inner, lines.inner, done];
                let sign = direction.sign();
                if !UNROLLED_RADICES.contains(&radix) {
                    return self.launch(
                        "fft/passes",
                        "sum",
                        lines.points(),
                        &[&source, &target, &geometry, &sign, &radix],
                    );
                }
                let roots: [Complex64; 8] = std::array::from_fn(|power| root_of_unity(power % radix, radix, direction));
                let arguments: [&dyn Argument; 5] = [&source, &target, &geometry, &sign, &roots];
                self.launch("fft/passes", &format!("radix{radix}"), lines.points() / radix, &arguments)
            }
            Step::Chirp { lines, new_length } => {
                let points = Lines { length: new_length, ..lines }.points();
                let arguments: [&dyn Argument; 6] =
                    [&source, &target, &lines.length, &new_length, &lines.inner, &whole.sign()];
                self.launch("fft/chirps", "chirp", points, &arguments)
            }
            Step::Filter { lines, chirp_length } => {
                let filter = self.make_filter(lines.length, chirp_length, whole, filters)?;
                let arguments: [&dyn Argument; 5] = [&source, &target, &filter, &lines.length, &lines.inner];
                self.launch("fft/chirps", "filter", lines.points(), &arguments)
            }
        }
    }

    /// Returns the buffer in which it ends up.
    fn make_filter(&self, length: usize, chirp_length: usize, whole: Direction, buffers: [usize; 2]) -> Outcome<usize> {
        let mut filter = buffers[0];
        self.launch("fft/chirps", "wrap", length, &[&filter, &chirp_length, &whole.sign()])?;
        for pass in steps::passes(Lines { outer: 1, length, inner: 1 }, Direction::Forward).into_iter().flatten() {
            self.step(pass, whole, filter, other(buffers, filter), buffers)?;
            filter = other(buffers, filter);
        }
        Ok(filter)
    }

    /// The kernel's first parameter is the count of its items.
    fn launch(&self, module: &str, name: &str, count: usize, rest: &[&dyn Argument]) -> Outcome {
        let variant = if self.is_double { Complex64::NAME } else { Complex32::NAME };
        let grid = [count.div_ceil(BLOCK_THREADS).min(MAX_BLOCKS) as u32, 1, 1];
        let arguments = [&[&count as &dyn Argument], rest].concat();
        Ok(self.stream.launch(Kernel { module, name, variant }, grid, [BLOCK_THREADS as u32, 1, 1], &arguments)?)
    }
}
