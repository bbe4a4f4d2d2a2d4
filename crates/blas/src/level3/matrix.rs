//! Matrices whose type is known only at run time.

pub use rosehip_matmul::{Part, Structure};

use crate::prelude::*;

/// A matrix for each member of a batch, or a block of each.
#[derive(Clone, Copy)]
pub struct Batch {
    arrays: Arrays<Void>,
    pub leading_dimension: Int,
    /// These are of the whole matrix. A task that uses a block declares all of it.
    size: [Int; 2],
    used: Part,
}

/// A batch as a product reads it.
#[derive(Clone, Copy)]
pub struct Factor {
    pub batch: Batch,
    pub is_transposed: bool,
    pub is_conjugated: bool,
    pub structure: Structure,
    /// After any transposing.
    pub stored: Part,
}

/// The triangle that an argument names.
pub fn triangle(fill: Fill) -> Outcome<Part> {
    match fill {
        Fill::Upper => Ok(Part::Upper),
        Fill::Lower => Ok(Part::Lower),
        Fill::Full => Err(Failure::InvalidValue),
    }
}

impl Batch {
    pub fn new<T>(arrays: Arrays<T>, leading_dimension: Int, size: [Int; 2]) -> Outcome<Self> {
        let [rows, columns] = size;
        require(rows >= 0 && columns >= 0 && leading_dimension >= rows, Failure::InvalidSize)?;
        Ok(Self { arrays: arrays.cast(), leading_dimension, size, used: Part::All })
    }

    /// Another batch of this size, which lasts until the scratch memory is dropped.
    pub fn scratch_like(&self, stream: &Stream, element: Datatype, count: BatchCount) -> Outcome<(Self, Scratch)> {
        let [rows, columns] = self.size;
        let bytes = [rows, columns, count].into_iter().try_fold(element.bytes() as Int, Int::checked_mul);
        let scratch = stream.scratch(bytes.ok_or(Failure::OutOfMemory)? as usize)?;
        Ok((Self::new(Arrays::<Void>::strided(scratch.address(), rows * columns), rows, self.size)?, scratch))
    }

    pub fn using(self, used: Part) -> Self {
        Self { used, ..self }
    }

    /// What starts at this element.
    pub fn block(self, row: Int, column: Int) -> Self {
        Self { arrays: self.arrays.offset(column.wrapping_mul(self.leading_dimension).wrapping_add(row)), ..self }
    }

    pub fn layout(&self) -> Layout {
        self.arrays.layout()
    }

    pub fn is_null(&self) -> bool {
        self.arrays.is_null()
    }

    pub fn has_address_of(&self, other: &Self) -> bool {
        self.layout().address == other.layout().address
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.layout().bytes() == other.layout().bytes() && self.leading_dimension == other.leading_dimension
    }

    pub fn matrices(&self) -> Matrices<Void> {
        self.arrays.matrices(self.leading_dimension)
    }

    /// A null batch has none. It can be null only where a scalar on the device has to be zero.
    pub fn operand(&self, element: Datatype, count: BatchCount) -> Option<Operand> {
        let Layout { address, is_table, stride, .. } = self.layout();
        let [rows, columns] = self.size.map(|size| size as usize);
        let members = Axis::new(if is_table == 0 { count as usize } else { 1 }, stride as isize);
        let axes = [Axis::new(rows, 1), Axis::new(columns, self.leading_dimension as isize), members];
        let operand = Operand::new(address, element.bytes(), &axes).part(match self.used {
            Part::All => rosehip_library::Part::All,
            Part::Upper => rosehip_library::Part::Upper,
            Part::Lower => rosehip_library::Part::Lower,
        });
        (address != 0).then(|| if is_table == 0 { operand } else { operand.through_table(count as usize) })
    }
}

impl Factor {
    /// The size is that of the matrix after the operation.
    pub fn new<T>(arrays: Arrays<T>, leading_dimension: Int, operation: Operation, size: [Int; 2]) -> Outcome<Self> {
        let is_transposed = operation != Operation::None;
        let [rows, columns] = size;
        let batch = Batch::new(arrays, leading_dimension, if is_transposed { [columns, rows] } else { size })?;
        Ok(Self { is_transposed, is_conjugated: operation == Operation::ConjugateTranspose, ..batch.into() })
    }

    /// `in_memory` is the triangle that is stored, before any transposing.
    pub fn structured(self, structure: Structure, in_memory: Part) -> Self {
        let stored = if self.is_transposed { in_memory.transposed() } else { in_memory };
        Self { batch: self.batch.using(in_memory), structure, stored, ..self }
    }

    pub fn transposed(self) -> Self {
        Self { is_transposed: !self.is_transposed, stored: self.stored.transposed(), ..self }
    }

    pub fn conjugated_if(self, condition: bool) -> Self {
        Self { is_conjugated: self.is_conjugated != condition, ..self }
    }

    /// What starts at this element, which is on the diagonal or else starts a block of the stored triangle.
    pub fn block(self, row: Int, column: Int) -> Self {
        let batch = if self.is_transposed { self.batch.block(column, row) } else { self.batch.block(row, column) };
        let general = Self { batch, structure: Structure::General, stored: Part::All, ..self };
        if row == column { Self { batch, ..self } } else { general }
    }
}

impl From<Batch> for Factor {
    fn from(batch: Batch) -> Self {
        Self { batch, is_transposed: false, is_conjugated: false, structure: Structure::General, stored: Part::All }
    }
}
