//! Copies of up to three dimensions, and the rules for when the host waits for them.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use rosehip_device::{Access, Command, Rows};

use super::{Allocation, Array, Kind, find_range, mapped};
use crate::graph::{Operation, capture};
use crate::{Address, Device, Error, Result, Runtime, Stream, observe, require, valid};

/// Up to this size, ordinary memory is set aside so that the host need not wait for the stream.
const MAX_STAGED_BYTES: usize = 1 << 20;
/// Up to this size, the calling thread copies faster than it could wake another.
const MAX_DIRECT_BYTES: usize = 256 << 10;

/// The `hipMemcpyKind` that makes even a queued copy into pinned memory wait.
const HOST_TO_HOST: u32 = 0;

/// A position within rows and slices of memory.
#[derive(Clone, Default)]
pub struct Place {
    pub base: Address,
    pub pitch: usize,
    /// Zero if it is not stated.
    pub slice_rows: usize,
    /// Bytes, rows and slices.
    pub origin: [usize; 3],
    /// The width that the program stated, which only reads back.
    pub stated_width: usize,
    /// The array that the rest describes.
    pub array: Option<Arc<Array>>,
}

impl Place {
    pub fn pitched(base: Address, pitch: usize) -> Self {
        Self { base, pitch, ..Self::default() }
    }

    /// Checks that the extent, which is not empty, lies within the rows, the slices and the allocation.
    pub(super) fn locate(
        &self,
        [bytes, rows, slices]: [usize; 3],
        access: Access,
    ) -> Result<(Region, Option<Arc<Allocation>>)> {
        valid(self.base != 0)?;
        if let Some(array) = &self.array {
            array.check_box(self.origin, [bytes, rows, slices])?;
        }
        require(bytes <= self.pitch, Error::InvalidPitchValue)?;
        let [x, y, z] = self.origin;
        let measure = || {
            let used_rows = y.checked_add(rows)?;
            let slice_rows = if self.slice_rows == 0 { used_rows } else { self.slice_rows };
            let is_one_slice = z == 0 && slices == 1;
            (x.checked_add(bytes)? <= self.pitch && (is_one_slice || used_rows <= slice_rows)).then_some(())?;
            let slice_pitch = if is_one_slice { 0 } else { self.pitch.checked_mul(slice_rows)? };
            let offset = |x: usize, y: usize, z: usize| {
                x.checked_add(y.checked_mul(self.pitch)?)?.checked_add(z.checked_mul(slice_pitch)?)
            };
            Some((slice_pitch, offset(x, y, z)?, offset(x + bytes, used_rows - 1, z.checked_add(slices - 1)?)?))
        };
        let (slice_pitch, start, end) = measure().ok_or(Error::InvalidValue)?;
        observe::transferring(self.base.saturating_add(start), end - start, access == Access::ReadWrite);
        let allocation = find_range(self.base, end)?;
        mapped::check_access(self.base + start, self.base + end, access)?;
        Ok((Region { address: self.base + start, pitch: self.pitch, slice_pitch }, allocation))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    pub address: Address,
    pitch: usize,
    slice_pitch: usize,
}

impl Region {
    fn dense(address: Address, [bytes, rows, _]: [usize; 3]) -> Self {
        Self { address, pitch: bytes, slice_pitch: bytes * rows }
    }

