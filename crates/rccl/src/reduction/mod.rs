//! Combines the ranks' elements.
//!
//! Each element is combined in the order of the ranks, and rounded to its type once. So a result depends on neither
//! the size of the message, nor the rank that computes it, nor the way that the data came.

mod float8;
mod formats;
mod job;

use std::ops::Range;
use std::sync::LazyLock;

use rosehip_abi::architecture::{Architecture, Fp8};

use self::formats::{Bfloat, Half, Native};
use self::job::Job;
use crate::prelude::*;

/// The first twelve are in the order of `ncclDataType_t`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Int8,
    Uint8,
    Int32,
    Uint32,
    Int64,
    Uint64,
    Float16,
    Float32,
    Float64,
    Bfloat16,
    Float8e4m3,
    Float8e5m2,
    Float8e4m3Fnuz,
    Float8e5m2Fnuz,
}

impl Number {
    #[rustfmt::skip]
    pub const ALL: [Self; 14] = [
        Self::Int8, Self::Uint8, Self::Int32, Self::Uint32, Self::Int64, Self::Uint64, Self::Float16, Self::Float32,
        Self::Float64, Self::Bfloat16, Self::Float8e4m3, Self::Float8e5m2, Self::Float8e4m3Fnuz, Self::Float8e5m2Fnuz,
    ];

    /// The 8-bit floats are those of the architecture's hardware.
    pub fn of(datatype: ncclDataType_t) -> Result<Self> {
        static HAS_FNUZ: LazyLock<bool> = LazyLock::new(|| {
            let name = rosehip_library::architecture().unwrap_or_default();
            Architecture::of_target_id(&name).is_ok_and(|architecture| architecture.fp8 == Fp8::Fnuz)
        });
        require(datatype.0 < ncclNumTypes.0, format_args!("{} is no type", datatype.0.cast_signed()))?;
        Ok(match Self::ALL[datatype.0 as usize] {
            Self::Float8e4m3 if *HAS_FNUZ => Self::Float8e4m3Fnuz,
            Self::Float8e5m2 if *HAS_FNUZ => Self::Float8e5m2Fnuz,
            other => other,
        })
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::Int64 | Self::Uint64 | Self::Float64 => 8,
            Self::Int32 | Self::Uint32 | Self::Float32 => 4,
            Self::Float16 | Self::Bfloat16 => 2,
            _ => 1,
        }
    }
}

/// The first five are in the order of `ncclRedOp_t`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Sum,
    Prod,
    Max,
    Min,
    Avg,
    /// Each rank's elements are first multiplied by its own factor.
    PreMulSum,
}

impl Operator {
    pub const ALL: [Self; 6] = [Self::Sum, Self::Prod, Self::Max, Self::Min, Self::Avg, Self::PreMulSum];
}

/// One rank's elements.
#[derive(Clone, Copy)]
pub struct Source {
    pub address: Address,
    /// Its first bytes are a number of the elements' type.
    pub factor: u64,
}

/// The arrays that each get the result.
#[derive(Clone, Copy)]
pub struct Targets<'a> {
    pub addresses: &'a [Address],
    pub bypass_cache: bool,
}

#[derive(Clone, Copy)]
pub struct Reduction {
    pub number: Number,
    pub operator: Operator,
}

impl Reduction {
    /// What combines a result with a bias.
    pub fn unscaled(self) -> Self {
        let is_scaled = matches!(self.operator, Operator::Avg | Operator::PreMulSum);
        Self { operator: if is_scaled { Operator::Sum } else { self.operator }, ..self }
    }

    /// Combines these bytes of each source into the same bytes of each target, which may be one of the sources.
    ///
    /// # Safety
    /// The bytes are whole elements, and valid in each array.
    pub unsafe fn combine(self, sources: &[Source], targets: Targets, bytes: Range<usize>) {
        let job = Job { operator: self.operator, sources, targets, bytes };
        // SAFETY: as the caller promises.
        unsafe {
            match self.number {
                Number::Int8 => job.run(Native::<i8>::default()),
                Number::Uint8 => job.run(Native::<u8>::default()),
                Number::Int32 => job.run(Native::<i32>::default()),
                Number::Uint32 => job.run(Native::<u32>::default()),
                Number::Int64 => job.run(Native::<i64>::default()),
                Number::Uint64 => job.run(Native::<u64>::default()),
                Number::Float16 => job.run(Half),
                Number::Float32 => job.run(Native::<f32>::default()),
                Number::Float64 => job.run(Native::<f64>::default()),
                Number::Bfloat16 => job.run(Bfloat),
                Number::Float8e4m3 => job.run(&float8::E4M3),
                Number::Float8e5m2 => job.run(&float8::E5M2),
                Number::Float8e4m3Fnuz => job.run(&float8::E4M3_FNUZ),
                Number::Float8e5m2Fnuz => job.run(&float8::E5M2_FNUZ),
            }
        }
    }
}
