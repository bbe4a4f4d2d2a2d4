//! Transforms on the CPU device, as one task for each stage of a schedule.

use std::sync::{Arc, OnceLock};

use rosehip_fourier::{Addresses, Buffer, Schedule, Stage};

use super::{Arrays, operand, work_operand};
use crate::prelude::*;

pub struct Plan {
    schedule: Schedule,
    /// Those of each stage.
    operands: Vec<Vec<(Place, Operand)>>,
    /// Those of a direction are made at its first use, since many plans are only asked for their size.
    tables: [OnceLock<Arc<rosehip_fourier::Plan>>; 2],
}

/// Where in a call's [`Arrays`] an operand lies: in which plane, or at which byte.
#[derive(Clone, Copy)]
enum Place {
    Input(usize),
    Output(usize),
    Work(usize),
}

impl Plan {
    pub fn new(problem: &Problem, workers: usize) -> Option<Arc<Self>> {
        let schedule = Schedule::new(problem, workers)?;
        let describe = |stage: &Stage| describe_operands(problem, &stage.buffers, schedule.work_part_bytes);
        let operands = schedule.stages.iter().map(describe).collect();
        Some(Arc::new(Self { schedule, operands, tables: Default::default() }))
    }

    pub fn work_bytes(&self) -> usize {
        self.schedule.work_bytes
    }

    pub fn run(&self, stream: &Stream, direction: Direction, arrays: Arrays) -> Outcome {
        let tables = self.tables(direction)?;
        for (index, stage) in self.schedule.stages.iter().enumerate() {
            let tables = tables.clone();
            let mut operands = Operands::new();
            for &(place, operand) in &self.operands[index] {
                operands.push(operand.at(match place {
                    Place::Input(plane) => arrays.input[plane],
                    Place::Output(plane) => arrays.output[plane],
                    Place::Work(start) => arrays.work + start,
                }));
            }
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
}

/// The first buffer is read, and the others are written. The operands have no addresses yet.
fn describe_operands(problem: &Problem, buffers: &[Buffer], work_bytes: usize) -> Vec<(Place, Operand)> {
    let mut operands = Vec::new();
    for (index, buffer) in buffers.iter().enumerate() {
        let mut add =
            |place, operand: Operand| operands.push((place, if index == 0 { operand } else { operand.written() }));
        let (place, side): (fn(usize) -> Place, _) = match *buffer {
            Buffer::Input => (Place::Input, problem.input_side()),
            Buffer::Output => (Place::Output, problem.output_side()),
            Buffer::Work(start) => {
                add(Place::Work(start), work_operand(0, work_bytes));
                continue;
            }
        };
        for plane in 0..side.layout.planes() {
            add(place(plane), operand(0, &side));
        }
    }
    operands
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
