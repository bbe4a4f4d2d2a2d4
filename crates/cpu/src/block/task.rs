//! Runs a library's task on a stack of our own, so that a bad pointer fails the device as it would in a kernel.

use std::ops::Range;
use std::ptr;

use rosehip_device::{Error, Task};

use super::fiber::{Fault, Fiber, Stop, Turn};
use super::workspace::Needs;
use super::{Runner, Step};

const NEEDS: Needs = Needs { stack_bytes: 2 << 20, shared_bytes: 0, frame_bytes: 0 };

impl Runner {
    pub fn run_task(&mut self, task: &Task, units: Range<u64>) -> Step {
        let workspace = match self.workspace(NEEDS) {
            Ok(workspace) => workspace,
            Err(error) => return Step::Failed(error),
        };
        let mut outcome = Ok(());
        let (task_place, outcome_place) = (ptr::from_ref(task), &raw mut outcome);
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
                Step::Failed(Error::IllegalAddress(format!("the library task {} used {address}", task.name)))
            }
            (Some(_), _) => Step::Failed(Error::Trap(format!("the library task {} crashed", task.name))),
            (None, Err(error)) => Step::Failed(error),
            (None, Ok(())) => Step::Done,
        }
    }
}
