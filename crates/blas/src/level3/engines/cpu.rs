//! Tasks on the CPU device's workers. A unit is one piece of one member of the batch.

use std::ops::Range;
use std::sync::Arc;

use rosehip_matmul::{self as native, Plan, Workspace};

use crate::level3::coefficient::Coefficient;
use crate::level3::matrix::{Batch, Factor};
use crate::level3::precision::Types;
use crate::level3::product::Product;
use crate::level3::solve::Solve;
use crate::prelude::*;

/// A batch that a task may use.
#[derive(Clone, Copy)]
struct Declared {
    operand: Option<Operand>,
    layout: Layout,
    element_bytes: i64,
}

/// Finds the members of a batch from within a task.
enum Members<'a> {
    Strided { first: usize, stride_bytes: usize },
    Table { table: &'a Operand, offset_bytes: usize },
}

impl Declared {
    fn new(batch: &Batch, operand: Option<Operand>, element: Datatype) -> Self {
        Self { operand, layout: batch.layout(), element_bytes: element.bytes() as i64 }
    }

    /// Unless it is needed, every member is null, and not even a table is read.
    ///
    /// # Safety
    /// The caller is a task that has declared the operand.
    unsafe fn members(&self, is_needed: bool) -> Members<'_> {
        let Layout { is_table, stride, offset, .. } = self.layout;
        let [stride_bytes, offset_bytes] =
            [stride, offset].map(|elements| elements.wrapping_mul(self.element_bytes) as usize);
        match self.operand.as_ref().filter(|_| is_needed) {
            None => Members::Strided { first: 0, stride_bytes: 0 },
            Some(table) if is_table != 0 => Members::Table { table, offset_bytes },
            Some(operand) => {
                // SAFETY: as the caller promises.
                let start = unsafe { operand.start::<u8>(0) } as usize;
                Members::Strided { first: start.wrapping_add(offset_bytes), stride_bytes }
            }
        }
    }
}

impl Members<'_> {
    /// # Safety
    /// As for [`Declared::members`], and the member is in the batch.
    unsafe fn address(&self, member: usize) -> usize {
        match *self {
            Self::Strided { first, stride_bytes } => first.wrapping_add(member.wrapping_mul(stride_bytes)),
            Self::Table { table, offset_bytes } => {
                // SAFETY: as the caller promises.
                let start = unsafe { table.start::<u8>(member) } as usize;
                start.wrapping_add(offset_bytes)
            }
        }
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

#[derive(Clone)]
struct ProductTask {
    alpha: Coefficient,
    beta: Coefficient,
    shape: native::Product,
    plan: Arc<dyn Plan>,
    /// `A`, `B`, `C` and `D`.
    matrices: [Declared; 4],
    partials: Option<Operand>,
}

impl ProductTask {
    /// Gives `work` each unit's product, its piece, and the address of its partial sums.
    ///
    /// # Safety
    /// The caller is a task that has declared the product's operands, and the partial sums.
    unsafe fn for_each(
        &self,
        units: Range<usize>,
        pieces: usize,
        mut work: impl FnMut(&native::Product, usize, usize),
    ) {
        let [a, b, c, d] = &self.matrices;
        let partial_bytes = self.plan.partial_bytes();
        // SAFETY: as the caller promises.
        unsafe {
            let mut product = native::Product { alpha: self.alpha.read(), beta: self.beta.read(), ..self.shape };
            let [a, b] = [a, b].map(|factor| factor.members(product.alpha != Complex64::ZERO));
            let c = c.members(product.beta != Complex64::ZERO);
            let d = d.members(true);
            let partials = self.partials.map_or(0, |partials| partials.start::<u8>(0) as usize);
            for (member, pieces) in by_member(units, pieces) {
                product.a.address = a.address(member);
                product.b.address = b.address(member);
                product.d[0] = d.address(member);
                product.c[0] = if product.is_in_place { product.d[0] } else { c.address(member) };
                for piece in pieces {
                    work(&product, piece, partials + member * partial_bytes);
                }
            }
        }
    }
}

pub fn multiply(stream: &Stream, product: Product) -> Outcome {
    let Product { precision, m, n, k, count, alpha, a, b, beta, c, d, part, has_real_diagonal } = product;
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
        Declared::new(&a.batch, a_operand, input),
        Declared::new(&b.batch, b_operand, input),
        Declared::new(&c, c_operand, output),
        Declared::new(&d, d_operand, output),
    ];
    let mut operands = Operands::new();
    for operand in matrices.iter().map(|matrix| &matrix.operand).chain([&alpha.operand(), &beta.operand(), &partials]) {
        operands.extend_from_slice(operand.as_slice());
    }
    let task = ProductTask { alpha, beta, shape, plan, matrices, partials };

    let adding = partials.map(|_| task.clone());
    stream.run("gemm", &operands, units(count, pieces)?, move |units| {
        // SAFETY: the task declares these operands, for which the program vouches.
        Workspace::with(task.plan.workspace_bytes(), &mut |workspace| unsafe {
            task.for_each(units.clone(), pieces, |product, piece, sums| task.plan.run(product, piece, sums, workspace));
        });
    })?;
    if let Some(task) = adding {
        // SAFETY: as above.
        stream.run("gemm_sums", &operands, count as usize, move |members| unsafe {
            task.for_each(members, 1, |product, _, sums| task.plan.add_up(product, sums));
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
    let a = Declared::new(&solve.a.batch, a_operand, element);
    let b = Declared::new(&solve.b, b_operand, element);
    let pieces = shape.pieces();
    Ok(stream.run("trsm", &solve.operands(), units(count, pieces)?, move |units| {
        // SAFETY: the task declares these operands, for which the program vouches.
        Workspace::with(shape.workspace_bytes(), &mut |workspace| unsafe {
            let mut solve = native::Solve { alpha: alpha.read(), ..shape };
            let a = a.members(solve.alpha != Complex64::ZERO);
            let b = b.members(true);
            for (member, pieces) in by_member(units.clone(), pieces) {
                solve.a.address = a.address(member);
                solve.b[0] = b.address(member);
                for piece in pieces {
                    solve.run(piece, workspace);
                }
            }
        });
    })?)
}
