//! The pointers of [`rosehip_boundary`], with HIP's error for a bad one.

pub use rosehip_boundary::{ConstPtr, Ptr};
use rosehip_core::Error;

pub type In<T> = rosehip_boundary::In<T, Error>;
pub type Out<T> = rosehip_boundary::Out<T, Error>;
pub type Text = rosehip_boundary::Text<Error>;

pub trait Typed {
    /// # Safety
    /// It is null, or points to as many `T` as the result will be used for.
    unsafe fn typed<T>(self) -> Out<T>;
}

impl Typed for Ptr {
    unsafe fn typed<T>(self) -> Out<T> {
        // SAFETY: as the caller promises.
        unsafe { Out::new(self) }
    }
}
