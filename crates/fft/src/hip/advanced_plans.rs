//! The functions that make a plan with hipFFT's advanced layout, or say how large its work area would be.

use std::ffi::c_longlong;

use super::handle::hipfftCreate;
use super::request::{Advanced, Request, types_of, types_of_data};
use crate::prelude::*;

#[hip]
fn hipfftPlanMany(
    plan: Out<hipfftHandle>,
    rank: i32,
    n: Out<i32>,
    inembed: Out<i32>,
    istride: i32,
    idist: i32,
    onembed: Out<i32>,
    ostride: i32,
    odist: i32,
    kind: hipfftType,
    batch: i32,
) -> Status<hipfftResult> {
    hipfftCreate(plan)?;
    let sides = [Advanced::new(inembed, istride, idist), Advanced::new(onembed, ostride, odist)];
    Request::many(types_of(kind)?, rank, n, sides, batch)?.make(plan.get()?, Out::NULL)
}

#[hip]
fn hipfftMakePlanMany(
    plan: hipfftHandle,
    rank: i32,
    n: Out<i32>,
    inembed: Out<i32>,
    istride: i32,
    idist: i32,
    onembed: Out<i32>,
    ostride: i32,
    odist: i32,
    kind: hipfftType,
    batch: i32,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    let sides = [Advanced::new(inembed, istride, idist), Advanced::new(onembed, ostride, odist)];
    Request::many(types_of(kind)?, rank, n, sides, batch)?.make(plan, work_size)
}

#[hip]
fn hipfftMakePlanMany64(
    plan: hipfftHandle,
    rank: i32,
    n: Out<c_longlong>,
    inembed: Out<c_longlong>,
    istride: c_longlong,
    idist: c_longlong,
    onembed: Out<c_longlong>,
    ostride: c_longlong,
    odist: c_longlong,
    kind: hipfftType,
    batch: c_longlong,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    let sides = [Advanced::new(inembed, istride, idist), Advanced::new(onembed, ostride, odist)];
    Request::many(types_of(kind)?, rank, n, sides, batch)?.make(plan, work_size)
}

#[hip(header = "xt")]
fn hipfftXtMakePlanMany(
    plan: hipfftHandle,
    rank: i32,
    n: Out<c_longlong>,
    inembed: Out<c_longlong>,
    istride: c_longlong,
    idist: c_longlong,
    input_type: hipDataType,
    onembed: Out<c_longlong>,
    ostride: c_longlong,
    odist: c_longlong,
    output_type: hipDataType,
    batch: c_longlong,
    work_size: Out<usize>,
    execution_type: hipDataType,
) -> Status<hipfftResult> {
    let sides = [Advanced::new(inembed, istride, idist), Advanced::new(onembed, ostride, odist)];
    Request::many(types_of_data(input_type, output_type, execution_type)?, rank, n, sides, batch)?.make(plan, work_size)
}

#[hip]
fn hipfftEstimateMany(
    rank: i32,
    n: Out<i32>,
    inembed: Out<i32>,
    istride: i32,
    idist: i32,
    onembed: Out<i32>,
    ostride: i32,
    odist: i32,
    kind: hipfftType,
    batch: i32,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    require(!work_size.is_null(), HIPFFT_INVALID_VALUE)?;
    let sides = [Advanced::new(inembed, istride, idist), Advanced::new(onembed, ostride, odist)];
    Request::many(types_of(kind)?, rank, n, sides, batch)?.measure(work_size)
}

#[hip]
fn hipfftGetSizeMany(
    _plan: hipfftHandle,
    rank: i32,
    n: Out<i32>,
    inembed: Out<i32>,
    istride: i32,
    idist: i32,
    onembed: Out<i32>,
    ostride: i32,
    odist: i32,
    kind: hipfftType,
    batch: i32,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    require(!work_size.is_null(), HIPFFT_INVALID_VALUE)?;
    let sides = [Advanced::new(inembed, istride, idist), Advanced::new(onembed, ostride, odist)];
    Request::many(types_of(kind)?, rank, n, sides, batch)?.measure(work_size)
}

#[hip]
fn hipfftGetSizeMany64(
    _plan: hipfftHandle,
    rank: i32,
    n: Out<c_longlong>,
    inembed: Out<c_longlong>,
    istride: c_longlong,
    idist: c_longlong,
    onembed: Out<c_longlong>,
    ostride: c_longlong,
    odist: c_longlong,
    kind: hipfftType,
    batch: c_longlong,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    require(!work_size.is_null(), HIPFFT_INVALID_VALUE)?;
    let sides = [Advanced::new(inembed, istride, idist), Advanced::new(onembed, ostride, odist)];
    Request::many(types_of(kind)?, rank, n, sides, batch)?.measure(work_size)
}

#[hip(header = "xt")]
fn hipfftXtGetSizeMany(
    _plan: hipfftHandle,
    rank: i32,
    n: Out<c_longlong>,
    inembed: Out<c_longlong>,
    istride: c_longlong,
    idist: c_longlong,
    input_type: hipDataType,
    onembed: Out<c_longlong>,
    ostride: c_longlong,
    odist: c_longlong,
    output_type: hipDataType,
    batch: c_longlong,
    work_size: Out<usize>,
    execution_type: hipDataType,
) -> Status<hipfftResult> {
    let sides = [Advanced::new(inembed, istride, idist), Advanced::new(onembed, ostride, odist)];
    Request::many(types_of_data(input_type, output_type, execution_type)?, rank, n, sides, batch)?.measure(work_size)
}