    /// The start and the span of an extent, unless that is empty.
    pub fn range(self, extent @ [bytes, rows, slices]: [usize; 3]) -> Option<(Address, usize)> {
        let span = || (slices - 1) * self.slice_pitch + (rows - 1) * self.pitch + bytes;
        (!extent.contains(&0)).then(|| (self.address, span()))
    }
}

/// Covers the extent with as few runs of rows as the regions allow: their rows, the row's bytes, and the row count.
pub(super) fn runs<const N: usize>(
    regions: [Region; N],
    extent: [usize; 3],
) -> impl Iterator<Item = ([Rows; N], usize, usize)> {
    // The other lengths of an empty extent have not been checked.
    let [mut bytes, mut rows, mut slices] = if extent.contains(&0) { [0; 3] } else { extent };
    if slices > 1 && regions.iter().all(|region| region.slice_pitch == region.pitch * rows) {
        (rows, slices) = (rows * slices, 1);
    }
    if regions.iter().all(|region| region.pitch == bytes) {
        (bytes, rows) = (bytes * rows, 1);
    }
    let in_slice = move |region: Region, slice: usize| Rows {
        address: region.address + slice * region.slice_pitch,
        pitch: if rows == 1 { bytes } else { region.pitch },
    };
    (0..slices).map(move |slice| (regions.map(|region| in_slice(region, slice)), bytes, rows))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Completion {
    /// As `hipMemcpy` and `hipMemset`.
    Blocking,
    /// As their `Async` forms.
    Queued,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    /// The host's ordinary memory, which the program may reuse as soon as the call returns.
    Pageable,
    Registered,
    /// Pinned or managed.
    Host,
    Device(usize),
}

impl Side {
    fn of(allocation: Option<&Arc<Allocation>>) -> Self {
        match allocation {
            None => Self::Pageable,
            Some(allocation) if allocation.kind.is_on_device() => Self::Device(allocation.device),
            Some(allocation) if allocation.kind == Kind::Registered => Self::Registered,
            Some(_) => Self::Host,
        }
    }
}

/// A copy that has been checked. Pairs are the destination, then the source.
#[derive(Clone)]
pub struct Transfer {
    places: [Place; 2],
    extent: [usize; 3],
    regions: [Region; 2],
    sides: [Side; 2],
    /// Weak, as a graph may keep the transfer for longer than the program keeps the memory.
    allocations: [Option<std::sync::Weak<Allocation>>; 2],
    /// The `hipMemcpyKind` that the program gave. The addresses decide the direction.
    pub stated_kind: u32,
}

impl Transfer {
    /// The extent is in bytes, rows and slices. If it is empty, the places are not examined.
    ///
    /// # Safety
    /// A place outside every allocation is memory that stays valid for as long as the transfer may run.
    #[inline]
    pub unsafe fn new(to: Place, from: Place, extent: [usize; 3], stated_kind: u32) -> Result<Self> {
        let locate = |place: &Place, access| {
            if extent.contains(&0) { Ok(Default::default()) } else { place.locate(extent, access) }
        };
        let ((to_region, to_allocation), (from_region, from_allocation)) =
            (locate(&to, Access::ReadWrite)?, locate(&from, Access::Read)?);
        let allocations = [to_allocation.as_ref(), from_allocation.as_ref()];
        Ok(Self {
            places: [to, from],
            extent,
            regions: [to_region, from_region],
            sides: allocations.map(Side::of),
            allocations: allocations.map(|allocation| allocation.map(Arc::downgrade)),
            stated_kind,
        })
    }

    pub fn places(&self) -> &[Place; 2] {
        &self.places
    }

    pub fn extent(&self) -> [usize; 3] {
        self.extent
    }

    pub fn is_empty(&self) -> bool {
        self.extent.contains(&0)
    }

    fn bytes(&self) -> usize {
        self.extent.iter().product()
    }

    /// The start and the span of each end that lies in no allocation.
    pub fn pageable_ranges(&self) -> [Option<(Address, usize)>; 2] {
        self.ranges_where(|side| side == Side::Pageable)
    }

    /// The start and the span of each end whose memory the runtime owns.
    pub(crate) fn allocated_ranges(&self) -> [Option<(Address, usize)>; 2] {
        self.ranges_where(|side| matches!(side, Side::Host | Side::Device(_)))
    }

    fn ranges_where(&self, is_wanted: impl Fn(Side) -> bool) -> [Option<(Address, usize)>; 2] {
        [0, 1].map(|end| self.regions[end].range(self.extent).filter(|_| is_wanted(self.sides[end])))
    }

    pub(crate) fn touches_pageable_memory(&self) -> bool {
        self.sides.contains(&Side::Pageable)
    }

    /// The ordinal of the device that each end is on, if it is not on the host.
    pub fn devices(&self) -> [Option<usize>; 2] {
        self.sides.map(|side| if let Side::Device(ordinal) = side { Some(ordinal) } else { None })
    }

    fn allocations(&self) -> impl Iterator<Item = Arc<Allocation>> {
        self.allocations.iter().flatten().filter_map(std::sync::Weak::upgrade)
    }

    /// From now on, freeing either end waits for this device too.
    pub(crate) fn note_use_by(&self, device: &Device) {
        self.allocations().for_each(|allocation| allocation.note_use_by(device));
    }

    pub(crate) fn commands(&self) -> impl Iterator<Item = Command<'static>> {
        commands(self.regions, self.extent)
    }

    /// The device whose null stream makes the copy on behalf of a stream of `device`. As on AMD GPUs, that is the
    /// memory's owner if none of the memory is the device's own. It is also a GPU whose memory the CPU cannot reach.
    fn deputy_for(&self, device: &Device) -> Result<Option<&'static Device>> {
        let is_involved = self.devices().contains(&Some(device.ordinal()));
        for ordinal in self.devices().into_iter().rev().flatten().filter(|&ordinal| ordinal != device.ordinal()) {
            let owner = Device::get(ordinal as i32)?;
            if !is_involved || (device.properties().shares_host_memory && !owner.properties().shares_host_memory) {
                return Ok(Some(owner));
            }
        }
        Ok(None)
    }
}

