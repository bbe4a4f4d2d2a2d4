//! Level 3: matrices.
//!
//! [`functions`] checks the arguments of each C function, and reduces it to one of two operations, whose types are
//! known only at run time:
//!
//! - A [`product::Product`], whose factors may be symmetric or triangular, and whose result may be a triangle.
//! - A [`solve::Solve`], which halves its triangle until the rest is products and small solves.
//!
//! Each of the [`engines`] does those two, so each serves every function.

mod coefficient;
mod engines;
mod functions;
mod matrix;
mod precision;
mod product;
mod solve;
