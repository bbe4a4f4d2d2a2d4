//! Transforms on the CPU device, as one task for each stage of a schedule.

use std::sync::{Arc, OnceLock};

use rosehip_fourier::{Addresses, Buffer, Schedule};

use super::{Arrays, operand, work_operand};
use crate::prelude::*;

pub struct Plan {
    schedule: Schedule,
    /// Those of a direction are made at its first use, since many plans are only asked for their size.
    tables: [OnceLock<Arc<rosehip_fourier::Plan>>; 2],
}

impl Plan {
    pub fn new(problem: &Problem, workers: usize) -> Option<Arc<Self>> {
        Some(Arc::new(Self { schedule: Schedule::new(problem, workers)?, tables: Default::default() }))
    }

    pub fn work_bytes(&self) -> usize {
        self.schedule.work_bytes
    }

    pub fn run(&self, stream: &Stream, problem: &Problem, direction: Direction, arrays: Arrays) -> Outcome {
        let tables = self.tables(direction)?;
        for (index, stage) in self.schedule.stages.iter().enumerate() {
            let tables = tables.clone();
            let operands = self.operands(problem, &stage.buffers, arrays);
            stream.run("fft", &operands, stage.units, move |units| {
                // SAFETY: the stage uses only the operands that it has declared, which the program vouches for, and the
                // stream runs one task after the other.
                let outcome = unsafe { tables.run(index, units, &reach(arrays)) };
                if outcome.is_err() {
                    explain("a Fourier transform ran out of the host's memory");
                    // This fails the task, and prints nothing.
                    std::panic::resume_unwind(Box::new(()));
                }
            })?;
        }
        Ok(())
    }

    fn tables(&self, direction: Direction) -> Outcome<&Arc<rosehip_fourier::Plan>> {
        let place = &self.tables[direction as usize];
        if let Some(tables) = place.get() {
            return Ok(tables);
        }
        let fresh = rosehip_fourier::Plan::new(&self.schedule, direction).map_err(|_| Error::OutOfMemory)?;
        Ok(place.get_or_init(|| Arc::new(fresh)))
    }

    /// The first buffer is read, and the others are written.
    fn operands(&self, problem: &Problem, buffers: &[Buffer], arrays: Arrays) -> Operands {
        let mut operands = Operands::new();
        for (index, buffer) in buffers.iter().enumerate() {
            let mut add = |operand: Operand| operands.push(if index == 0 { operand } else { operand.written() });
            let (planes, side) = match *buffer {
                Buffer::Input => (arrays.input, problem.input_side()),
                Buffer::Output => (arrays.output, problem.output_side()),
                Buffer::Work(start) => {
                    add(work_operand(arrays.work + start, self.schedule.work_part_bytes));
                    continue;
                }
            };
            for &address in &planes[..side.layout.planes()] {
                add(operand(address, &side));
            }
        }
        operands
    }
}

/// # Safety
/// The caller is a running task, and uses only the addresses that it has declared.
unsafe fn reach(arrays: Arrays) -> Addresses {
    let reach = |address| match address {
        0 => std::ptr::null_mut(),
        // SAFETY: as the caller promises.
        _ => unsafe { work_operand(address, 1).start(0) },
    };
    Addresses { input: arrays.input.map(reach), output: arrays.output.map(reach), work: reach(arrays.work) }
}
