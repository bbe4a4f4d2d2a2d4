//! C's arguments and results.

use std::ffi::{CStr, c_char, c_int};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{self, NonNull};
use std::slice;

/// The values of `hiprtcResult` that are ever returned.
#[derive(Clone, Copy, Debug)]
pub enum Failure {
    ProgramCreation = 2,
    InvalidInput = 3,
    InvalidProgram = 4,
    InvalidOption = 5,
    Compilation = 6,
    NoNameExpressionsAfterCompilation = 8,
    NoLoweredNamesBeforeCompilation = 9,
    NameExpressionNotValid = 10,
    Internal = 11,
    Linking = 100,
}

pub type Result<T> = std::result::Result<T, Failure>;

pub fn guard(function: impl FnOnce() -> Result<()>) -> c_int {
    catch_unwind(AssertUnwindSafe(function)).unwrap_or(Err(Failure::Internal)).map_or_else(|code| code as c_int, |()| 0)
}

/// A pointer to where a result goes.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub fn put<T>(out: Out<T>, value: T) -> Result<()> {
    out.ok_or(Failure::InvalidInput)?.write(value);
    Ok(())
}

// Only C can make a value of the types below, so each carries the caller's promise that it is valid.

/// A C string, or null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    pub fn bytes(&self) -> Result<&[u8]> {
        // SAFETY: the caller promised a C string.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_bytes()).ok_or(Failure::InvalidInput)
    }

    pub fn string(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(self.bytes()?).into_owned())
    }
}

/// An array whose length another argument gives.
#[repr(transparent)]
pub struct Array<T>(*const T);

impl<T> Array<T> {
    /// # Safety
    /// `length` must be what the caller gave for this array.
    pub unsafe fn slice(&self, length: impl TryInto<usize>) -> Result<&[T]> {
        match length.try_into() {
            Ok(0) => Ok(&[]),
            Ok(length) if !self.0.is_null() && length <= isize::MAX as usize / size_of::<T>() => {
                // SAFETY: the caller promised this many items.
                Ok(unsafe { slice::from_raw_parts(self.0, length) })
            }
            _ => Err(Failure::InvalidInput),
        }
    }
}

/// Room for as many bytes as an earlier call reported.
#[repr(transparent)]
pub struct Buffer(Option<NonNull<u8>>);

impl Buffer {
    pub fn is_null(&self) -> bool {
        self.0.is_none()
    }

    /// # Safety
    /// These must be no more bytes than the caller has room for.
    pub unsafe fn fill(&self, bytes: &[u8]) -> Result<()> {
        let start = self.0.ok_or(Failure::InvalidInput)?;
        // SAFETY: there is room, and the bytes are ours, so the two do not overlap.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), start.as_ptr(), bytes.len()) };
        Ok(())
    }
}
