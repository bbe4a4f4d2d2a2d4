//! rocRAND's functions.

use super::{VERSION, give};
use crate::directions::{all_vectors, scramble_constants};
use crate::discrete::{self, Table};
use crate::distribution::Distribution;
use crate::generator::{self, Generator, Location, generate, with};
use crate::kind::Kind;
use crate::prelude::*;

fn create(generator: Out<rocrand_generator>, rng_type: rocrand_rng_type, location: Location) -> Outcome {
    let kind = Kind::of(rng_type)?;
    give(generator, || generator::create(kind, location).map(rocrand_generator))
}

#[hip]
fn rocrand_create_generator(generator: Out<rocrand_generator>, rng_type: rocrand_rng_type) -> Status<rocrand_status> {
    create(generator, rng_type, Location::Device)
}

#[hip]
fn rocrand_create_generator_host(
    generator: Out<rocrand_generator>,
    rng_type: rocrand_rng_type,
) -> Status<rocrand_status> {
    create(generator, rng_type, Location::Host)
}

#[hip]
fn rocrand_create_generator_host_blocking(
    generator: Out<rocrand_generator>,
    rng_type: rocrand_rng_type,
) -> Status<rocrand_status> {
    create(generator, rng_type, Location::HostAtOnce)
}

#[hip]
fn rocrand_destroy_generator(generator: rocrand_generator) -> Status<rocrand_status> {
    generator::destroy(generator.0)
}

#[hip]
fn rocrand_initialize_generator(generator: rocrand_generator) -> Status<rocrand_status> {
    with(generator.0, Generator::initialize)
}

#[hip]
fn rocrand_set_stream(generator: rocrand_generator, stream: hipStream_t) -> Status<rocrand_status> {
    with(generator.0, |generator| generator.set_stream(stream))
}

#[hip]
fn rocrand_set_seed(generator: rocrand_generator, seed: u64) -> Status<rocrand_status> {
    with(generator.0, |generator| generator.set_seed(seed))
}

#[hip]
fn rocrand_set_seed_uint4(generator: rocrand_generator, seed: uint4) -> Status<rocrand_status> {
    with(generator.0, |generator| generator.set_wide_seed(seed.0))
}

#[hip]
fn rocrand_set_offset(generator: rocrand_generator, offset: u64) -> Status<rocrand_status> {
    with(generator.0, |generator| generator.set_offset(offset))
}

#[hip]
fn rocrand_set_ordering(generator: rocrand_generator, ordering: rocrand_ordering) -> Status<rocrand_status> {
    with(generator.0, |generator| generator.set_ordering(ordering))
}

#[hip]
fn rocrand_set_quasi_random_generator_dimensions(
    generator: rocrand_generator,
    dimensions: u32,
) -> Status<rocrand_status> {
    with(generator.0, |generator| generator.set_dimensions(dimensions))
}

#[hip]
fn rocrand_generate(generator: rocrand_generator, output: Out<u32>, n: usize) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::Bits)
}

#[hip]
fn rocrand_generate_char(generator: rocrand_generator, output: Out<u8>, n: usize) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::Bits)
}

#[hip]
fn rocrand_generate_short(generator: rocrand_generator, output: Out<u16>, n: usize) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::Bits)
}

#[hip]
fn rocrand_generate_long_long(generator: rocrand_generator, output: Out<u64>, n: usize) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::Bits)
}

#[hip]
fn rocrand_generate_uniform_half(generator: rocrand_generator, output: Out<Half>, n: usize) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::Uniform)
}

#[hip]
fn rocrand_generate_uniform(generator: rocrand_generator, output: Out<f32>, n: usize) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::Uniform)
}

#[hip]
fn rocrand_generate_uniform_double(generator: rocrand_generator, output: Out<f64>, n: usize) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::Uniform)
}

#[hip]
fn rocrand_generate_normal_half(
    generator: rocrand_generator,
    output: Out<Half>,
    n: usize,
    mean: Half,
    deviation: Half,
) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::normal(mean, deviation))
}

#[hip]
fn rocrand_generate_normal(
    generator: rocrand_generator,
    output: Out<f32>,
    n: usize,
    mean: f32,
    deviation: f32,
) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::normal(mean, deviation))
}

#[hip]
fn rocrand_generate_normal_double(
    generator: rocrand_generator,
    output: Out<f64>,
    n: usize,
    mean: f64,
    deviation: f64,
) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::normal(mean, deviation))
}

#[hip]
fn rocrand_generate_log_normal_half(
    generator: rocrand_generator,
    output: Out<Half>,
    n: usize,
    mean: Half,
    deviation: Half,
) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::log_normal(mean, deviation))
}

#[hip]
fn rocrand_generate_log_normal(
    generator: rocrand_generator,
    output: Out<f32>,
    n: usize,
    mean: f32,
    deviation: f32,
) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::log_normal(mean, deviation))
}

#[hip]
fn rocrand_generate_log_normal_double(
    generator: rocrand_generator,
    output: Out<f64>,
    n: usize,
    mean: f64,
    deviation: f64,
) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::log_normal(mean, deviation))
}

#[hip]
fn rocrand_generate_poisson(
    generator: rocrand_generator,
    output: Out<u32>,
    n: usize,
    mean: f64,
) -> Status<rocrand_status> {
    generate(generator.0, output, n, Distribution::Poisson { mean })
}

#[hip]
fn rocrand_get_version(version: Out<i32>) -> Status<rocrand_status> {
    give(version, || Ok(VERSION))
}

#[hip]
fn rocrand_create_poisson_distribution(mean: f64, distribution: Out<Ptr>) -> Status<rocrand_status> {
    give(distribution, || Table::poisson(mean)?.publish())
}

#[hip]
fn rocrand_create_discrete_distribution(
    weights: In<f64>,
    size: u32,
    offset: u32,
    distribution: Out<Ptr>,
) -> Status<rocrand_status> {
    require(size > 0, ROCRAND_STATUS_OUT_OF_RANGE)?;
    give(distribution, || Table::new(weights.slice(size as usize)?, offset)?.publish())
}

#[hip]
fn rocrand_destroy_discrete_distribution(distribution: Ptr) -> Status<rocrand_status> {
    discrete::destroy(distribution)
}

#[hip]
fn rocrand_get_direction_vectors32(
    vectors: Out<ConstPtr>,
    set: rocrand_direction_vector_set,
) -> Status<rocrand_status> {
    give(vectors, || all_vectors::<u32>(set))
}

#[hip]
fn rocrand_get_direction_vectors64(
    vectors: Out<ConstPtr>,
    set: rocrand_direction_vector_set,
) -> Status<rocrand_status> {
    give(vectors, || all_vectors::<u64>(set))
}

#[hip]
fn rocrand_get_scramble_constants32(constants: Out<ConstPtr>) -> Status<rocrand_status> {
    give(constants, scramble_constants::<u32>)
}

#[hip]
fn rocrand_get_scramble_constants64(constants: Out<ConstPtr>) -> Status<rocrand_status> {
    give(constants, scramble_constants::<u64>)
}
