//! Gives a stream the jobs of [`rosehip_compressed`], which run on the host on any device.

use std::ops::Range;

use rosehip_compressed::{self as compressed, Fault, Precision};

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// The job has no use for the array, which it sees as empty.
    Unused,
    Read,
    Write,
    Update,
}

pub struct Job(Staging);

/// An array that a job has declared.
#[derive(Clone, Copy)]
pub struct Declared {
    operand: Operand,
    length: usize,
    element_bytes: usize,
}

#[derive(Clone, Copy)]
pub struct DeclaredMatrix {
    arrays: [Declared; 3],
    base: usize,
}

/// A task of a job, while it runs. It is only ever asked for what that job has declared.
pub struct Running(());

impl Running {
    pub fn array(&self, declared: Declared) -> compressed::Array<'_> {
        // SAFETY: the task has declared the operand, for which the program vouches. The stream keeps other work away.
        unsafe { compressed::Array::new(declared.operand.start(0), declared.length, declared.element_bytes) }
    }

    pub fn matrix(&self, declared: DeclaredMatrix) -> compressed::Matrix<'_> {
        let [offsets, columns, values] = declared.arrays.map(|array| self.array(array));
        compressed::Matrix { offsets, columns, values, base: declared.base }
    }
}

impl Job {
    pub fn new(call: &Call) -> Self {
        Self(call.stream.staging())
    }

    pub fn workers(&self) -> usize {
        self.0.workers()
    }

    /// A null array is empty.
    pub fn array(&mut self, array: Array, length: i64, access: Access) -> Outcome<Declared> {
        let length = if array.is_null() || access == Access::Unused { 0 } else { length };
        self.operand(array.operand(length), length, array.element.bytes(), access)
    }

    /// The job sees the operand as so many elements, which must reach no further than its own do.
    pub fn operand(
        &mut self,
        operand: Operand,
        length: i64,
        element_bytes: usize,
        access: Access,
    ) -> Outcome<Declared> {
        let operand = match access {
            Access::Unused | Access::Read => operand,
            Access::Write => operand.written(),
            Access::Update => operand.updated(),
        };
        require(isize::try_from(i128::from(length) * element_bytes as i128).is_ok(), Failure::InvalidSize)?;
        Ok(Declared { operand: self.0.declare(operand)?, length: length as usize, element_bytes })
    }

    /// Each entry has one value. The accesses are to the offsets, the columns and the values.
    pub fn matrix(&mut self, matrix: &Csr, element: Datatype, accesses: [Access; 3]) -> Outcome<DeclaredMatrix> {
        let values = self.array(Array::new(matrix.values, element), matrix.count, accesses[2])?;
        self.matrix_with(matrix, [accesses[0], accesses[1]], values)
    }

    pub fn matrix_with(&mut self, matrix: &Csr, accesses: [Access; 2], values: Declared) -> Outcome<DeclaredMatrix> {
        let offsets = self.array(matrix.offsets.array(), matrix.rows.saturating_add(1), accesses[0])?;
        let columns = self.array(matrix.indices.array(), matrix.count, accesses[1])?;
        Ok(DeclaredMatrix { arrays: [offsets, columns, values], base: matrix.offsets.base as usize })
    }

    pub fn temporary(&mut self, length: usize, element_bytes: usize) -> Outcome<Declared> {
        Ok(Declared { operand: self.0.temporary(length.saturating_mul(element_bytes))?, length, element_bytes })
    }

    /// Runs the phases in turn, each with its number of units. Those that have one unit each are a single task.
    pub fn run<P, W>(mut self, name: &'static str, phases: &[(P, usize)], work: W) -> Outcome
    where
        P: Copy + Send + Sync + 'static,
        W: Fn(&Running, P, Range<usize>) -> compressed::Result + Send + Sync + 'static,
    {
        let work = std::sync::Arc::new(work);
        for group in phases.chunk_by(|first, second| first.1 <= 1 && second.1 <= 1) {
            let work = work.clone();
            let group: Vec<_> = group.iter().copied().filter(|&(_, units)| units > 0).collect();
            let units = group.first().map_or(0, |&(_, units)| units);
            self.0.run(name, units, move |units| {
                let outcome = group.iter().try_for_each(|&(phase, _)| work(&Running(()), phase, units.clone()));
                outcome.inspect_err(|&fault| tell(name, fault)).is_ok()
            })?;
        }
        Ok(self.0.finish()?)
    }
}

/// A scalar that a task can read.
#[derive(Clone, Copy)]
pub struct DeclaredScalar {
    value: Value,
    on_device: Declared,
    pub precision: Precision,
}

impl DeclaredScalar {
    pub fn new(job: &mut Job, value: Value, element: Datatype) -> Outcome<Self> {
        let precision = match element {
            Datatype::F32 => Precision::F32,
            Datatype::F64 => Precision::F64,
            Datatype::C32 => Precision::C32,
            Datatype::C64 => Precision::C64,
            _ => return Err(Failure::NotImplemented),
        };
        Ok(Self { value, on_device: job.array(Array::new(value.address, element), 1, Access::Read)?, precision })
    }

    pub fn read(&self, task: &Running) -> Complex64 {
        match self.value.get::<[u8; 16]>() {
            Some(bytes) => self.precision.widen(&bytes),
            None => self.precision.read(task.array(self.on_device)),
        }
    }
}

fn tell(name: &str, fault: Fault) {
    match fault {
        Fault::BadIndex => explain(format_args!("{name} was given a matrix with a wrong offset or index")),
        Fault::OutOfMemory => explain(format_args!("{name} ran out of the host's memory")),
    }
}

/// The phases of a job that finds a result's offsets.
#[derive(Clone, Copy)]
pub enum Counting {
    Rows,
    Offsets,
}
