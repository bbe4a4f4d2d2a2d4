//! What an analysis leaves in an info: that it was done, and the place where tasks record bad pivots.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use rosehip_elimination::Pivots;

use super::host;
use super::matrix::Square;
use crate::prelude::*;

/// The families of functions, each of which keeps its own analysis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Csrsv,
    Csrsm,
    Bsrsv,
    Bsrsm,
    Csrilu,
    Bsrilu,
    Csric,
    Bsric,
}

/// What these functions keep in a [`crate::MatInfo`].
#[derive(Clone, Default)]
pub struct Kept {
    analyses: [Option<Analysis>; Family::Bsric as usize + 1],
    /// The addresses of the tolerance and the value, which each factorisation reads anew.
    pub(super) boost: Option<[Array; 2]>,
    pub(super) singular_tolerance: f64,
}

struct Analysis {
    /// A bit for each [`Form`] that has been analysed.
    forms: u8,
    findings: Arc<Findings>,
}

/// Which triangle a call uses, and whether it transposes it. Each needs an analysis of its own, as in rocSPARSE.
#[derive(Clone, Copy)]
struct Form(u8);

/// The first rows with bad pivots since the analysis, in the matrix's base.
pub struct Findings {
    zero: AtomicI64,
    singular: AtomicI64,
}

const NO_ROW: i64 = i64::MAX;

/// A call of one family with a matrix and an info, which have been checked.
pub struct Job {
    pub family: Family,
    pub matrix: Square,
    pub info: Id<MatInfo>,
    form: Form,
}

impl Findings {
    pub fn new(zero: Option<i64>, singular: Option<i64>) -> Arc<Self> {
        Arc::new(Self { zero: zero.unwrap_or(NO_ROW).into(), singular: singular.unwrap_or(NO_ROW).into() })
    }

    pub fn note(&self, pivots: Pivots, base: Base) {
        for (first, found) in [(&self.zero, pivots.zero), (&self.singular, pivots.singular)] {
            first.fetch_min(found.map_or(NO_ROW, |row| row as i64 + base as i64), Ordering::Relaxed);
        }
    }

    pub fn note_zero(&self, row: Option<usize>, base: Base) {
        self.note(Pivots { zero: row, singular: row }, base);
    }

    pub fn forget_zero(&self) {
        self.zero.store(NO_ROW, Ordering::Relaxed);
    }

    pub fn zero(&self) -> Option<i64> {
        Some(self.zero.load(Ordering::Relaxed)).filter(|&row| row != NO_ROW)
    }

    pub fn singular(&self) -> Option<i64> {
        Some(self.singular.load(Ordering::Relaxed)).filter(|&row| row != NO_ROW)
    }
}

impl Clone for Analysis {
    /// A copy of an info has findings of its own from then on.
    fn clone(&self) -> Self {
        Self { forms: self.forms, findings: Findings::new(self.findings.zero(), self.findings.singular()) }
    }
}

impl Family {
    pub fn findings(self, info: Id<MatInfo>) -> Outcome<Option<Arc<Findings>>> {
        info.with(|info| info.solvers.analyses[self as usize].as_ref().map(|analysis| analysis.findings.clone()))
    }

    pub fn clear(self, info: Id<MatInfo>) -> Outcome {
        info.with(|info| info.solvers.analyses[self as usize] = None)
    }

    /// A factorisation ignores the fill mode and the type of diagonal.
    fn factorises(self) -> bool {
        matches!(self, Self::Csrilu | Self::Bsrilu | Self::Csric | Self::Bsric)
    }
}

pub fn require_policy(policy: rocsparse_solve_policy) -> Outcome {
    require(policy == rocsparse_solve_policy_auto, Failure::InvalidValue)
}

impl Job {
    pub fn new(family: Family, matrix: Square, operation: Operation, info: Id<MatInfo>) -> Outcome<Self> {
        info.with(|_| ())?;
        let is_upper = matrix.properties.fill == Fill::Upper && !family.factorises();
        let form = Form(1 << (2 * u8::from(is_upper) + u8::from(operation != Operation::None)));
        Ok(Self { family, matrix, info, form })
    }

    pub fn buffer_bytes(&self) -> usize {
        super::buffer_bytes(self.matrix.is_empty())
    }

    /// It waits for the stream, as AMD documents. hipSPARSE has neither policy, and always analyses anew.
    pub fn analyse(
        &self,
        call: &Call,
        reuse: rocsparse_analysis_policy,
        policy: rocsparse_solve_policy,
        buffer: Array,
    ) -> Outcome {
        require(reuse.0 <= rocsparse_analysis_policy_force.0, Failure::InvalidValue)?;
        require_policy(policy)?;
        require_arrays(self.matrix.order, &[buffer])?;
        let may_reuse = call.library == Library::Roc && reuse == rocsparse_analysis_policy_reuse;
        if self.matrix.is_empty() || may_reuse && self.findings().is_ok() {
            return Ok(());
        }
        let findings = Findings::new(None, None);
        if self.family.factorises() || self.matrix.properties.diagonal == Diagonal::NonUnit {
            find_missing_pivot(call, &self.matrix, findings.clone())?;
        }
        call.stream.synchronize()?;
        self.info.with(|info| {
            let kept = &mut info.solvers.analyses[self.family as usize];
            let forms = kept.as_ref().map_or(0, |earlier| earlier.forms) | self.form.0;
            *kept = Some(Analysis { forms, findings });
        })
    }

    /// It fails unless the matrix has been analysed in this form.
    pub fn findings(&self) -> Outcome<Arc<Findings>> {
        self.info.with(|info| match &info.solvers.analyses[self.family as usize] {
            Some(analysis) if analysis.forms & self.form.0 != 0 => Ok(analysis.findings.clone()),
            _ => Err(Failure::InvalidPointer),
        })?
    }
}

pub fn find_missing_pivot(call: &Call, matrix: &Square, findings: Arc<Findings>) -> Outcome {
    let mut staging = call.stream.staging();
    let pattern = matrix.declare_pattern(&mut staging)?;
    let base = matrix.properties.base;
    host::run(staging, "sparse_analysis", 1, move |_| {
        // SAFETY: this task has declared it.
        findings.note_zero(unsafe { pattern.with(|pattern| pattern.first_row_without_diagonal()) }?, base);
        Ok(())
    })
}
