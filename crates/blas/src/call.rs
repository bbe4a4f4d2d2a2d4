//! What one call takes from its handle.

use crate::handle::{self, Settings};
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    Hip,
    Roc,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub stream: Stream,
    pub library: Library,
    /// Whether an [`Int`] that it returns has 64 bits.
    pub is_64: bool,
    /// Whether scalars and results lie in the device's memory.
    pub has_device_pointers: bool,
}

impl Call {
    pub fn new(handle: usize, library: Library, is_64: bool) -> Outcome<Self> {
        let Settings { stream, has_device_pointers, .. } = handle::find(handle)?.settings();
        Ok(Self { stream: Stream::find(stream)?, library, is_64, has_device_pointers })
    }
}
