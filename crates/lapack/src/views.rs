//! Matrices and vectors where they lie. Like cells, they may overlap and are changed through shared references.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

use crate::{Fault, Result};

/// It is stored by columns. Its sizes are those that LAPACK takes.
#[derive(Clone, Copy)]
pub struct Matrix<'a, T> {
    pub(crate) start: *mut T,
    rows: i32,
    columns: i32,
    pub(crate) leading_dimension: i32,
    memory: PhantomData<&'a [Cell<T>]>,
}

#[derive(Clone, Copy)]
pub struct Vector<'a, T> {
    pub(crate) start: *mut T,
    length: i32,
    memory: PhantomData<&'a [Cell<T>]>,
}

/// Memory of the host's for a routine's own use. It starts as zeros.
pub struct Buffer<T>(Vec<Cell<T>>);

fn assert_within(range: &Range<i32>, length: i32) {
    assert!(0 <= range.start && range.start <= range.end && range.end <= length);
}

impl<'a, T: Copy> Matrix<'a, T> {
    /// # Safety
    /// The elements are valid for the lifetime, and no other thread writes those that are used.
    pub unsafe fn new(start: *mut T, rows: i32, columns: i32, leading_dimension: i32) -> Self {
        assert!(rows >= 0 && columns >= 0 && (leading_dimension >= rows || columns == 0));
        // LAPACK insists on this even for a matrix with no elements.
        let leading_dimension = leading_dimension.max(rows).max(1);
        Self { start, rows, columns, leading_dimension, memory: PhantomData }
    }

    pub fn rows(self) -> i32 {
        self.rows
    }

    pub fn columns(self) -> i32 {
        self.columns
    }

    pub fn leading_dimension(self) -> i32 {
        self.leading_dimension
    }

    pub fn diagonal_length(self) -> i32 {
        self.rows.min(self.columns)
    }

    /// It must be square.
    pub fn order(self) -> i32 {
        assert_eq!(self.rows, self.columns);
        self.rows
    }

    pub fn block(self, rows: Range<i32>, columns: Range<i32>) -> Self {
        assert_within(&rows, self.rows);
        assert_within(&columns, self.columns);
        let offset = rows.start as usize + columns.start as usize * self.leading_dimension as usize;
        let start = self.start.wrapping_add(offset);
        Self { start, rows: rows.end - rows.start, columns: columns.end - columns.start, ..self }
    }

    pub fn with_rows(self, rows: Range<i32>) -> Self {
        self.block(rows, 0..self.columns)
    }

    pub fn with_columns(self, columns: Range<i32>) -> Self {
        self.block(0..self.rows, columns)
    }

    pub fn column(self, column: i32) -> Vector<'a, T> {
        Vector { start: self.with_columns(column..column + 1).start, length: self.rows, memory: PhantomData }
    }

    pub fn get(self, row: i32, column: i32) -> T {
        self.column(column).get(row)
    }

    pub fn set(self, row: i32, column: i32, value: T) {
        self.column(column).set(row, value);
    }

    pub fn fill(self, value: T) {
        for column in 0..self.columns {
            self.column(column).fill(value);
        }
    }

    pub fn copy_from(self, source: Matrix<T>) {
        assert_eq!(self.columns, source.columns);
        for column in 0..self.columns {
            self.column(column).copy_from(source.column(column));
        }
    }
}

impl<'a, T: Copy> Vector<'a, T> {
    /// # Safety
    /// As for [`Matrix::new`].
    pub unsafe fn new(start: *mut T, length: i32) -> Self {
        assert!(length >= 0);
        Self { start, length, memory: PhantomData }
    }

    pub fn of(values: &'a mut [T]) -> Self {
        Self { start: values.as_mut_ptr(), length: values.len().try_into().unwrap_or(i32::MAX), memory: PhantomData }
    }

    pub fn length(self) -> i32 {
        self.length
    }

    pub fn part(self, range: Range<i32>) -> Self {
        assert_within(&range, self.length);
        Self { start: self.start.wrapping_add(range.start as usize), length: range.end - range.start, ..self }
    }

    pub fn get(self, index: i32) -> T {
        assert!((0..self.length).contains(&index));
        // SAFETY: the element is one of the vector's.
        unsafe { self.start.add(index as usize).read_unaligned() }
    }

    pub fn set(self, index: i32, value: T) {
        assert!((0..self.length).contains(&index));
        // SAFETY: the element is one of the vector's.
        unsafe { self.start.add(index as usize).write_unaligned(value) }
    }

    pub fn values(self) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator {
        (0..self.length).map(move |index| self.get(index))
    }

    pub fn fill(self, value: T) {
        for index in 0..self.length {
            self.set(index, value);
        }
    }

    pub fn copy_from(self, source: Vector<T>) {
        assert_eq!(self.length, source.length);
        if self.length > 0 {
            // SAFETY: both have so many elements.
            unsafe { self.start.cast::<u8>().copy_from(source.start.cast(), self.length as usize * size_of::<T>()) };
        }
    }
}

impl<T: Copy + num_traits::Zero> Buffer<T> {
    pub fn new(length: usize) -> Result<Self> {
        let mut values = Vec::new();
        // LAPACK may set the first element of an array that needs none.
        values.try_reserve_exact(length.max(1)).map_err(|_| Fault::OutOfMemory)?;
        values.resize(length.max(1), Cell::new(T::zero()));
        Ok(Self(values))
    }

    /// One with room for such a matrix.
    pub fn for_matrix(rows: i32, columns: i32) -> Result<Self> {
        Self::new(rows as usize * columns as usize)
    }

    pub fn vector(&self, length: i32) -> Vector<'_, T> {
        self.matrix(length, 1).column(0)
    }

    pub fn matrix(&self, rows: i32, columns: i32) -> Matrix<'_, T> {
        // SAFETY: the cells are borrowed, and the matrix is not handed out unless they are enough.
        let matrix = unsafe { Matrix::new(self.start(), rows, columns, rows) };
        assert!(rows as usize * columns as usize <= self.0.len());
        matrix
    }
}

impl<T> Buffer<T> {
    pub(crate) fn start(&self) -> *mut T {
        self.0.as_ptr().cast_mut().cast()
    }
}