fn commands(regions: [Region; 2], extent: [usize; 3]) -> impl Iterator<Item = Command<'static>> {
    runs(regions, extent).map(|([to, from], row_bytes, rows)| Command::Copy { to, from, row_bytes, rows })
}

/// # Safety
/// The host can reach both regions, and no other work is using them.
unsafe fn copy_on_this_thread(regions: [Region; 2], extent: [usize; 3]) {
    for ([to, from], bytes, rows) in runs(regions, extent) {
        for row in 0..rows {
            let (to, from) = (to.address + row * to.pitch, from.address + row * from.pitch);
            // SAFETY: the row lies within both regions.
            unsafe { std::ptr::copy(from as *const u8, to as *mut u8, bytes) };
        }
    }
}

impl Stream {
    pub fn copy(&self, transfer: &Transfer, completion: Completion) -> Result<()> {
        if completion == Completion::Blocking {
            capture::forbid_blocking_transfer(self)?;
        } else if self.captures()? {
            return self.capture(Operation::Copy(Box::new(transfer.clone())));
        }
        if transfer.is_empty() {
            return Ok(());
        }
        self.serialize(Runtime::get()?.settings().copies, || self.copy_now(transfer, completion))?;
        match completion {
            Completion::Blocking => self.report_lost_launch(),
            Completion::Queued if transfer.sides[0] == Side::Pageable => self.report_lost_launch_to_copy(),
            Completion::Queued => Ok(()),
        }
    }

    fn copy_now(&self, transfer: &Transfer, completion: Completion) -> Result<()> {
        let [to, from] = transfer.sides;
        let is_staged = completion == Completion::Queued
            && (to != Side::Pageable && from == Side::Pageable)
            && (transfer.stated_kind != HOST_TO_HOST || matches!(to, Side::Device(_)))
            && transfer.bytes() <= MAX_STAGED_BYTES;
        let must_wait = match completion {
            Completion::Queued => {
                transfer.touches_pageable_memory()
                    || transfer.stated_kind == HOST_TO_HOST
                        && transfer.allocations().all(|allocation| allocation.kind.is_pinned())
            }
            Completion::Blocking => {
                !(to == from && matches!(to, Side::Device(_)))
                    || transfer.allocations().any(|allocation| allocation.is_synchronous.load(Ordering::Acquire))
            }
        };
        if must_wait && self.can_copy_directly(transfer)? {
            // SAFETY: the device shares the host's memory, and all the work that the copy follows is done.
            unsafe { copy_on_this_thread(transfer.regions, transfer.extent) };
            return Ok(());
        }
        if is_staged && transfer.deputy_for(self.device())?.is_none() {
            return self.copy_staged(transfer);
        }
        if !must_wait {
            return self.copy_in_place(transfer);
        }
        self.forbid_blocking_operation_in_callback()?;
        self.copy_in_place(transfer)?;
        self.finish()
    }

