//! hipRAND's functions.

use super::{VERSION, give};
use crate::directions::{all_vectors, scramble_constants};
use crate::discrete::{self, Table};
use crate::distribution::Distribution;
use crate::generator::{self, Generator, Location, generate, with};
use crate::kind::Kind;
use crate::prelude::*;

fn create(generator: Out<hiprandGenerator_t>, rng_type: hiprandRngType_t, location: Location) -> Outcome {
    let kind = Kind::of(match rng_type {
        HIPRAND_RNG_PSEUDO_DEFAULT => ROCRAND_RNG_PSEUDO_DEFAULT,
        HIPRAND_RNG_PSEUDO_XORWOW => ROCRAND_RNG_PSEUDO_XORWOW,
        HIPRAND_RNG_PSEUDO_MRG32K3A => ROCRAND_RNG_PSEUDO_MRG32K3A,
        HIPRAND_RNG_PSEUDO_MTGP32 => ROCRAND_RNG_PSEUDO_MTGP32,
        HIPRAND_RNG_PSEUDO_MT19937 => ROCRAND_RNG_PSEUDO_MT19937,
        HIPRAND_RNG_PSEUDO_PHILOX4_32_10 => ROCRAND_RNG_PSEUDO_PHILOX4_32_10,
        HIPRAND_RNG_QUASI_DEFAULT => ROCRAND_RNG_QUASI_DEFAULT,
        HIPRAND_RNG_QUASI_SOBOL32 => ROCRAND_RNG_QUASI_SOBOL32,
        HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32 => ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32,
        HIPRAND_RNG_QUASI_SOBOL64 => ROCRAND_RNG_QUASI_SOBOL64,
        HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64 => ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64,
        _ => return Err(ROCRAND_STATUS_TYPE_ERROR),
    })?;
    give(generator, || generator::create(kind, location).map(hiprandGenerator_t))
}

fn is_ordering(ordering: hiprandOrdering_t) -> bool {
    let pseudo_random = ROCRAND_ORDERING_PSEUDO_BEST.0..=ROCRAND_ORDERING_PSEUDO_DYNAMIC.0;
    pseudo_random.contains(&ordering.0) || ordering == ROCRAND_ORDERING_QUASI_DEFAULT
}

#[hip]
fn hiprandCreateGenerator(generator: Out<hiprandGenerator_t>, rng_type: hiprandRngType_t) -> Status<hiprandStatus_t> {
    Ok(create(generator, rng_type, Location::Device)?)
}

#[hip]
fn hiprandCreateGeneratorHost(
    generator: Out<hiprandGenerator_t>,
    rng_type: hiprandRngType_t,
) -> Status<hiprandStatus_t> {
    Ok(create(generator, rng_type, Location::HostAtOnce)?)
}

#[hip]
fn hiprandDestroyGenerator(generator: hiprandGenerator_t) -> Status<hiprandStatus_t> {
    Ok(generator::destroy(generator.0)?)
}

#[hip]
fn hiprandGenerateSeeds(generator: hiprandGenerator_t) -> Status<hiprandStatus_t> {
    Ok(with(generator.0, Generator::initialize)?)
}

#[hip]
fn hiprandSetStream(generator: hiprandGenerator_t, stream: hipStream_t) -> Status<hiprandStatus_t> {
    Ok(with(generator.0, |generator| generator.set_stream(stream))?)
}

#[hip]
fn hiprandSetPseudoRandomGeneratorSeed(generator: hiprandGenerator_t, seed: u64) -> Status<hiprandStatus_t> {
    Ok(with(generator.0, |generator| generator.set_seed(seed))?)
}

#[hip]
fn hiprandSetGeneratorOffset(generator: hiprandGenerator_t, offset: u64) -> Status<hiprandStatus_t> {
    Ok(with(generator.0, |generator| generator.set_offset(offset))?)
}

#[hip]
fn hiprandSetGeneratorOrdering(generator: hiprandGenerator_t, ordering: hiprandOrdering_t) -> Status<hiprandStatus_t> {
    require(is_ordering(ordering), ROCRAND_STATUS_TYPE_ERROR)?;
    Ok(with(generator.0, |generator| generator.set_ordering(ordering))?)
}

#[hip]
fn hiprandSetQuasiRandomGeneratorDimensions(generator: hiprandGenerator_t, dimensions: u32) -> Status<hiprandStatus_t> {
    Ok(with(generator.0, |generator| generator.set_dimensions(dimensions))?)
}

