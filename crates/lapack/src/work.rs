//! Workspace whose size a routine chooses.

use num_traits::Zero;

use crate::{Argument, Arguments, Buffer, Fault, Number, Result};

/// It stands for the two arguments `WORK` and `LWORK`. At first it makes the call a query of its size.
pub struct Work<T> {
    buffer: Buffer<T>,
    length: i32,
}

/// A type in which LAPACK answers a query.
pub trait Answer: Copy + Zero {
    fn length(self) -> f64;
}

impl Answer for i32 {
    fn length(self) -> f64 {
        self.into()
    }
}

impl<T: Number> Answer for T {
    /// In single precision a large size may have been rounded down.
    fn length(self) -> f64 {
        self.widened().re * (1.0 + f64::from(f32::EPSILON))
    }
}

impl<T: Answer> Work<T> {
    pub fn query() -> Result<Self> {
        Ok(Self { buffer: Buffer::new(1)?, length: -1 })
    }

    /// Takes the size that the query has found. If it is too large for LAPACK's integers, it may have wrapped round.
    pub fn allocate(self) -> Result<Self> {
        let wanted = self.buffer.vector(1).get(0).length();
        if !(0.0..f64::from(i32::MAX)).contains(&wanted) {
            return Err(Fault::OutOfMemory);
        }
        Self::of_length(wanted as i32)
    }

    pub fn of_length(length: i32) -> Result<Self> {
        Ok(Self { buffer: Buffer::new(length as usize)?, length: length.max(1) })
    }

    /// Calls a routine twice: to ask what it needs, and with that. Both times it returns its `info`.
    pub fn lend(routine: impl Fn(&Self) -> i32) -> Result<i32> {
        let query = Self::query()?;
        crate::accepted(routine(&query))?;
        crate::accepted(routine(&query.allocate()?))
    }
}

impl<T> Argument for Work<T> {
    fn add_to(&self, arguments: &mut Arguments) {
        arguments.push(self.buffer.start());
        arguments.push(&raw const self.length);
    }
}
