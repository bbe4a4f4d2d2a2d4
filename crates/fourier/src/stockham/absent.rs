//! Stands for the module on processors that never have AVX-512.

use std::collections::TryReserveError;
use std::convert::Infallible;
use std::marker::PhantomData;

use num_complex::Complex;

use crate::Direction;
use crate::lattice::Rows;

pub struct Columns<T>(Infallible, PhantomData<T>);
pub struct Line<T>(Infallible, PhantomData<T>);

impl<T> Columns<T> {
    pub fn new(_: usize, _: Direction) -> Result<Option<Self>, TryReserveError> {
        Ok(None)
    }

    pub unsafe fn run(&self, _: Rows<T>, _: Rows<T>, _: usize, _: &mut [Complex<T>]) {
        match self.0 {}
    }
}

impl<T> Line<T> {
    pub fn new(_: usize, _: Direction, _: bool) -> Result<Option<Self>, TryReserveError> {
        Ok(None)
    }

    pub unsafe fn run(&self, _: *const Complex<T>, _: *mut Complex<T>, _: &mut [Complex<T>]) {
        match self.0 {}
    }
}
