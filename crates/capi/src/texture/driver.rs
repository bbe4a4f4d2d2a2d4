//! Texture objects again, with the driver API's structures. Its enumerations have the same numbers.

use super::{Resource, create, hipDestroyTextureObject};
use crate::prelude::*;

/// The parts of a [`hipTextureDesc`] that the driver API packs into flags.
pub struct Flags {
    pub read_mode: hipTextureReadMode,
    pub normalized: i32,
    pub srgb: i32,
}

impl Flags {
    pub fn unpack(flags: u32) -> Self {
        let has = |flag| flags & flag != 0;
        Self {
            read_mode: if has(HIP_TRSF_READ_AS_INTEGER) { hipReadModeElementType } else { hipReadModeNormalizedFloat },
            normalized: has(HIP_TRSF_NORMALIZED_COORDINATES).into(),
            srgb: has(HIP_TRSF_SRGB).into(),
        }
    }

    pub fn pack(self) -> u32 {
        u32::from(self.read_mode == hipReadModeElementType) * HIP_TRSF_READ_AS_INTEGER
            + u32::from(self.normalized != 0) * HIP_TRSF_NORMALIZED_COORDINATES
            + u32::from(self.srgb != 0) * HIP_TRSF_SRGB
    }
}

pub fn channels(format: hipArray_Format, count: u32) -> Result<hipChannelFormatDesc> {
    format.with_channels(count).map(hipChannelFormatDesc::of)
}

fn resource_of(HIP_RESOURCE_DESC { resType, res, .. }: HIP_RESOURCE_DESC) -> Result<Resource> {
    // SAFETY: any bits are valid for each member, and only the one that the type names is used.
    let (array, mipmap, linear, pitched) = unsafe { (res.array, res.mipmap, res.linear, res.pitch2D) };
    Ok(match resType {
        HIP_RESOURCE_TYPE_ARRAY => Resource::Array(array.hArray),
        HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY => Resource::Mipmap(mipmap.hMipmappedArray),
        HIP_RESOURCE_TYPE_LINEAR => {
            let DriverResourceDescResLinear { devPtr, format, numChannels, sizeInBytes } = linear;
            Resource::Linear(ResourceDescResLinear { devPtr, desc: channels(format, numChannels)?, sizeInBytes })
        }
        HIP_RESOURCE_TYPE_PITCH2D => {
            let DriverResourceDescResPitch2D { devPtr, format, numChannels, width, height, pitchInBytes } = pitched;
            let desc = channels(format, numChannels)?;
            Resource::Pitched(ResourceDescResPitch2D { devPtr, desc, width, height, pitchInBytes })
        }
        _ => return Err(Error::InvalidValue),
    })
}

/// Builds one structure from another, with the listed fields as they are.
macro_rules! convert {
    ($from:ident as $to:ident { $($same:ident),*; $($field:ident: $value:expr),* $(,)? }) => {
        $to { $($same: $from.$same,)* $($field: $value,)* }
    };
}

#[hip("4.2", partly = "block-compressed views are refused, and anisotropy is ignored")]
fn hipTexObjectCreate(
    tex_object: Out<hipTextureObject_t>,
    res_desc: In<HIP_RESOURCE_DESC>,
    tex_desc: In<HIP_TEXTURE_DESC>,
    res_view_desc: In<HIP_RESOURCE_VIEW_DESC>,
) -> Status {
    let given = tex_desc.get()?;
    let flags = Flags::unpack(given.flags);
    let sampling = convert!(given as hipTextureDesc {
        borderColor, maxAnisotropy, mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
        addressMode: given.addressMode.map(|mode| hipTextureAddressMode(mode.0)),
        filterMode: hipTextureFilterMode(given.filterMode.0),
        mipmapFilterMode: hipTextureFilterMode(given.mipmapFilterMode.0),
        readMode: flags.read_mode,
        normalizedCoords: flags.normalized,
        sRGB: flags.srgb,
    });
    let view = res_view_desc.get().ok().map(|view| {
        convert!(view as hipResourceViewDesc {
            width, height, depth, firstMipmapLevel, lastMipmapLevel, firstLayer, lastLayer;
            format: hipResourceViewFormat(view.format.0),
        })
    });
    tex_object.set_with(|| create(resource_of(res_desc.get()?)?, sampling, view))
}

#[hip("4.2")]
fn hipTexObjectDestroy(tex_object: hipTextureObject_t) -> Status {
    hipDestroyTextureObject(tex_object)
}

#[hip("4.2")]
fn hipTexObjectGetResourceDesc(res_desc: Out<HIP_RESOURCE_DESC>, tex_object: hipTextureObject_t) -> Status {
    let stored = tex_object.get()?.resource;
    let mut res = DriverResourceDescRes { reserved: DriverResourceDescResReserved { reserved: [0; 32] } };
    let split =
        |desc: hipChannelFormatDesc| desc.format().map(|format| (hipArray_Format::of(format), format.channels as u32));
    match Resource::of(stored)? {
        Resource::Array(hArray) => res.array = DriverResourceDescResArray { hArray },
        Resource::Mipmap(hMipmappedArray) => res.mipmap = DriverResourceDescResMipmap { hMipmappedArray },
        Resource::Linear(ResourceDescResLinear { devPtr, desc, sizeInBytes }) => {
            let (format, numChannels) = split(desc)?;
            res.linear = DriverResourceDescResLinear { devPtr, format, numChannels, sizeInBytes };
        }
        Resource::Pitched(ResourceDescResPitch2D { devPtr, desc, width, height, pitchInBytes }) => {
            let (format, numChannels) = split(desc)?;
            res.pitch2D = DriverResourceDescResPitch2D { devPtr, format, numChannels, width, height, pitchInBytes };
        }
    }
    res_desc.set(HIP_RESOURCE_DESC { resType: HIPresourcetype_enum(stored.resType.0), res, flags: 0 })
}

#[hip("4.2")]
fn hipTexObjectGetResourceViewDesc(
    res_view_desc: Out<HIP_RESOURCE_VIEW_DESC>,
    tex_object: hipTextureObject_t,
) -> Status {
    let view = tex_object.get()?.view;
    res_view_desc.set(convert!(view as HIP_RESOURCE_VIEW_DESC {
        width, height, depth, firstMipmapLevel, lastMipmapLevel, firstLayer, lastLayer;
        format: HIPresourceViewFormat_enum(view.format.0),
        reserved: [0; 16],
    }))
}

#[hip("4.2")]
fn hipTexObjectGetTextureDesc(tex_desc: Out<HIP_TEXTURE_DESC>, tex_object: hipTextureObject_t) -> Status {
    let stored = tex_object.get()?.sampling;
    tex_desc.set(convert!(stored as HIP_TEXTURE_DESC {
        borderColor, maxAnisotropy, mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
        addressMode: stored.addressMode.map(|mode| HIPaddress_mode_enum(mode.0)),
        filterMode: HIPfilter_mode_enum(stored.filterMode.0),
        mipmapFilterMode: HIPfilter_mode_enum(stored.mipmapFilterMode.0),
        flags: Flags { read_mode: stored.readMode, normalized: stored.normalizedCoords, srgb: stored.sRGB }.pack(),
        reserved: [0; 12],
    }))
}
