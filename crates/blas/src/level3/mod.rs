//! Level 3: matrices.
