//! The functions for transforms that are spread over several devices, and for AMD's cache of compiled kernels.

use crate::prelude::*;

#[hip(unsupported = "a transform runs on one device")]
fn rocfft_field_create(field: Out<rocfft_field>) -> Status<rocfft_status> {}

#[hip(unsupported = "a transform runs on one device")]
fn rocfft_field_destroy(field: rocfft_field) -> Status<rocfft_status> {}

#[hip(unsupported = "a transform runs on one device")]
fn rocfft_field_add_brick(field: rocfft_field, brick: rocfft_brick) -> Status<rocfft_status> {}

#[hip(unsupported = "a transform runs on one device")]
fn rocfft_brick_create(
    brick: Out<rocfft_brick>,
    lower: In<usize>,
    upper: In<usize>,
    strides: In<usize>,
    dimensions: usize,
    device: i32,
) -> Status<rocfft_status> {
}

#[hip(unsupported = "a transform runs on one device")]
fn rocfft_brick_destroy(brick: rocfft_brick) -> Status<rocfft_status> {}

#[hip(unsupported = "a transform runs on one device")]
fn rocfft_plan_description_add_infield(
    description: rocfft_plan_description,
    field: rocfft_field,
) -> Status<rocfft_status> {
}

#[hip(unsupported = "a transform runs on one device")]
fn rocfft_plan_description_add_outfield(
    description: rocfft_plan_description,
    field: rocfft_field,
) -> Status<rocfft_status> {
}

#[hip(unsupported = "plans compile no kernels, so there is no cache to save")]
fn rocfft_cache_serialize(buffer: Out<Ptr>, bytes: Out<usize>) -> Status<rocfft_status> {}

#[hip(unsupported = "plans compile no kernels, so there is no cache to save")]
fn rocfft_cache_deserialize(buffer: ConstPtr, bytes: usize) -> Status<rocfft_status> {}

#[hip(unsupported = "plans compile no kernels, so there is no cache to save")]
fn rocfft_cache_buffer_free(buffer: Ptr) -> Status<rocfft_status> {}
