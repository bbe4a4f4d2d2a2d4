//! The kinds of generator.

use crate::distribution::{Meaning, Words};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Kind {
    pub module: &'static str,
    pub family: Family,
    pub words: Words,
    pub rng_type: rocrand_rng_type,
}

/// The way in which a sequence is dealt out. Each has a module in [`crate::sequences`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Interleaved { state_words: usize },
    CounterBased { block_words: u64 },
    Mtgp32,
    Mt19937,
    Sobol { is_scrambled: bool },
}

impl Kind {
    pub fn of(rng_type: rocrand_rng_type) -> Outcome<Self> {
        let interleaved = |state_words| Family::Interleaved { state_words };
        let counter_based = |block_words| Family::CounterBased { block_words };
        let sobol = |is_scrambled| Family::Sobol { is_scrambled };
        let (module, family, bytes, meaning) = match rng_type {
            ROCRAND_RNG_PSEUDO_DEFAULT => return Self::of(ROCRAND_RNG_PSEUDO_XORWOW),
            ROCRAND_RNG_QUASI_DEFAULT => return Self::of(ROCRAND_RNG_QUASI_SOBOL32),
            ROCRAND_RNG_PSEUDO_XORWOW => ("rand/xorwow", interleaved(6), 4, Meaning::Bits),
            ROCRAND_RNG_PSEUDO_MRG32K3A => ("rand/mrg32k3a", interleaved(6), 4, Meaning::Residue),
            ROCRAND_RNG_PSEUDO_MRG31K3P => ("rand/mrg31k3p", interleaved(6), 4, Meaning::Residue),
            ROCRAND_RNG_PSEUDO_LFSR113 => ("rand/lfsr113", interleaved(4), 4, Meaning::Bits),
            ROCRAND_RNG_PSEUDO_PHILOX4_32_10 => ("rand/philox4x32", counter_based(4), 4, Meaning::Bits),
            ROCRAND_RNG_PSEUDO_THREEFRY2_32_20 => ("rand/threefry2x32", counter_based(2), 4, Meaning::BitPairs),
            ROCRAND_RNG_PSEUDO_THREEFRY2_64_20 => ("rand/threefry2x64", counter_based(2), 8, Meaning::Bits),
            ROCRAND_RNG_PSEUDO_THREEFRY4_32_20 => ("rand/threefry4x32", counter_based(4), 4, Meaning::Bits),
            ROCRAND_RNG_PSEUDO_THREEFRY4_64_20 => ("rand/threefry4x64", counter_based(4), 8, Meaning::Bits),
            ROCRAND_RNG_PSEUDO_MTGP32 => ("rand/mtgp32", Family::Mtgp32, 4, Meaning::Bits),
            ROCRAND_RNG_PSEUDO_MT19937 => ("rand/mt19937", Family::Mt19937, 4, Meaning::Bits),
            ROCRAND_RNG_QUASI_SOBOL32 => ("rand/sobol32", sobol(false), 4, Meaning::Coordinate),
            ROCRAND_RNG_QUASI_SOBOL64 => ("rand/sobol64", sobol(false), 8, Meaning::Coordinate),
            ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32 => ("rand/sobol32", sobol(true), 4, Meaning::Coordinate),
            ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64 => ("rand/sobol64", sobol(true), 8, Meaning::Coordinate),
            _ => return Err(ROCRAND_STATUS_TYPE_ERROR),
        };
        Ok(Self { module, family, words: Words { bytes, meaning }, rng_type })
    }

    pub fn is_quasi_random(&self) -> bool {
        matches!(self.family, Family::Sobol { .. })
    }

    pub fn takes_offset(&self) -> bool {
        !matches!(self.family, Family::Mtgp32 | Family::Mt19937)
    }

    pub fn takes_ordering(&self, ordering: rocrand_ordering, is_on_host: bool) -> bool {
        if self.is_quasi_random() {
            return ordering == ROCRAND_ORDERING_QUASI_DEFAULT;
        }
        match ordering {
            ROCRAND_ORDERING_PSEUDO_DEFAULT | ROCRAND_ORDERING_PSEUDO_BEST | ROCRAND_ORDERING_PSEUDO_LEGACY => true,
            ROCRAND_ORDERING_PSEUDO_SEEDED => self.rng_type == ROCRAND_RNG_PSEUDO_XORWOW,
            ROCRAND_ORDERING_PSEUDO_DYNAMIC => !is_on_host && self.family != Family::Mt19937,
            _ => false,
        }
    }
}
