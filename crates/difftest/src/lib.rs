//! The differential tester: generated kernels run through the real `hipcc`, and through an interpreter of their tree.
//!
//! The interpreter shares nothing with the compiler. It refuses a kernel that races, reads out of bounds, or overflows
//! where that was not meant, so every kernel that is run, whether generated or shrunk, has exactly one right answer.
//! `order` says what counts as a race on an AMD GPU, whose waves run in lockstep.

mod evaluate;
mod generate;
mod interpret;
mod memory;
mod order;
mod print;
mod run;
mod shrink;
mod tree;

pub use print::program;
pub use run::{Failure, Runner};
pub use shrink::shrink;

/// Things in kernels that can be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Lanes pass values through shared or global memory, with no mark.
    Exchanges,
    /// Waves and blocks wait for each other in spin loops.
    Spins,
    /// Signed arithmetic overflows.
    Overflow,
    /// Addresses in shared and private memory wrap at 32 bits.
    Wrapping,
    /// Floating-point arithmetic, which must round alike in all tiers.
    Reals,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Exchanges, Self::Spins, Self::Overflow, Self::Wrapping, Self::Reals];
}

/// What kind of kernel to generate.
#[derive(Clone)]
pub struct Style {
    pub wave_size: u32,
    /// About the most that the kernel's own body has, and at least one. Each function that it calls has a fifth as many.
    /// One kernel in ten is large, and has three times as many.
    pub statements: u32,
    pub kinds: Vec<Kind>,
}

impl Default for Style {
    fn default() -> Self {
        Self { wave_size: 32, statements: 30, kinds: Kind::ALL.to_vec() }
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
    pub fn generate(seed: u64, style: &Style) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        // The features stay when a kernel is refused, or those that are refused more often would become rare.
        let features = generate::Features::choose(&mut random, style);
        loop {
            let kernel = generate::kernel(&mut random, style, features);
            if let Some(case) = kernel.and_then(|kernel| Self::new(seed, kernel)) {
                return case;
            }
        }
    }

    fn new(seed: u64, kernel: tree::Kernel) -> Option<Self> {
        Some(Self { seed, expected: interpret::run(&kernel)?, kernel })
    }
}
