//! `C = alpha op(A) op(B) + beta C` for a sparse `A`, and the choice of what computes it.

use super::pattern::{Factor, Padding, Pattern};
use super::{kernels, native};
use crate::prelude::*;

/// A sparse factor, after its operation.
#[derive(Clone, Copy)]
pub struct Sparse {
    /// That of the matrix as it is stored.
    pub pattern: Pattern,
    pub values: Array,
    pub block: Block,
    pub is_transposed: bool,
    pub is_conjugated: bool,
    /// Only for a transpose.
    pub skips_diagonal: bool,
    /// A list of the only rows of blocks that are computed, and its length.
    pub mask: Option<(Indices, i64)>,
}

impl Sparse {
    pub fn new(pattern: impl Into<Pattern>, values: Array, operation: Operation) -> Self {
        Self {
            pattern: pattern.into(),
            values,
            block: Block::new(1, 1, Direction::Row),
            is_transposed: operation != Operation::None,
            is_conjugated: operation == Operation::ConjugateTranspose && values.element.is_complex(),
            skips_diagonal: false,
            mask: None,
        }
    }

    pub fn of(matrix: &SpMat, operation: Operation) -> Outcome<Self> {
        matrix.require_usual_indices()?;
        let plain = Self::new(Pattern::of(matrix), matrix.values, operation);
        match matrix.format {
            Format::Csc => Ok(Self { is_transposed: !plain.is_transposed, ..plain }),
            Format::Bsr | Format::BlockedEll => {
                require(operation == Operation::None, Failure::NotImplemented)?;
                let Pattern { rows, columns, count, .. } = plain.pattern;
                let sizes = [rows, columns, count.saturating_mul(matrix.block_size)];
                require(sizes.iter().all(|size| size.checked_mul(matrix.block_size).is_some()), Failure::InvalidSize)?;
                Ok(Self { block: matrix.block(), ..plain })
            }
            _ => Ok(plain),
        }
    }

    /// Its rows and columns, in elements.
    pub fn shape(&self) -> [i64; 2] {
        let rows = self.pattern.rows * self.block.rows;
        let columns = self.pattern.columns * self.block.columns;
        if self.is_transposed { [columns, rows] } else { [rows, columns] }
    }

    pub fn has_blocks(&self) -> bool {
        self.block.rows > 1 || self.block.columns > 1
    }

    /// A descriptor may have been given a number of entries before it was given their arrays.
    pub fn require_arrays(&self) -> Outcome {
        require_arrays(self.pattern.count, &[self.values, self.pattern.indices.array()])
    }
}

#[derive(Clone, Copy)]
pub struct Product {
    pub a: Sparse,
    pub b: Factor,
    pub c: Dense,
    /// That of `C`, the scalars and the arithmetic.
    pub element: Datatype,
    pub alpha: Value,
    pub beta: Value,
}

impl Product {
    pub fn with_vector(a: Sparse, x: Array, y: Array, [alpha, beta]: [Value; 2]) -> Self {
        let [rows, columns] = a.shape();
        let as_matrix = |vector, length| Dense::new(vector, length, 1, length, Order::Column);
        let b = Factor::new(as_matrix(x, columns), x.element, Operation::None);
        Self { a, b, c: as_matrix(y, rows), element: y.element, alpha, beta }
    }

    pub fn run(&self, call: &Call) -> Outcome {
        if self.c.rows == 0 || self.c.columns == 0 {
            return Ok(());
        }
        if self.a.pattern.is_empty() || self.alpha.is_zero() {
            return self.scale(call);
        }
        let mut product = *self;
        if self.a.pattern.is_coordinates() && !self.a.is_transposed {
            product.a.pattern.padding = Padding::NegativeRows;
        }
        if call.stream.engine() == Engine::Cpu && native::takes(&product) {
            return native::multiply(call, &product);
        }
        kernels::run(call, &product)
    }

    /// A matrix of the kind `Symmetric` has only one triangle stored, whose mirror image is a second product.
    pub fn run_as(&self, call: &Call, kind: MatrixType) -> Outcome {
        if kind != MatrixType::Symmetric {
            return self.run(call);
        }
        Self { a: Sparse { is_transposed: false, ..self.a }, ..*self }.run(call)?;
        let mirror = Sparse { is_transposed: true, skips_diagonal: true, ..self.a };
        Self { a: mirror, beta: Value::one(self.element), ..*self }.run(call)
    }

    /// Multiplies by a matrix with no entries, and so reads neither factor.
    fn scale(&self, call: &Call) -> Outcome {
        if self.beta.is_one(self.element) {
            return Ok(());
        }
        let pattern = Pattern::ell([self.c.rows / self.a.block.rows, 0], 0, Indices::default());
        kernels::run(call, &Self { a: Sparse { pattern, is_transposed: false, ..self.a }, ..*self })
    }
}

pub fn scalars(call: &Call, alpha: Array, beta: Array) -> Outcome<[Value; 2]> {
    Ok([call.scalar(alpha)?, call.scalar(beta)?])
}

/// Whether factors of these types may be multiplied in a wider one.
pub fn is_widened(factors: [Datatype; 2], compute: Datatype) -> bool {
    use Datatype::*;
    factors[0] == factors[1] && matches!((factors[0], compute), (I8, I32 | F32) | (F16 | Bf16, F32))
}

pub fn is_uniform(factors: [Datatype; 2], compute: Datatype) -> bool {
    factors == [compute; 2] && compute.is_precision()
}
