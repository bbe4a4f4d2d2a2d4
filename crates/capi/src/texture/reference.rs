//! Texture references: variables of the device code, whose host copies the program sets up and then binds.
//!
//! As on AMD GPUs, a setting takes effect at the next binding.

use std::collections::BTreeMap;
use std::mem::offset_of;

use rosehip_core::memory::{self, write_now};
use rosehip_core::process::PerProcess;
use rosehip_core::sync::Mutex;
use rosehip_core::texture::{MAX_LINEAR_TEXELS, Texture, View};
use rosehip_core::{Address, forbid_device_wait_in_callback, registry};

use super::driver::{Flags, channels};
use super::{Resource, addressing, sampling_of};
use crate::prelude::*;

/// By the address of the host's copy.
static REFERENCES: PerProcess<Mutex<BTreeMap<Address, Extras>>> = PerProcess::new(Mutex::default);

/// What a [`textureReference`] has no room for.
#[derive(Default)]
struct Extras {
    /// Set if it came from a module, and not from the program's own code.
    home: Option<(hipModule_t, String)>,
    border: [f32; 4],
    /// By the device's ordinal.
    bindings: BTreeMap<usize, (Texture, Resource)>,
}

fn with_extras<T>(reference: In<textureReference>, body: impl FnOnce(&mut Extras) -> T) -> Result<T> {
    valid(!reference.is_null())?;
    Device::current()?.require_textures()?;
    Ok(body(REFERENCES.get().lock().entry(reference.address()).or_default()))
}

fn device_copy(reference: In<textureReference>, device: &'static Device) -> Result<Address> {
    let (address, bytes) = match with_extras(reference, |extras| extras.home.clone())? {
        Some((module, name)) => module.get()?.variable(&name, device)?,
        None => registry::variable(reference.address(), device)?,
    };
    require(bytes == size_of::<textureReference>(), Error::InvalidTexture).map(|()| address)
}

/// Kernels that are already queued keep the old binding.
fn rebind(reference: In<textureReference>, new: Option<(Texture, Resource)>) -> Status {
    forbid_device_wait_in_callback()?;
    let device = Device::current()?;
    let field = |start: Address| start + offset_of!(textureReference, textureObject);
    let (copy, handle) = (device_copy(reference, device)?, new.as_ref().map_or(0, |(texture, _)| texture.handle()));
    let old = with_extras(reference, |extras| match new {
        Some(binding) => extras.bindings.insert(device.ordinal(), binding),
        None => extras.bindings.remove(&device.ordinal()),
    })?;
    let waited = old.as_ref().map_or(Ok(()), |(texture, _)| texture.wait_until_unused());
    // SAFETY: both copies are whole references. The host's is writable, although C passes it as constant, since a
    // constructor or `hipModuleGetTexRef` made it.
    unsafe {
        write_now(device, field(copy), &handle.to_ne_bytes())?;
        Ptr(field(reference.address())).typed().set(handle)?;
    }
    waited
}

fn bind(reference: In<textureReference>, resource: Resource, format: Option<hipChannelFormatDesc>) -> Status {
    let settings = reference.get()?;
    let sampling = sampling_of(&hipTextureDesc {
        addressMode: settings.addressMode,
        filterMode: settings.filterMode,
        readMode: settings.readMode,
        sRGB: settings.sRGB,
        borderColor: with_extras(reference, |extras| extras.border)?,
        normalizedCoords: settings.normalized,
        maxAnisotropy: settings.maxAnisotropy,
        mipmapFilterMode: settings.mipmapFilterMode,
        mipmapLevelBias: settings.mipmapLevelBias,
        minMipmapLevelClamp: settings.minMipmapLevelClamp,
        maxMipmapLevelClamp: settings.maxMipmapLevelClamp,
    })?;
    let view = View { format: format.map(hipChannelFormatDesc::format).transpose()?, ..View::default() };
    rebind(reference, Some((Texture::new(Device::current()?, &resource.texels(view)?, &sampling)?, resource)))
}

/// Any address can be bound with no offset, but a GPU needs somewhere to report one.
fn bind_memory(offset: Out<usize>, reference: In<textureReference>, resource: Resource) -> Status {
    valid(resource.is_aligned() || !offset.is_null())?;
    bind(reference, resource, None).map(|()| offset.offer(0))
}

fn bound(reference: In<textureReference>) -> Result<Resource> {
    let device = Device::current()?.ordinal();
    with_extras(reference, |extras| extras.bindings.get(&device).map(|&(_, resource)| resource))?
        .ok_or(Error::InvalidValue)
}

