//! Arrays: device memory in rows and slices of texels, which programs reach only through copies, textures and surfaces.

use std::sync::Arc;

use rosehip_device::{Memory, MemoryKind};

use super::{Allocation, Kind, PITCH_ALIGNMENT, Place, backend_memory, find, track, untrack};
use crate::graph::capture;
use crate::table::{Id, Table, fresh_id};
use crate::{Address, Device, Error, Result, forbid_device_wait_in_callback, valid};

static ARRAYS: Table<Arc<Array>> = Table::empty();
static MIPMAPS: Table<Arc<Mipmap>> = Table::empty();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelKind {
    Signed,
    Unsigned,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub kind: ChannelKind,
    pub channel_bytes: usize,
    pub channels: usize,
}

impl Format {
    pub fn new(kind: ChannelKind, channel_bytes: usize, channels: usize) -> Result<Self> {
        let is_possible =
            matches!((kind, channel_bytes), (_, 2 | 4) | (ChannelKind::Signed | ChannelKind::Unsigned, 1));
        valid(is_possible && matches!(channels, 1 | 2 | 4)).map(|()| Self { kind, channel_bytes, channels })
    }

    pub fn texel_bytes(&self) -> usize {
        self.channel_bytes * self.channels
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ArrayShape {
    pub format: Format,
    /// In texels. An axis that the array lacks is zero. Layers and the faces of cubes are slices.
    pub extent: [usize; 3],
    pub flags: u32,
}

impl ArrayShape {
    pub const LAYERED: u32 = 1;
    pub const CUBEMAP: u32 = 4;
    pub const GATHER: u32 = 8;
    /// Along each axis, for arrays of one, two and three dimensions.
    pub const MAX_LENGTHS: [usize; 3] = [16384, 16384, 8192];
    pub const MAX_LAYERS: usize = 8192;

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// Whether its slices are layers or faces, and so no axis of its own.
    pub fn is_stacked(&self) -> bool {
        self.has(Self::LAYERED | Self::CUBEMAP)
    }

    fn check(&self) -> Result<()> {
        let [width, height, depth] = self.extent;
        valid(self.flags < 16 && width != 0)?;
        valid(if self.is_stacked() { depth != 0 } else { height != 0 || depth == 0 })?;
        valid(!self.has(Self::GATHER) || (height != 0 && depth == 0))?;
        let has_faces = if self.has(Self::LAYERED) { depth % 6 == 0 } else { depth == 6 };
        valid(!self.has(Self::CUBEMAP) || (width == height && has_faces))?;
        let axes = &self.extent[..if self.is_stacked() { 2 } else { 3 }];
        let dimensions = axes.iter().filter(|&&length| length != 0).count();
        valid(axes.iter().all(|&length| length <= Self::MAX_LENGTHS[dimensions - 1]) && depth <= Self::MAX_LAYERS)
    }

    /// Bytes, rows and slices.
    pub fn byte_extent(&self) -> [usize; 3] {
        let [width, height, depth] = self.extent;
        [width * self.format.texel_bytes(), height.max(1), depth.max(1)]
    }

    fn at_level(mut self, level: u32) -> Self {
        let axes = if self.is_stacked() { 2 } else { 3 };
        for length in self.extent[..axes].iter_mut().filter(|length| **length != 0) {
            *length = (*length >> level).max(1);
        }
        self
    }
}

pub struct Array {
    id: Id,
    device: &'static Device,
    shape: ArrayShape,
    pitch: usize,
    memory: Box<dyn Memory>,
    is_mipmap_level: bool,
}

impl Array {
    /// Its handle is valid until [`Array::destroy`].
    pub fn new(device: &'static Device, shape: ArrayShape) -> Result<Arc<Self>> {
        shape.check()?;
        capture::forbid_unsafe_call()?;
        Ok(Self::allocate(device, shape, false)?.publish())
    }

    fn allocate(device: &'static Device, shape: ArrayShape, is_mipmap_level: bool) -> Result<Self> {
        device.require_textures()?;
        let [row_bytes, rows, slices] = shape.byte_extent();
        let pitch = row_bytes.next_multiple_of(PITCH_ALIGNMENT);
        let memory = backend_memory(device, MemoryKind::Device, pitch * rows * slices)?;
        track(Allocation::new(memory.address(), pitch * rows * slices, Kind::Borrowed, device.ordinal()));
        Ok(Self { id: fresh_id(), device, shape, pitch, memory, is_mipmap_level })
    }

    fn publish(self) -> Arc<Self> {
        let array = Arc::new(self);
        ARRAYS.insert(array.id, array.clone());
        array
    }

    pub fn find(id: Id) -> Option<Arc<Self>> {
        ARRAYS.get(id)
    }

    /// Waits until the device is idle.
    pub fn destroy(&self) -> Result<()> {
        valid(!self.is_mipmap_level)?;
        forbid_device_wait_in_callback()?;
        capture::forbid_unsafe_call()?;
        self.withdraw()
    }

    /// A graph's node may keep the array itself, so its memory is taken off the map here, where a launch looks for it.
    fn withdraw(&self) -> Result<()> {
        let waited = find(self.address()).map_or(Ok(()), |allocation| allocation.wait_until_unused());
        ARRAYS.remove(self.id).ok_or(Error::ContextIsDestroyed)?;
        untrack(self.address());
        waited
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn device(&self) -> &'static Device {
        self.device
    }

    pub fn shape(&self) -> &ArrayShape {
        &self.shape
    }

    pub fn address(&self) -> Address {
        self.memory.address()
    }

    /// The bytes from one row to the next. Slices follow each other without a gap.
    pub fn pitch(&self) -> usize {
        self.pitch
    }

    /// The origin is in bytes, rows and slices.
    pub fn place(self: Arc<Self>, origin: [usize; 3]) -> Place {
        let slice_rows = self.shape.byte_extent()[1];
        Place { base: self.address(), pitch: self.pitch, slice_rows, origin, stated_width: 0, array: Some(self) }
    }

    pub(super) fn check_box(&self, origin: [usize; 3], extent: [usize; 3]) -> Result<()> {
        let limits = self.shape.byte_extent();
        valid((0..3).all(|axis| origin[axis].checked_add(extent[axis]).is_some_and(|end| end <= limits[axis])))
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        untrack(self.address());
    }
}

/// Arrays of which each is half the size of the one before.
pub struct Mipmap {
    id: Id,
    levels: Vec<Arc<Array>>,
}

impl Mipmap {
    /// Its handle, and those of its levels, are valid until [`Mipmap::destroy`].
    pub fn new(device: &'static Device, shape: ArrayShape, level_count: u32) -> Result<Arc<Self>> {
        shape.check()?;
        let axes = &shape.extent[..if shape.is_stacked() { 2 } else { 3 }];
        valid(axes.iter().any(|length| length.checked_ilog2().is_some_and(|log| level_count <= log + 1)))?;
        capture::forbid_unsafe_call()?;
        let levels = (0..level_count.max(1)).map(|level| Array::allocate(device, shape.at_level(level), true));
        let levels = levels.collect::<Result<Vec<_>>>()?.into_iter().map(Array::publish).collect();
        let mipmap = Arc::new(Self { id: fresh_id(), levels });
        MIPMAPS.insert(mipmap.id, mipmap.clone());
        Ok(mipmap)
    }

    pub fn find(id: Id) -> Option<Arc<Self>> {
        MIPMAPS.get(id)
    }

    /// Waits until the device is idle.
    pub fn destroy(&self) -> Result<()> {
        capture::forbid_unsafe_call()?;
        forbid_device_wait_in_callback()?;
        MIPMAPS.remove(self.id).ok_or(Error::ContextIsDestroyed)?;
        self.levels.iter().map(|level| level.withdraw()).fold(Ok(()), Result::and)
    }

    pub fn id(&self) -> Id {
        self.id
    }

    /// There is at least one.
    pub fn levels(&self) -> &[Arc<Array>] {
        &self.levels
    }
}

pub(super) fn destroy_all(device: &Device) {
    MIPMAPS.remove_where(|mipmap| mipmap.levels[0].device == device);
    for array in ARRAYS.remove_where(|array| array.device == device) {
        untrack(array.address());
    }
}
