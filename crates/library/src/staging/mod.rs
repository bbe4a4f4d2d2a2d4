//! Native tasks on any device.
//!
//! On the CPU a task works where its operands lie. On a GPU, and with the portable engine, each operand has a mirror in
//! the host's memory, with the same strides. The mirrors are fetched before the first task, and those that are written
//! are stored after the last. All of that takes its turn in the stream, so the caller does not wait.
//!
//! ```text
//! let mut staging = stream.staging();
//! let x = staging.declare(Operand::new(address, 8, &[Axis::new(n, 1)]).updated())?;
//! staging.run("sort", 1, move |_| { /* x.start(0) is on the host. */ true })?;
//! staging.finish()
//! ```

mod copier;
mod mirror;

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use self::copier::Copier;
use self::mirror::{Direction, Mirror};
use crate::{Engine, Operand, Operands, Result, Scratch, Stream};

/// Where an operand with no elements is said to lie. It suits any type, and is never read.
const NOWHERE: usize = 256;

/// A chain of tasks that share their operands.
#[must_use = "the results reach a GPU only with `finish`"]
pub struct Staging {
    stream: Stream,
    /// What the tasks use where it lies.
    operands: Operands,
    scratch: SmallVec<[Scratch; 1]>,
    mirrors: Vec<Arc<Mirror>>,
    /// How many of the mirrors have been asked for.
    fetched: usize,
}

impl Stream {
    pub fn staging(&self) -> Staging {
        Staging { stream: *self, operands: Operands::new(), scratch: SmallVec::new(), mirrors: Vec::new(), fetched: 0 }
    }
}

impl Staging {
    /// How many threads share the units of a task.
    pub fn workers(&self) -> usize {
        self.stream.workers().max(1)
    }

    /// Returns the operand whose [`Operand::start`] the tasks must use. If the given one has no elements, nothing of it
    /// is read, not even its table.
    pub fn declare(&mut self, operand: Operand) -> Result<Operand> {
        if operand.0.span(0).is_empty() {
            return Ok(Operand::new(NOWHERE, 0, &[]));
        }
        if self.stream.engine() == Engine::Cpu {
            self.operands.push(operand);
            return Ok(operand);
        }
        Ok(self.keep(Mirror::of(operand)?))
    }

    /// Memory that only these tasks use. It is aligned to 16 bytes, and not set.
    pub fn temporary(&mut self, bytes: usize) -> Result<Operand> {
        if self.stream.engine() != Engine::Cpu {
            return Ok(self.keep(Mirror::temporary(bytes)?));
        }
        let scratch = self.stream.scratch(bytes.max(1))?;
        let operand = Operand::new(scratch.address(), bytes, &[]).written();
        self.scratch.push(scratch);
        self.declare(operand)
    }

    /// As [`Stream::try_run`], with all the operands that have been declared so far.
    pub fn run<F>(&mut self, name: &'static str, units: usize, run: F) -> Result<()>
    where
        F: Fn(Range<usize>) -> bool + Send + Sync + 'static,
    {
        if units == 0 {
            return Ok(());
        }
        self.fetch()?;
        let mirrors = self.mirrors.clone();
        self.stream.try_run(name, &self.operands, units, move |units| {
            mirrors.iter().all(|mirror| mirror.is_ready()) && run(units)
        })
    }

    pub fn finish(self) -> Result<()> {
        self.transfer(Direction::Store, &self.mirrors[..self.fetched])
    }

    fn keep(&mut self, mirror: Mirror) -> Operand {
        let on_host = mirror.on_host();
        self.mirrors.push(Arc::new(mirror));
        on_host
    }

    fn fetch(&mut self) -> Result<()> {
        if self.fetched == self.mirrors.len() {
            return Ok(());
        }
        if self.stream.workers() == 0 {
            // The driver's copies to ordinary memory wait for the stream. Behind a task of the host, they are issued by
            // the runtime's thread and not by the caller's.
            self.stream.run("wait_for_device", &[], 1, |_| {})?;
        }
        self.transfer(Direction::Fetch, &self.mirrors[self.fetched..])?;
        self.fetched = self.mirrors.len();
        Ok(())
    }

    fn transfer(&self, direction: Direction, mirrors: &[Arc<Mirror>]) -> Result<()> {
        let mirrors: Vec<_> = mirrors.iter().filter(|mirror| mirror.on_device(direction).is_some()).cloned().collect();
        if mirrors.is_empty() {
            return Ok(());
        }
        let name = if direction == Direction::Fetch { "copy_to_host" } else { "copy_to_device" };
        let operands: Operands = mirrors.iter().filter_map(|mirror| mirror.on_device(direction)).collect();
        // SAFETY: the program vouches for the operands, and a task on the host declares them.
        let copy = move |copier: Copier| mirrors.iter().all(|mirror| unsafe { mirror.copy(direction, &copier) });
        if self.stream.workers() == 0 {
            self.stream.issue(name, move |stream| Copier::of_gpu(stream).is_some_and(&copy))
        } else {
            self.stream.try_run(name, &operands, 1, move |_| copy(Copier::Cpu))
        }
    }
}
