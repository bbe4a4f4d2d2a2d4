//! rocSOLVER's functions. hipSOLVER's call these.

mod aliases;
pub mod cholesky;
mod settings;
