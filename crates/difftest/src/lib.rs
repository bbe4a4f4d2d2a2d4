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

/// A kernel and its right answer.
#[derive(Clone)]
pub struct Case {
    pub seed: u64,
    kernel: tree::Kernel,
    /// What the kernel leaves in its writable buffer.
    expected: Vec<u32>,
}

impl Case {
    /// The same seed and wave size always give the same case.
    pub fn generate(seed: u64, wave_size: u32) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        loop {
            if let Some(case) = Self::new(seed, generate::kernel(&mut random, wave_size)) {
                return case;
            }
        }
    }

    fn new(seed: u64, kernel: tree::Kernel) -> Option<Self> {
        Some(Self { seed, expected: interpret::run(&kernel)?, kernel })
    }
}
