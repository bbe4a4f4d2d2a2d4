//! Gives a stream a batch of banded systems, as `kernels/banded.h` takes them.

use bytemuck::{Pod, Zeroable};

use crate::prelude::*;

/// As in `kernels/banded.h`.
const BLOCK_SYSTEMS: i64 = 64;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Systems {
    diagonals: [usize; 5],
    x: usize,
    workspace: usize,
    order: i64,
    count: i64,
    stride: i64,
}

/// Each is a kernel. Elimination with no pivoting is known as Thomas's algorithm.
#[derive(Clone, Copy)]
pub enum Scheme {
    StridedThomas,
    InterleavedThomas,
    InterleavedPivoted,
}

/// There are three or five diagonals, from the lowest. The solutions replace `x`.
pub fn solve(call: &Call, scheme: Scheme, diagonals: &[Array], x: Array, [order, count, stride]: [i64; 3]) -> Outcome {
    if count == 0 {
        return Ok(());
    }
    let reach = diagonals.len() as i64 / 2;
    let (name, upper_diagonals) = match scheme {
        Scheme::StridedThomas => ("strided_thomas", reach),
        Scheme::InterleavedThomas => ("interleaved_thomas", reach),
        Scheme::InterleavedPivoted => ("interleaved_pivoted", 2 * reach),
    };
    let blocks = (count - 1) / BLOCK_SYSTEMS + 1;
    let workspace = call.stream.scratch(x.bytes((blocks * BLOCK_SYSTEMS * order).saturating_mul(upper_diagonals)))?;
    let diagonals = std::array::from_fn(|number| diagonals.get(number).map_or(0, |diagonal| diagonal.address));
    let systems = Systems { diagonals, x: x.address, workspace: workspace.address(), order, count, stride };
    let module = if reach == 1 { "sparse/tridiagonal" } else { "sparse/pentadiagonal" };
    let kernel = Kernel { module, name, variant: x.element.name() };
    Ok(call.stream.launch(kernel, [blocks as u32, 1, 1], [BLOCK_SYSTEMS as u32, 1, 1], &[&systems])?)
}

/// Answers a question about a buffer. hipSPARSE, unlike rocSPARSE, lets the arrays be null for that.
pub fn report_buffer_size(call: &Call, count: i64, arrays: &[Array], size: Out<usize>) -> Outcome {
    if call.library == Library::Roc {
        require_arrays(count, arrays)?;
    }
    Ok(size.set(super::buffer_bytes(count == 0))?)
}
