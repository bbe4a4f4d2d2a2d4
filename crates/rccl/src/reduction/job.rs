//! The loop of a reduction. It reads each source once, and writes each target once.

use std::ops::Range;

use super::formats::{Arithmetic, BLOCK, Block, Format, convert};
use super::{Operator, Source, Targets};
use crate::board::MAX_RANKS;
use crate::prelude::*;
use crate::streaming;

/// So many blocks are combined before any is written. Arrays often start at the same place in a page, and a processor
/// is slow to read one just after writing that place in another.
const CHUNK_BLOCKS: usize = 32;

/// The arguments of [`super::Reduction::combine`], whose caller's promises every `unsafe` function here needs.
pub struct Job<'a> {
    pub operator: Operator,
    pub sources: &'a [Source],
    pub targets: Targets<'a>,
    pub bytes: Range<usize>,
}

impl Job<'_> {
    pub unsafe fn run(&self, format: impl Format) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("f16c") {
            // SAFETY: as the caller promises, and the processor has the features.
            return unsafe { self.run_with_avx2(&format) };
        }
        // SAFETY: as the caller promises.
        unsafe { self.run_blocks(&format) }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,f16c")]
    unsafe fn run_with_avx2(&self, format: &impl Format) {
        // SAFETY: as the caller promises.
        unsafe { self.run_blocks(format) }
    }

    #[inline(always)]
    unsafe fn run_blocks<F: Format>(&self, format: &F) {
        let mut factors = [None; MAX_RANKS];
        for (factor, source) in factors.iter_mut().zip(self.sources) {
            *factor = self.factor(format, source);
        }
        let block_bytes = size_of::<Block<F::Stored>>();
        let mut results = [[F::Stored::zeroed(); BLOCK]; CHUNK_BLOCKS];
        for start in self.bytes.clone().step_by(size_of_val(&results)) {
            let bytes = size_of_val(&results).min(self.bytes.end - start);
            let blocks = bytes / block_bytes;
            let rest = bytes % block_bytes;
            // SAFETY: each part lies within the job's bytes.
            unsafe {
                for (index, result) in results[..blocks].iter_mut().enumerate() {
                    *result = self.combine(format, &factors, start + index * block_bytes, block_bytes);
                }
                if rest > 0 {
                    results[blocks] = self.combine(format, &factors, start + blocks * block_bytes, rest);
                }
                self.store(&bytemuck::cast_slice(results.as_flattened())[..bytes], start);
            }
        }
        streaming::fence();
    }

    #[inline(always)]
    unsafe fn store(&self, results: &[u8], offset: usize) {
        let copy = if self.targets.bypass_cache { streaming::copy } else { std::ptr::copy };
        for target in self.targets.addresses {
            // SAFETY: as the caller promises. The fence follows the last chunk.
            unsafe { copy(results.as_ptr(), (target + offset) as *mut u8, results.len()) };
        }
    }

    /// What multiplies the source's elements.
    fn factor<F: Format>(&self, format: &F, source: &Source) -> Option<F::Wide> {
        let stored = bytemuck::pod_read_unaligned(&source.factor.to_ne_bytes()[..size_of::<F::Stored>()]);
        match self.operator {
            Operator::Avg => F::Wide::share(self.sources.len()),
            Operator::PreMulSum => Some(format.widen([stored; BLOCK])[0]),
            _ => None,
        }
    }

    #[inline(always)]
    unsafe fn combine<F: Format>(
        &self,
        format: &F,
        factors: &[Option<F::Wide>],
        offset: usize,
        bytes: usize,
    ) -> Block<F::Stored> {
        // SAFETY: as the caller promises.
        let mut totals = unsafe { load(format, self.sources[0].address + offset, bytes, factors[0]) };
        for (source, &factor) in self.sources.iter().zip(factors).skip(1) {
            // SAFETY: as above.
            let terms = unsafe { load(format, source.address + offset, bytes, factor) };
            match self.operator {
                Operator::Sum | Operator::Avg | Operator::PreMulSum => fold(&mut totals, terms, F::Wide::add),
                Operator::Prod => fold(&mut totals, terms, F::Wide::multiply),
                Operator::Max => fold(&mut totals, terms, F::Wide::greater),
                Operator::Min => fold(&mut totals, terms, F::Wide::lesser),
            }
        }
        if self.operator == Operator::Avg {
            totals = convert(totals, |total| total.finish_average(self.sources.len()));
        }
        format.narrow(totals)
    }
}

/// # Safety
/// The bytes are valid, and at most a block's.
#[inline(always)]
unsafe fn load<F: Format>(format: &F, address: Address, bytes: usize, factor: Option<F::Wide>) -> Block<F::Wide> {
    let mut stored = [F::Stored::zeroed(); BLOCK];
    // SAFETY: as the caller promises.
    unsafe { stored.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(address as *const u8, bytes) };
    let values = format.widen(stored);
    match factor {
        Some(factor) => convert(values, |value| value.multiply(factor)),
        None => values,
    }
}

#[inline(always)]
fn fold<T: Copy>(totals: &mut Block<T>, terms: Block<T>, combine: impl Fn(T, T) -> T) {
    for index in 0..BLOCK {
        totals[index] = combine(totals[index], terms[index]);
    }
}
