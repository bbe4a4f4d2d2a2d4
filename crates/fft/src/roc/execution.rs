//! Running a plan, and the record of where it is to run.

use std::sync::Mutex;

use super::{create, destroy, plan};
use crate::prelude::*;
use crate::transform::{Transform, Venue};

// SAFETY: the kind is used only here.
static INFOS: Handles<Mutex<Info>> = unsafe { Handles::new("rocfft execution info") };

#[derive(Clone, Copy, Default)]
struct Info {
    venue: Venue,
    work_bytes: usize,
}

fn with<T>(info: rocfft_execution_info, work: impl FnOnce(&mut Info) -> T) -> Outcome<T> {
    let info = INFOS.get(info.0).ok_or(rocfft_status_invalid_arg_value)?;
    Ok(work(&mut lock(&info)))
}

#[hip]
fn rocfft_execute(
    plan: rocfft_plan,
    in_buffer: Out<Ptr>,
    out_buffer: Out<Ptr>,
    info: rocfft_execution_info,
) -> Status<rocfft_status> {
    let plan = plan::find(plan)?;
    let Info { venue, work_bytes } = if info.0 == 0 { Info::default() } else { with(info, |info| *info)? };
    require(venue.work_area == 0 || work_bytes >= plan.transform.work_bytes, rocfft_status_invalid_work_buffer)?;

    let problem = plan.transform.problem;
    let input = planes(in_buffer, problem.input)?;
    let output = planes(if problem.is_in_place { in_buffer } else { out_buffer }, problem.output)?;
    // With one buffer for both sides, the plan would overwrite input that it has not read.
    if !problem.is_in_place && input[0] == output[0] {
        let transform = Transform::new(Problem { is_in_place: true, ..problem })?;
        return transform.run(plan.direction, input, output, Venue { work_area: 0, ..venue });
    }
    plan.transform.run(plan.direction, input, output, venue)
}

fn planes(buffers: Out<Ptr>, layout: Layout) -> Outcome<[usize; 2]> {
    let buffers = buffers.input();
    Ok([buffers.at(0)?.0, if layout.is_planar { buffers.at(1)?.0 } else { 0 }])
}

#[hip]
fn rocfft_execution_info_create(info: Out<rocfft_execution_info>) -> Status<rocfft_status> {
    create(&INFOS, Mutex::default(), info, rocfft_execution_info)
}

#[hip]
fn rocfft_execution_info_destroy(info: rocfft_execution_info) -> Status<rocfft_status> {
    destroy(&INFOS, info.0)
}

#[hip]
fn rocfft_execution_info_set_work_buffer(
    info: rocfft_execution_info,
    work_buffer: Ptr,
    size_in_bytes: usize,
) -> Status<rocfft_status> {
    require(!work_buffer.is_null(), rocfft_status_invalid_work_buffer)?;
    with(info, |info| {
        info.venue.work_area = work_buffer.0;
        info.work_bytes = size_in_bytes;
    })
}

#[hip]
fn rocfft_execution_info_set_stream(info: rocfft_execution_info, stream: Ptr) -> Status<rocfft_status> {
    with(info, |info| info.venue.stream = hipStream_t(stream.0))
}

#[hip(partly = "a callback can only be cleared")]
fn rocfft_execution_info_set_load_callback(
    info: rocfft_execution_info,
    functions: Out<Ptr>,
    _data: Out<Ptr>,
    shared_bytes: usize,
) -> Status<rocfft_status> {
    require(shared_bytes == 0, rocfft_status_invalid_arg_value)?;
    with(info, |info| info.venue.set_callback("rocfft_execution_info_set_load_callback", false, functions))?
}

#[hip(partly = "a callback can only be cleared")]
fn rocfft_execution_info_set_store_callback(
    info: rocfft_execution_info,
    functions: Out<Ptr>,
    _data: Out<Ptr>,
    shared_bytes: usize,
) -> Status<rocfft_status> {
    require(shared_bytes == 0, rocfft_status_invalid_arg_value)?;
    with(info, |info| info.venue.set_callback("rocfft_execution_info_set_store_callback", true, functions))?
}
