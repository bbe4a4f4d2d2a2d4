//! The differential tester: generated kernels run through the real `hipcc`, and through an interpreter of their tree.
//!
//! The interpreter shares nothing with the compiler. It refuses a kernel that overflows, races, or reads out of bounds,
//! so every kernel that is run, whether generated or shrunk, has exactly one right answer.

mod evaluate;
mod expressions;
mod generate;
mod interpret;
mod memory;
mod print;
mod run;
mod shrink;
mod tree;

pub use print::program;
pub use run::{Failure, Runner};
pub use shrink::shrink;

/// What kind of kernel to generate.
#[derive(Clone, Copy)]
pub struct Style {
    pub wave_size: u32,
    /// About the most that the kernel's own body has, and at least one. Each function that it calls has a fifth as many.
    pub statements: u32,
}

impl Default for Style {
    fn default() -> Self {
        Self { wave_size: 32, statements: 30 }
    }
}

/// A kernel and its right answer.
#[derive(Clone)]
pub struct Case {
    pub seed: u64,
    kernel: tree::Kernel,
    /// What the kernel leaves in its writable buffer.
    expected: Vec<u32>,
}

impl Case {
    /// The same seed and style always give the same case.
    pub fn generate(seed: u64, style: Style) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        loop {
            if let Some(case) = Self::new(seed, generate::kernel(&mut random, style)) {
                return case;
            }
        }
    }

    fn new(seed: u64, kernel: tree::Kernel) -> Option<Self> {
        Some(Self { seed, expected: interpret::run(&kernel)?, kernel })
    }
}
