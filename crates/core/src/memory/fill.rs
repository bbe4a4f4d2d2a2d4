//! Fills of up to three dimensions.

use std::sync::atomic::Ordering;

use rosehip_device::{Access, Command, Pattern};

use super::copy::{Region, runs};
use super::{Completion, Place, find};
use crate::graph::{Operation, capture};
use crate::{Address, Error, Result, Runtime, Stream, valid};

/// A fill that has been checked.
#[derive(Clone)]
pub struct Fill {
    place: Place,
    pattern: Pattern,
    extent: [usize; 3],
    region: Region,
    /// The ordinal of the device that owns the memory.
    device: Option<usize>,
    /// Whether even its blocking form is only queued.
    returns_early: bool,
}

impl Fill {
    /// The extent is in bytes, rows and slices. If it is empty, the place is not examined.
    pub fn new(place: Place, pattern: Pattern, extent: [usize; 3]) -> Result<Self> {
        let mut fill = Self { place, pattern, extent, region: Region::default(), device: None, returns_early: true };
        if !extent.contains(&0) {
            // The pitch of a single row means nothing.
            let pitch = if extent[1..] == [1, 1] { extent[0] } else { fill.place.pitch };
            let (region, allocation) = Place { pitch, ..fill.place.clone() }
                .locate(extent, Access::ReadWrite)
                .map_err(|_| Error::InvalidValue)?;
            let allocation = allocation.ok_or(Error::InvalidValue)?;
            valid([region.address, pitch].iter().all(|bytes| bytes.is_multiple_of(fill.element_bytes())))?;
            fill.returns_early = allocation.kind.is_on_device()
                && allocation.address == region.address
                && !allocation.is_synchronous.load(Ordering::Acquire);
            (fill.region, fill.device) = (region, Some(allocation.device));
        }
        Ok(fill)
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn extent(&self) -> [usize; 3] {
        self.extent
    }

    pub fn device(&self) -> Option<usize> {
        self.device
    }

    pub fn value(&self) -> u32 {
        match self.pattern {
            Pattern::U8(value) => value.into(),
            Pattern::U16(value) => value.into(),
            Pattern::U32(value) => value,
        }
    }

    pub fn element_bytes(&self) -> usize {
        self.pattern.bytes()
    }

    /// Its start and its span, unless it is empty.
    pub(crate) fn range(&self) -> Option<(Address, usize)> {
        self.region.range(self.extent)
    }

    pub(crate) fn commands(&self) -> impl Iterator<Item = Command<'static>> {
        let pattern = self.pattern;
        runs([self.region], self.extent).map(move |([to], row_bytes, rows)| Command::Fill {
            to,
            pattern,
            row_bytes,
            rows,
        })
    }
}

impl Stream {
    pub fn fill(&self, fill: &Fill, completion: Completion) -> Result<()> {
        if completion == Completion::Blocking {
            capture::forbid_blocking_transfer(self)?;
        } else if self.captures()? {
            return self.capture(Operation::Fill(fill.clone()));
        }
        let waits = Runtime::get()?.settings().copies;
        if completion == Completion::Queued || fill.returns_early {
            return self.serialize(waits, || self.fill_now(fill));
        }
        self.forbid_blocking_operation_in_callback()?;
        self.serialize(waits, || self.fill_now(fill))?;
        self.finish()
    }

    pub(crate) fn fill_now(&self, fill: &Fill) -> Result<()> {
        let Some(ordinal) = fill.device else { return Ok(()) };
        if ordinal != self.device().ordinal() {
            let allocation = find(fill.region.address).ok_or(Error::InvalidValue)?;
            allocation.note_use_by(self.device());
            let owner = allocation.owner_device()?;
            if !self.device().can_access(owner) {
                return self.delegate(owner, |deputy| deputy.fill_now(fill));
            }
        }
        // SAFETY: the region lay within an allocation when the fill was made or its graph was launched, and freeing
        // that waits for the devices that use it.
        self.enqueue(|queue| fill.commands().try_for_each(|command| unsafe { queue.submit(command) }))
    }
}
