//! The functions for transforms that are spread over several devices or processes.

use std::ffi::c_longlong;

use crate::prelude::*;

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtSetGPUs(plan: hipfftHandle, count: i32, devices: Out<i32>) -> Status<hipfftResult> {}

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtMalloc(
    plan: hipfftHandle,
    descriptor: Out<Out<hipLibXtDesc>>,
    format: hipfftXtSubFormat,
) -> Status<hipfftResult> {
}

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtMemcpy(plan: hipfftHandle, to: Ptr, from: Ptr, kind: hipfftXtCopyType) -> Status<hipfftResult> {}

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtFree(descriptor: Out<hipLibXtDesc>) -> Status<hipfftResult> {}

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtExecDescriptor(
    plan: hipfftHandle,
    input: Out<hipLibXtDesc>,
    output: Out<hipLibXtDesc>,
    direction: i32,
) -> Status<hipfftResult> {
}

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtExecDescriptorC2C(
    plan: hipfftHandle,
    input: Out<hipLibXtDesc>,
    output: Out<hipLibXtDesc>,
    direction: i32,
) -> Status<hipfftResult> {
}

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtExecDescriptorR2C(
    plan: hipfftHandle,
    input: Out<hipLibXtDesc>,
    output: Out<hipLibXtDesc>,
) -> Status<hipfftResult> {
}

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtExecDescriptorC2R(
    plan: hipfftHandle,
    input: Out<hipLibXtDesc>,
    output: Out<hipLibXtDesc>,
) -> Status<hipfftResult> {
}

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtExecDescriptorZ2Z(
    plan: hipfftHandle,
    input: Out<hipLibXtDesc>,
    output: Out<hipLibXtDesc>,
    direction: i32,
) -> Status<hipfftResult> {
}

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtExecDescriptorD2Z(
    plan: hipfftHandle,
    input: Out<hipLibXtDesc>,
    output: Out<hipLibXtDesc>,
) -> Status<hipfftResult> {
}

#[hip(header = "xt", unsupported = "a transform runs on one device")]
fn hipfftXtExecDescriptorZ2D(
    plan: hipfftHandle,
    input: Out<hipLibXtDesc>,
    output: Out<hipLibXtDesc>,
) -> Status<hipfftResult> {
}

#[hip(header = "mp", unsupported = "there is no MPI")]
fn hipfftMpAttachComm(plan: hipfftHandle, comm_type: hipfftMpCommType, comm_handle: Ptr) -> Status<hipfftResult> {}

#[hip(header = "mp", unsupported = "there is no MPI")]
fn hipfftXtSetDistribution(
    plan: hipfftHandle,
    rank: i32,
    input_lower: In<c_longlong>,
    input_upper: In<c_longlong>,
    output_lower: In<c_longlong>,
    output_upper: In<c_longlong>,
    input_stride: In<c_longlong>,
    output_stride: In<c_longlong>,
) -> Status<hipfftResult> {
}

#[hip(header = "mp", unsupported = "there is no MPI")]
fn hipfftXtSetSubformatDefault(
    plan: hipfftHandle,
    forward: hipfftXtSubFormat,
    inverse: hipfftXtSubFormat,
) -> Status<hipfftResult> {
}
