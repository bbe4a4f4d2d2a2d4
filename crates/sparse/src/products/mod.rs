//! Operations on sparse vectors, and products of a sparse matrix with dense operands.

mod level1;
mod missing;

/// What these functions keep in a [`crate::MatInfo`].
#[derive(Clone, Default)]
pub struct Kept {}
