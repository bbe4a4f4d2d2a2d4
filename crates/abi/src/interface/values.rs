//! References, slices and strings that may pass between two builds, each with its own allocator and version of Rust.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::Arc;

/// One reference to an object that any thread may use.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Shared {
    pub object: *const c_void,
    pub retain: unsafe extern "C" fn(*const c_void),
    pub release: unsafe extern "C" fn(*const c_void),
}

impl Shared {
    /// The object is a `T`, as from [`Arc::into_raw`].
    pub fn new<T: Send + Sync>(object: Arc<T>) -> Self {
        unsafe extern "C" fn retain<T>(object: *const c_void) {
            // SAFETY: the caller passes the pointer below, and holds a reference.
            unsafe { Arc::increment_strong_count(object.cast::<T>()) };
        }
        unsafe extern "C" fn release<T>(object: *const c_void) {
            // SAFETY: as above.
            unsafe { Arc::decrement_strong_count(object.cast::<T>()) };
        }
        Self { object: Arc::into_raw(object).cast(), retain: retain::<T>, release: release::<T> }
    }
}

/// A reference that is given up when this is dropped.
#[repr(transparent)]
pub struct Owned(Shared);

// SAFETY: any thread may use a shared object.
unsafe impl Send for Owned {}
// SAFETY: as above.
unsafe impl Sync for Owned {}

impl Owned {
    /// # Safety
    /// The reference is the caller's to give away.
    pub unsafe fn new(reference: Shared) -> Self {
        Self(reference)
    }

    pub fn object(&self) -> *const c_void {
        self.0.object
    }

    /// Returns the object with one more reference, which the caller owns.
    pub fn retain(&self) -> *const c_void {
        // SAFETY: our own reference keeps the object alive.
        unsafe { (self.0.retain)(self.0.object) };
        self.0.object
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the reference is ours, and no library is ever unloaded.
        unsafe { (self.0.release)(self.0.object) };
    }
}

/// `&[T]` with a layout that does not depend on Rust's version.
#[repr(C)]
pub struct Slice<'a, T> {
    start: *const T,
    length: usize,
    lifetime: PhantomData<&'a [T]>,
}

impl<'a, T> From<&'a [T]> for Slice<'a, T> {
    fn from(items: &'a [T]) -> Self {
        Self { start: items.as_ptr(), length: items.len(), lifetime: PhantomData }
    }
}

impl<'a, T> Slice<'a, T> {
    pub fn get(&self) -> &'a [T] {
        // SAFETY: it was made from such a slice.
        unsafe { std::slice::from_raw_parts(self.start, self.length) }
    }
}

/// The same for `&str`.
#[repr(transparent)]
pub struct Str<'a>(Slice<'a, u8>);

impl<'a> From<&'a str> for Str<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.as_bytes().into())
    }
}

impl<'a> Str<'a> {
    pub fn get(&self) -> &'a str {
        // SAFETY: it was made from a `str`.
        unsafe { str::from_utf8_unchecked(self.0.get()) }
    }
}

/// A `Vec<T>` that the build which made it also frees.
#[repr(C)]
pub struct List<T: 'static> {
    items: Slice<'static, T>,
    _owner: Owned,
}

// SAFETY: it stands for an `Arc<Vec<T>>`.
unsafe impl<T: Send + Sync> Send for List<T> {}
// SAFETY: as above.
unsafe impl<T: Send + Sync> Sync for List<T> {}

impl<T: Send + Sync> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items: Arc<Vec<T>> = Arc::new(items.into_iter().collect());
        let slice = Slice { start: items.as_ptr(), length: items.len(), lifetime: PhantomData };
        Self { items: slice, _owner: Owned(Shared::new(items)) }
    }
}

impl<T> List<T> {
    pub fn get(&self) -> &[T] {
        self.items.get()
    }
}

/// The same for a `String`.
#[repr(transparent)]
pub struct Text(List<u8>);

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.bytes().collect())
    }
}

impl Text {
    pub fn get(&self) -> &str {
        // SAFETY: it was made from a `str`.
        unsafe { str::from_utf8_unchecked(self.0.get()) }
    }
}
