//! The types of elements and of indices. The program's arrays need not be aligned.

use std::ops::{Add, Mul};

use num_complex::{Complex32, Complex64};

pub trait Number: Copy + Default + PartialEq + Add<Output = Self> + Mul<Output = Self> {
    const ONE: Self;

    #[inline(always)]
    fn conjugate_if(self, _is_wanted: bool) -> Self {
        self
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self == Self::default()
    }

    /// # Safety
    /// The array has this element.
    #[inline(always)]
    unsafe fn read(array: usize, position: usize) -> Self {
        // SAFETY: as the caller promises.
        unsafe { (array as *const Self).add(position).read_unaligned() }
    }

    /// # Safety
    /// The array has this element, which is the caller's to write.
    #[inline(always)]
    unsafe fn add_to(array: usize, position: usize, term: Self) {
        // SAFETY: as the caller promises.
        unsafe { (array as *mut Self).add(position).write_unaligned(Self::read(array, position) + term) }
    }

    /// Stores `term + beta * old`, but reads nothing if beta is zero.
    ///
    /// # Safety
    /// The place is the caller's to write.
    #[inline(always)]
    unsafe fn update(place: *mut Self, term: Self, beta: Self) {
        // SAFETY: as the caller promises.
        unsafe { place.write_unaligned(if beta.is_zero() { term } else { term + beta * place.read_unaligned() }) }
    }
}

pub trait Index {
    /// Counts from zero, so that an index below the base becomes a huge one.
    ///
    /// # Safety
    /// The array has this element.
    unsafe fn read(array: usize, position: usize, base: usize) -> usize;
}

macro_rules! implement {
    ($($real:ty, $complex:ty, $index:ty;)*) => {$(
        impl Number for $real {
            const ONE: Self = 1.0;
        }

        impl Number for $complex {
            const ONE: Self = Self::new(1.0, 0.0);

            #[inline(always)]
            fn conjugate_if(self, is_wanted: bool) -> Self {
                if is_wanted { self.conj() } else { self }
            }
        }

        impl Index for $index {
            #[inline(always)]
            unsafe fn read(array: usize, position: usize, base: usize) -> usize {
                // SAFETY: as the caller promises.
                (unsafe { (array as *const Self).add(position).read_unaligned() } as usize).wrapping_sub(base)
            }
        }
    )*};
}

implement! {
    f32, Complex32, i32;
    f64, Complex64, i64;
}
