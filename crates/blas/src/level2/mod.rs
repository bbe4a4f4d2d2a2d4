//! Level 2: a matrix and vectors.
