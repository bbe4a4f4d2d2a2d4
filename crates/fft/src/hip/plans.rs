//! The functions that make a plan of dense data, or say how large its work area would be.

use super::handle::hipfftCreate;
use super::request::Request;
use crate::prelude::*;

#[hip]
fn hipfftPlan1d(plan: Out<hipfftHandle>, nx: i32, kind: hipfftType, batch: i32) -> Status<hipfftResult> {
    hipfftCreate(plan)?;
    Request::basic(&[nx], kind, batch)?.make(plan.get()?, Out::NULL)
}

#[hip]
fn hipfftMakePlan1d(
    plan: hipfftHandle,
    nx: i32,
    kind: hipfftType,
    batch: i32,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    Request::basic(&[nx], kind, batch)?.make(plan, work_size)
}

#[hip]
fn hipfftEstimate1d(nx: i32, kind: hipfftType, batch: i32, work_size: Out<usize>) -> Status<hipfftResult> {
    Request::basic(&[nx], kind, batch)?.measure(work_size)
}

#[hip]
fn hipfftGetSize1d(
    _plan: hipfftHandle,
    nx: i32,
    kind: hipfftType,
    batch: i32,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    Request::basic(&[nx], kind, batch)?.measure(work_size)
}

#[hip]
fn hipfftPlan2d(plan: Out<hipfftHandle>, nx: i32, ny: i32, kind: hipfftType) -> Status<hipfftResult> {
    hipfftCreate(plan)?;
    Request::basic(&[nx, ny], kind, 1)?.make(plan.get()?, Out::NULL)
}

#[hip]
fn hipfftMakePlan2d(
    plan: hipfftHandle,
    nx: i32,
    ny: i32,
    kind: hipfftType,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    Request::basic(&[nx, ny], kind, 1)?.make(plan, work_size)
}

#[hip]
fn hipfftEstimate2d(nx: i32, ny: i32, kind: hipfftType, work_size: Out<usize>) -> Status<hipfftResult> {
    Request::basic(&[nx, ny], kind, 1)?.measure(work_size)
}

#[hip]
fn hipfftGetSize2d(
    _plan: hipfftHandle,
    nx: i32,
    ny: i32,
    kind: hipfftType,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    Request::basic(&[nx, ny], kind, 1)?.measure(work_size)
}

#[hip]
fn hipfftPlan3d(plan: Out<hipfftHandle>, nx: i32, ny: i32, nz: i32, kind: hipfftType) -> Status<hipfftResult> {
    hipfftCreate(plan)?;
    Request::basic(&[nx, ny, nz], kind, 1)?.make(plan.get()?, Out::NULL)
}

#[hip]
fn hipfftMakePlan3d(
    plan: hipfftHandle,
    nx: i32,
    ny: i32,
    nz: i32,
    kind: hipfftType,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    Request::basic(&[nx, ny, nz], kind, 1)?.make(plan, work_size)
}

#[hip]
fn hipfftEstimate3d(nx: i32, ny: i32, nz: i32, kind: hipfftType, work_size: Out<usize>) -> Status<hipfftResult> {
    Request::basic(&[nx, ny, nz], kind, 1)?.measure(work_size)
}

#[hip]
fn hipfftGetSize3d(
    _plan: hipfftHandle,
    nx: i32,
    ny: i32,
    nz: i32,
    kind: hipfftType,
    work_size: Out<usize>,
) -> Status<hipfftResult> {
    Request::basic(&[nx, ny, nz], kind, 1)?.measure(work_size)
}