    /// A queued copy that also takes its place in the null streams of the two devices.
    pub fn copy_between(&self, transfer: &Transfer, devices: [&'static Device; 2]) -> Result<()> {
        capture::forbid_blocking_transfer(self)?;
        let mut others = devices.into_iter().filter(|&device| device != self.device());
        others.clone().try_for_each(|device| self.wait_for(device.start()?.mark(false)?))?;
        self.copy(transfer, Completion::Queued)?;
        others.try_for_each(|device| device.start()?.wait_for(self.mark(false)?))
    }

    fn can_copy_directly(&self, transfer: &Transfer) -> Result<bool> {
        Ok(self.device().properties().shares_host_memory
            && transfer.bytes() <= MAX_DIRECT_BYTES
            && !observe::is_on()
            && transfer.deputy_for(self.device())?.is_none()
            && self.is_clear()?)
    }

    /// For graphs, where earlier nodes may write the ordinary memory that a copy reads.
    pub(crate) fn copy_when_reached(&self, transfer: &Transfer) -> Result<()> {
        // A GPU's driver reads ordinary memory when the copy is submitted.
        if transfer.touches_pageable_memory() && !transfer.is_empty() && !self.device().properties().shares_host_memory
        {
            self.finish()?;
        }
        self.copy_in_place(transfer)
    }

    /// Queues the copy, with no staging.
    fn copy_in_place(&self, transfer: &Transfer) -> Result<()> {
        if let Some(owner) = transfer.deputy_for(self.device())? {
            return self.delegate(owner, |deputy| deputy.copy_in_place(transfer));
        }
        self.submit_copy(transfer, transfer.regions)
    }

    fn copy_staged(&self, transfer: &Transfer) -> Result<()> {
        let ([to, from], extent) = (transfer.regions, transfer.extent);
        // Freed memory looks ordinary. The checker has reported this call, and must not see it again as the host's read.
        let from = Region { address: observe::reach(from.address, 0), ..from };
        let mut buffer = vec![0; transfer.bytes()];
        let staged = Region::dense(buffer.as_mut_ptr() as Address, extent);
        // SAFETY: the buffer is ours, and the source is the caller's ordinary memory.
        unsafe { copy_on_this_thread([staged, from], extent) };
        self.lend(buffer, || self.submit_copy(transfer, [to, staged]))
    }

    fn submit_copy(&self, transfer: &Transfer, regions: [Region; 2]) -> Result<()> {
        transfer.note_use_by(self.device());
        // SAFETY: an allocation was there when the transfer was made or its graph was launched, and freeing it waits
        // for the devices that use it. The maker of the transfer vouched for any other memory.
        self.enqueue(|queue| commands(regions, transfer.extent).try_for_each(|copy| unsafe { queue.submit(copy) }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shapes(region: Region, extent: [usize; 3]) -> Vec<(Address, usize, usize)> {
        runs([region], extent).map(|([start], bytes, rows)| (start.address, bytes, rows)).collect()
    }

    #[test]
    fn contiguous_rows_and_slices_are_merged() {
        assert_eq!(shapes(Region::dense(100, [4, 3, 2]), [4, 3, 2]), [(100, 24, 1)]);
        assert_eq!(shapes(Region::dense(100, [8, 3, 2]), [4, 3, 2]), [(100, 4, 6)]);
        assert_eq!(shapes(Region::dense(100, [4, 5, 2]), [4, 3, 2]), [(100, 12, 1), (120, 12, 1)]);
        assert_eq!(shapes(Region::default(), [0, usize::MAX, usize::MAX]), []);
    }

    #[test]
    fn an_extent_that_wraps_is_refused() {
        let place = Place::pitched(4096, usize::MAX / 2);
        assert_eq!(place.locate([1, 4, 1], Access::Read).err(), Some(Error::InvalidValue));
    }
}
