//! Matrices as kernels take them. `kernels/sparse.h` has the same layouts.

use bytemuck::{Pod, Zeroable};

use crate::prelude::*;

/// [`Array::indices`] makes them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Indices {
    pub address: usize,
    pub is_wide: i32,
    pub base: i32,
}

impl Indices {
    pub fn array(self) -> Array {
        Array::new(self.address, if self.is_wide == 0 { Datatype::I32 } else { Datatype::I64 })
    }

    pub fn offset(self, elements: i64) -> Self {
        Self { address: self.array().offset(elements).address, ..self }
    }
}

/// It serves for CSC too, as the transpose, and for BSR, whose sizes then count blocks.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Csr {
    pub rows: i64,
    pub columns: i64,
    pub count: i64,
    pub offsets: Indices,
    pub indices: Indices,
    pub values: usize,
}

impl Csr {
    pub fn new([rows, columns, count]: [i64; 3], offsets: Array, indices: Array, values: Array, base: Base) -> Self {
        let offsets = offsets.indices(base);
        Self { rows, columns, count, offsets, indices: indices.indices(base), values: values.address }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Coo {
    pub rows: i64,
    pub columns: i64,
    pub count: i64,
    /// It is 2 where the two arrays of indices are interleaved, and otherwise 1.
    pub step: i64,
    pub row_indices: Indices,
    pub column_indices: Indices,
    pub values: usize,
}

impl Coo {
    pub fn new(sizes: [i64; 3], row_indices: Array, column_indices: Array, values: Array, base: Base) -> Self {
        let [rows, columns, count] = sizes;
        let row_indices = row_indices.indices(base);
        let column_indices = column_indices.indices(base);
        Self { rows, columns, count, step: 1, row_indices, column_indices, values: values.address }
    }
}

/// The shape and layout of a BSR matrix's blocks.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Block {
    pub rows: i64,
    pub columns: i64,
    pub row_stride: i64,
    pub column_stride: i64,
}

impl Block {
    pub fn new(rows: i64, columns: i64, direction: Direction) -> Self {
        match direction {
            Direction::Row => Self { rows, columns, row_stride: columns, column_stride: 1 },
            Direction::Column => Self { rows, columns, row_stride: 1, column_stride: rows },
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Dense {
    pub values: usize,
    pub rows: i64,
    pub columns: i64,
    pub row_stride: i64,
    pub column_stride: i64,
}

impl Dense {
    pub fn new(values: Array, rows: i64, columns: i64, leading_dimension: i64, order: Order) -> Self {
        let by_columns =
            Self { values: values.address, rows, columns, row_stride: 1, column_stride: leading_dimension };
        match order {
            Order::Column => by_columns,
            Order::Row => Self { row_stride: leading_dimension, column_stride: 1, ..by_columns },
        }
    }

    pub fn transposed(self) -> Self {
        let Self { values, rows, columns, row_stride, column_stride } = self;
        Self { values, rows: columns, columns: rows, row_stride: column_stride, column_stride: row_stride }
    }

    /// It does not conjugate.
    pub fn after(self, operation: Operation) -> Self {
        if operation == Operation::None { self } else { self.transposed() }
    }

    pub fn operand(self, element: Datatype) -> Operand {
        let rows = Axis::new(self.rows as usize, self.row_stride as isize);
        let columns = Axis::new(self.columns as usize, self.column_stride as isize);
        let axes = if self.row_stride == 1 { [rows, columns] } else { [columns, rows] };
        Operand::new(self.values, element.bytes(), &axes)
    }
}
