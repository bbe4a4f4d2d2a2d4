//! Plan descriptions.

use std::sync::Mutex;

use super::{create, destroy};
use crate::description::{Data, Description};
use crate::prelude::*;

// SAFETY: the kind is used only here.
static DESCRIPTIONS: Handles<Mutex<Description>> = unsafe { Handles::new("rocfft description") };

fn with<T>(description: rocfft_plan_description, work: impl FnOnce(&mut Description) -> Outcome<T>) -> Outcome<T> {
    let description = DESCRIPTIONS.get(description.0).ok_or(rocfft_status_invalid_arg_value)?;
    work(&mut lock(&description))
}

/// A null handle gives the defaults.
pub fn read(description: rocfft_plan_description) -> Outcome<Description> {
    if description.0 == 0 { Ok(Description::default()) } else { with(description, |found| Ok(found.clone())) }
}

#[hip]
fn rocfft_plan_description_create(description: Out<rocfft_plan_description>) -> Status<rocfft_status> {
    create(&DESCRIPTIONS, Mutex::default(), description, rocfft_plan_description)
}

#[hip]
fn rocfft_plan_description_destroy(description: rocfft_plan_description) -> Status<rocfft_status> {
    destroy(&DESCRIPTIONS, description.0)
}

#[hip]
fn rocfft_plan_description_set_scale_factor(description: rocfft_plan_description, scale: f64) -> Status<rocfft_status> {
    with(description, |description| {
        require(scale.is_finite(), rocfft_status_invalid_arg_value)?;
        description.scale = scale;
        Ok(())
    })
}

#[hip]
fn rocfft_plan_description_set_data_layout(
    description: rocfft_plan_description,
    in_array_type: rocfft_array_type,
    out_array_type: rocfft_array_type,
    in_offsets: In<usize>,
    out_offsets: In<usize>,
    in_strides_size: usize,
    in_strides: In<usize>,
    in_distance: usize,
    out_strides_size: usize,
    out_strides: In<usize>,
    out_distance: usize,
) -> Status<rocfft_status> {
    with(description, |Description { input, output, .. }| {
        update(input, in_array_type, in_offsets, in_strides, in_strides_size, in_distance)?;
        update(output, out_array_type, out_offsets, out_strides, out_strides_size, out_distance)
    })
}

/// A null list, or a distance of zero, leaves what was set before.
fn update(
    data: &mut Data,
    array_type: rocfft_array_type,
    offsets: In<usize>,
    strides: In<usize>,
    stride_count: usize,
    distance: usize,
) -> Outcome {
    data.array_type = array_type;
    if !offsets.is_null() {
        data.offsets = [offsets.at(0)?, if data.is_planar() { offsets.at(1)? } else { 0 }];
    }
    if !strides.is_null() {
        data.strides = strides.list(stride_count.min(BATCH))?;
    }
    if distance != 0 {
        data.distance = distance;
    }
    Ok(())
}

#[hip(partly = "there is no MPI")]
fn rocfft_plan_description_set_comm(
    description: rocfft_plan_description,
    comm_type: rocfft_comm_type,
    comm_handle: Ptr,
) -> Status<rocfft_status> {
    if comm_type == rocfft_comm_none {
        return with(description, |_| Ok(()));
    }
    require(!comm_handle.is_null(), rocfft_status_invalid_arg_value)?;
    boundary::unsupported("rocfft_plan_description_set_comm", "there is no MPI")
}
