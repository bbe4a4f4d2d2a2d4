//! Arrays, and the formats of their texels.

use rosehip_core::memory::{Array, ArrayShape, ChannelKind, Format, Mipmap};

use crate::prelude::*;

const FORMATS: [(hipArray_Format, ChannelKind, usize); 8] = [
    (HIP_AD_FORMAT_UNSIGNED_INT8, ChannelKind::Unsigned, 1),
    (HIP_AD_FORMAT_UNSIGNED_INT16, ChannelKind::Unsigned, 2),
    (HIP_AD_FORMAT_UNSIGNED_INT32, ChannelKind::Unsigned, 4),
    (HIP_AD_FORMAT_SIGNED_INT8, ChannelKind::Signed, 1),
    (HIP_AD_FORMAT_SIGNED_INT16, ChannelKind::Signed, 2),
    (HIP_AD_FORMAT_SIGNED_INT32, ChannelKind::Signed, 4),
    (HIP_AD_FORMAT_HALF, ChannelKind::Float, 2),
    (HIP_AD_FORMAT_FLOAT, ChannelKind::Float, 4),
];

impl hipChannelFormatDesc {
    pub fn of(format: Format) -> Self {
        let [x, y, z, w] =
            [0, 1, 2, 3].map(|index| if index < format.channels { 8 * format.channel_bytes as i32 } else { 0 });
        let f = match format.kind {
            ChannelKind::Signed => hipChannelFormatKindSigned,
            ChannelKind::Unsigned => hipChannelFormatKindUnsigned,
            ChannelKind::Float => hipChannelFormatKindFloat,
        };
        Self { x, y, z, w, f }
    }

    pub fn format(self) -> Result<Format> {
        let kind = match self.f {
            hipChannelFormatKindSigned => ChannelKind::Signed,
            hipChannelFormatKindUnsigned => ChannelKind::Unsigned,
            _ => ChannelKind::Float,
        };
        let channels = [self.x, self.y, self.z, self.w].iter().filter(|&&bits| bits != 0).count();
        let format = Format::new(kind, self.x as usize / 8, channels)?;
        valid(Self::of(format) == self).map(|()| format)
    }
}

impl hipArray_Format {
    pub fn of(format: Format) -> Self {
        let entry = FORMATS.iter().find(|entry| (entry.1, entry.2) == (format.kind, format.channel_bytes));
        entry.map(|entry| entry.0).unwrap_or_default()
    }

    pub fn with_channels(self, channels: u32) -> Result<Format> {
        let &(_, kind, bytes) = FORMATS.iter().find(|entry| entry.0 == self).ok_or(Error::InvalidValue)?;
        Format::new(kind, bytes, channels as usize)
    }
}

impl hipArray_t {
    pub fn get(self) -> Result<Arc<Array>> {
        Array::find(self.0).ok_or(Error::InvalidHandle)
    }
}

impl hipMipmappedArray_t {
    pub fn get(self) -> Result<Arc<Mipmap>> {
        Mipmap::find(self.0).ok_or(Error::InvalidHandle)
    }
}

fn shape(format: In<hipChannelFormatDesc>, extent: hipExtent, flags: u32) -> Result<ArrayShape> {
    Ok(ArrayShape { format: format.get()?.format()?, extent: [extent.width, extent.height, extent.depth], flags })
}

fn driver_shape(given: HIP_ARRAY3D_DESCRIPTOR) -> Result<ArrayShape> {
    let format = given.Format.with_channels(given.NumChannels)?;
    Ok(ArrayShape { format, extent: [given.Width, given.Height, given.Depth], flags: given.Flags })
}

fn create(array: Out<hipArray_t>, shape: ArrayShape) -> Status {
    array.set_with(|| Ok(hipArray_t(Array::new(Device::current()?, shape)?.id())))
}

fn create_mipmap(mipmap: Out<hipMipmappedArray_t>, shape: ArrayShape, levels: u32) -> Status {
    mipmap.set_with(|| Ok(hipMipmappedArray_t(Mipmap::new(Device::current()?, shape, levels)?.id())))
}

#[hip("4.2")]
fn hipCreateChannelDesc(x: i32, y: i32, z: i32, w: i32, f: hipChannelFormatKind) -> hipChannelFormatDesc {
    hipChannelFormatDesc { x, y, z, w, f }
}

#[hip("4.2")]
fn hipMallocArray(
    array: Out<hipArray_t>,
    format: In<hipChannelFormatDesc>,
    width: usize,
    #[default(0)] height: usize,
    #[default(hipArrayDefault)] flags: u32,
) -> Status {
    hipMalloc3DArray(array, format, hipExtent { width, height, depth: 0 }, flags)
}

