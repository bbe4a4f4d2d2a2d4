//! A schedule with its tables, ready to run.

use std::collections::TryReserveError;
use std::ops::Range;

use rustfft::FftPlanner;

use crate::lines::Sweep;
use crate::{Addresses, Direction, Float, Precision, Schedule, workspace};

/// Any number of threads may run it at once, on the same data or on different data.
pub struct Plan(ByPrecision);

enum ByPrecision {
    Single(Vec<Sweeps<f32>>),
    Double(Vec<Sweeps<f64>>),
}

/// Those of one stage, each with the number of its tiles in a unit.
type Sweeps<T> = Vec<(Sweep<T>, usize)>;

impl Plan {
    /// A real transform must be forward if its input is real, and inverse if its output is.
    pub fn new(schedule: &Schedule, direction: Direction) -> Result<Self, TryReserveError> {
        Ok(Self(match schedule.problem.precision {
            Precision::Half | Precision::Single => ByPrecision::Single(prepare(schedule, direction)?),
            Precision::Double => ByPrecision::Double(prepare(schedule, direction)?),
        }))
    }

    /// Runs some of the units of one of the schedule's stages.
    ///
    /// # Safety
    /// The addresses of the stage's buffers are valid for the problem's layouts and the schedule's work area, and are
    /// aligned to their real numbers. The stage before has finished, and each unit is run only once.
    pub unsafe fn run(&self, stage: usize, units: Range<usize>, addresses: &Addresses) -> Result<(), TryReserveError> {
        // SAFETY: as the caller promises.
        unsafe {
            match &self.0 {
                ByPrecision::Single(stages) => run(&stages[stage], units, addresses),
                ByPrecision::Double(stages) => run(&stages[stage], units, addresses),
            }
        }
    }
}

fn prepare<T: Float>(schedule: &Schedule, direction: Direction) -> Result<Vec<Sweeps<T>>, TryReserveError> {
    let mut planner = FftPlanner::new();
    let mut stages = Vec::new();
    for stage in &schedule.stages {
        let mut sweeps = Vec::new();
        for index in stage.passes.clone() {
            let pass = &schedule.passes[index];
            let scale = if index + 1 == schedule.passes.len() { schedule.problem.scale } else { 1.0 };
            sweeps.push((Sweep::new(pass, direction, scale, &mut planner)?, pass.tiles() / stage.units));
        }
        stages.push(sweeps);
    }
    Ok(stages)
}

unsafe fn run<T: Float>(sweeps: &Sweeps<T>, units: Range<usize>, addresses: &Addresses) -> Result<(), TryReserveError> {
    let points = sweeps.iter().map(|(sweep, _)| sweep.workspace_points).max().unwrap_or(0);
    workspace::with(points, |workspace| {
        for unit in units {
            for (sweep, tiles) in sweeps {
                for number in unit * tiles..(unit + 1) * tiles {
                    // SAFETY: a tile belongs to one unit, and the caller vouches for the addresses.
                    unsafe { sweep.run(&sweep.pass.tile(number), addresses, workspace) };
                }
            }
        }
    })
}
