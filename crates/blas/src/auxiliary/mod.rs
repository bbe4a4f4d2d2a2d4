//! The functions that do no arithmetic.

mod about;
pub mod copies;
mod modes;
pub mod workspace;
