//! What the scheduler knows of the work that it runs. Its model check supplies another version of this module.

use std::ops::Range;
use std::sync::Arc;

use rosehip_abi::compile::Pauses;
use rosehip_device::Task;

use crate::block::Launch;
pub use crate::block::{Block, Runner, Step};
use crate::checked::Written;
use crate::transfer::Transfer;

/// A number of units, which any threads can run in any order: a kernel's blocks, or the pieces of a transfer or a task.
pub enum Work {
    Launch(Launch),
    Transfer(Transfer, Option<Box<Written>>),
    Task(Arc<Task>),
}

/// What to know about work whose units may wait for each other.
#[derive(Clone, Copy)]
pub struct Pausing {
    pub cooperative: bool,
    /// Its units are more likely to work than to wait, so they are scheduled like any others until one takes long.
    pub is_rare: bool,
    /// How many units a multiprocessor is said to keep under way.
    pub occupancy: usize,
    /// How many the whole device is said to.
    pub resident: u64,
    /// How many there is memory for.
    pub affordable: u64,
}

impl Work {
    /// At least one.
    pub fn units(&self) -> u64 {
        match self {
            Self::Launch(launch) => launch.blocks(),
            Self::Transfer(transfer, _) => transfer.pieces(),
            Self::Task(task) => task.units(),
        }
    }

    /// How many neighbouring units should go to one thread together.
    pub fn grain(&self) -> u64 {
        match self {
            Self::Launch(launch) => launch.best_code().team_blocks.into(),
            Self::Transfer(..) | Self::Task(_) => 1,
        }
    }

    pub fn pausing(&self) -> Option<Pausing> {
        match self {
            Self::Launch(launch) if launch.code.pauses != Pauses::Never => {
                let occupancy = launch.occupancy();
                let resident = occupancy as u64 * u64::from(launch.code.multiprocessors);
                Some(Pausing {
                    cooperative: launch.grid_state.is_some(),
                    is_rare: launch.pauses_rarely(),
                    occupancy,
                    resident,
                    affordable: launch.affordable_blocks(),
                })
            }
            _ => None,
        }
    }

    /// What a message calls it.
    pub fn name(&self) -> String {
        match self {
            Self::Launch(launch) => format!("kernel {}", rosehip_device::readable_name(&launch.code.name)),
            Self::Transfer(..) => "a transfer".into(),
            Self::Task(task) => format!("the library task {}", task.name),
        }
    }

    pub fn is_skipped_after_fault(&self) -> bool {
        matches!(self, Self::Launch(_) | Self::Task(_))
    }

    pub fn argument_bytes(&self) -> usize {
        match self {
            Self::Launch(launch) => launch.argument_bytes(),
            Self::Transfer(..) | Self::Task(_) => 0,
        }
    }

    /// Does all of it on this thread if that is quicker than handing it over, and says whether it did.
    ///
    /// # Safety
    /// The memory that the work names is valid.
    pub unsafe fn run_if_brief(&self) -> bool {
        match self {
            // SAFETY: as the caller promises.
            Self::Transfer(transfer, None) if transfer.is_brief() => unsafe { transfer.run(0..transfer.pieces()) },
            _ => return false,
        }
        true
    }

    /// # Safety
    /// The work stays where it is, and the memory that it names stays valid, until these units have ended.
    pub unsafe fn start(&self, units: Range<u64>, runner: &mut Runner) -> Step {
        // SAFETY: as the caller promises.
        unsafe {
            match self {
                Self::Launch(launch) => runner.start(launch, units),
                Self::Task(task) => runner.run_task(task.lend(), units).map_or_else(Step::Failed, |()| Step::Done),
                Self::Transfer(transfer, written) => {
                    written.iter().filter(|_| units.start == 0).for_each(|written| written.record());
                    transfer.run(units);
                    Step::Done
                }
            }
        }
    }
}
