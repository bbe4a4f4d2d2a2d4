//! Pointers that came from C.
//!
//! The C caller promises that each is null or valid, for as many elements as the function's other arguments say.
//! An [`In`] or an [`Out`] comes only from that caller or from an `unsafe` function, so its methods are safe. A [`Text`]
//! that this library makes is only handed to C.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;

/// A library's error, which the pointers' methods return.
pub trait Refusal: Copy {
    const BAD_POINTER: Self;
}

fn valid<E: Refusal>(condition: bool) -> Result<(), E> {
    if condition { Ok(()) } else { Err(E::BAD_POINTER) }
}

/// `void*`, as an address.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ptr(pub usize);

/// `const void*`.
pub type ConstPtr = Ptr;

impl Ptr {
    pub fn is_null(self) -> bool {
        self.0 == 0
    }
}

/// `T*`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Out<T, E>(*mut T, PhantomData<E>);

/// `const T*`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct In<T, E>(*const T, PhantomData<E>);

impl<T: Copy, E: Refusal> In<T, E> {
    /// For handing to C, which may read it for as long as `values` lives.
    ///
    /// # Safety
    /// A `U` has the layout of a `T`, and the result is not read once `values` is gone.
    pub unsafe fn lend<U>(values: &[U]) -> Self {
        Self(if values.is_empty() { std::ptr::null() } else { values.as_ptr().cast() }, PhantomData)
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn address(self) -> usize {
        self.0 as usize
    }

    pub fn get(self) -> Result<T, E> {
        self.at(0)
    }

    pub fn at(self, index: usize) -> Result<T, E> {
        valid(!self.is_null())?;
        // SAFETY: it is not null, so it is valid by the module's contract.
        Ok(unsafe { self.0.add(index).read_unaligned() })
    }

    /// # Safety
    /// The memory also holds a `U`.
    pub unsafe fn cast<U>(self) -> In<U, E> {
        In(self.0.cast(), PhantomData)
    }

    pub fn slice(&self, count: usize) -> Result<&[T], E> {
        valid(!self.is_null() && self.0.is_aligned() && count <= isize::MAX as usize / size_of::<T>())?;
        // SAFETY: it is aligned and not null, so it is valid by the module's contract.
        Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
    }

    /// With a count of zero the pointer may be null.
    pub fn list(self, count: usize) -> Result<Vec<T>, E> {
        (0..count).map(|index| self.at(index)).collect()
    }
}

impl<T, E> Out<T, E> {
    pub const NULL: Self = Self(std::ptr::null_mut(), PhantomData);

    /// # Safety
    /// The pointer is null, or points to as many `T` as the result will be used for.
    pub unsafe fn new(pointer: Ptr) -> Self {
        Self(pointer.0 as *mut T, PhantomData)
    }
}

impl<T: Copy, E: Refusal> Out<T, E> {
    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// # Safety
    /// The memory has room for as many `U` as the result will be used for.
    pub unsafe fn cast<U>(self) -> Out<U, E> {
        Out(self.0.cast(), PhantomData)
    }

    pub fn input(self) -> In<T, E> {
        In(self.0, PhantomData)
    }

    pub fn get(self) -> Result<T, E> {
        self.input().get()
    }

    pub fn set(self, value: T) -> Result<(), E> {
        self.set_all(&[value])
    }

    pub fn set_at(self, index: usize, value: T) -> Result<(), E> {
        valid(!self.is_null())?;
        Self(self.0.wrapping_add(index), PhantomData).set(value)
    }

    /// Checks the pointer before the value is made, so that a failure changes nothing.
    pub fn set_with(self, make: impl FnOnce() -> Result<T, E>) -> Result<(), E> {
        valid(!self.is_null())?;
        self.set(make()?)
    }

    /// For a result that the caller may decline by passing null.
    pub fn offer(self, value: T) {
        let _declined = self.set(value);
    }

    pub fn set_all(self, values: &[T]) -> Result<(), E> {
        valid(!self.is_null())?;
        // SAFETY: it is not null, so it is valid by the module's contract. Bytes need no alignment.
        unsafe { self.0.cast::<u8>().copy_from(values.as_ptr().cast(), size_of_val(values)) };
        Ok(())
    }
}

impl<E: Refusal> Out<c_char, E> {
    /// Writes as much of the text as fits, and a terminator.
    pub fn set_text(self, text: &str, capacity: usize) -> Result<(), E> {
        let room = capacity.checked_sub(1).ok_or(E::BAD_POINTER)?;
        self.set_all(&text.bytes().take(room).chain([0]).map(|byte| byte as c_char).collect::<Vec<_>>())
    }
}

/// `const char*`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text<E>(*const c_char, PhantomData<E>);

impl<E> Default for Text<E> {
    fn default() -> Self {
        Self(std::ptr::null(), PhantomData)
    }
}

impl<E: Refusal> Text<E> {
    pub fn get(&self) -> Result<&CStr, E> {
        valid(!self.0.is_null())?;
        // SAFETY: it is not null, so it is a terminated string by the module's contract.
        Ok(unsafe { CStr::from_ptr(self.0) })
    }

    pub fn utf8(&self) -> Result<&str, E> {
        self.get()?.to_str().map_err(|_| E::BAD_POINTER)
    }

    /// For handing to C, which may use it for as long as `text` lives.
    pub const fn lend(text: &CStr) -> Self {
        Self(text.as_ptr(), PhantomData)
    }
}
