//! What analyses leave for later calls. Each of hipSPARSE's kinds of info is the same object.

use crate::prelude::*;
use crate::{conversion, extra, solvers};

#[derive(Clone, Default)]
pub struct MatInfo {
    pub conversion: conversion::Kept,
    pub extra: extra::Kept,
    pub solvers: solvers::Kept,
}

crate::object!(MatInfo);

#[derive(Clone)]
pub struct ColorInfo;

crate::object!(ColorInfo);

#[sparse(
    roc = "create_mat_info",
    hip = "CreateBsrsv2Info",
    hip = "CreateBsrsm2Info",
    hip = "CreateBsrilu02Info",
    hip = "CreateBsric02Info",
    hip = "CreateCsrsv2Info",
    hip = "CreateCsrsm2Info",
    hip = "CreateCsrilu02Info",
    hip = "CreateCsric02Info",
    hip = "CreateCsrgemm2Info",
    hip = "CreateCsru2csrInfo",
    hip = "CreatePruneInfo"
)]
fn create(
    #[spelled(
        Bsrsv2Info = "bsrsv2Info_t*",
        Bsrsm2Info = "bsrsm2Info_t*",
        Bsrilu02Info = "bsrilu02Info_t*",
        Bsric02Info = "bsric02Info_t*",
        Csrsv2Info = "csrsv2Info_t*",
        Csrsm2Info = "csrsm2Info_t*",
        Csrilu02Info = "csrilu02Info_t*",
        Csric02Info = "csric02Info_t*",
        Csrgemm2Info = "csrgemm2Info_t*",
        Csru2csrInfo = "csru2csrInfo_t*",
        PruneInfo = "pruneInfo_t*"
    )]
    info: Out<Id<MatInfo>>,
) -> Outcome {
    Id::create(info, MatInfo::default())
}

#[sparse(roc = "copy_mat_info")]
fn copy(destination: Id<MatInfo>, source: Id<MatInfo>) -> Outcome {
    destination.copy_from(source)
}

#[sparse(
    roc = "destroy_mat_info",
    hip = "DestroyBsrsv2Info",
    hip = "DestroyBsrsm2Info",
    hip = "DestroyBsrilu02Info",
    hip = "DestroyBsric02Info",
    hip = "DestroyCsrsv2Info",
    hip = "DestroyCsrsm2Info",
    hip = "DestroyCsrilu02Info",
    hip = "DestroyCsric02Info",
    hip = "DestroyCsrgemm2Info",
    hip = "DestroyCsru2csrInfo",
    hip = "DestroyPruneInfo"
)]
fn destroy(
    #[spelled(
        Bsrsv2Info = "bsrsv2Info_t",
        Bsrsm2Info = "bsrsm2Info_t",
        Bsrilu02Info = "bsrilu02Info_t",
        Bsric02Info = "bsric02Info_t",
        Csrsv2Info = "csrsv2Info_t",
        Csrsm2Info = "csrsm2Info_t",
        Csrilu02Info = "csrilu02Info_t",
        Csric02Info = "csric02Info_t",
        Csrgemm2Info = "csrgemm2Info_t",
        Csru2csrInfo = "csru2csrInfo_t",
        PruneInfo = "pruneInfo_t"
    )]
    info: Id<MatInfo>,
) -> Outcome {
    info.destroy_unless_null()
}

#[sparse(hip = "CreateColorInfo", roc = "create_color_info")]
fn create_colors(info: Out<Id<ColorInfo>>) -> Outcome {
    Id::create(info, ColorInfo)
}

#[sparse(roc = "copy_color_info")]
fn copy_colors(destination: Id<ColorInfo>, source: Id<ColorInfo>) -> Outcome {
    destination.copy_from(source)
}

#[sparse(hip = "DestroyColorInfo", roc = "destroy_color_info")]
fn destroy_colors(info: Id<ColorInfo>) -> Outcome {
    info.destroy_unless_null()
}
