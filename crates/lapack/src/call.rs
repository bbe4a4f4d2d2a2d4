//! Calls a Fortran routine.
//!
//! Fortran takes every argument by address, and then the length of each string. Ours are all single letters. The C
//! conventions of x86-64 and AArch64 let a caller pass more words than its callee takes, so one signature serves every
//! routine: the addresses, followed by ones.

use bytemuck::Pod;

use crate::{Buffer, Matrix, Vector};

const MOST_WORDS: usize = 28;

pub struct Arguments {
    words: [usize; MOST_WORDS],
    count: usize,
}

/// What stands for one or two of a routine's arguments.
pub trait Argument {
    fn add_to(&self, arguments: &mut Arguments);
}

impl Default for Arguments {
    #[inline]
    fn default() -> Self {
        Self { words: [1; MOST_WORDS], count: 0 }
    }
}

impl Arguments {
    #[inline]
    pub(crate) fn push<T>(&mut self, address: *const T) {
        self.words[self.count] = address as usize;
        self.count += 1;
    }

    /// Returns what the routine has set its `INFO` to, if it has one.
    ///
    /// # Safety
    /// As for [`lapack!`](crate::lapack).
    pub unsafe fn call(routine: unsafe extern "C" fn(), given: &[&dyn Argument], has_info: bool) -> i32 {
        let mut arguments = Self::default();
        for argument in given {
            argument.add_to(&mut arguments);
        }
        let mut info = 0;
        if has_info {
            arguments.push((&raw mut info).cast_const());
        }
        macro_rules! call_with {
            ($($index:literal)*) => {{
                type Routine = unsafe extern "C" fn($(Word<$index>),*);
                // SAFETY: the module's first paragraph says why any routine may be called so.
                unsafe { std::mem::transmute::<unsafe extern "C" fn(), Routine>(routine)($(arguments.words[$index]),*) }
            }};
        }
        type Word<const INDEX: usize> = usize;
        call_with!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27);
        info
    }
}

/// A letter, a size, or any other number that the routine only reads.
impl<T: Pod> Argument for T {
    fn add_to(&self, arguments: &mut Arguments) {
        arguments.push(self);
    }
}

/// Its address, and then its leading dimension.
impl<T> Argument for Matrix<'_, T> {
    fn add_to(&self, arguments: &mut Arguments) {
        arguments.push(self.start);
        arguments.push(&raw const self.leading_dimension);
    }
}

impl<T> Argument for Vector<'_, T> {
    fn add_to(&self, arguments: &mut Arguments) {
        arguments.push(self.start);
    }
}

impl<T> Argument for Buffer<T> {
    fn add_to(&self, arguments: &mut Arguments) {
        arguments.push(self.start());
    }
}

/// Calls a routine of LAPACK or BLAS in the precision of a [`Number`](crate::Number).
///
/// ```text
/// let info = lapack!(T: potrf(b'L', n, a) -> info);
/// lapack!(T: orgqr | ungqr(m, n, k, a, tau, *work) -> info);   // The real name, and the complex one.
/// lapack!(real T::Real: sterf(n, d, e) -> info);                // It exists only for real numbers.
/// lapack!(complex T: lacgv(n, x, 1));
/// ```
///
/// | Argument | In Fortran |
/// | --- | --- |
/// | `u8`, `i32` or a number | A letter or a scalar that is read |
/// | [`Matrix`] | `A, LDA` |
/// | [`Vector`], [`Buffer`] | An array, or a scalar that is set |
/// | [`Work`](crate::Work) | `WORK, LWORK` |
/// | `-> info` | A last argument `INFO`, which is returned |
///
/// Arguments are borrowed. The call is unsafe: they must have the routine's types, and the sizes that it will use.
#[macro_export]
macro_rules! lapack {
    (real $number:ty: $name:ident $($call:tt)*) => {
        $crate::lapack!(@call $number, [S "s" $name, D "d" $name] $($call)*)
    };
    (complex $number:ty: $name:ident $($call:tt)*) => {
        $crate::lapack!(@call $number, [C "c" $name, Z "z" $name] $($call)*)
    };
    (@call $number:ty, [$($letter:ident $start:literal $name:ident),*] ($($argument:expr),*) $(-> $info:ident)?) => {{
        #[allow(unreachable_patterns, clashing_extern_declarations)]
        let routine: unsafe extern "C" fn() = match <$number as $crate::Number>::LETTER {
            $($crate::Letter::$letter => {
                unsafe extern "C" {
                    #[link_name = concat!($start, stringify!($name), "_")]
                    fn routine();
                }
                routine
            })*
            _ => unreachable!("LAPACK has no such routine in this precision"),
        };
        $crate::Arguments::call(routine, &[$(&$argument),*], !stringify!($($info)?).is_empty())
    }};
    ($number:ty: $real:ident | $complex:ident $($call:tt)*) => {
        $crate::lapack!(@call $number, [S "s" $real, D "d" $real, C "c" $complex, Z "z" $complex] $($call)*)
    };
    ($number:ty: $name:ident $($call:tt)*) => {
        $crate::lapack!($number: $name | $name $($call)*)
    };
}
