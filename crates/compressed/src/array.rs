//! Arrays that several threads share, each writing its own elements.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;

use crate::{Fault, Result};

#[derive(Clone, Copy)]
pub struct Array<'a> {
    start: *mut u8,
    length: usize,
    element_bytes: usize,
    memory: PhantomData<&'a [Cell<u8>]>,
}

impl<'a> Array<'a> {
    /// # Safety
    /// The elements can be read for the whole lifetime, and written if they are a job's output. Nothing but that job's
    /// units writes them meanwhile, or reads its outputs.
    pub unsafe fn new(start: *mut u8, length: usize, element_bytes: usize) -> Self {
        Self { start, length, element_bytes, memory: PhantomData }
    }

    pub(crate) fn len(&self) -> usize {
        self.length
    }

    pub(crate) fn element_bytes(&self) -> usize {
        self.element_bytes
    }

    /// It is empty unless the elements have the size and the alignment of a `T`. A `T` of no size suits any array.
    #[inline]
    pub(crate) fn cells<T: Pod>(&self) -> &'a [Cell<T>] {
        let start = self.start.cast::<Cell<T>>();
        if size_of::<T>() == 0 {
            // SAFETY: these elements take no memory.
            return unsafe { std::slice::from_raw_parts(std::ptr::dangling(), usize::MAX) };
        }
        if size_of::<T>() != self.element_bytes || !start.is_aligned() || start.is_null() {
            return &[];
        }
        // SAFETY: the maker of the array vouches for the memory, and any bytes are a `T`.
        unsafe { std::slice::from_raw_parts(start, self.length) }
    }

    /// The bytes of the first element, and then zeros.
    pub(crate) fn first_bytes(&self) -> [u8; 16] {
        let mut bytes = [0; 16];
        let count = if self.length == 0 { 0 } else { self.element_bytes.min(bytes.len()) };
        // SAFETY: so many bytes lie in both.
        unsafe { self.start.copy_to(bytes.as_mut_ptr(), count) };
        bytes
    }

    /// Reads an integer of 32 or 64 bits.
    #[inline]
    pub(crate) fn integer(&self, index: usize) -> Result<i64> {
        match self.element_bytes {
            4 => Ok(at(self.cells::<i32>(), index)?.get().into()),
            _ => Ok(at(self.cells::<i64>(), index)?.get()),
        }
    }

    #[inline]
    pub(crate) fn set_integer(&self, index: usize, value: i64) -> Result {
        match self.element_bytes {
            4 => at(self.cells::<i32>(), index)?.set(value as i32),
            _ => at(self.cells::<i64>(), index)?.set(value),
        }
        Ok(())
    }

    /// Copies one element from an array whose elements have the same size.
    #[inline]
    pub(crate) fn copy_element(&self, to: usize, source: &Self, from: usize) -> Result {
        if to >= self.length || from >= source.length || self.element_bytes != source.element_bytes {
            return Err(Fault::BadIndex);
        }
        let bytes = self.element_bytes;
        // SAFETY: both elements lie in their arrays.
        unsafe { self.start.add(to * bytes).copy_from(source.start.add(from * bytes), bytes) };
        Ok(())
    }

    pub(crate) fn zero(&self, elements: Range<usize>) -> Result {
        if elements.start > elements.end || elements.end > self.length {
            return Err(Fault::BadIndex);
        }
        let bytes = self.element_bytes;
        // SAFETY: the elements lie in the array.
        unsafe { self.start.add(elements.start * bytes).write_bytes(0, elements.len() * bytes) };
        Ok(())
    }
}

#[inline]
pub(crate) fn at<T>(items: &[T], index: usize) -> Result<&T> {
    items.get(index).ok_or(Fault::BadIndex)
}

#[inline]
pub(crate) fn within<T>(items: &[T], range: Range<usize>) -> Result<&[T]> {
    items.get(range).ok_or(Fault::BadIndex)
}

/// The system gives zeroed pages only as they are touched, so a thread pays for the part that it uses.
pub(crate) fn zeros<T: Pod>(length: usize) -> Result<Vec<T>> {
    let layout = std::alloc::Layout::array::<T>(length).map_err(|_| Fault::OutOfMemory)?;
    if layout.size() == 0 {
        return Ok(vec![T::zeroed(); length]);
    }
    // SAFETY: the layout is not empty, and is that of such a vector. Zeros are a `T`.
    unsafe {
        let start = std::alloc::alloc_zeroed(layout).cast::<T>();
        if start.is_null() { Err(Fault::OutOfMemory) } else { Ok(Vec::from_raw_parts(start, length, length)) }
    }
}
