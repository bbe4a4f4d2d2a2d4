//! Runs LAPACK on each member of a batch, in the stream's order and on any device.
//!
//! ```text
//! let mut job = call.job("potrf", count);
//! let a = job.triangles(Use::Updated, fill.part(), a, [n, n], lda)?;
//! let info = job.integers(Use::Written, info, 1)?;
//! job.run(move |member| Ok(info.set(member, routines::potrf(fill.letter(), a.of(member))?)))
//! ```

use std::marker::PhantomData;
use std::ops::Range;

use crate::prelude::*;

pub type Done = rosehip_lapack::Result;
pub type Pivots = smallvec::SmallVec<[i32; 128]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Read,
    /// The checker does not insist that all of it is set, as reflectors beside their triangle need not be.
    PartlyRead,
    /// It may be read too, but need not be set.
    Written,
    Updated,
}

/// A chain of tasks over one batch.
pub struct Job {
    name: &'static str,
    count: usize,
    is_64: bool,
    staging: Staging,
}

/// One member of the batch. Only a running task has one.
pub struct Member(usize);

/// A matrix of each member.
#[derive(Clone, Copy)]
pub struct Matrices<T> {
    operand: Operand,
    stride: Option<isize>,
    size: [i32; 2],
    leading_dimension: i32,
    element: PhantomData<T>,
}

#[derive(Clone, Copy)]
pub struct Vectors<T>(Matrices<T>);

/// Vectors of the function's [`Int`], which LAPACK sees as 32 bits wide.
#[derive(Clone, Copy)]
pub enum Integers {
    Narrow(Vectors<i32>),
    Wide(Vectors<i64>),
}

/// LAPACK's integers have 32 bits.
pub fn narrow(size: Int) -> Outcome<i32> {
    size.try_into().map_err(|_| {
        explain("the dense solvers take sizes and leading dimensions of less than 2^31");
        Failure::NotImplemented
    })
}

impl Call {
    /// The arguments have been checked.
    pub fn job(&self, name: &'static str, count: BatchCount) -> Job {
        Job { name, count: count as usize, is_64: self.is_64, staging: self.stream.staging() }
    }
}

impl Job {
    /// How many workers there are for each member.
    pub fn workers(&self) -> usize {
        self.staging.workers().div_ceil(self.count.max(1))
    }

    /// Arrays with no elements may be null, here and below.
    pub fn matrices<T>(&mut self, usage: Use, arrays: Arrays<T>, size: [Int; 2], ld: Int) -> Outcome<Matrices<T>> {
        self.triangles(usage, Part::All, arrays, size, ld)
    }

    pub fn triangles<T>(
        &mut self,
        usage: Use,
        part: Part,
        arrays: Arrays<T>,
        [rows, columns]: [Int; 2],
        leading_dimension: Int,
    ) -> Outcome<Matrices<T>> {
        let size = [narrow(rows)?, narrow(columns)?];
        let stride = arrays.stride.map(|stride| stride as isize);
        let axes = [
            Axis::new(rows as usize, 1),
            Axis::new(columns as usize, leading_dimension as isize),
            stride.map_or(Axis::new(self.count.min(1), 0), |stride| Axis::new(self.count, stride)),
        ];
        let operand = Operand::new(arrays.address, size_of::<T>(), &axes).part(part);
        let operand = match usage {
            Use::Read => operand,
            Use::PartlyRead => operand.perhaps_unread(),
            Use::Written => operand.written(),
            Use::Updated => operand.updated(),
        };
        let operand = if stride.is_some() { operand } else { operand.through_table(self.count) };
        // The distance between columns means nothing if there is only one.
        let leading_dimension = narrow(if columns > 1 { leading_dimension } else { rows })?;
        Ok(Matrices { operand: self.staging.declare(operand)?, stride, size, leading_dimension, element: PhantomData })
    }

    pub fn vectors<T>(&mut self, usage: Use, arrays: Arrays<T>, length: Int) -> Outcome<Vectors<T>> {
        self.matrices(usage, arrays, [length, 1], length).map(Vectors)
    }

    pub fn integers(&mut self, usage: Use, arrays: Arrays<Int>, length: Int) -> Outcome<Integers> {
        if self.is_64 {
            self.vectors(usage, arrays, length).map(Integers::Wide)
        } else {
            self.vectors(usage, arrays.cast(), length).map(Integers::Narrow)
        }
    }

