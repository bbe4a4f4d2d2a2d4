//! Asking for the bad pivots that analyses, solves and factorisations have met, and forgetting them.

use super::analysis::{Family, Findings};
use crate::prelude::*;

/// Waits for the stream, and gives the program the row, or -1. Returns whether there is one.
fn report(
    call: &Call,
    family: Family,
    info: Id<MatInfo>,
    position: Array,
    choose: fn(&Findings) -> Option<i64>,
) -> Outcome<bool> {
    let findings = family.findings(info)?;
    require_pointers(&[position])?;
    if findings.is_some() {
        call.stream.synchronize()?;
    }
    let row = findings.as_deref().and_then(choose);
    call.report(position, row.unwrap_or(-1) as i32)?;
    if call.has_device_pointers && call.library == Library::Hip {
        call.stream.synchronize()?;
    }
    Ok(row.is_some())
}

fn report_zero(call: &Call, family: Family, info: Id<MatInfo>, position: Array) -> Outcome {
    require(!report(call, family, info, position, Findings::zero)?, Failure::ZeroPivot)
}

#[sparse(hip = "Xcsrsv2_zeroPivot", roc = "csrsv_zero_pivot")]
fn csrsv_zero_pivot(
    call: &Call,
    #[only_roc] _descr: Id<MatDescr>,
    #[spelled(hip = "csrsv2Info_t")] info: Id<MatInfo>,
    position: Output<Int>,
) -> Outcome {
    report_zero(call, Family::Csrsv, info, position)
}

#[sparse(hip = "Xcsrsm2_zeroPivot", roc = "csrsm_zero_pivot")]
fn csrsm_zero_pivot(call: &Call, #[spelled(hip = "csrsm2Info_t")] info: Id<MatInfo>, position: Output<Int>) -> Outcome {
    report_zero(call, Family::Csrsm, info, position)
}

#[sparse(hip = "Xbsrsv2_zeroPivot", roc = "bsrsv_zero_pivot")]
fn bsrsv_zero_pivot(call: &Call, #[spelled(hip = "bsrsv2Info_t")] info: Id<MatInfo>, position: Output<Int>) -> Outcome {
    report_zero(call, Family::Bsrsv, info, position)
}

#[sparse(hip = "Xbsrsm2_zeroPivot", roc = "bsrsm_zero_pivot")]
fn bsrsm_zero_pivot(call: &Call, #[spelled(hip = "bsrsm2Info_t")] info: Id<MatInfo>, position: Output<Int>) -> Outcome {
    report_zero(call, Family::Bsrsm, info, position)
}

#[sparse(hip = "Xcsrilu02_zeroPivot", roc = "csrilu0_zero_pivot")]
fn csrilu0_zero_pivot(
    call: &Call,
    #[spelled(hip = "csrilu02Info_t")] info: Id<MatInfo>,
    position: Output<Int>,
) -> Outcome {
    report_zero(call, Family::Csrilu, info, position)
}

#[sparse(hip = "Xbsrilu02_zeroPivot", roc = "bsrilu0_zero_pivot")]
fn bsrilu0_zero_pivot(
    call: &Call,
    #[spelled(hip = "bsrilu02Info_t")] info: Id<MatInfo>,
    position: Output<Int>,
) -> Outcome {
    report_zero(call, Family::Bsrilu, info, position)
}

#[sparse(hip = "Xcsric02_zeroPivot", roc = "csric0_zero_pivot")]
fn csric0_zero_pivot(
    call: &Call,
    #[spelled(hip = "csric02Info_t")] info: Id<MatInfo>,
    position: Output<Int>,
) -> Outcome {
    report_zero(call, Family::Csric, info, position)
}

#[sparse(hip = "Xbsric02_zeroPivot", roc = "bsric0_zero_pivot")]
fn bsric0_zero_pivot(
    call: &Call,
    #[spelled(hip = "bsric02Info_t")] info: Id<MatInfo>,
    position: Output<Int>,
) -> Outcome {
    report_zero(call, Family::Bsric, info, position)
}

#[sparse(roc = "csrilu0_singular_pivot")]
fn csrilu0_singular_pivot(call: &Call, info: Id<MatInfo>, position: Output<Int>) -> Outcome {
    report(call, Family::Csrilu, info, position, Findings::singular).map(drop)
}

#[sparse(roc = "csric0_singular_pivot")]
fn csric0_singular_pivot(call: &Call, info: Id<MatInfo>, position: Output<Int>) -> Outcome {
    report(call, Family::Csric, info, position, Findings::singular).map(drop)
}

#[sparse(roc = "csrilu0_set_tolerance", roc = "csric0_set_tolerance")]
fn set_tolerance(_call: &Call, info: Id<MatInfo>, tolerance: f64) -> Outcome {
    info.with(|_| ())?;
    require(tolerance >= 0.0, Failure::InvalidValue)?;
    info.with(|info| info.solvers.singular_tolerance = tolerance)
}

#[sparse(roc = "csrilu0_get_tolerance", roc = "csric0_get_tolerance")]
fn get_tolerance(_call: &Call, info: Id<MatInfo>, tolerance: Output<f64>) -> Outcome {
    tolerance.set_on_host(info.with(|info| info.solvers.singular_tolerance)?)
}

#[sparse(roc = "csrsv_clear")]
fn csrsv_clear(_call: &Call, descr: Id<MatDescr>, info: Id<MatInfo>) -> Outcome {
    descr.get()?;
    Family::Csrsv.clear(info)
}

#[sparse(roc = "csrsm_clear")]
fn csrsm_clear(_call: &Call, info: Id<MatInfo>) -> Outcome {
    Family::Csrsm.clear(info)
}

#[sparse(roc = "bsrsv_clear")]
fn bsrsv_clear(_call: &Call, info: Id<MatInfo>) -> Outcome {
    Family::Bsrsv.clear(info)
}

#[sparse(roc = "bsrsm_clear")]
fn bsrsm_clear(_call: &Call, info: Id<MatInfo>) -> Outcome {
    Family::Bsrsm.clear(info)
}

#[sparse(roc = "csrilu0_clear")]
fn csrilu0_clear(_call: &Call, info: Id<MatInfo>) -> Outcome {
    Family::Csrilu.clear(info)
}

#[sparse(roc = "bsrilu0_clear")]
fn bsrilu0_clear(_call: &Call, info: Id<MatInfo>) -> Outcome {
    Family::Bsrilu.clear(info)
}

#[sparse(roc = "csric0_clear")]
fn csric0_clear(_call: &Call, info: Id<MatInfo>) -> Outcome {
    Family::Csric.clear(info)
}

#[sparse(roc = "bsric0_clear")]
fn bsric0_clear(_call: &Call, info: Id<MatInfo>) -> Outcome {
    Family::Bsric.clear(info)
}
