//! hipSPARSE's generic product of two sparse matrices, in its plain and its reusable form.
//!
//! A program gives `C` its arrays only after it has learnt their size. So the product is made in the program's buffers,
//! and then copied. Each function that has a buffer is called twice, and the first call only asks for its size.

use super::product::{Filling, Product, Terms};
use super::spgemm::{count, describe};
use crate::conversion::TOKEN_BYTES;
use crate::conversion::checks::{ABSENT, require_entries};
use crate::prelude::*;

/// Where the product lies so far, in the program's buffers.
#[derive(Clone, Copy, Default)]
pub struct SpGemm {
    offsets: usize,
    columns: usize,
    values: usize,
}

crate::object!(SpGemm);

/// What every stage is given.
struct Step {
    product: Product,
    held: SpGemm,
}

impl Step {
    /// Without a type for the computation, it is that of `C`.
    fn new(
        call: &Call,
        operations: [Operation; 2],
        matrices: [Id<SpMat>; 3],
        element: Option<Datatype>,
        algorithm: hipsparseSpGEMMAlg_t,
        descr: Id<SpGemm>,
    ) -> Outcome<Self> {
        let [a, b, c] = matrices.map(Id::get);
        let c = c?;
        let held = descr.get()?;
        require(algorithm.0 <= HIPSPARSE_SPGEMM_ALG3.0, Failure::InvalidValue)?;
        let element = element.unwrap_or(c.values.element);
        let product = describe(call, operations, [&a?, &b?, &c, &c], element, Terms::ONLY_PRODUCT)?;
        Ok(Self { product, held })
    }

    /// The product, with its result in these arrays.
    fn within(&self, held: SpGemm) -> Product {
        let mut product = self.product;
        product.result.offsets.address = held.offsets;
        product.result.indices.address = held.columns;
        product.result.values = held.values;
        product
    }

    fn offset_bytes(&self) -> usize {
        padded(self.product.result.offsets.array(), self.product.result.rows.saturating_add(1))
    }

    fn column_bytes(&self) -> usize {
        padded(self.product.result.indices.array(), self.product.result.count)
    }

    fn estimate(&self, call: &Call, result: Id<SpMat>, descr: Id<SpGemm>, size: Out<usize>, buffer: Array) -> Outcome {
        if is_query(size, buffer)? {
            return Ok(size.set(self.offset_bytes())?);
        }
        let held = SpGemm { offsets: buffer.address, ..SpGemm::default() };
        count(call, &self.within(held), result)?;
        descr.with(|descr| *descr = held)
    }

    /// Copies the offsets and the columns from the buffers to `C`.
    fn copy_pattern(&self, call: &Call) -> Outcome {
        let held = self.within(self.held).result;
        let result = self.product.result;
        require_pointers(&[held.offsets.array(), held.indices.array()])?;
        require_entries(call, &result, &[result.indices.array()])?;
        if result.offsets.address != 0 {
            call.copy(result.offsets.array(), held.offsets.array(), result.rows + 1)?;
        }
        call.copy(result.indices.array(), held.indices.array(), result.count)
    }
}

fn padded(array: Array, length: i64) -> usize {
    array.bytes(length.max(1)).checked_next_multiple_of(TOKEN_BYTES).unwrap_or(usize::MAX)
}

fn is_query(size: Out<usize>, buffer: Array) -> Outcome<bool> {
    require(!size.is_null(), Failure::InvalidPointer)?;
    Ok(buffer.is_null())
}

#[sparse(hip = "SpGEMM_createDescr")]
fn hip_sp_gemm_create_descr(descr: Out<Id<SpGemm>>) -> Outcome {
    Id::create(descr, SpGemm::default())
}

#[sparse(hip = "SpGEMM_destroyDescr")]
fn hip_sp_gemm_destroy_descr(descr: Id<SpGemm>) -> Outcome {
    descr.destroy_unless_null()
}

#[sparse(hip = "SpGEMM_workEstimation")]
fn hip_sp_gemm_work_estimation(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: Id<SpGemm>,
    buffer_size1: Out<usize>,
    external_buffer1: Output<Void>,
) -> Outcome {
    require_pointers(&[alpha, beta])?;
    let step = Step::new(call, [op_a, op_b], [mat_a, mat_b, mat_c], Some(compute_type), alg, spgemm_descr)?;
    step.estimate(call, mat_c, spgemm_descr, buffer_size1, external_buffer1)
}

#[sparse(hip = "SpGEMM_compute")]
fn hip_sp_gemm_compute(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: Id<SpGemm>,
    buffer_size2: Out<usize>,
    external_buffer2: Output<Void>,
) -> Outcome {
    require_pointers(&[alpha, beta])?;
    let step = Step::new(call, [op_a, op_b], [mat_a, mat_b, mat_c], Some(compute_type), alg, spgemm_descr)?;
    if is_query(buffer_size2, external_buffer2)? {
        let value_bytes = padded(ABSENT.of(compute_type), step.product.result.count);
        return Ok(buffer_size2.set(step.column_bytes().saturating_add(value_bytes))?);
    }
    let columns = external_buffer2.address;
    let held = SpGemm { columns, values: columns.wrapping_add(step.column_bytes()), ..step.held };
    let scalars = Terms::ONLY_PRODUCT.scalars(call, alpha.of(compute_type), ABSENT)?;
    step.within(held).fill(call, Filling::ColumnsAndValues(scalars))?;
    spgemm_descr.with(|descr| *descr = held)
}

