//! Level 1: vectors.

mod elementwise;
mod givens;
mod grid;
mod reduction;
mod rotation;
mod totals;
