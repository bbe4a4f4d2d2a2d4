//! Handles and descriptors, which either library's functions accept.

use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::prelude::*;

/// What a C handle stands for.
///
/// # Safety
/// No other type has this kind, in any library. [`crate::object!`] sees to that.
pub unsafe trait Object: Send + 'static {
    const KIND: &'static str;
    /// What a null or stale handle gives.
    const MISSING: Failure = Failure::InvalidPointer;
}

#[macro_export]
macro_rules! object {
    ($name:ident $(, $missing:expr)?) => {
        // SAFETY: the kind is the type's whole path.
        unsafe impl $crate::object::Object for $name {
            const KIND: &'static str = concat!(module_path!(), "::", stringify!($name));
            $(const MISSING: Failure = $missing;)?
        }
    };
}

#[repr(transparent)]
pub struct Id<O>(pub usize, PhantomData<O>);

/// It differs only in the C prototype.
pub type ConstId<O> = Id<O>;

impl<O> Clone for Id<O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<O> Copy for Id<O> {}

impl<O> Default for Id<O> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<O: Object> Id<O> {
    // SAFETY: as the trait promises.
    const OBJECTS: Handles<Mutex<O>> = unsafe { Handles::new(O::KIND) };

    pub fn new(handle: usize) -> Self {
        Self(handle, PhantomData)
    }

    pub fn add(object: O) -> Outcome<Self> {
        Ok(Self::new(Self::OBJECTS.add(Mutex::new(object))?))
    }

    /// Gives the program a handle to the object.
    pub fn create(handle: Out<Self>, object: O) -> Outcome {
        require(!handle.is_null(), Failure::InvalidPointer)?;
        Ok(handle.set(Self::add(object)?)?)
    }

    pub fn destroy(self) -> Outcome {
        require(Self::OBJECTS.remove(self.0), O::MISSING)
    }

    pub fn destroy_unless_null(self) -> Outcome {
        if self.is_null() { Ok(()) } else { self.destroy() }
    }

    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    /// The object is locked meanwhile.
    pub fn with<R>(self, function: impl FnOnce(&mut O) -> R) -> Outcome<R> {
        let object = Self::OBJECTS.get(self.0).ok_or(O::MISSING)?;
        Ok(function(&mut lock(&object)))
    }

    /// Returns a copy of the object as it is now.
    pub fn get(self) -> Outcome<O>
    where
        O: Clone,
    {
        self.with(|object| object.clone())
    }

    pub fn copy_from(self, source: Self) -> Outcome
    where
        O: Clone,
    {
        require(self.0 != source.0, Failure::InvalidPointer)?;
        let copy = source.get()?;
        self.with(|object| *object = copy)
    }
}

pub fn lock<O>(object: &Mutex<O>) -> MutexGuard<'_, O> {
    object.lock().unwrap_or_else(PoisonError::into_inner)
}
