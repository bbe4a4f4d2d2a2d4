//! Level 2: a matrix and vectors.
//!
//! Its two dozen names are three operations: a [`product`], an [`update`] and a [`solve`]. Each works on one kind of
//! matrix, a band, and [`storage`] shows full, banded, packed and triangular matrices to be such. The `functions` check
//! their arguments and describe their matrices.

mod functions;
mod launch;
mod product;
mod solve;
mod storage;
mod tiling;
mod update;
