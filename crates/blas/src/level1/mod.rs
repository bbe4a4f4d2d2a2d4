//! Level 1: vectors.

mod elementwise;
