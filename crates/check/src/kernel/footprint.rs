//! The bytes of allocations that a launch really touched.

use std::ops::Range;
use std::sync::Arc;

use rosehip_device::Address;

use crate::memory::Record;
use crate::report::Place;

#[derive(Default)]
pub struct Footprint {
    pub touches: Vec<Touch>,
    /// Whether it ran a fence or an ordered atomic operation that reaches beyond a block.
    pub has_fence: bool,
}

/// What one place in the kernel did to one allocation.
pub struct Touch {
    pub memory: Arc<Record>,
    pub usage: Use,
    pub place: Place,
    /// As the program knows them. They are in order, apart and not empty.
    pub ranges: Vec<Range<Address>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// An atomic update counts as a write.
    pub writes: bool,
    /// Atomic or volatile.
    pub is_atomic: bool,
}
