//! Discrete distributions, as the tables that AMD's device functions read.
//!
//! Walker's alias method cuts the probabilities into equal columns, each of which holds its own value up to a
//! threshold and one other value above it. For probabilities of 1/4 and 3/4, column 0 has a threshold of 1/2 and the
//! alias 1, and column 1 is all its own. Many such tables are right, and only rocRAND's gives its numbers, so the
//! columns are paired in its order: Vose's algorithm, with both lists as stacks.

use crate::device::Memory;
use crate::prelude::*;

/// A Poisson distribution's table leaves out the values that are less likely than this.
const NEGLIGIBLE: f64 = 1e-12;
/// Beyond this a table's values would not fit in 32 bits.
const MAX_TABULATED_MEAN: f64 = 4.29e9;

unsafe extern "C" {
    safe fn lgamma_r(x: f64, sign: &mut i32) -> f64;
}

/// `rocrand_discrete_distribution_st`.
#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct Description {
    pub size: u32,
    /// The value that the first entry stands for.
    pub offset: u32,
    pub aliases: usize,
    pub thresholds: usize,
    pub cumulative: usize,
}

pub struct Table {
    size: u32,
    offset: u32,
    /// The thresholds, the cumulative probabilities and the aliases.
    bytes: Vec<u8>,
}

fn reserved<T>(count: usize) -> Outcome<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).or(Err(ROCRAND_STATUS_ALLOCATION_FAILED))?;
    Ok(list)
}

fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Outcome<Vec<T>> {
    let mut list = reserved(items.len())?;
    list.extend(items);
    Ok(list)
}

/// Returns the thresholds and the aliases.
fn alias_table(mut remaining: Vec<f64>) -> Outcome<(Vec<f64>, Vec<u32>)> {
    let size = remaining.len();
    let column = 1.0 / size as f64;
    let mut thresholds = collect(std::iter::repeat_n(1.0, size))?;
    let mut aliases = collect(std::iter::repeat_n(0, size))?;
    let mut short = reserved(size)?;
    let mut tall = reserved(size)?;
    for (value, probability) in remaining.iter().enumerate() {
        if *probability >= column { &mut tall } else { &mut short }.push(value);
    }
    while let Some((filled, donor)) = short.pop().zip(tall.pop()) {
        thresholds[filled] = remaining[filled] * size as f64;
        aliases[filled] = donor as u32;
        remaining[donor] = remaining[donor] + remaining[filled] - column;
        if remaining[donor] >= column { &mut tall } else { &mut short }.push(donor);
    }
    Ok((thresholds, aliases))
}

pub fn check_poisson_mean(mean: f64) -> Outcome {
    require(mean > 0.0, ROCRAND_STATUS_OUT_OF_RANGE)
}

impl Table {
    /// The weights need not add up to one.
    pub fn new(weights: &[f64], offset: u32) -> Outcome<Self> {
        let total: f64 = weights.iter().sum();
        let probabilities = collect(weights.iter().map(|weight| weight / total))?;
        let mut cumulative = reserved(weights.len())?;
        let mut sum = 0.0;
        for probability in &probabilities {
            sum += probability;
            cumulative.push(sum);
        }
        let (thresholds, aliases) = alias_table(probabilities)?;
        let parts: [&[u8]; 3] =
            [bytemuck::cast_slice(&thresholds), bytemuck::cast_slice(&cumulative), bytemuck::cast_slice(&aliases)];
        let mut bytes = reserved(parts.iter().map(|part| part.len()).sum())?;
        for part in parts {
            bytes.extend_from_slice(part);
        }
        Ok(Self { size: weights.len() as u32, offset, bytes })
    }

    pub fn poisson(mean: f64) -> Outcome<Self> {
        check_poisson_mean(mean)?;
        require(mean <= MAX_TABULATED_MEAN, ROCRAND_STATUS_OUT_OF_RANGE)?;
        let log_mean = mean.ln();
        let probability = |value: u32| {
            let value = f64::from(value);
            (value * log_mean - lgamma_r(value + 1.0, &mut 0) - mean).exp()
        };
        let counts = |probability: &f64| *probability >= NEGLIGIBLE;
        let mode = mean as u32;
        let mut weights: Vec<f64> = (0..mode).rev().map(probability).take_while(counts).collect();
        weights.reverse();
        let offset = mode - weights.len() as u32;
        weights.extend((mode..u32::MAX).map(probability).take_while(counts));
        Self::new(&weights, offset)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// For a copy of its bytes at this address.
    pub fn describe(&self, address: usize) -> Description {
        let array = self.size as usize * size_of::<f64>();
        let Self { size, offset, .. } = *self;
        Description { size, offset, thresholds: address, cumulative: address + array, aliases: address + 2 * array }
    }

    /// Makes a `rocrand_discrete_distribution`: one allocation, with the description first.
    pub fn publish(mut self) -> Outcome<Ptr> {
        let stream = Stream::find(hipStream_t::default())?;
        let memory = Memory::new(&stream, size_of::<Description>() + self.bytes.len())?;
        let description = self.describe(memory.address() + size_of::<Description>());
        self.bytes.try_reserve_exact(size_of::<Description>()).or(Err(ROCRAND_STATUS_ALLOCATION_FAILED))?;
        self.bytes.splice(..0, bytemuck::bytes_of(&description).iter().copied());
        memory.write(&stream, &self.bytes)?;
        Ok(Ptr(memory.release()))
    }
}

pub fn destroy(distribution: Ptr) -> Outcome {
    require(!distribution.is_null(), ROCRAND_STATUS_OUT_OF_RANGE)?;
    // SAFETY: the program has given it up.
    unsafe { Memory::free(distribution.0) }
}
