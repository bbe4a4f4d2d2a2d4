//! Triangular solves, incomplete factorisations, banded solvers and colouring.

mod missing;

/// What these functions keep in a [`crate::MatInfo`].
#[derive(Clone, Default)]
pub struct Kept {}
