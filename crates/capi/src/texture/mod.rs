//! Texture objects and surface objects.

mod driver;
mod reference;

use rosehip_core::forbid_device_wait_in_callback;
use rosehip_core::memory::{Array, ChannelKind, Format, Mipmap, PITCH_ALIGNMENT};
use rosehip_core::texture::{Addressing, Sampling, Texels, Texture, View};

use crate::prelude::*;

static TEXTURES: Table<Arc<Object>> = Table::empty();
static SURFACES: Table<Arc<Texture>> = Table::empty();

/// With what the program described it by, which reads back.
struct Object {
    texture: Texture,
    resource: hipResourceDesc,
    sampling: hipTextureDesc,
    view: hipResourceViewDesc,
}

/// Zero levels and layers at both ends mean all of them.
const WHOLE_VIEW: hipResourceViewDesc = hipResourceViewDesc {
    format: hipResViewFormatNone,
    width: 0,
    height: 0,
    depth: 0,
    firstMipmapLevel: 0,
    lastMipmapLevel: 0,
    firstLayer: 0,
    lastLayer: 0,
};

/// The member of a [`hipResourceDesc`] that is in use.
#[derive(Clone, Copy)]
enum Resource {
    Array(hipArray_t),
    Mipmap(hipMipmappedArray_t),
    Linear(ResourceDescResLinear),
    Pitched(ResourceDescResPitch2D),
}

impl Resource {
    fn of(hipResourceDesc { resType, res }: hipResourceDesc) -> Result<Self> {
        // SAFETY: the type names the member, and any bits are valid for each.
        unsafe {
            match resType {
                hipResourceTypeArray => Ok(Self::Array(res.array.array)),
                hipResourceTypeMipmappedArray => Ok(Self::Mipmap(res.mipmap.mipmap)),
                hipResourceTypeLinear => Ok(Self::Linear(res.linear)),
                hipResourceTypePitch2D => Ok(Self::Pitched(res.pitch2D)),
                _ => Err(Error::InvalidValue),
            }
        }
    }

    fn description(self) -> hipResourceDesc {
        let mut res: ResourceDescRes = zeroed();
        let resType;
        match self {
            Self::Array(array) => (resType, res.array) = (hipResourceTypeArray, ResourceDescResArray { array }),
            Self::Mipmap(mipmap) => {
                (resType, res.mipmap) = (hipResourceTypeMipmappedArray, ResourceDescResMipmap { mipmap })
            }
            Self::Linear(linear) => (resType, res.linear) = (hipResourceTypeLinear, linear),
            Self::Pitched(pitched) => (resType, res.pitch2D) = (hipResourceTypePitch2D, pitched),
        }
        hipResourceDesc { resType, res }
    }

    fn address(self) -> Option<Ptr> {
        match self {
            Self::Linear(linear) => Some(linear.devPtr),
            Self::Pitched(pitched) => Some(pitched.devPtr),
            Self::Array(_) | Self::Mipmap(_) => None,
        }
    }

    /// Sampling in software has no need of it, but a GPU refuses other addresses.
    fn is_aligned(self) -> bool {
        self.address().is_none_or(|address| address.0.is_multiple_of(PITCH_ALIGNMENT))
    }

    fn texels(self, view: View) -> Result<Texels> {
        Ok(match self {
            Self::Array(array) => Texels::Arrays(vec![Array::find(array.0).ok_or(Error::InvalidValue)?], view),
            Self::Mipmap(mipmap) => {
                Texels::Arrays(Mipmap::find(mipmap.0).ok_or(Error::InvalidValue)?.levels().into(), view)
            }
            Self::Linear(ResourceDescResLinear { devPtr, desc, sizeInBytes }) => {
                Texels::Linear { address: devPtr.0, format: desc.format()?, bytes: sizeInBytes }
            }
            Self::Pitched(ResourceDescResPitch2D { devPtr, desc, width, height, pitchInBytes: pitch }) => {
                valid(pitch.is_multiple_of(PITCH_ALIGNMENT))?;
                Texels::Pitched { address: devPtr.0, format: desc.format()?, width, height, pitch }
            }
        })
    }
}

fn view_of(view: hipResourceViewDesc) -> Result<View> {
    use ChannelKind::{Float, Signed, Unsigned};
    // The formats come in threes, of one, two and four channels.
    const CHANNELS: [(ChannelKind, usize); 8] =
        [(Unsigned, 1), (Signed, 1), (Unsigned, 2), (Signed, 2), (Unsigned, 4), (Signed, 4), (Float, 2), (Float, 4)];
    valid(view.format.0 <= hipResViewFormatUnsignedBlockCompressed7.0)?;
    let format = (view.format.0 as usize).checked_sub(1).map(|index| {
        let &(kind, channel_bytes) = CHANNELS.get(index / 3).ok_or(Error::NotSupported)?;
        Format::new(kind, channel_bytes, 1 << (index % 3))
    });
    let range = |first: u32, last: u32| ((first, last) != (0, 0)).then_some(first as usize..=last as usize);
    Ok(View {
        format: format.transpose()?,
        levels: range(view.firstMipmapLevel, view.lastMipmapLevel),
        layers: range(view.firstLayer, view.lastLayer),
    })
}

