//! The tables of Sobol's sequences: Joe and Kuo's direction vectors, and AMD's scramble constants.

use std::sync::OnceLock;

use bytemuck::Pod;

use crate::device::{BLOCK_THREADS, PrivateStream, grid_of, launch};
use crate::prelude::*;

pub const MAX_DIMENSIONS: u32 = 20_000;

/// `build/main.rs` gives its format.
static PARAMETERS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sobol_parameters"));

/// A sequence has one vector for each bit of its word.
pub trait Word: Pod + Sync {
    const NAME: &str;
    const BITS: usize = 8 * size_of::<Self>();

    fn truncate(wide: u64) -> Self;

    fn tables() -> &'static Tables<Self>;
}

/// What the program has asked for, and may keep pointers to.
pub struct Tables<W> {
    plain: OnceLock<Vec<W>>,
    scrambled: OnceLock<Vec<W>>,
    constants: OnceLock<Vec<W>>,
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            const NAME: &str = stringify!($word);

            fn truncate(wide: u64) -> Self {
                wide as Self
            }

            fn tables() -> &'static Tables<Self> {
                static TABLES: Tables<$word> =
                    Tables { plain: OnceLock::new(), scrambled: OnceLock::new(), constants: OnceLock::new() };
                &TABLES
            }
        }
    };
}
word!(u32);
word!(u64);

/// Takes one dimension's parameters, and extends its initial numbers by Sobol's recurrence. A vector is a binary
/// fraction, so the top half of a 64-bit one is the 32-bit one.
fn next_dimension(parameters: &mut impl Iterator<Item = u32>, vectors: &mut [u64]) {
    let mut next = || parameters.next().unwrap_or_default();
    let degree = next() as usize;
    let coefficients = next();
    for (k, vector) in vectors[..degree].iter_mut().enumerate() {
        *vector = u64::from(next()) << (63 - k);
    }
    for k in degree..vectors.len() {
        let mut vector = vectors[k - degree] ^ vectors[k - degree] >> degree;
        for back in 1..degree {
            vector ^= vectors[k - back] * u64::from(coefficients >> (degree - 1 - back) & 1);
        }
        vectors[k] = vector;
    }
}

/// The vectors of the first so many dimensions, one dimension after another.
pub fn vectors<W: Word>(dimensions: u32, is_scrambled: bool) -> Outcome<Vec<W>> {
    // AMD's scrambled vectors are the plain ones plus the length of the whole table.
    let scramble = if is_scrambled { u64::from(MAX_DIMENSIONS) * W::BITS as u64 } else { 0 };
    let mut parameters = PARAMETERS.as_chunks().0.iter().map(|bytes| u32::from_le_bytes(*bytes));
    let mut table = Vec::new();
    table.try_reserve_exact(dimensions as usize * W::BITS).or(Err(ROCRAND_STATUS_ALLOCATION_FAILED))?;
    let mut row: Vec<u64> = (0..W::BITS).map(|k| 1 << (63 - k)).collect();
    for _ in 0..dimensions {
        table.extend(row.iter().map(|vector| W::truncate((vector >> (64 - W::BITS)).wrapping_add(scramble))));
        next_dimension(&mut parameters, &mut row);
    }
    Ok(table)
}

fn keep<W>(place: &'static OnceLock<Vec<W>>, make: impl FnOnce() -> Outcome<Vec<W>>) -> Outcome<ConstPtr> {
    let table = match place.get() {
        Some(table) => table,
        None => make().map(|table| place.get_or_init(|| table))?,
    };
    Ok(Ptr(table.as_ptr() as usize))
}

pub fn all_vectors<W: Word>(set: rocrand_direction_vector_set) -> Outcome<ConstPtr> {
    let (bits, is_scrambled) = match set {
        ROCRAND_DIRECTION_VECTORS_32_JOEKUO6 => (32, false),
        ROCRAND_DIRECTION_VECTORS_64_JOEKUO6 => (64, false),
        ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 => (32, true),
        ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 => (64, true),
        _ => return Err(ROCRAND_STATUS_OUT_OF_RANGE),
    };
    require(bits == W::BITS, ROCRAND_STATUS_OUT_OF_RANGE)?;
    let place = if is_scrambled { &W::tables().scrambled } else { &W::tables().plain };
    keep(place, || vectors(MAX_DIMENSIONS, is_scrambled))
}

pub fn scramble_constants<W: Word>() -> Outcome<ConstPtr> {
    keep(&W::tables().constants, || {
        let mut constants = vec![W::zeroed(); MAX_DIMENSIONS as usize];
        let bytes = size_of_val(&constants[..]);
        let private = PrivateStream::new()?;
        let stream = private.get()?;
        let scratch = stream.scratch(bytes)?;
        let kernel = Kernel { module: "rand/scramble_constants", name: "copy", variant: W::NAME };
        launch(&stream, kernel, grid_of(MAX_DIMENSIONS), BLOCK_THREADS, &[&scratch.address()])?;
        // SAFETY: a copy to ordinary memory is done when it returns.
        unsafe { stream.copy(constants.as_mut_ptr() as usize, scratch.address(), bytes) }?;
        Ok(constants)
    })
}
