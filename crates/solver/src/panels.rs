//! Shares one large factorisation among the workers.
//!
//! This is the right-looking blocked algorithm with a look-ahead of one panel. LAPACK factors a panel of columns on one
//! worker, and the columns to its right are then updated in slices, which are independent. The first slice is the next
//! panel, and whoever updates it factors it at once, while the others are still updating. So no worker waits for a
//! panel until the end. With four panels, the steps are:
//!
//! ```text
//! factor 0
//! update 1 by 0, factor 1  |  update 2 by 0  |  update 3 by 0
//! update 2 by 1, factor 2  |  update 3 by 1
//! update 3 by 2, factor 3
//! ```

use std::ops::Range;
use std::sync::Arc;

use crate::prelude::*;

pub type Columns = Range<i32>;

/// Each slice packs the panel again, so a narrow one is wasteful. A wide one keeps more urgent streams waiting.
const LEAST_SLICE: i32 = 48;
const MOST_SLICE: i32 = 528;
/// Fewer multiply-adds than this are not worth sharing.
const LEAST_SHARED_TERMS: f64 = 2e6;

pub trait Factorisation: Send + Sync + 'static {
    /// The panel has been updated by all those before it.
    fn factor(&self, member: &Member, panel: Columns) -> Done;
    fn update(&self, member: &Member, panel: Columns, slice: Columns) -> Done;
}

/// The length of a matrix's diagonal, cut into panels.
#[derive(Clone, Copy)]
pub struct Panels {
    length: i32,
    pub width: i32,
}

impl Panels {
    /// Wide panels make the updates efficient, and narrow ones leave less to one worker.
    pub fn of(length: i32) -> Self {
        let width = match length {
            ..=96 => length.max(1),
            97..=768 => 48,
            769..=3072 => 96,
            _ => 192,
        };
        Self { length, width }
    }

    pub fn count(self) -> usize {
        (self.length as usize).div_ceil(self.width as usize)
    }

    /// It is empty beyond the last.
    pub fn nth(self, index: usize) -> Columns {
        let edge = |index: usize| (index * self.width as usize).min(self.length as usize) as i32;
        edge(index)..edge(index + 1)
    }

    pub fn index_of(self, panel: &Columns) -> i32 {
        panel.start / self.width
    }

    /// Gives the job the steps for matrices of so many columns. Even one with no diagonal has its first panel factored.
    pub fn schedule(self, job: &mut Job, columns: i32, factorisation: impl Factorisation) -> Outcome {
        if self.length == columns && self.count() <= 1 {
            return job.step(1, move |member, _| factorisation.factor(member, self.nth(0)));
        }
        self.schedule_steps(job, columns, Arc::new(factorisation))
    }

    fn schedule_steps(self, job: &mut Job, columns: i32, factorisation: Arc<dyn Factorisation>) -> Outcome {
        let first = factorisation.clone();
        job.step(1, move |member, _| first.factor(member, self.nth(0)))?;
        for index in 0..self.count() {
            let next = self.nth(index + 1);
            let mut slices = shrinking_slices(next.end..columns, job.workers());
            if !next.is_empty() {
                slices.insert(0, next.clone());
            }
            let factorisation = factorisation.clone();
            job.step(slices.len(), move |member, piece| {
                factorisation.update(member, self.nth(index), slices[piece].clone())?;
                if slices[piece] == next { factorisation.factor(member, next.clone()) } else { Ok(()) }
            })?;
        }
        Ok(())
    }
}

/// The last are the narrowest, so that all workers finish together.
pub fn shrinking_slices(mut columns: Columns, workers: usize) -> Vec<Columns> {
    let mut slices = Vec::new();
    while !columns.is_empty() {
        let share = columns.len().div_ceil(workers + workers / 2).next_multiple_of(LEAST_SLICE as usize);
        let end = columns.end.min(columns.start.saturating_add(share.min(MOST_SLICE as usize) as i32));
        slices.push(columns.start..end);
        columns.start = end;
    }
    slices
}

/// A step in which so many lines are independent, as right-hand sides are. Each takes about so many multiply-adds. The
/// work is done once even if there are no lines.
pub fn share_lines<F>(job: &mut Job, lines: i32, terms: [i32; 2], work: F) -> Outcome
where
    F: Fn(&Member, Range<i32>) -> Done + Send + Sync + 'static,
{
    let is_shared = f64::from(lines) * f64::from(terms[0]) * f64::from(terms[1]) >= LEAST_SHARED_TERMS;
    let share = (lines as usize).div_ceil(job.workers()).next_multiple_of(8).min(MOST_SLICE as usize) as i32;
    let slices = Panels { length: lines, width: if is_shared { share } else { lines.max(1) } };
    job.step(slices.count().max(1), move |member, piece| work(member, slices.nth(piece)))
}