/// As in AMD's library, `beta` scales the values that `C` has, entry by entry in the pattern of the product.
#[sparse(hip = "SpGEMM_copy")]
fn hip_sp_gemm_copy(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: Id<SpGemm>,
) -> Outcome {
    require_pointers(&[alpha])?;
    let beta = call.scalar(beta.of(compute_type))?;
    let step = Step::new(call, [op_a, op_b], [mat_a, mat_b, mat_c], Some(compute_type), alg, spgemm_descr)?;
    let Csr { count, values, .. } = step.product.result;
    require(count == 0 || (values != 0 && step.held.values != 0), Failure::InvalidPointer)?;
    step.copy_pattern(call)?;
    let kernel = Kernel { module: "sparse/conversion_values", name: "add_to_scaled", variant: compute_type.name() };
    call.launch_each(kernel, count, &[&count, &step.held.values, &beta, &values])
}

#[sparse(hip = "SpGEMMreuse_workEstimation")]
fn hip_sp_gemmreuse_work_estimation(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    mat_c: Id<SpMat>,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: Id<SpGemm>,
    buffer_size1: Out<usize>,
    external_buffer1: Output<Void>,
) -> Outcome {
    let step = Step::new(call, [op_a, op_b], [mat_a, mat_b, mat_c], None, alg, spgemm_descr)?;
    step.estimate(call, mat_c, spgemm_descr, buffer_size1, external_buffer1)
}

/// The program may free the first buffer after this, so the offsets move to the fourth. The columns go to the third.
#[sparse(hip = "SpGEMMreuse_nnz")]
fn hip_sp_gemmreuse_nnz(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    mat_c: Id<SpMat>,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: Id<SpGemm>,
    buffer_size2: Out<usize>,
    external_buffer2: Output<Void>,
    buffer_size3: Out<usize>,
    external_buffer3: Output<Void>,
    buffer_size4: Out<usize>,
    external_buffer4: Output<Void>,
) -> Outcome {
    let step = Step::new(call, [op_a, op_b], [mat_a, mat_b, mat_c], None, alg, spgemm_descr)?;
    let queries = [
        is_query(buffer_size2, external_buffer2)?,
        is_query(buffer_size3, external_buffer3)?,
        is_query(buffer_size4, external_buffer4)?,
    ];
    if queries == [true; 3] {
        buffer_size2.set(TOKEN_BYTES)?;
        buffer_size3.set(step.column_bytes())?;
        return Ok(buffer_size4.set(step.offset_bytes())?);
    }
    require(queries == [false; 3] && step.held.offsets != 0, Failure::InvalidPointer)?;
    let held = SpGemm { offsets: external_buffer4.address, columns: external_buffer3.address, values: 0 };
    let product = step.within(held);
    let counted = step.within(step.held).result;
    call.copy(product.result.offsets.array(), counted.offsets.array(), counted.rows + 1)?;
    product.fill(call, Filling::Columns)?;
    spgemm_descr.with(|descr| *descr = held)
}

#[sparse(hip = "SpGEMMreuse_copy")]
fn hip_sp_gemmreuse_copy(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    mat_c: Id<SpMat>,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: Id<SpGemm>,
    buffer_size5: Out<usize>,
    external_buffer5: Output<Void>,
) -> Outcome {
    let step = Step::new(call, [op_a, op_b], [mat_a, mat_b, mat_c], None, alg, spgemm_descr)?;
    if is_query(buffer_size5, external_buffer5)? { Ok(buffer_size5.set(TOKEN_BYTES)?) } else { step.copy_pattern(call) }
}

#[sparse(hip = "SpGEMMreuse_compute")]
fn hip_sp_gemmreuse_compute(
    call: &Call,
    op_a: Operation,
    op_b: Operation,
    alpha: Scalar<Void>,
    mat_a: ConstId<SpMat>,
    mat_b: ConstId<SpMat>,
    beta: Scalar<Void>,
    mat_c: Id<SpMat>,
    compute_type: Datatype,
    alg: hipsparseSpGEMMAlg_t,
    spgemm_descr: Id<SpGemm>,
) -> Outcome {
    let step = Step::new(call, [op_a, op_b], [mat_a, mat_b, mat_c], Some(compute_type), alg, spgemm_descr)?;
    let scalars = Terms::ONLY_PRODUCT.scalars(call, alpha.of(compute_type), ABSENT)?;
    step.product.fill(call, Filling::Values { scalars, scale: call.scalar(beta.of(compute_type))? })
}
