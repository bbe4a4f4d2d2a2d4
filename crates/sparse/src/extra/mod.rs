//! Sums and products of two sparse matrices.

mod missing;

/// What these functions keep in a [`crate::MatInfo`].
#[derive(Clone, Default)]
pub struct Kept {}
