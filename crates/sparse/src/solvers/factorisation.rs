//! Gives a stream an incomplete factorisation, and keeps the boost of its small pivots.

use rosehip_elimination::{Boost, Method, Precision};

use super::analysis::{Family, Job, require_policy};
use super::host::{self, HostScalar};
use crate::prelude::*;

impl Job {
    pub fn factorise(&self, call: &Call, policy: rocsparse_solve_policy, buffer: Array) -> Outcome {
        require_policy(policy)?;
        if self.matrix.is_empty() {
            return Ok(());
        }
        require_pointers(&[buffer])?;
        crate::with_precision!(self.matrix.values.element, E => self.factorise_as::<E>(call))
    }

    fn factorise_as<E: Element + Precision>(&self, call: &Call) -> Outcome {
        let findings = self.findings()?;
        let is_lu = matches!(self.family, Family::Csrilu | Family::Bsrilu);
        let (boost, tolerance) = self.info.with(|info| (info.solvers.boost, info.solvers.singular_tolerance))?;
        let mut staging = call.stream.staging();
        let boost = match boost {
            Some([tolerance, value]) if is_lu => Some(HostBoost {
                tolerance: HostScalar::declare(call, &mut staging, tolerance)?,
                has_double_tolerance: tolerance.element == Datatype::F64,
                value: HostScalar::declare(call, &mut staging, value.of(self.matrix.values.element))?,
            }),
            _ => None,
        };
        let pattern = self.matrix.declare_pattern(&mut staging)?;
        let values = self.matrix.declare_values(&mut staging, Operand::updated)?;
        let base = self.matrix.properties.base;
        host::run(staging, if is_lu { "incomplete_lu" } else { "incomplete_cholesky" }, 1, move |_| {
            // SAFETY: this task has declared them all, and has one unit.
            let pivots = unsafe {
                let method = if is_lu { Method::Lu(boost.map(|boost| boost.get())) } else { Method::Cholesky };
                pattern.with(|pattern| E::factorise(pattern, values.get_mut(), method, tolerance))?
            };
            findings.note(pivots, base);
            Ok(())
        })
    }
}

#[derive(Clone, Copy)]
struct HostBoost {
    tolerance: HostScalar,
    has_double_tolerance: bool,
    value: HostScalar,
}

impl HostBoost {
    /// # Safety
    /// As for [`HostScalar::get`].
    unsafe fn get<E: Element>(&self) -> Boost<E> {
        // SAFETY: as the caller promises.
        unsafe {
            let tolerance =
                if self.has_double_tolerance { self.tolerance.get() } else { self.tolerance.get::<f32>().into() };
            Boost { tolerance, value: self.value.get() }
        }
    }
}

#[sparse(roc = "?csrilu0_numeric_boost", roc = "?bsrilu0_numeric_boost")]
fn set_boost(_call: &Call, info: Id<MatInfo>, enables: Int, tolerance: Input<Real>, value: Input<T>) -> Outcome {
    require_arrays(enables.abs(), &[tolerance, value])?;
    info.with(|info| info.solvers.boost = (enables != 0).then_some([tolerance, value]))
}

#[sparse(roc = "d?csrilu0_numeric_boost", roc = "d?bsrilu0_numeric_boost", single)]
fn set_mixed_boost(call: &Call, info: Id<MatInfo>, enables: Int, tolerance: Input<f64>, value: Input<T>) -> Outcome {
    set_boost(call, info, enables, tolerance, value)
}

#[sparse(hip = "?csrilu02_numericBoost", hip = "?bsrilu02_numericBoost")]
fn hip_set_boost(
    call: &Call,
    #[spelled(csrilu02_numericBoost = "csrilu02Info_t", bsrilu02_numericBoost = "bsrilu02Info_t")] info: Id<MatInfo>,
    enables: Int,
    tolerance: Output<f64>,
    value: Output<T>,
) -> Outcome {
    set_boost(call, info, enables, tolerance, value)
}
