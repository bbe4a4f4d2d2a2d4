//! Runs a library's task on a stack of our own, so that a bad pointer fails the device as it would in a kernel.

use std::ops::Range;
use std::ptr;

use rosehip_abi::task::Operand;
use rosehip_device::{Error, LentBody, LentTask, Result};

use super::Runner;
use super::fiber::{Fault, Fiber, Stop, Turn};
use super::workspace::Needs;

const NEEDS: Needs = Needs { stack_bytes: 2 << 20, shared_bytes: 0, frame_bytes: 0 };

/// The libraries take a few microseconds over this much.
const MAX_BRIEF_BYTES: usize = 64 << 10;

pub fn is_brief(task: LentTask) -> bool {
    let bytes = task.operands.iter().map(Operand::bytes).fold(0, usize::saturating_add);
    matches!(task.body, LentBody::Host { units: 1, .. }) && bytes <= MAX_BRIEF_BYTES
}

impl Runner {
    pub fn run_task(&mut self, task: LentTask, units: Range<u64>) -> Result<()> {
        let workspace = self.workspace(NEEDS)?;
        let mut outcome = Ok(());
        let (task_place, outcome_place) = (ptr::from_ref(&task).cast::<LentTask<'static>>(), &raw mut outcome);
        // SAFETY: a task never pauses, so the fiber ends within this function, which keeps all that it uses. After a
        // fault, what the task owned is leaked.
        let stop = unsafe {
            Fiber::new(&workspace.stack, &*workspace, move || *outcome_place = (*task_place).run_on_host(units))
                .resume(Turn::Polls(1))
        };
        self.keep(workspace);
        match (stop, outcome) {
            (Some(Stop::Fault(Fault::BadAddress(address))), _) => {
                let address = address.map_or("an illegal address".into(), |at| format!("the illegal address {at:#x}"));
                Err(Error::IllegalAddress(format!("the library task {} used {address}", task.name)))
            }
            (Some(_), _) => Err(Error::Trap(format!("the library task {} crashed", task.name))),
            (None, outcome) => outcome,
        }
    }
}
