//! Tasks on the CPU device's workers. A unit is one piece of one member of the batch.

use std::ops::Range;
use std::sync::Arc;

use rosehip_matmul::{self as native, Plan, Workspace};

use crate::level3::matrix::{Batch, Factor};
use crate::level3::precision::Types;
use crate::level3::product::Product;
use crate::level3::solve::Solve;
use crate::prelude::*;

/// Finds the members of a batch from within a task.
#[derive(Clone, Copy)]
struct Members {
    operand: Option<Operand>,
    layout: Layout,
    element_bytes: i64,
}

impl Members {
    fn new(batch: &Batch, operand: Option<Operand>, element: Datatype) -> Self {
        Self { operand, layout: batch.layout(), element_bytes: element.bytes() as i64 }
    }

    /// It is null if the batch is not used.
    ///
    /// # Safety
    /// The caller is a task that has declared the operand.
    unsafe fn address(&self, member: usize) -> usize {
        let Some(operand) = &self.operand else { return 0 };
        let elements = self.layout.stride.wrapping_mul(member as i64).wrapping_add(self.layout.offset);
        // SAFETY: as the caller promises.
        let start = unsafe { operand.start::<u8>(member) } as usize;
        start.wrapping_add_signed(elements.wrapping_mul(self.element_bytes) as isize)
    }
}

/// It still lacks its address.
fn native_factor(factor: &Factor) -> native::Factor {
    let Factor { batch, is_transposed, is_conjugated, structure, stored } = *factor;
    let leading = batch.leading_dimension as usize;
    let [row_stride, column_stride] = if is_transposed { [leading, 1] } else { [1, leading] };
    native::Factor { address: 0, row_stride, column_stride, is_conjugated, structure, stored }
}

/// Each member that has some of these units, with its own numbers for them.
fn by_member(units: Range<usize>, pieces: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    (units.start / pieces..units.end.div_ceil(pieces)).map(move |member| {
        let first = member * pieces;
        (member, units.start.saturating_sub(first)..pieces.min(units.end - first))
    })
}

fn units(count: BatchCount, pieces: usize) -> Outcome<usize> {
    pieces.checked_mul(count as usize).filter(|&units| units <= isize::MAX as usize).ok_or(Failure::InvalidSize)
}

struct ProductTask {
    product: Product,
    shape: native::Product,
    plan: Box<dyn Plan>,
    /// `A`, `B`, `C` and `D`.
    matrices: [Members; 4],
    partials: Option<Operand>,
}

impl ProductTask {
    /// A member's product, and the address of its partial sums.
    ///
    /// # Safety
    /// The caller is a task that has declared the product's operands, and the partial sums.
    unsafe fn member(&self, member: usize) -> (native::Product, usize) {
        let [a, b, c, d] = &self.matrices;
        let mut product = self.shape;
        // SAFETY: as the caller promises. A table is read only if its matrices are.
        unsafe {
            product.alpha = self.product.alpha.read();
            product.beta = self.product.beta.read();
            if product.alpha != Complex64::ZERO {
                product.a.address = a.address(member);
                product.b.address = b.address(member);
            }
            product.d[0] = d.address(member);
            if c.operand.is_none() {
                product.c = product.d;
            } else if product.beta != Complex64::ZERO {
                product.c[0] = c.address(member);
            }
            let partials = self.partials.map_or(0, |partials| partials.start::<u8>(0) as usize);
            (product, partials + member * self.plan.partial_bytes())
        }
    }
}

pub fn multiply(stream: &Stream, product: Product) -> Outcome {
    let Product { precision, m, n, k, count, a, b, c, d, part, has_real_diagonal, .. } = product;
    let shape = native::Product {
        rows: m as usize,
        columns: n as usize,
        depth: k as usize,
        alpha: Complex64::ZERO,
        a: native_factor(&a),
        b: native_factor(&b),
        beta: Complex64::ZERO,
        c: [0, c.leading_dimension as usize],
        d: [0, d.leading_dimension as usize],
        is_in_place: product.is_in_place(),
        part,
        has_real_diagonal,
    };
    let plan = shape.plan(precision, count as usize, stream.workers());
    let pieces = plan.pieces();
    let partial_bytes = plan.partial_bytes() * count as usize;
    let scratch = (partial_bytes > 0).then(|| stream.scratch(partial_bytes)).transpose()?;
    let partials = scratch.as_ref().map(|scratch| Operand::new(scratch.address(), partial_bytes, &[]).written());

    let Types { input, output, .. } = Types::of(precision);
    let [a_operand, b_operand, c_operand, d_operand] = product.matrix_operands();
    let matrices = [
        Members::new(&a.batch, a_operand, input),
        Members::new(&b.batch, b_operand, input),
        Members::new(&c, c_operand, output),
        Members::new(&d, d_operand, output),
    ];
    let mut operands = product.operands();
    operands.extend(partials);
    let task = Arc::new(ProductTask { product, shape, plan, matrices, partials });

    let summing = task.clone();
    stream.run("gemm", &operands, units(count, pieces)?, move |units| {
        Workspace::with(summing.plan.workspace_bytes(), &mut |workspace| {
            for (member, pieces) in by_member(units.clone(), pieces) {
                // SAFETY: the task declares these operands, for which the program vouches.
                unsafe {
                    let (product, partials) = summing.member(member);
                    for piece in pieces {
                        summing.plan.run(&product, piece, partials, workspace);
                    }
                }
            }
        });
    })?;
    if partials.is_some() {
        stream.run("gemm_sums", &operands, count as usize, move |members| {
            for member in members {
                // SAFETY: as above.
                unsafe {
                    let (product, partials) = task.member(member);
                    task.plan.add_up(&product, partials);
                }
            }
        })?;
    }
    Ok(())
}

pub fn solve(stream: &Stream, solve: &Solve) -> Outcome {
    let Solve { precision, alpha, count, .. } = *solve;
    let leading = solve.b.leading_dimension as usize;
    let shape = native::Solve {
        precision,
        unknowns: solve.unknowns() as usize,
        right_hand_sides: solve.right_hand_sides() as usize,
        alpha: Complex64::ZERO,
        a: native_factor(&solve.triangle_on_left()),
        b: if solve.is_left { [0, 1, leading] } else { [0, leading, 1] },
    };
    let element = Types::of(precision).input;
    let [a_operand, b_operand] = solve.matrix_operands();
    let a = Members::new(&solve.a.batch, a_operand, element);
    let b = Members::new(&solve.b, b_operand, element);
    let pieces = shape.pieces();
    Ok(stream.run("trsm", &solve.operands(), units(count, pieces)?, move |units| {
        Workspace::with(shape.workspace_bytes(), &mut |workspace| {
            for (member, pieces) in by_member(units.clone(), pieces) {
                // SAFETY: the task declares these operands, for which the program vouches.
                unsafe {
                    let mut solve = native::Solve { alpha: alpha.read(), ..shape };
                    solve.b[0] = b.address(member);
                    if solve.alpha != Complex64::ZERO {
                        solve.a.address = a.address(member);
                    }
                    for piece in pieces {
                        solve.run(piece, workspace);
                    }
                }
            }
        });
    })?)
}