fn change(reference: Out<textureReference>, edit: impl FnOnce(&mut textureReference)) -> Status {
    let mut settings = reference.get()?;
    Device::current()?.require_textures()?;
    edit(&mut settings);
    reference.set(settings)
}

fn axis(dim: i32) -> Result<usize> {
    valid((0..3).contains(&dim)).map(|()| dim as usize)
}

#[hip("4.2")]
fn __hipRegisterTexture(binary: Ptr, key: ConstPtr, _host_name: Text, name: Text) {
    crate::registration::__hipRegisterVar(binary, key, name, name);
}

#[hip("4.2")]
fn __hipRegisterSurface(binary: Ptr, key: ConstPtr, _host_name: Text, name: Text) {
    crate::registration::__hipRegisterVar(binary, key, name, name);
}

#[hip("4.2", deprecated)]
fn hipGetTextureReference(texref: Out<In<textureReference>>, symbol: ConstPtr) -> Status {
    registry::variable(symbol.0, Device::current()?)?;
    // SAFETY: it is a variable of the program, and is only handed back.
    texref.set(unsafe { symbol.typed() }.input())
}

#[hip("4.2")]
fn hipModuleGetTexRef(tex_ref: Out<Out<textureReference>>, hmod: hipModule_t, name: Text) -> Status {
    let name = name.utf8()?;
    valid(!tex_ref.is_null() && !name.is_empty())?;
    require(hmod.get()?.variable(name, Device::current()?)?.1 == size_of::<textureReference>(), Error::NotFound)?;
    let (home, mut references) = (Some((hmod, name.to_owned())), REFERENCES.get().lock());
    let known = references.iter().find(|(_, extras)| extras.home == home).map(|(&address, _)| address);
    // The program may keep the pointer after it has unloaded the module, so this is never freed.
    let address = known.unwrap_or_else(|| {
        Box::into_raw(Box::new(textureReference {
            readMode: hipReadModeNormalizedFloat,
            format: HIP_AD_FORMAT_FLOAT,
            numChannels: 1,
            ..zeroed()
        })) as Address
    });
    references.entry(address).or_default().home = home;
    // SAFETY: it points to a reference.
    tex_ref.set(unsafe { Ptr(address).typed() })
}

#[hip("4.2", deprecated)]
fn hipBindTexture(
    offset: Out<usize>,
    tex: In<textureReference>,
    dev_ptr: ConstPtr,
    desc: In<hipChannelFormatDesc>,
    #[default(UINT_MAX)] size: usize,
) -> Status {
    bind_linear(offset, tex, dev_ptr, desc.get()?, size)
}

fn bind_linear(
    offset: Out<usize>,
    tex: In<textureReference>,
    devPtr: Ptr,
    desc: hipChannelFormatDesc,
    size: usize,
) -> Status {
    let allocation = memory::find(devPtr.0).ok_or(Error::InvalidValue)?;
    let most = (allocation.address + allocation.bytes - devPtr.0).min(MAX_LINEAR_TEXELS * desc.format()?.texel_bytes());
    let sizeInBytes = if size == u32::MAX as usize { most } else { size };
    bind_memory(offset, tex, Resource::Linear(ResourceDescResLinear { devPtr, desc, sizeInBytes }))
}

#[hip("4.2", deprecated)]
fn hipBindTexture2D(
    offset: Out<usize>,
    tex: In<textureReference>,
    dev_ptr: ConstPtr,
    desc: In<hipChannelFormatDesc>,
    width: usize,
    height: usize,
    pitch: usize,
) -> Status {
    require(!tex.is_null() && !dev_ptr.is_null(), Error::NotFound)?;
    let rows = ResourceDescResPitch2D { devPtr: dev_ptr, desc: desc.get()?, width, height, pitchInBytes: pitch };
    bind_memory(offset, tex, Resource::Pitched(rows))
}

#[hip("4.2", deprecated)]
fn hipBindTextureToArray(tex: In<textureReference>, array: hipArray_const_t, desc: In<hipChannelFormatDesc>) -> Status {
    require(!tex.is_null() && array.0 != 0 && !desc.is_null(), Error::InvalidChannelDescriptor)?;
    bind(tex, Resource::Array(array), Some(desc.get()?))
}

#[hip("4.2", deprecated)]
fn hipBindTextureToMipmappedArray(
    tex: In<textureReference>,
    mipmapped_array: hipMipmappedArray_const_t,
    desc: In<hipChannelFormatDesc>,
) -> Status {
    bind(tex, Resource::Mipmap(mipmapped_array), Some(desc.get()?))
}

