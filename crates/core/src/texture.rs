//! Textures and surfaces. Each is a descriptor in device memory, which the device library samples in software.

use std::ops::RangeInclusive;
use std::slice;
use std::sync::Arc;

use rosehip_abi::texture::{Descriptor, Level, MAX_LEVELS};
use rosehip_device::{Memory, MemoryKind};

use crate::memory::{Array, ArrayShape, ChannelKind, Format, backend_memory, find_range, write_now};
use crate::{Address, Device, Error, Result, valid};

pub const MAX_LINEAR_TEXELS: usize = 1 << 28;

/// A texture does not keep its texels alive.
pub enum Texels {
    /// The levels of a mipmap, or one array.
    Arrays(Vec<Arc<Array>>, View),
    /// They can only be fetched by index, and are zero outside.
    Linear {
        address: Address,
        format: Format,
        bytes: usize,
    },
    Pitched {
        address: Address,
        format: Format,
        width: usize,
        height: usize,
        pitch: usize,
    },
}

/// Another way to see arrays. What is not stated is as in the arrays.
#[derive(Default)]
pub struct View {
    /// Its texels are as large as theirs.
    pub format: Option<Format>,
    pub levels: Option<RangeInclusive<usize>>,
    pub layers: Option<RangeInclusive<usize>>,
}

/// The numbers are those of `hipTextureAddressMode`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Addressing {
    Wrap = 0,
    #[default]
    Clamp = 1,
    Mirror = 2,
    Border = 3,
}

#[derive(Default)]
pub struct Sampling {
    pub addressing: [Addressing; 3],
    pub normalized_coordinates: bool,
    /// Small integers are read as fractions of their range.
    pub normalized_values: bool,
    pub linear_within_level: bool,
    pub linear_between_levels: bool,
    pub srgb: bool,
    pub level_bias: f32,
    /// An upper end of zero means none, as on AMD GPUs.
    pub level_range: [f32; 2],
}

/// A surface is a texture with the default sampling.
pub struct Texture {
    device: &'static Device,
    descriptor: Box<dyn Memory>,
}

impl Texture {
    pub fn new(device: &'static Device, texels: &Texels, sampling: &Sampling) -> Result<Self> {
        device.require_textures()?;
        let (format, levels) = texels.locate(device)?;
        let mut descriptor = sampling.describe(format);
        if matches!(texels, Texels::Linear { .. }) {
            descriptor.address_modes = [Addressing::Border as u32; 3];
            (descriptor.linear_within_level, descriptor.normalized_coordinates) = (0, 0);
        }
        descriptor.level_count = levels.len() as u32;
        descriptor.levels[..levels.len()].copy_from_slice(&levels);
        let memory = backend_memory(device, MemoryKind::Device, size_of::<Descriptor>())?;
        // SAFETY: a descriptor has no padding, and the memory is large enough for it.
        unsafe {
            let bytes = slice::from_raw_parts((&raw const descriptor).cast(), size_of::<Descriptor>());
            write_now(device, memory.address(), bytes)?;
        }
        Ok(Self { device, descriptor: memory })
    }

    /// What kernels know it by.
    pub fn handle(&self) -> Address {
        self.descriptor.address()
    }

    /// To be called before it is dropped.
    pub fn wait_until_unused(&self) -> Result<()> {
        self.device.drain()
    }
}

impl Sampling {
    fn describe(&self, format: Format) -> Descriptor {
        let is_float = format.kind == ChannelKind::Float;
        let normalized_values = self.normalized_values && !is_float && format.channel_bytes < 4;
        let can_blend = is_float || normalized_values;
        let address_mode = |mode| match mode {
            Addressing::Wrap | Addressing::Mirror if !self.normalized_coordinates => Addressing::Clamp as u32,
            mode => mode as u32,
        };
        let [lowest, highest] = self.level_range;
        Descriptor {
            channels: format.channels as u32,
            channel_bytes: format.channel_bytes as u32,
            kind: match format.kind {
                ChannelKind::Signed => 0,
                ChannelKind::Unsigned => 1,
                ChannelKind::Float => 2,
            },
            normalized_values: normalized_values.into(),
            normalized_coordinates: self.normalized_coordinates.into(),
            linear_within_level: (self.linear_within_level && can_blend).into(),
            linear_between_levels: (self.linear_between_levels && can_blend).into(),
            srgb: self.srgb.into(),
            address_modes: self.addressing.map(address_mode),
            level_bias: self.level_bias,
            level_range: [lowest, if highest == 0.0 { MAX_LEVELS as f32 } else { highest }],
            ..Descriptor::default()
        }
    }
}

impl Texels {
    /// There is at least one level, and no more than a descriptor holds.
    fn locate(&self, device: &Device) -> Result<(Format, Vec<Level>)> {
        let (address, format, [width, height], pitch) = match *self {
            Self::Arrays(ref arrays, ref view) => return view.locate(arrays),
            Self::Linear { address, format, bytes } => {
                valid(bytes / format.texel_bytes() <= MAX_LINEAR_TEXELS)?;
                (address, format, [bytes / format.texel_bytes(), 1], bytes)
            }
            Self::Pitched { address, format, width, height, pitch } => {
                valid(width.max(height) <= ArrayShape::MAX_LENGTHS[1] && pitch <= i32::MAX as usize)?;
                (address, format, [width, height], pitch)
            }
        };
        let row_bytes = width * format.texel_bytes();
        valid(width != 0 && height != 0 && row_bytes <= pitch && address.is_multiple_of(format.channel_bytes))?;
        let allocation = find_range(address, pitch * (height - 1) + row_bytes)?.ok_or(Error::InvalidValue)?;
        allocation.note_use_by(device);
        Ok((format, vec![level(allocation.device_address(address), pitch, [width, height, 1])]))
    }
}

impl View {
    fn locate(&self, arrays: &[Arc<Array>]) -> Result<(Format, Vec<Level>)> {
        let arrays = self.levels.clone().map_or(Some(arrays), |levels| arrays.get(levels)).unwrap_or_default();
        let shape = arrays.first().ok_or(Error::InvalidValue)?.shape();
        let format = self.format.unwrap_or(shape.format);
        valid(format.texel_bytes() == shape.format.texel_bytes() && arrays.len() <= MAX_LEVELS)?;
        let layers = self.layers.as_ref().filter(|_| shape.has(ArrayShape::LAYERED));
        let faces = if shape.has(ArrayShape::CUBEMAP) { 6 } else { 1 };
        let locate = |array: &Arc<Array>| {
            let [width, height, depth] = array.shape().extent.map(|length| length.max(1));
            let slices = layers.map_or(0..depth, |layers| layers.start() * faces..(layers.end() + 1) * faces);
            valid(!slices.is_empty() && slices.end <= depth)?;
            let address = array.address() + slices.start * height * array.pitch();
            Ok(level(address, array.pitch(), [width, height, slices.len()]))
        };
        Ok((format, arrays.iter().map(locate).collect::<Result<_>>()?))
    }
}

fn level(address: Address, pitch: usize, extent: [usize; 3]) -> Level {
    Level {
        address: address as u64,
        row_bytes: pitch as u64,
        slice_bytes: (pitch * extent[1]) as u64,
        extent: extent.map(|length| length as u32),
        unused: 0,
    }
}