    /// A matrix for each member, which passes from one step to the next. It is not set.
    pub fn temporaries<T>(&mut self, size: [i32; 2]) -> Outcome<Matrices<T>> {
        let elements = size[0] as usize * size[1] as usize;
        let operand = self.staging.temporary(elements.saturating_mul(self.count).saturating_mul(size_of::<T>()))?;
        Ok(Matrices {
            operand,
            stride: Some(elements as isize),
            size,
            leading_dimension: size[0],
            element: PhantomData,
        })
    }

    pub fn temporary_vectors<T>(&mut self, length: i32) -> Outcome<Vectors<T>> {
        self.temporaries([length, 1]).map(Vectors)
    }

    /// Has the workers do so many pieces of each member, in any order. The next step starts when all are done.
    pub fn step<F>(&mut self, pieces: usize, work: F) -> Outcome
    where
        F: Fn(&Member, usize) -> Done + Send + Sync + 'static,
    {
        let name = self.name;
        let units = pieces.checked_mul(self.count).ok_or(Failure::InvalidSize)?;
        Ok(self.staging.run(name, units, move |units| run_units(name, units, pieces, &work))?)
    }

    pub fn finish(self) -> Outcome {
        Ok(self.staging.finish()?)
    }

    /// The last step, in which each member is one piece.
    pub fn run(mut self, work: impl Fn(&Member) -> Done + Send + Sync + 'static) -> Outcome {
        self.step(1, move |member, _| work(member))?;
        self.finish()
    }
}

fn run_units(name: &str, mut units: Range<usize>, pieces: usize, work: &dyn Fn(&Member, usize) -> Done) -> bool {
    match units.try_for_each(|unit| work(&Member(unit / pieces), unit % pieces)) {
        Ok(()) => return true,
        Err(Fault::OutOfMemory) => explain(format_args!("{name} found no memory for its workspace")),
        Err(Fault::Refused) => explain(format_args!("{name} was given data that LAPACK refuses, such as a bad pivot")),
    }
    false
}

impl<T: Copy> Matrices<T> {
    pub fn size(&self) -> [i32; 2] {
        self.size
    }

    pub fn of<'a>(&self, member: &'a Member) -> Matrix<'a, T> {
        let [rows, columns] = self.size;
        // SAFETY: a member exists only in a task of the job that declared this operand, for which the program vouches.
        unsafe {
            let start = self.operand.start::<T>(member.0);
            let offset = self.stride.unwrap_or(0).wrapping_mul(member.0 as isize);
            Matrix::new(start.wrapping_offset(offset), rows, columns, self.leading_dimension)
        }
    }
}

impl<T: Copy> Vectors<T> {
    pub fn of<'a>(&self, member: &'a Member) -> Vector<'a, T> {
        self.0.of(member).column(0)
    }
}

impl Integers {
    /// The first of the member's, such as its `info`.
    pub fn get(&self, member: &Member) -> i32 {
        match self {
            Self::Narrow(vectors) => vectors.of(member).get(0),
            Self::Wide(vectors) => vectors.of(member).get(0) as i32,
        }
    }

    pub fn set(&self, member: &Member, value: i32) {
        match self {
            Self::Narrow(vectors) => vectors.of(member).set(0, value),
            Self::Wide(vectors) => vectors.of(member).set(0, value.into()),
        }
    }

    /// A copy of some of the member's pivots, which counts rows from the first of them.
    pub fn pivots(&self, member: &Member, range: Range<i32>) -> Result<Pivots, Fault> {
        let mut pivots = Pivots::new();
        pivots.try_reserve_exact(range.len()).map_err(|_| Fault::OutOfMemory)?;
        let shifted = |pivot: i64| pivot.saturating_sub(range.start.into()).try_into().unwrap_or(i32::MAX);
        match self {
            Self::Narrow(all) => pivots.extend(all.of(member).part(range.clone()).values().map(i64::from).map(shifted)),
            Self::Wide(all) => pivots.extend(all.of(member).part(range.clone()).values().map(shifted)),
        }
        Ok(pivots)
    }

    /// Sets the member's integers from this place on.
    pub fn write(&self, member: &Member, first: i32, values: Vector<i32>) {
        match self {
            Self::Narrow(vectors) => vectors.of(member).part(first..first + values.length()).copy_from(values),
            Self::Wide(vectors) => {
                let wide = vectors.of(member);
                for (index, value) in (first..).zip(values.values()) {
                    wide.set(index, value.into());
                }
            }
        }
    }
}
