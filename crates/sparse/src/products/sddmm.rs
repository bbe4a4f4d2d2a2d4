//! The product of two dense matrices, sampled where a sparse one has entries.

use super::BUFFER_BYTES;
use super::native;
use super::pattern::{Factor, Pattern, Stored, lanes_log};
use super::product::{Product, Sparse, is_uniform, scalars};
use crate::prelude::*;

/// The operands of a call, which suit each other.
struct Problem {
    factors: [(DnMat, Operation); 2],
    c: SpMat,
    compute: Datatype,
}

impl Problem {
    fn new(
        operations: [Operation; 2],
        scalars: [Array; 2],
        [a, b]: [Id<DnMat>; 2],
        c: Id<SpMat>,
        compute: Datatype,
        algorithm: rocsparse_sddmm_alg,
    ) -> Outcome<Self> {
        use Datatype::*;
        require_pointers(&scalars)?;
        let a = a.get()?;
        let b = b.get()?;
        let c = c.get()?;
        let elements = [a.values.element, b.values.element];
        let has_types = match (elements, c.values.element, compute) {
            ([F16, F16], F16, F16) | ([F16, F16], F16 | F32, F32) | ([Bf16, Bf16], Bf16 | F32, F32) => true,
            (_, result, _) => is_uniform(elements, compute) && result == compute,
        };
        require(has_types, Failure::NotImplemented)?;
        require(matches!(algorithm, rocsparse_sddmm_alg_default | rocsparse_sddmm_alg_dense), Failure::InvalidValue)?;
        require(!operations.contains(&Operation::ConjugateTranspose), Failure::NotImplemented)?;
        require(!matches!(c.format, Format::Bsr | Format::BlockedEll | Format::SlicedEll), Failure::NotImplemented)?;
        c.require_usual_indices()?;
        Ok(Self { factors: [(a, operations[0]), (b, operations[1])], c, compute })
    }

    fn solve(&self, call: &Call, scalars: [Value; 2]) -> Outcome {
        let count = self.c.batch.count;
        let is_batch = self.factors.iter().all(|(factor, _)| factor.batch_count == 1 || factor.batch_count >= count);
        require(is_batch, Failure::InvalidValue)?;
        for member in 0..count {
            self.solve_member(call, member, scalars)?;
        }
        Ok(())
    }

    fn solve_member(&self, call: &Call, member: i64, [alpha, beta]: [Value; 2]) -> Outcome {
        let c = self.c.member(member);
        let pattern = Pattern::of(&c);
        if pattern.is_empty() {
            return Ok(());
        }
        require_pointers(&[c.values, c.inner])?;
        let [mut a, mut b] = self
            .factors
            .map(|(factor, operation)| Factor::new(factor.member(member).view(), factor.values.element, operation));
        let depth = a.view.columns;
        if c.format == Format::Csc {
            [a, b] = [b, a].map(|factor| Factor { view: factor.view.transposed(), ..factor });
        }
        let left = Factor { view: Dense { rows: pattern.rows, columns: depth, ..a.view }, ..a };
        let right = Dense { rows: pattern.columns, columns: depth, ..b.view.transposed() };
        let sparse = Sparse::new(pattern, c.values, Operation::None);
        let product = Product { a: sparse, b: left, c: right, element: self.compute, alpha, beta };
        if call.stream.engine() == Engine::Cpu && native::takes(&product) {
            return native::sample(call, &product);
        }
        let is_half = self.compute == Datatype::F16;
        let variant = if is_half { Datatype::F32 } else { self.compute }.name();
        // Lanes share a sum only where that makes them read neighbouring elements.
        let lanes_log = if a.view.column_stride == 1 || b.view.row_stride == 1 { lanes_log(depth) } else { 0 };
        let arguments: [&dyn Argument; 9] = [
            &pattern,
            &Stored::from(c.values),
            &a.for_kernel(),
            &b.for_kernel(),
            &depth,
            &lanes_log,
            &i32::from(is_half),
            &alpha,
            &beta,
        ];
        let kernel = Kernel { module: "sparse/product_sampled", name: "sample", variant };
        call.launch_each(kernel, pattern.with_offsets(pattern.count.saturating_mul(1 << lanes_log)), &arguments)
    }
}

#[sparse(hip = "SDDMM_bufferSize", roc = "sddmm_buffer_size")]
fn buffer_size(
    _call: &Call,
    a_operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<DnMat>,
    b: ConstId<DnMat>,
    beta: Scalar<Void>,
    c: Id<SpMat>,
    compute: Datatype,
    #[spelled(hip = "hipsparseSDDMMAlg_t")] algorithm: rocsparse_sddmm_alg,
    bytes: Out<usize>,
) -> Outcome {
    Problem::new([a_operation, b_operation], [alpha, beta], [a, b], c, compute, algorithm)?;
    Ok(bytes.set(BUFFER_BYTES)?)
}

#[sparse(hip = "SDDMM_preprocess", roc = "sddmm_preprocess")]
fn preprocess(
    _call: &Call,
    a_operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<DnMat>,
    b: ConstId<DnMat>,
    beta: Scalar<Void>,
    c: Id<SpMat>,
    compute: Datatype,
    #[spelled(hip = "hipsparseSDDMMAlg_t")] algorithm: rocsparse_sddmm_alg,
    _buffer: Output<Void>,
) -> Outcome {
    Problem::new([a_operation, b_operation], [alpha, beta], [a, b], c, compute, algorithm).map(drop)
}

#[sparse(hip = "SDDMM", roc = "sddmm")]
fn sddmm(
    call: &Call,
    a_operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<DnMat>,
    b: ConstId<DnMat>,
    beta: Scalar<Void>,
    c: Id<SpMat>,
    compute: Datatype,
    #[spelled(hip = "hipsparseSDDMMAlg_t")] algorithm: rocsparse_sddmm_alg,
    _buffer: Output<Void>,
) -> Outcome {
    let problem = Problem::new([a_operation, b_operation], [alpha, beta], [a, b], c, compute, algorithm)?;
    problem.solve(call, scalars(call, alpha.of(compute), beta.of(compute))?)
}
