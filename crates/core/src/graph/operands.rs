//! The memory that a graph's nodes name. It was checked when they were made, and may have been freed since.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Weak};

use super::Operation;
use crate::memory::{self, Allocation};
use crate::{Address, Error, Result, log, observe};

/// What is used of each allocation, so that a launch looks at each only once.
pub(super) struct Operands(Vec<(Weak<Allocation>, Range<Address>)>);

impl Operands {
    pub fn of<'a>(operations: impl Iterator<Item = &'a Operation>) -> Self {
        let mut by_allocation = BTreeMap::new();
        for (start, bytes) in operations.flat_map(ranges) {
            let allocation = memory::find_range(start, bytes).ok().flatten();
            let key = allocation.as_ref().map(|found| found.id).ok_or(start);
            let first = || (allocation.as_ref().map_or_else(Weak::new, Arc::downgrade), start..start);
            let (_, used) = by_allocation.entry(key).or_insert_with(first);
            *used = used.start.min(start)..used.end.max(start + bytes);
        }
        Self(by_allocation.into_values().collect())
    }

    /// A later allocation at the same address will do, as it does on a GPU.
    pub fn check(&self) -> Result<()> {
        let is_gone = |(allocation, used): &&(Weak<Allocation>, Range<Address>)| {
            allocation.strong_count() == 0 && !matches!(memory::find_range(used.start, used.len()), Ok(Some(_)))
        };
        // The checker has more to say about it.
        let Some((_, used)) = self.0.iter().find(is_gone).filter(|_| !observe::is_checking()) else { return Ok(()) };
        Err(log::explain(Error::InvalidValue, format_args!("a graph uses the freed memory at {:#x}", used.start)))
    }
}

/// The start and the span of each. What a kernel does with its arguments is not known.
fn ranges(operation: &Operation) -> Vec<(Address, usize)> {
    match operation {
        Operation::Copy(copy) => copy.allocated_ranges().into_iter().flatten().collect(),
        Operation::Fill(fill) => fill.range().into_iter().collect(),
        Operation::Values(operations) => operations.iter().map(|word| (word.address, word.bytes())).collect(),
        _ => Vec::new(),
    }
}
