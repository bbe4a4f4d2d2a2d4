//! rocSPARSE's generic product of two sparse matrices.

use super::product::{Filling, Product, Terms};
use crate::conversion::TOKEN_BYTES;
use crate::conversion::checks::{require_entries, require_offsets};
use crate::conversion::offsets::fetch_total;
use crate::prelude::*;

/// Checks the matrices of `C = alpha A B + beta D`, which come in the order `A`, `B`, `D`, `C`.
pub fn describe(
    call: &Call,
    operations: [Operation; 2],
    matrices: [&SpMat; 4],
    element: Datatype,
    terms: Terms,
) -> Outcome<Product> {
    let [a, ..] = matrices;
    for matrix in matrices {
        require(matrix.format == Format::Csr && matrix.values.element == element, Failure::NotImplemented)?;
    }
    for matrix in matrices {
        let has_same_indices = matrix.outer.element == a.outer.element && matrix.inner.element == a.inner.element;
        require(has_same_indices, Failure::TypeMismatch)?;
    }
    a.require_usual_indices()?;
    require(element.is_precision(), Failure::NotImplemented)?;
    require(!terms.has_product || operations == [Operation::None; 2], Failure::NotImplemented)?;

    let [a, b, d, c] = matrices.map(SpMat::csr);
    require(!terms.has_product || [a.rows, a.columns, b.columns] == [c.rows, b.rows, c.columns], Failure::InvalidSize)?;
    require(!terms.has_addend || [d.rows, d.columns] == [c.rows, c.columns], Failure::InvalidSize)?;
    let product = Product::new(terms.has_product.then_some([a, b]), terms.has_addend.then_some(d), c);
    for term in product.factors.iter().flatten().chain(&product.addend) {
        require_entries(call, term, &[term.indices.array()])?;
    }
    Ok(product)
}

/// Sets the product's offsets, and waits to note its number of entries in the descriptor.
pub fn count(call: &Call, product: &Product, result: Id<SpMat>) -> Outcome {
    require_offsets(&product.result)?;
    let count = fetch_total(call, product.result.offsets.array().element, |total| product.count(call, total))?;
    result.with(|result| result.count = count)
}

#[sparse(roc = "spgemm", partly = "The matrices must be CSR.")]
fn spgemm(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<SpMat>,
    beta: Scalar<Void>,
    d: ConstId<SpMat>,
    c: Id<SpMat>,
    compute_type: Datatype,
    alg: rocsparse_spgemm_alg,
    stage: rocsparse_spgemm_stage,
    buffer_size: Out<usize>,
    _temp_buffer: Output<Void>,
) -> Outcome {
    let matrices = [&a.get()?, &b.get()?, &d.get()?, &c.get()?];
    require(alg == rocsparse_spgemm_alg_default, Failure::InvalidValue)?;
    let info = &matrices[3].info;
    if stage == rocsparse_spgemm_stage_buffer_size {
        lock(info).extra.terms = Some(Terms::of(alpha, beta)?);
    }
    let terms = lock(info).extra.terms.ok_or(Failure::InvalidPointer)?;
    let product = describe(call, [trans_a, trans_b], matrices, compute_type, terms)?;
    let scalars = || terms.scalars(call, alpha.of(compute_type), beta.of(compute_type));
    match stage {
        rocsparse_spgemm_stage_buffer_size => Ok(buffer_size.set(TOKEN_BYTES)?),
        rocsparse_spgemm_stage_nnz => count(call, &product, c),
        rocsparse_spgemm_stage_symbolic => product.fill(call, Filling::Columns),
        rocsparse_spgemm_stage_compute => product.fill(call, Filling::ColumnsAndValues(scalars()?)),
        rocsparse_spgemm_stage_numeric => {
            product.fill(call, Filling::Values { scalars: scalars()?, scale: Value::ZERO })
        }
        _ => Err(Failure::InvalidValue),
    }
}
