//! Gives a product to the CPU's own code.

use rosehip_spmm as spmm;

use super::pattern::Padding;
use super::product::Product;
use crate::prelude::*;

fn precision(element: Datatype) -> Option<spmm::Precision> {
    match element {
        Datatype::F32 => Some(spmm::Precision::F32),
        Datatype::F64 => Some(spmm::Precision::F64),
        Datatype::C32 => Some(spmm::Precision::C32),
        Datatype::C64 => Some(spmm::Precision::C64),
        _ => None,
    }
}

/// The kernels have the rest: ELL, which suits their vectors, masks and mixed types.
pub fn takes(Product { a, b, element, .. }: &Product) -> bool {
    let is_uniform = a.values.element == *element && b.element == *element && element.is_precision();
    is_uniform && a.mask.is_none() && (a.pattern.is_compressed() || a.pattern.is_coordinates())
}

/// The program's own addresses stand in it until the task runs.
fn describe(Product { a, b, c, element, .. }: &Product, is_sampled: bool) -> Option<spmm::Product> {
    let indices = |given: Indices| spmm::Indices { address: given.address, is_wide: given.is_wide != 0 };
    let dense = |given: &Dense| spmm::Dense {
        address: given.values,
        strides: [given.row_stride as usize, given.column_stride as usize],
    };
    let layout = if a.pattern.is_coordinates() {
        spmm::Layout::Coordinates { step: a.pattern.step as usize }
    } else {
        let block_strides = [a.block.row_stride as usize, a.block.column_stride as usize];
        spmm::Layout::Compressed { block: [a.block.rows as usize, a.block.columns as usize], block_strides }
    };
    let sparse = spmm::Sparse {
        layout,
        rows: a.pattern.rows as usize,
        columns: a.pattern.columns as usize,
        count: a.pattern.count as usize,
        outer: indices(a.pattern.starts),
        inner: indices(a.pattern.indices),
        base: a.pattern.indices.base as usize,
        values: a.values.address,
        is_transposed: a.is_transposed,
        is_conjugated: a.is_conjugated,
        skips_diagonal: a.skips_diagonal,
        skips_negative_rows: a.pattern.padding == Padding::NegativeRows,
    };
    Some(spmm::Product {
        precision: precision(*element)?,
        is_sampled,
        a: sparse,
        b: dense(&b.view),
        is_b_conjugated: b.is_conjugated,
        c: dense(c),
        columns: c.columns as usize,
        alpha: 0,
        beta: 0,
    })
}

/// The offsets, indices and values of `A`, then `B` and `C`, and then the scalars that lie on the device.
fn operands(Product { a, b, c, element, alpha, beta }: &Product, is_sampled: bool) -> Operands {
    let pattern = &a.pattern;
    let entries = |indices: Indices| {
        let axis = Axis::new(pattern.count as usize, pattern.step as isize);
        Operand::new(indices.address, indices.array().element.bytes(), &[axis])
    };
    let outer = if pattern.is_coordinates() {
        entries(pattern.starts)
    } else {
        pattern.starts.array().operand(pattern.rows + 1)
    };
    let values = a.values.operand(pattern.count.saturating_mul(a.block.rows * a.block.columns));
    let as_result = |old: Operand| if beta.address == 0 && !beta.is_zero() { old.updated() } else { old.written() };
    // The entries decide which rows of a dense factor are read.
    let [b, c] = [b.view, *c].map(|matrix| matrix.operand(*element).perhaps_unread());
    let [values, c] = if is_sampled { [as_result(values), c] } else { [values, as_result(c)] };
    let mut operands = Operands::from_slice(&[outer, entries(pattern.indices), values, b, c]);
    for scalar in [alpha, beta].into_iter().filter(|scalar| scalar.address != 0) {
        operands.push(Array::new(scalar.address, *element).operand(1));
    }
    operands
}

pub fn multiply(call: &Call, product: &Product) -> Outcome {
    run(call, product, false)
}

/// Computes `A = alpha B Cᵀ + beta A` with the same operands, only where `A` has entries.
pub fn sample(call: &Call, product: &Product) -> Outcome {
    run(call, product, true)
}

fn run(call: &Call, product: &Product, is_sampled: bool) -> Outcome {
    let described = describe(product, is_sampled).ok_or(Failure::Internal)?;
    let declared = operands(product, is_sampled);
    let operands = declared.clone();
    let scalars = [product.alpha, product.beta];
    let task = move |units| {
        // SAFETY: this is the task that has declared them.
        let mut addresses = operands.iter().map(|operand| unsafe { operand.start::<u8>(0) } as usize);
        let mut next = || addresses.next().unwrap_or_default();
        let mut product = described;
        product.a.outer.address = next();
        product.a.inner.address = next();
        product.a.values = next();
        product.b.address = next();
        product.c.address = next();
        let known = scalars.map(|scalar| scalar.get::<[u64; 2]>());
        [product.alpha, product.beta] =
            known.each_ref().map(|bits| bits.as_ref().map_or_else(&mut next, |bits| bits.as_ptr() as usize));
        // SAFETY: the program vouches for its arrays, and each unit has its own part of the result.
        let is_sound = unsafe { product.run(units) };
        if !is_sound {
            explain("a sparse product met an index or offset that is out of range or order");
        }
        is_sound
    };
    Ok(call.stream.try_run("sparse_product", &declared, described.units(), task)?)
}
