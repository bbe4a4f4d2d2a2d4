//! The checks of the older functions for a product, which take each matrix as a descriptor and its arrays.

use super::product::{Filling, Product, Terms};
use crate::conversion::TOKEN_BYTES;
use crate::conversion::checks::*;
use crate::conversion::offsets::report_total;
use crate::prelude::*;

/// One matrix as a function is given it. One that takes no values gives the columns again.
#[derive(Clone, Copy)]
pub struct Given {
    pub descr: Id<MatDescr>,
    pub count: i64,
    pub offsets: Array,
    pub columns: Array,
    pub values: Array,
}

impl Given {
    pub fn new(descr: Id<MatDescr>, count: i64, offsets: Array, columns: Array, values: Array) -> Self {
        Self { descr, count, offsets, columns, values }
    }

    pub fn pattern(descr: Id<MatDescr>, count: i64, offsets: Array, columns: Array) -> Self {
        Self::new(descr, count, offsets, columns, columns)
    }

    pub fn absent() -> Self {
        Self::pattern(Id::default(), 0, ABSENT, ABSENT)
    }

    fn checked(&self, rows: i64, columns: i64) -> Outcome<Csr> {
        require_sizes(&[self.count])?;
        let descr = self.descr.get()?;
        require_arrays(rows, &[self.offsets])?;
        if self.count != UNCOUNTED {
            require_arrays(self.count, &[self.columns, self.values])?;
        }
        descr.require_general()?;
        Ok(Csr::new([rows, columns, self.count], self.offsets, self.columns, self.values, descr.base))
    }
}

/// The right-hand side of `C = alpha A B + beta D`.
pub struct Request {
    pub operations: [Operation; 2],
    /// `m`, `n` and `k`.
    pub sizes: [i64; 3],
    /// `A`, `B` and `D`.
    pub matrices: [Given; 3],
    pub terms: Terms,
    /// Whether the program has given the buffer that AMD's library would need.
    pub has_buffer: bool,
}

impl Request {
    /// For the calls that follow the query for a buffer.
    pub fn new(
        operations: [Operation; 2],
        sizes: [i64; 3],
        matrices: [Given; 3],
        info: Id<MatInfo>,
        buffer: Array,
    ) -> Outcome<Self> {
        let terms = info.with(|info| info.extra.terms)?.ok_or(Failure::InvalidPointer)?;
        Ok(Self { operations, sizes, matrices, terms, has_buffer: !buffer.is_null() })
    }

    fn product(&self, result: Option<Given>) -> Outcome<Product> {
        let [m, n, k] = self.sizes;
        let [a, b, d] = &self.matrices;
        require_sizes(&self.sizes)?;
        // Nothing more is asked of a term with no entries, not even a descriptor.
        let has_product = self.terms.has_product && k != 0 && a.count != 0 && b.count != 0;
        let has_addend = self.terms.has_addend && d.count != 0;
        let factors = if has_product { Some([a.checked(m, k)?, b.checked(k, n)?]) } else { None };
        let addend = has_addend.then(|| d.checked(m, n)).transpose()?;
        let result = result.map(|result| result.checked(m, n)).transpose()?;
        let product = Product::new(factors, addend, result.unwrap_or_default());
        require(factors.is_none() || self.operations == [Operation::None; 2], Failure::NotImplemented)?;
        require(product.factors.is_none() || self.has_buffer, Failure::InvalidPointer)?;
        Ok(product)
    }

    pub fn count(&self, call: &Call, descr: Id<MatDescr>, offsets: Array, total: Array) -> Outcome {
        let product = self.product(Some(Given::pattern(descr, UNCOUNTED, offsets, ABSENT)))?;
        report_total(call, total, |total| product.count(call, total))
    }

    pub fn fill(&self, call: &Call, result: Given, filling: Filling) -> Outcome {
        let product = self.product(Some(result))?;
        if product.is_empty() && result.count == UNCOUNTED {
            return Ok(());
        }
        Product { result: counted(call, &product.result)?, ..product }.fill(call, filling)
    }
}

/// Notes which terms the product has.
pub fn prepare(
    operations: [Operation; 2],
    sizes: [i64; 3],
    matrices: [Given; 3],
    terms: Terms,
    info: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome {
    info.with(|info| info.extra.terms = Some(terms))?;
    Request { operations, sizes, matrices, terms, has_buffer: true }.product(None)?;
    Ok(buffer_size.set(TOKEN_BYTES)?)
}