fn addressing(mode: hipTextureAddressMode) -> Option<Addressing> {
    [Addressing::Wrap, Addressing::Clamp, Addressing::Mirror, Addressing::Border].get(mode.0 as usize).copied()
}

/// Programs leave unset whatever their texture has no use for, so only the first axis must make sense.
fn sampling_of(description: &hipTextureDesc) -> Result<Sampling> {
    let first = addressing(description.addressMode[0]).ok_or(Error::InvalidValue)?;
    Ok(Sampling {
        addressing: description.addressMode.map(|mode| addressing(mode).unwrap_or(first)),
        normalized_coordinates: description.normalizedCoords != 0,
        normalized_values: description.readMode == hipReadModeNormalizedFloat,
        linear_within_level: description.filterMode == hipFilterModeLinear,
        linear_between_levels: description.mipmapFilterMode == hipFilterModeLinear,
        srgb: description.sRGB != 0,
        level_bias: description.mipmapLevelBias,
        level_range: [description.minMipmapLevelClamp, description.maxMipmapLevelClamp],
    })
}

fn create(
    resource: Resource,
    sampling: hipTextureDesc,
    view: Option<hipResourceViewDesc>,
) -> Result<hipTextureObject_t> {
    valid(resource.is_aligned() && (view.is_none() || resource.address().is_none()))?;
    let view = view.unwrap_or(WHOLE_VIEW);
    let texture = Texture::new(Device::current()?, &resource.texels(view_of(view)?)?, &sampling_of(&sampling)?)?;
    let object = Object { texture, resource: resource.description(), sampling, view };
    Ok(hipTextureObject_t(TEXTURES.insert(object.texture.handle(), Arc::new(object))))
}

impl hipTextureObject_t {
    fn get(self) -> Result<Arc<Object>> {
        TEXTURES.get(self.0).ok_or(Error::InvalidValue)
    }
}

#[hip("4.2", partly = "block-compressed views are refused, and anisotropy is ignored")]
fn hipCreateTextureObject(
    tex_object: Out<hipTextureObject_t>,
    res_desc: In<hipResourceDesc>,
    tex_desc: In<hipTextureDesc>,
    res_view_desc: In<hipResourceViewDesc>,
) -> Status {
    tex_object.set_with(|| create(Resource::of(res_desc.get()?)?, tex_desc.get()?, res_view_desc.get().ok()))
}

#[hip("4.2")]
fn hipDestroyTextureObject(texture_object: hipTextureObject_t) -> Status {
    if texture_object.0 == 0 {
        return Ok(());
    }
    forbid_device_wait_in_callback()?;
    TEXTURES.remove(texture_object.0).ok_or(Error::InvalidValue)?.texture.wait_until_unused()
}

#[hip("4.2")]
fn hipGetTextureObjectResourceDesc(res_desc: Out<hipResourceDesc>, texture_object: hipTextureObject_t) -> Status {
    res_desc.set(texture_object.get()?.resource)
}

#[hip("4.2")]
fn hipGetTextureObjectResourceViewDesc(
    res_view_desc: Out<hipResourceViewDesc>,
    texture_object: hipTextureObject_t,
) -> Status {
    res_view_desc.set(texture_object.get()?.view)
}

#[hip("4.2")]
fn hipGetTextureObjectTextureDesc(tex_desc: Out<hipTextureDesc>, texture_object: hipTextureObject_t) -> Status {
    tex_desc.set(texture_object.get()?.sampling)
}

#[hip("4.2")]
fn hipCreateSurfaceObject(surf_object: Out<hipSurfaceObject_t>, res_desc: In<hipResourceDesc>) -> Status {
    let resource @ Resource::Array(_) = Resource::of(res_desc.get()?)? else { return Err(Error::InvalidValue) };
    surf_object.set_with(|| {
        let surface = Texture::new(Device::current()?, &resource.texels(View::default())?, &Sampling::default())?;
        Ok(hipSurfaceObject_t(SURFACES.insert(surface.handle(), Arc::new(surface))))
    })
}

#[hip("4.2")]
fn hipDestroySurfaceObject(surface_object: hipSurfaceObject_t) -> Status {
    if surface_object.0 == 0 {
        return Ok(());
    }
    forbid_device_wait_in_callback()?;
    SURFACES.remove(surface_object.0).ok_or(Error::InvalidValue)?.wait_until_unused()
}
