//! The three ways in which a stream can be given a transform.

pub mod cpu;
pub mod cufft;
pub mod portable;

use crate::prelude::*;

/// The address of the first element of each plane, and that of the work area.
#[derive(Clone, Copy)]
pub struct Arrays {
    pub input: [usize; 2],
    pub output: [usize; 2],
    pub work: usize,
}

/// One plane of the input or the output, as a task declares it.
fn operand(address: usize, side: &Side) -> Operand {
    let axis = |index: usize| match side.lengths[index] {
        1 => Axis::UNUSED,
        length => Axis::new(length, side.layout.strides[index].cast_signed()),
    };
    Operand::new(address, side.element_bytes, &std::array::from_fn::<_, AXES, _>(axis))
}

fn work_operand(address: usize, bytes: usize) -> Operand {
    Operand::new(address, 1, &[Axis::new(bytes, 1)])
}
