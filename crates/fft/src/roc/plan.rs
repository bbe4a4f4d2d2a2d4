//! Plans.

use std::io::Write;
use std::sync::Arc;

use super::{create, description, destroy};
use crate::description::Shape;
use crate::engine::cufft;
use crate::prelude::*;
use crate::transform::Transform;

// SAFETY: the kind is used only here.
static PLANS: Handles<Plan> = unsafe { Handles::new("rocfft plan") };

pub struct Plan {
    pub transform: Transform,
    pub direction: Direction,
    rank: usize,
}

pub fn find(plan: rocfft_plan) -> Outcome<Arc<Plan>> {
    PLANS.get(plan.0).ok_or(rocfft_status_failure)
}

#[hip]
fn rocfft_plan_create(
    plan: Out<rocfft_plan>,
    placement: rocfft_result_placement,
    transform_type: rocfft_transform_type,
    precision: rocfft_precision,
    dimensions: usize,
    lengths: In<usize>,
    number_of_transforms: usize,
    description: rocfft_plan_description,
) -> Status<rocfft_status> {
    // Programs destroy the plan even after a failure, as AMD's library needs them to.
    plan.set(rocfft_plan::default())?;
    require((1..=BATCH).contains(&dimensions), rocfft_status_invalid_dimensions)?;
    let lengths = lengths.list(dimensions)?;
    require(!lengths.contains(&0), rocfft_status_invalid_dimensions)?;
    let (kind, direction) = match transform_type {
        rocfft_transform_type_complex_forward => (Kind::Complex, Direction::Forward),
        rocfft_transform_type_complex_inverse => (Kind::Complex, Direction::Inverse),
        rocfft_transform_type_real_forward => (Kind::RealToComplex, Direction::Forward),
        rocfft_transform_type_real_inverse => (Kind::ComplexToReal, Direction::Inverse),
        _ => return Err(rocfft_status_failure),
    };
    let precision = match precision {
        rocfft_precision_half => Precision::Half,
        rocfft_precision_single => Precision::Single,
        rocfft_precision_double => Precision::Double,
        _ => return Err(rocfft_status_failure),
    };
    require(matches!(placement, rocfft_placement_inplace | rocfft_placement_notinplace), rocfft_status_failure)?;
    let shape = Shape::new(kind, precision, &lengths, number_of_transforms);
    let problem = description::read(description)?.problem(shape, placement == rocfft_placement_inplace)?;
    create(&PLANS, Plan { transform: Transform::new(problem)?, direction, rank: dimensions }, plan, rocfft_plan)
}

#[hip]
fn rocfft_plan_destroy(plan: rocfft_plan) -> Status<rocfft_status> {
    destroy(&PLANS, plan.0)?;
    cufft::destroy_unused_plans();
    Ok(())
}

#[hip]
fn rocfft_plan_get_work_buffer_size(plan: rocfft_plan, size_in_bytes: Out<usize>) -> Status<rocfft_status> {
    Ok(size_in_bytes.set(find(plan)?.transform.work_bytes)?)
}

#[hip]
fn rocfft_plan_get_print(plan: rocfft_plan) -> Status<rocfft_status> {
    let plan = find(plan)?;
    let Problem { kind, precision, lengths, input, output, scale, is_in_place } = plan.transform.problem;
    let placement = if is_in_place { "in place" } else { "out of place" };
    let mut text = format!("transform: {kind:?}, {:?}, {precision:?}, {placement}\n", plan.direction);
    text += &format!("lengths: {:?}\nbatch size: {}\nscale factor: {scale}\n", &lengths[..plan.rank], lengths[BATCH]);
    for (name, layout) in [("input", input), ("output", output)] {
        let (strides, offsets) = (&layout.strides[..plan.rank], &layout.offsets[..layout.planes()]);
        text += &format!("{name}: strides {strides:?}, distance {}, offsets {offsets:?}\n", layout.strides[BATCH]);
    }
    std::io::stdout().write_all(text.as_bytes()).map_err(|_| rocfft_status_failure)
}
