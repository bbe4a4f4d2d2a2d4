//! A stack for each wave, for kernels that wait inside a function that cannot be inlined.

use std::ffi::c_void;

use rosehip_abi::kernel::Suspension;

use super::fiber::{Fault, Fiber, Running, Stop, Turn};
use super::workspace::Stack;

pub type Wave = unsafe extern "C" fn(*mut c_void, u32);

/// # Safety
/// `wave` may be called with `state` and each index.
pub unsafe fn run(block: &Running, wave: Wave, state: *mut c_void, count: u32) -> Result<(), Fault> {
    let workspace = block.workspace();
    let mut waves = Vec::with_capacity(count as usize);
    // The borrow ends before any wave runs, since an abandoned block would never give it back.
    let mut stacks = workspace.wave_stacks.borrow_mut();
    for index in 0..count {
        if stacks.len() == index as usize {
            stacks.push(Stack::new(workspace.size.stack_bytes).or(Err(Fault::OutOfMemory))?);
        }
        // SAFETY: the workspace keeps its stacks, and runs one block at a time.
        let fiber = unsafe { Fiber::new(&stacks[index as usize], workspace, move || wave(state, index)) };
        waves.push((fiber, Suspension::Poll));
    }
    drop(stacks);

    while !waves.is_empty() {
        let is_barrier_open = waves.iter().all(|(_, waits_for)| *waits_for == Suspension::Barrier);
        let mut index = 0;
        while let Some((fiber, waits_for)) = waves.get_mut(index) {
            if is_barrier_open || *waits_for == Suspension::Poll {
                match fiber.resume(Turn::Polls(1)) {
                    Some(Stop::Suspended(reason)) => *waits_for = reason,
                    Some(Stop::Fault(fault)) => return Err(fault),
                    None => {
                        waves.remove(index);
                        continue;
                    }
                }
            }
            index += 1;
        }
        if waves.iter().any(|(_, waits_for)| *waits_for == Suspension::Poll) {
            block.poll();
        }
    }
    Ok(())
}
