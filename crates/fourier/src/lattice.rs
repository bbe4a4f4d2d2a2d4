//! A tile's lines in memory, and their copies to and from contiguous ones.

use half::f16;
use num_complex::Complex;

use crate::pass::{Buffer, Imaginary, Lines, Tile};
use crate::{Float, transpose};

/// Where the first element of each array is. Only a planar one has a second address.
#[derive(Clone, Copy, Debug)]
pub struct Addresses {
    pub input: [*mut u8; 2],
    pub output: [*mut u8; 2],
    pub work: *mut u8,
}

/// Lines of any layout. Its strides are in bytes.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub real: *mut u8,
    /// It is null if the elements are real.
    imaginary: *mut u8,
    is_half: bool,
    is_native: bool,
    /// From one element of a line to the next.
    pub step: usize,
    /// From one line to the next.
    pub pitch: usize,
}

/// Lines whose elements follow each other.
#[derive(Clone, Copy)]
pub struct Contiguous<T> {
    pub start: *mut Complex<T>,
    /// In bytes, since the lines of a real array may be an odd number of reals apart.
    pub pitch: usize,
}

/// The same, where each is a row of a matrix whose columns are the lines.
pub type Rows<T> = Contiguous<T>;

impl<T> Contiguous<T> {
    pub fn at(&self, line: usize, index: usize) -> *mut Complex<T> {
        self.start.wrapping_byte_add(line * self.pitch).wrapping_add(index)
    }
}

/// How a number is kept in memory.
trait Stored<T>: Copy {
    fn load(self) -> T;
    fn store(value: T) -> Self;
}

impl<T: Float> Stored<T> for T {
    fn load(self) -> T {
        self
    }

    fn store(value: T) -> Self {
        value
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Half(f16);

impl<T: Float> Stored<T> for Half {
    fn load(self) -> T {
        T::narrow(self.0.to_f32().into())
    }

    fn store(value: T) -> Self {
        Self(f16::from_f32(value.widen() as f32))
    }
}

impl Lattice {
    pub fn new<T>(lines: &Lines, tile: &Tile, across: usize, addresses: &Addresses) -> Self {
        let array = &lines.array;
        let planes = match array.buffer {
            Buffer::Input => addresses.input,
            Buffer::Output => addresses.output,
            Buffer::Work(start) => [addresses.work.wrapping_add(start); 2],
        };
        let bytes = if array.is_half { size_of::<f16>() } else { size_of::<T>() };
        let offset =
            bytes * tile.indices.iter().zip(array.strides).map(|(index, stride)| index * stride).sum::<usize>();
        let real = planes[0].wrapping_add(offset);
        let imaginary = match array.imaginary {
            Imaginary::Absent => std::ptr::null_mut(),
            Imaginary::After(numbers) => real.wrapping_add(numbers * bytes),
            Imaginary::InSecondPlane => planes[1].wrapping_add(offset),
        };
        let (step, pitch) = (lines.step * bytes, array.strides[across] * bytes);
        Self { real, imaginary, is_half: array.is_half, is_native: array.is_native(), step, pitch }
    }

    /// The same lines without their first so many elements. The elements are complex.
    pub fn skip(self, elements: usize) -> Self {
        let bytes = elements * self.step;
        Self { real: self.real.wrapping_add(bytes), imaginary: self.imaginary.wrapping_add(bytes), ..self }
    }

    /// Copies the first `length` elements of `width` lines out of the lattice.
    ///
    /// # Safety
    /// Both have those elements, in different memory.
    pub unsafe fn gather<T: Float>(&self, to: Contiguous<T>, length: usize, width: usize) {
        // SAFETY: as the caller promises.
        unsafe { self.copy::<T, true>(to, length, width) }
    }

    /// The reverse of [`Self::gather`], with the same conditions.
    pub unsafe fn scatter<T: Float>(&self, from: Contiguous<T>, length: usize, width: usize) {
        // SAFETY: as the caller promises.
        unsafe { self.copy::<T, false>(from, length, width) }
    }

    unsafe fn copy<T: Float, const GATHERS: bool>(&self, lines: Contiguous<T>, length: usize, width: usize) {
        let point_bytes = size_of::<Complex<T>>();
        // SAFETY: each of these touches only the elements that the caller vouches for.
        unsafe {
            if self.is_half {
                self.copy_each::<T, Half, GATHERS>(lines, [0, length], [0, width]);
            } else if self.is_native && self.step == point_bytes {
                for line in 0..width {
                    let (own, other) = (self.real.add(line * self.pitch).cast(), lines.at(line, 0));
                    let (from, to) = if GATHERS { (own, other) } else { (other, own) };
                    to.copy_from_nonoverlapping(from, length);
                }
            } else {
                let is_matrix = self.is_native && self.pitch == point_bytes;
                let [done_length, done_width] =
                    if is_matrix { transpose::blocks::<T, GATHERS>(self, lines, length, width) } else { [0, 0] };
                self.copy_each::<T, T, GATHERS>(lines, [0, done_length], [done_width, width]);
                self.copy_each::<T, T, GATHERS>(lines, [done_length, length], [0, width]);
            }
        }
    }

    /// Copies a range of indices of a range of lines, in the order in which the lattice has them.
    unsafe fn copy_each<T: Float, S: Stored<T>, const GATHERS: bool>(
        self,
        other: Contiguous<T>,
        [first_index, end_index]: [usize; 2],
        [first_line, end_line]: [usize; 2],
    ) {
        let is_complex = !self.imaginary.is_null();
        // SAFETY: the caller vouches for the elements in these ranges.
        let copy = |line: usize, index: usize| unsafe {
            let offset = line * self.pitch + index * self.step;
            let real = self.real.add(offset).cast::<S>();
            let imaginary = self.imaginary.wrapping_add(offset).cast::<S>();
            let element = other.at(line, index);
            if GATHERS {
                *element = Complex::new((*real).load(), if is_complex { (*imaginary).load() } else { T::zero() });
            } else {
                *real = S::store((*element).re);
                if is_complex {
                    *imaginary = S::store((*element).im);
                }
            }
        };
        if self.step <= self.pitch || end_line == first_line + 1 {
            for line in first_line..end_line {
                for index in first_index..end_index {
                    copy(line, index);
                }
            }
        } else if first_line < end_line {
            for index in first_index..end_index {
                for line in first_line..end_line {
                    copy(line, index);
                }
            }
        }
    }
}
