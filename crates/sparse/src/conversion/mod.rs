//! Conversions between formats, sorting and pruning.

mod missing;

/// What these functions keep in a [`crate::MatInfo`].
#[derive(Clone, Default)]
pub struct Kept {}