#[hip]
fn hiprandGenerate(generator: hiprandGenerator_t, output: Out<u32>, n: usize) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::Bits)?)
}

#[hip]
fn hiprandGenerateChar(generator: hiprandGenerator_t, output: Out<u8>, n: usize) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::Bits)?)
}

#[hip]
fn hiprandGenerateShort(generator: hiprandGenerator_t, output: Out<u16>, n: usize) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::Bits)?)
}

#[hip]
fn hiprandGenerateLongLong(generator: hiprandGenerator_t, output: Out<u64>, n: usize) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::Bits)?)
}

#[hip]
fn hiprandGenerateUniformHalf(generator: hiprandGenerator_t, output: Out<Half>, n: usize) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::Uniform)?)
}

#[hip]
fn hiprandGenerateUniform(generator: hiprandGenerator_t, output: Out<f32>, n: usize) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::Uniform)?)
}

#[hip]
fn hiprandGenerateUniformDouble(generator: hiprandGenerator_t, output: Out<f64>, n: usize) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::Uniform)?)
}

#[hip]
fn hiprandGenerateNormalHalf(
    generator: hiprandGenerator_t,
    output: Out<Half>,
    n: usize,
    mean: Half,
    deviation: Half,
) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::normal(mean, deviation))?)
}

#[hip]
fn hiprandGenerateNormal(
    generator: hiprandGenerator_t,
    output: Out<f32>,
    n: usize,
    mean: f32,
    deviation: f32,
) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::normal(mean, deviation))?)
}

#[hip]
fn hiprandGenerateNormalDouble(
    generator: hiprandGenerator_t,
    output: Out<f64>,
    n: usize,
    mean: f64,
    deviation: f64,
) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::normal(mean, deviation))?)
}

#[hip]
fn hiprandGenerateLogNormalHalf(
    generator: hiprandGenerator_t,
    output: Out<Half>,
    n: usize,
    mean: Half,
    deviation: Half,
) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::log_normal(mean, deviation))?)
}

#[hip]
fn hiprandGenerateLogNormal(
    generator: hiprandGenerator_t,
    output: Out<f32>,
    n: usize,
    mean: f32,
    deviation: f32,
) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::log_normal(mean, deviation))?)
}

#[hip]
fn hiprandGenerateLogNormalDouble(
    generator: hiprandGenerator_t,
    output: Out<f64>,
    n: usize,
    mean: f64,
    deviation: f64,
) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::log_normal(mean, deviation))?)
}

#[hip]
fn hiprandGeneratePoisson(
    generator: hiprandGenerator_t,
    output: Out<u32>,
    n: usize,
    mean: f64,
) -> Status<hiprandStatus_t> {
    Ok(generate(generator.0, output, n, Distribution::Poisson { mean })?)
}

#[hip]
fn hiprandGetVersion(version: Out<i32>) -> Status<hiprandStatus_t> {
    Ok(give(version, || Ok(VERSION))?)
}

#[hip]
fn hiprandCreatePoissonDistribution(mean: f64, distribution: Out<Ptr>) -> Status<hiprandStatus_t> {
    Ok(give(distribution, || Table::poisson(mean)?.publish())?)
}

#[hip]
fn hiprandDestroyDistribution(distribution: Ptr) -> Status<hiprandStatus_t> {
    Ok(discrete::destroy(distribution)?)
}

#[hip]
fn hiprandGetDirectionVectors32(vectors: Out<ConstPtr>, set: hiprandDirectionVectorSet_t) -> Status<hiprandStatus_t> {
    Ok(give(vectors, || all_vectors::<u32>(set))?)
}

#[hip]
fn hiprandGetDirectionVectors64(vectors: Out<ConstPtr>, set: hiprandDirectionVectorSet_t) -> Status<hiprandStatus_t> {
    Ok(give(vectors, || all_vectors::<u64>(set))?)
}

#[hip]
fn hiprandGetScrambleConstants32(constants: Out<ConstPtr>) -> Status<hiprandStatus_t> {
    Ok(give(constants, scramble_constants::<u32>)?)
}

#[hip]
fn hiprandGetScrambleConstants64(constants: Out<ConstPtr>) -> Status<hiprandStatus_t> {
    Ok(give(constants, scramble_constants::<u64>)?)
}