#[hip("4.2", deprecated)]
fn hipUnbindTexture(tex: In<textureReference>) -> Status {
    rebind(tex, None)
}

#[hip("4.2", deprecated)]
fn hipGetTextureAlignmentOffset(offset: Out<usize>, texref: In<textureReference>) -> Status {
    require(!texref.is_null(), Error::InvalidTexture).and_then(|()| offset.set(0))
}

#[hip("4.2", deprecated)]
fn hipTexRefSetAddress(
    byte_offset: Out<usize>,
    tex_ref: Out<textureReference>,
    dptr: hipDeviceptr_t,
    bytes: usize,
) -> Status {
    let settings = tex_ref.get()?;
    bind_linear(byte_offset, tex_ref.input(), dptr, channels(settings.format, settings.numChannels as u32)?, bytes)
}

#[hip("4.2", deprecated)]
fn hipTexRefSetAddress2D(
    tex_ref: Out<textureReference>,
    desc: In<HIP_ARRAY_DESCRIPTOR>,
    dptr: hipDeviceptr_t,
    pitch: usize,
) -> Status {
    let HIP_ARRAY_DESCRIPTOR { Width: width, Height: height, Format, NumChannels } = desc.get()?;
    let desc = channels(Format, NumChannels)?;
    let rows = ResourceDescResPitch2D { devPtr: dptr, desc, width, height, pitchInBytes: pitch };
    bind_memory(Out::NULL, tex_ref.input(), Resource::Pitched(rows))
}

/// The reference takes the array's format.
fn set_arrays(
    reference: Out<textureReference>,
    resource: Resource,
    first: Option<Arc<memory::Array>>,
    flags: u32,
) -> Status {
    let format = first.filter(|_| flags == HIP_TRSA_OVERRIDE_FORMAT).ok_or(Error::InvalidValue)?.shape().format;
    bind(reference.input(), resource, None)?;
    hipTexRefSetFormat(reference, hipArray_Format::of(format), format.channels as i32)
}

#[hip("4.2", deprecated)]
fn hipTexRefSetArray(tex: Out<textureReference>, array: hipArray_const_t, flags: u32) -> Status {
    set_arrays(tex, Resource::Array(array), memory::Array::find(array.0), flags)
}

#[hip("4.2", deprecated)]
fn hipTexRefSetMipmappedArray(
    tex_ref: Out<textureReference>,
    mipmapped_array: hipMipmappedArray_t,
    flags: u32,
) -> Status {
    let first = memory::Mipmap::find(mipmapped_array.0).map(|mipmap| mipmap.levels()[0].clone());
    set_arrays(tex_ref, Resource::Mipmap(mipmapped_array), first, flags)
}

#[hip("4.2", deprecated)]
fn hipTexRefGetAddress(dev_ptr: Out<hipDeviceptr_t>, tex_ref: In<textureReference>) -> Status {
    dev_ptr.set(bound(tex_ref)?.address().ok_or(Error::InvalidValue)?)
}

#[hip("4.2", deprecated)]
fn hipTexRefGetArray(array: Out<hipArray_t>, tex_ref: In<textureReference>) -> Status {
    if let Resource::Array(bound) = bound(tex_ref)? { array.set(bound) } else { Err(Error::InvalidValue) }
}

#[hip("4.2", deprecated)]
fn hipTexRefGetMipMappedArray(array: Out<hipMipmappedArray_t>, tex_ref: In<textureReference>) -> Status {
    if let Resource::Mipmap(bound) = bound(tex_ref)? { array.set(bound) } else { Err(Error::InvalidValue) }
}

#[hip("4.2", deprecated)]
fn hipTexRefSetAddressMode(tex_ref: Out<textureReference>, dim: i32, am: hipTextureAddressMode) -> Status {
    let axis = axis(dim)?;
    valid(addressing(am).is_some())?;
    change(tex_ref, |settings| settings.addressMode[axis] = am)
}

#[hip("4.2", deprecated)]
fn hipTexRefGetAddressMode(pam: Out<hipTextureAddressMode>, tex_ref: In<textureReference>, dim: i32) -> Status {
    pam.set(tex_ref.get()?.addressMode[axis(dim)?])
}

#[hip("4.2", deprecated)]
fn hipTexRefSetFilterMode(tex_ref: Out<textureReference>, fm: hipTextureFilterMode) -> Status {
    change(tex_ref, |settings| settings.filterMode = fm)
}

