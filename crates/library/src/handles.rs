//! Handles, which are looked up and never read through.

use std::marker::PhantomData;
use std::sync::Arc;

use rosehip_abi::interface::Shared;

use crate::Result;
use crate::runtime::interface;

/// The objects of one kind. The runtime keeps them, so the `hip` library and the `roc` one take each other's handles.
pub struct Handles<T> {
    kind: &'static str,
    objects: PhantomData<T>,
}

impl<T: Send + Sync + 'static> Handles<T> {
    /// # Safety
    /// No other type has this kind, in any library.
    pub const unsafe fn new(kind: &'static str) -> Self {
        Self { kind, objects: PhantomData }
    }

    pub fn add(&self, object: T) -> Result<usize> {
        let runtime = interface()?;
        // SAFETY: the reference is fresh.
        Ok(unsafe { (runtime.add_handle)(self.kind.into(), Shared::new(Arc::new(object))) })
    }

    pub fn get(&self, handle: usize) -> Option<Arc<T>> {
        let object = (interface().ok()?.find_handle)(self.kind.into(), handle);
        // SAFETY: objects of this kind came from `add`, and the runtime has given us a reference.
        (!object.is_null()).then(|| unsafe { Arc::from_raw(object.cast()) })
    }

    /// Returns false if there is no such object.
    pub fn remove(&self, handle: usize) -> bool {
        interface().is_ok_and(|runtime| (runtime.remove_handle)(self.kind.into(), handle))
    }
}
