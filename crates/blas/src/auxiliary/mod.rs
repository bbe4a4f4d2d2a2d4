//! The functions that do no arithmetic.

mod about;
mod copies;
mod modes;
pub mod workspace;