#[hip("4.2", deprecated)]
fn hipTexRefGetFilterMode(pfm: Out<hipTextureFilterMode>, tex_ref: In<textureReference>) -> Status {
    pfm.set(tex_ref.get()?.filterMode)
}

#[hip("4.2", deprecated)]
fn hipTexRefSetFlags(tex_ref: Out<textureReference>, flags: u32) -> Status {
    let Flags { read_mode, normalized, srgb } = Flags::unpack(flags);
    change(tex_ref, |settings| (settings.readMode, settings.normalized, settings.sRGB) = (read_mode, normalized, srgb))
}

#[hip("4.2", deprecated)]
fn hipTexRefGetFlags(flags: Out<u32>, tex_ref: In<textureReference>) -> Status {
    let settings = tex_ref.get()?;
    flags.set(Flags { read_mode: settings.readMode, normalized: settings.normalized, srgb: settings.sRGB }.pack())
}

#[hip("4.2", deprecated)]
fn hipTexRefSetFormat(tex_ref: Out<textureReference>, fmt: hipArray_Format, num_packed_components: i32) -> Status {
    channels(fmt, num_packed_components as u32)?;
    change(tex_ref, |settings| (settings.format, settings.numChannels) = (fmt, num_packed_components))
}

#[hip("4.2", deprecated)]
fn hipTexRefGetFormat(format: Out<hipArray_Format>, num_channels: Out<i32>, tex_ref: In<textureReference>) -> Status {
    let settings = tex_ref.get()?;
    valid(!num_channels.is_null())?;
    format.set(settings.format).and_then(|()| num_channels.set(settings.numChannels))
}

#[hip("4.2", deprecated)]
fn hipTexRefSetBorderColor(tex_ref: Out<textureReference>, border_color: Out<f32>) -> Status {
    let color = border_color.input().list(4)?;
    with_extras(tex_ref.input(), |extras| extras.border.copy_from_slice(&color))
}

#[hip("4.2", deprecated)]
fn hipTexRefGetBorderColor(border_color: Out<f32>, tex_ref: In<textureReference>) -> Status {
    border_color.set_all(&with_extras(tex_ref, |extras| extras.border)?)
}

#[hip("4.2", deprecated, partly = "it only reads back")]
fn hipTexRefSetMaxAnisotropy(tex_ref: Out<textureReference>, max_aniso: u32) -> Status {
    change(tex_ref, |settings| settings.maxAnisotropy = max_aniso)
}

#[hip("4.2", deprecated)]
fn hipTexRefGetMaxAnisotropy(max_aniso: Out<i32>, tex_ref: In<textureReference>) -> Status {
    max_aniso.set(tex_ref.get()?.maxAnisotropy as i32)
}

#[hip("4.2", deprecated)]
fn hipTexRefSetMipmapFilterMode(tex_ref: Out<textureReference>, fm: hipTextureFilterMode) -> Status {
    change(tex_ref, |settings| settings.mipmapFilterMode = fm)
}

#[hip("4.2", deprecated)]
fn hipTexRefGetMipmapFilterMode(pfm: Out<hipTextureFilterMode>, tex_ref: In<textureReference>) -> Status {
    pfm.set(tex_ref.get()?.mipmapFilterMode)
}

#[hip("4.2", deprecated)]
fn hipTexRefSetMipmapLevelBias(tex_ref: Out<textureReference>, bias: f32) -> Status {
    change(tex_ref, |settings| settings.mipmapLevelBias = bias)
}

#[hip("4.2", deprecated)]
fn hipTexRefGetMipmapLevelBias(bias: Out<f32>, tex_ref: In<textureReference>) -> Status {
    bias.set(tex_ref.get()?.mipmapLevelBias)
}

#[hip("4.2", deprecated)]
fn hipTexRefSetMipmapLevelClamp(tex_ref: Out<textureReference>, lowest: f32, highest: f32) -> Status {
    change(tex_ref, |settings| (settings.minMipmapLevelClamp, settings.maxMipmapLevelClamp) = (lowest, highest))
}

#[hip("4.2", deprecated)]
fn hipTexRefGetMipmapLevelClamp(lowest: Out<f32>, highest: Out<f32>, tex_ref: In<textureReference>) -> Status {
    let settings = tex_ref.get()?;
    valid(!highest.is_null())?;
    lowest.set(settings.minMipmapLevelClamp).and_then(|()| highest.set(settings.maxMipmapLevelClamp))
}