#[hip("4.2")]
fn hipMalloc3DArray(array: Out<hipArray_t>, format: In<hipChannelFormatDesc>, extent: hipExtent, flags: u32) -> Status {
    create(array, shape(format, extent, flags)?)
}

#[hip("4.2")]
fn hipArrayCreate(array: Out<hipArray_t>, description: In<HIP_ARRAY_DESCRIPTOR>) -> Status {
    let HIP_ARRAY_DESCRIPTOR { Width, Height, Format, NumChannels } = description.get()?;
    create(array, driver_shape(HIP_ARRAY3D_DESCRIPTOR { Width, Height, Depth: 0, Format, NumChannels, Flags: 0 })?)
}

#[hip("4.2")]
fn hipArray3DCreate(array: Out<hipArray_t>, description: In<HIP_ARRAY3D_DESCRIPTOR>) -> Status {
    create(array, driver_shape(description.get()?)?)
}

#[hip("4.2")]
fn hipFreeArray(array: hipArray_t) -> Status {
    valid(array.0 != 0)?;
    array.get().recode(Error::InvalidHandle, Error::ContextIsDestroyed)?.destroy()
}

#[hip("4.3")]
fn hipArrayDestroy(array: hipArray_t) -> Status {
    hipFreeArray(array)
}

#[hip("5.6")]
fn hipArrayGetInfo(
    format: Out<hipChannelFormatDesc>,
    extent: Out<hipExtent>,
    flags: Out<u32>,
    array: hipArray_t,
) -> Status {
    let shape = *array.get()?.shape();
    valid(!(format.is_null() && extent.is_null() && flags.is_null()))?;
    let [width, height, depth] = shape.extent;
    format.offer(hipChannelFormatDesc::of(shape.format));
    extent.offer(hipExtent { width, height, depth });
    flags.offer(shape.flags);
    Ok(())
}

#[hip("4.2")]
fn hipGetChannelDesc(format: Out<hipChannelFormatDesc>, array: hipArray_const_t) -> Status {
    format.set_with(|| Ok(hipChannelFormatDesc::of(array.get()?.shape().format)))
}

#[hip("5.6")]
fn hipArrayGetDescriptor(description: Out<HIP_ARRAY_DESCRIPTOR>, array: hipArray_t) -> Status {
    let ArrayShape { format, extent: [Width, Height, _], .. } = *array.get()?.shape();
    description.set(HIP_ARRAY_DESCRIPTOR {
        Width,
        Height,
        Format: hipArray_Format::of(format),
        NumChannels: format.channels as u32,
    })
}

#[hip("5.6")]
fn hipArray3DGetDescriptor(description: Out<HIP_ARRAY3D_DESCRIPTOR>, array: hipArray_t) -> Status {
    let ArrayShape { format, extent: [Width, Height, Depth], flags: Flags } = *array.get()?.shape();
    let (Format, NumChannels) = (hipArray_Format::of(format), format.channels as u32);
    description.set(HIP_ARRAY3D_DESCRIPTOR { Width, Height, Depth, Format, NumChannels, Flags })
}

#[hip("4.2")]
fn hipMallocMipmappedArray(
    mipmap: Out<hipMipmappedArray_t>,
    format: In<hipChannelFormatDesc>,
    extent: hipExtent,
    levels: u32,
    #[default(0)] flags: u32,
) -> Status {
    create_mipmap(mipmap, shape(format, extent, flags)?, levels)
}

#[hip("4.2")]
fn hipMipmappedArrayCreate(
    mipmap: Out<hipMipmappedArray_t>,
    description: Out<HIP_ARRAY3D_DESCRIPTOR>,
    levels: u32,
) -> Status {
    create_mipmap(mipmap, driver_shape(description.get()?)?, levels)
}

#[hip("4.2")]
fn hipFreeMipmappedArray(mipmap: hipMipmappedArray_t) -> Status {
    valid(mipmap.0 != 0)?;
    mipmap.get().recode(Error::InvalidHandle, Error::ContextIsDestroyed)?.destroy()
}

#[hip("4.2")]
fn hipMipmappedArrayDestroy(mipmap: hipMipmappedArray_t) -> Status {
    hipFreeMipmappedArray(mipmap)
}

#[hip("4.2")]
fn hipGetMipmappedArrayLevel(array: Out<hipArray_t>, mipmap: hipMipmappedArray_const_t, level: u32) -> Status {
    array.set_with(|| Ok(hipArray_t(mipmap.get()?.levels().get(level as usize).ok_or(Error::InvalidValue)?.id())))
}

#[hip("4.2")]
fn hipMipmappedArrayGetLevel(array: Out<hipArray_t>, mipmap: hipMipmappedArray_t, level: u32) -> Status {
    hipGetMipmappedArrayLevel(array, mipmap, level)
}
