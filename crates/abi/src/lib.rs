//! What the compiler, the runtime and generated code must agree on. Only data and its formats live here.

pub mod architecture;
pub mod check;
pub mod compile;
pub mod image;
pub mod interface;
pub mod kernel;
pub mod ptx;
pub mod task;
pub mod texture;
