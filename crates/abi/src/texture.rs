//! Textures and surfaces, which the device library samples in software.
//!
//! A `hipTextureObject_t` or `hipSurfaceObject_t` is the device address of a [`Descriptor`]. A texture reference's
//! device copy holds one in its `textureObject`.

pub const MAX_LEVELS: usize = 17;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Descriptor {
    /// 1, 2 or 4.
    pub channels: u32,
    /// 1, 2 or 4. Floats of two bytes are halves.
    pub channel_bytes: u32,
    /// A `hipChannelFormatKind`.
    pub kind: u32,
    /// Integers are read as fractions of their range. This and the next four are 0 or 1.
    pub normalized_values: u32,
    pub normalized_coordinates: u32,
    pub linear_within_level: u32,
    pub linear_between_levels: u32,
    pub srgb: u32,
    /// A `hipTextureAddressMode` for each axis.
    pub address_modes: [u32; 3],
    /// Added to the level that a kernel asks for, which is then clamped to `level_range` and to the levels there are.
    pub level_bias: f32,
    pub level_range: [f32; 2],
    /// At least 1.
    pub level_count: u32,
    pub unused: u32,
    pub levels: [Level; MAX_LEVELS],
}

/// One image. Layers, and the six faces of each layer of a cubemap, are its slices.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Level {
    /// The device address of the first texel.
    pub address: u64,
    pub row_bytes: u64,
    pub slice_bytes: u64,
    /// Width, height and slices, each at least 1.
    pub extent: [u32; 3],
    pub unused: u32,
}
