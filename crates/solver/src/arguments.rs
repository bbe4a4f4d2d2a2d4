//! The arguments of an operation, whatever its form. All that they point to lies on the device.

use std::marker::PhantomData;

use crate::prelude::*;

/// A size, an increment or a leading dimension. As an element, it has 32 bits except in a `_64` function.
pub type Int = i64;
/// It is 1 in the single form.
pub type BatchCount = i64;
/// Matrices. The batched form has a table of pointers to them.
pub type Input<T> = Arrays<T>;
pub type Output<T> = Arrays<T>;
/// Vectors, such as pivots, which have a stride in the batched form too.
pub type Strided<T> = Arrays<T>;
pub type StridedInput<T> = Arrays<T>;
/// A real number that is passed by value.
pub type Real<T> = <T as Element>::Real;

/// An array for each member of a batch.
#[derive(Clone, Copy)]
pub struct Arrays<T> {
    pub address: usize,
    /// The elements from one array to the next. Without it, the address is that of a table of pointers.
    pub stride: Option<i64>,
    element: PhantomData<T>,
}

/// One number for each member of a batch, such as `info`.
pub type Results<T> = Arrays<T>;

pub fn are_sizes(sizes: &[Int]) -> bool {
    sizes.iter().all(|&size| size >= 0)
}

impl<T> Arrays<T> {
    pub fn strided(address: usize, stride: i64) -> Self {
        Self { address, stride: Some(stride), element: PhantomData }
    }

    pub fn table(address: usize) -> Self {
        Self { address, stride: None, element: PhantomData }
    }

    /// It serves as [`Results`], and as any array of a batch of one.
    pub fn new(address: usize) -> Self {
        Self::strided(address, 1)
    }

    pub fn is_null(&self) -> bool {
        self.address == 0
    }

    /// Whether it is there, or has no elements at these sizes.
    pub fn is_given(&self, sizes: &[Int]) -> bool {
        !self.is_null() || sizes.iter().any(|&size| size <= 0)
    }

    pub fn cast<U>(self) -> Arrays<U> {
        Arrays { address: self.address, stride: self.stride, element: PhantomData }
    }
}
