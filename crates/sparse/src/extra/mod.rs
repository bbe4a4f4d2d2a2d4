//! Sums and products of two sparse matrices.

mod csrgemm;
mod csrgemm_hip;
mod product;
mod request;
mod spgemm;
mod spgemm_hip;
mod sum;
mod unsupported;

/// What these functions keep in a [`crate::MatInfo`].
#[derive(Clone, Default)]
pub struct Kept {
    /// The query for a product's buffer decides which terms it has.
    terms: Option<product::Terms>,
}
