//! The types of textures and surfaces. Kernels that hiprtc compiles see these too.

use super::*;

pub const HIP_TRSA_OVERRIDE_FORMAT: u32 = 1;
pub const HIP_TRSF_READ_AS_INTEGER: u32 = 1;
pub const HIP_TRSF_NORMALIZED_COORDINATES: u32 = 2;
pub const HIP_TRSF_SRGB: u32 = 16;
pub const HIP_IMAGE_OBJECT_SIZE_DWORD: u32 = 12;
pub const HIP_SAMPLER_OBJECT_SIZE_DWORD: u32 = 8;
pub const HIP_SAMPLER_OBJECT_OFFSET_DWORD: u32 = 12;
pub const HIP_TEXTURE_OBJECT_SIZE_DWORD: u32 = 20;
pub const hipTextureType1D: u32 = 1;
pub const hipTextureType2D: u32 = 2;
pub const hipTextureType3D: u32 = 3;
pub const hipTextureTypeCubemap: u32 = 12;
pub const hipTextureType1DLayered: u32 = 0xf1;
pub const hipTextureType2DLayered: u32 = 0xf2;
pub const hipTextureTypeCubemapLayered: u32 = 0xfc;

handles! {
    hipArray_t = hipArray,
    hipMipmappedArray_t = hipMipmappedArray,
    hipSurfaceObject_t = __hip_surface,
    hipTextureObject_t = __hip_texture,
}

pub type hipArray_const_t = hipArray_t;
pub type hipMipmappedArray_const_t = hipMipmappedArray_t;

enumerations! {
    hipChannelFormatKind {
        hipChannelFormatKindSigned = 0, hipChannelFormatKindUnsigned = 1, hipChannelFormatKindFloat = 2,
        hipChannelFormatKindNone = 3,
    }
    hipArray_Format {
        HIP_AD_FORMAT_UNSIGNED_INT8 = 1, HIP_AD_FORMAT_UNSIGNED_INT16 = 2, HIP_AD_FORMAT_UNSIGNED_INT32 = 3,
        HIP_AD_FORMAT_SIGNED_INT8 = 8, HIP_AD_FORMAT_SIGNED_INT16 = 9, HIP_AD_FORMAT_SIGNED_INT32 = 10,
        HIP_AD_FORMAT_HALF = 16, HIP_AD_FORMAT_FLOAT = 32,
    }
    hipResourceType {
        hipResourceTypeArray = 0, hipResourceTypeMipmappedArray = 1, hipResourceTypeLinear = 2,
        hipResourceTypePitch2D = 3,
    }
    HIPresourcetype_enum {
        HIP_RESOURCE_TYPE_ARRAY = 0, HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY = 1, HIP_RESOURCE_TYPE_LINEAR = 2,
        HIP_RESOURCE_TYPE_PITCH2D = 3,
    }
    HIPaddress_mode_enum {
        HIP_TR_ADDRESS_MODE_WRAP = 0, HIP_TR_ADDRESS_MODE_CLAMP = 1, HIP_TR_ADDRESS_MODE_MIRROR = 2,
        HIP_TR_ADDRESS_MODE_BORDER = 3,
    }
    HIPfilter_mode_enum {
        HIP_TR_FILTER_MODE_POINT = 0, HIP_TR_FILTER_MODE_LINEAR = 1,
    }
    hipResourceViewFormat {
        hipResViewFormatNone = 0, hipResViewFormatUnsignedChar1 = 1, hipResViewFormatUnsignedChar2 = 2,
        hipResViewFormatUnsignedChar4 = 3, hipResViewFormatSignedChar1 = 4, hipResViewFormatSignedChar2 = 5,
        hipResViewFormatSignedChar4 = 6, hipResViewFormatUnsignedShort1 = 7, hipResViewFormatUnsignedShort2 = 8,
        hipResViewFormatUnsignedShort4 = 9, hipResViewFormatSignedShort1 = 10, hipResViewFormatSignedShort2 = 11,
        hipResViewFormatSignedShort4 = 12, hipResViewFormatUnsignedInt1 = 13, hipResViewFormatUnsignedInt2 = 14,
        hipResViewFormatUnsignedInt4 = 15, hipResViewFormatSignedInt1 = 16, hipResViewFormatSignedInt2 = 17,
        hipResViewFormatSignedInt4 = 18, hipResViewFormatHalf1 = 19, hipResViewFormatHalf2 = 20,
        hipResViewFormatHalf4 = 21, hipResViewFormatFloat1 = 22, hipResViewFormatFloat2 = 23,
        hipResViewFormatFloat4 = 24, hipResViewFormatUnsignedBlockCompressed1 = 25,
        hipResViewFormatUnsignedBlockCompressed2 = 26, hipResViewFormatUnsignedBlockCompressed3 = 27,
        hipResViewFormatUnsignedBlockCompressed4 = 28, hipResViewFormatSignedBlockCompressed4 = 29,
        hipResViewFormatUnsignedBlockCompressed5 = 30, hipResViewFormatSignedBlockCompressed5 = 31,
        hipResViewFormatUnsignedBlockCompressed6H = 32, hipResViewFormatSignedBlockCompressed6H = 33,
        hipResViewFormatUnsignedBlockCompressed7 = 34,
    }
    HIPresourceViewFormat_enum {
        HIP_RES_VIEW_FORMAT_NONE = 0, HIP_RES_VIEW_FORMAT_UINT_1X8 = 1, HIP_RES_VIEW_FORMAT_UINT_2X8 = 2,
        HIP_RES_VIEW_FORMAT_UINT_4X8 = 3, HIP_RES_VIEW_FORMAT_SINT_1X8 = 4, HIP_RES_VIEW_FORMAT_SINT_2X8 = 5,
        HIP_RES_VIEW_FORMAT_SINT_4X8 = 6, HIP_RES_VIEW_FORMAT_UINT_1X16 = 7, HIP_RES_VIEW_FORMAT_UINT_2X16 = 8,
        HIP_RES_VIEW_FORMAT_UINT_4X16 = 9, HIP_RES_VIEW_FORMAT_SINT_1X16 = 10, HIP_RES_VIEW_FORMAT_SINT_2X16 = 11,
        HIP_RES_VIEW_FORMAT_SINT_4X16 = 12, HIP_RES_VIEW_FORMAT_UINT_1X32 = 13, HIP_RES_VIEW_FORMAT_UINT_2X32 = 14,
        HIP_RES_VIEW_FORMAT_UINT_4X32 = 15, HIP_RES_VIEW_FORMAT_SINT_1X32 = 16, HIP_RES_VIEW_FORMAT_SINT_2X32 = 17,
        HIP_RES_VIEW_FORMAT_SINT_4X32 = 18, HIP_RES_VIEW_FORMAT_FLOAT_1X16 = 19, HIP_RES_VIEW_FORMAT_FLOAT_2X16 = 20,
        HIP_RES_VIEW_FORMAT_FLOAT_4X16 = 21, HIP_RES_VIEW_FORMAT_FLOAT_1X32 = 22, HIP_RES_VIEW_FORMAT_FLOAT_2X32 = 23,
        HIP_RES_VIEW_FORMAT_FLOAT_4X32 = 24, HIP_RES_VIEW_FORMAT_UNSIGNED_BC1 = 25,
        HIP_RES_VIEW_FORMAT_UNSIGNED_BC2 = 26, HIP_RES_VIEW_FORMAT_UNSIGNED_BC3 = 27,
        HIP_RES_VIEW_FORMAT_UNSIGNED_BC4 = 28, HIP_RES_VIEW_FORMAT_SIGNED_BC4 = 29,
        HIP_RES_VIEW_FORMAT_UNSIGNED_BC5 = 30, HIP_RES_VIEW_FORMAT_SIGNED_BC5 = 31,
        HIP_RES_VIEW_FORMAT_UNSIGNED_BC6H = 32, HIP_RES_VIEW_FORMAT_SIGNED_BC6H = 33,
        HIP_RES_VIEW_FORMAT_UNSIGNED_BC7 = 34,
    }
    hipTextureAddressMode {
        hipAddressModeWrap = 0, hipAddressModeClamp = 1, hipAddressModeMirror = 2, hipAddressModeBorder = 3,
    }
    hipTextureFilterMode {
        hipFilterModePoint = 0, hipFilterModeLinear = 1,
    }
    hipTextureReadMode {
        hipReadModeElementType = 0, hipReadModeNormalizedFloat = 1,
    }
    hipSurfaceBoundaryMode {
        hipBoundaryModeZero = 0, hipBoundaryModeTrap = 1, hipBoundaryModeClamp = 2,
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct hipChannelFormatDesc {
    pub x: i32,
    pub y: i32,
    pub z: i32,
    pub w: i32,
    pub f: hipChannelFormatKind,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HIP_ARRAY_DESCRIPTOR {
    pub Width: usize,
    pub Height: usize,
    pub Format: hipArray_Format,
    pub NumChannels: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HIP_ARRAY3D_DESCRIPTOR {
    pub Width: usize,
    pub Height: usize,
    pub Depth: usize,
    pub Format: hipArray_Format,
    pub NumChannels: u32,
    pub Flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipMipmappedArray {
    pub data: Ptr,
    pub desc: hipChannelFormatDesc,
    pub r#type: u32,
    pub width: u32,
    pub height: u32,
    pub depth: u32,
    pub min_mipmap_level: u32,
    pub max_mipmap_level: u32,
    pub flags: u32,
    pub format: hipArray_Format,
    pub num_channels: u32,
}

pub type hipmipmappedArray = hipMipmappedArray_t;

pub type HIPresourcetype = HIPresourcetype_enum;

pub type hipResourcetype = HIPresourcetype_enum;

pub type HIPaddress_mode = HIPaddress_mode_enum;

pub type HIPfilter_mode = HIPfilter_mode_enum;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HIP_TEXTURE_DESC_st {
    pub addressMode: [HIPaddress_mode; 3],
    pub filterMode: HIPfilter_mode,
    pub flags: u32,
    pub maxAnisotropy: u32,
    pub mipmapFilterMode: HIPfilter_mode,
    pub mipmapLevelBias: f32,
    pub minMipmapLevelClamp: f32,
    pub maxMipmapLevelClamp: f32,
    pub borderColor: [f32; 4],
    pub reserved: [i32; 12],
}

pub type HIP_TEXTURE_DESC = HIP_TEXTURE_DESC_st;

pub type HIPresourceViewFormat = HIPresourceViewFormat_enum;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipResourceDesc {
    pub resType: hipResourceType,
    pub res: ResourceDescRes,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union ResourceDescRes {
    pub array: ResourceDescResArray,
    pub mipmap: ResourceDescResMipmap,
    pub linear: ResourceDescResLinear,
    pub pitch2D: ResourceDescResPitch2D,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ResourceDescResArray {
    pub array: hipArray_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ResourceDescResMipmap {
    pub mipmap: hipMipmappedArray_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ResourceDescResLinear {
    pub devPtr: Ptr,
    pub desc: hipChannelFormatDesc,
    pub sizeInBytes: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ResourceDescResPitch2D {
    pub devPtr: Ptr,
    pub desc: hipChannelFormatDesc,
    pub width: usize,
    pub height: usize,
    pub pitchInBytes: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HIP_RESOURCE_DESC_st {
    pub resType: HIPresourcetype,
    pub res: DriverResourceDescRes,
    pub flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union DriverResourceDescRes {
    pub array: DriverResourceDescResArray,
    pub mipmap: DriverResourceDescResMipmap,
    pub linear: DriverResourceDescResLinear,
    pub pitch2D: DriverResourceDescResPitch2D,
    pub reserved: DriverResourceDescResReserved,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DriverResourceDescResArray {
    pub hArray: hipArray_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DriverResourceDescResMipmap {
    pub hMipmappedArray: hipMipmappedArray_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DriverResourceDescResLinear {
    pub devPtr: hipDeviceptr_t,
    pub format: hipArray_Format,
    pub numChannels: u32,
    pub sizeInBytes: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DriverResourceDescResPitch2D {
    pub devPtr: hipDeviceptr_t,
    pub format: hipArray_Format,
    pub numChannels: u32,
    pub width: usize,
    pub height: usize,
    pub pitchInBytes: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DriverResourceDescResReserved {
    pub reserved: [i32; 32],
}

pub type HIP_RESOURCE_DESC = HIP_RESOURCE_DESC_st;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipResourceViewDesc {
    pub format: hipResourceViewFormat,
    pub width: usize,
    pub height: usize,
    pub depth: usize,
    pub firstMipmapLevel: u32,
    pub lastMipmapLevel: u32,
    pub firstLayer: u32,
    pub lastLayer: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HIP_RESOURCE_VIEW_DESC_st {
    pub format: HIPresourceViewFormat,
    pub width: usize,
    pub height: usize,
    pub depth: usize,
    pub firstMipmapLevel: u32,
    pub lastMipmapLevel: u32,
    pub firstLayer: u32,
    pub lastLayer: u32,
    pub reserved: [u32; 16],
}

pub type HIP_RESOURCE_VIEW_DESC = HIP_RESOURCE_VIEW_DESC_st;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipTextureDesc {
    pub addressMode: [hipTextureAddressMode; 3],
    pub filterMode: hipTextureFilterMode,
    pub readMode: hipTextureReadMode,
    pub sRGB: i32,
    pub borderColor: [f32; 4],
    pub normalizedCoords: i32,
    pub maxAnisotropy: u32,
    pub mipmapFilterMode: hipTextureFilterMode,
    pub mipmapLevelBias: f32,
    pub minMipmapLevelClamp: f32,
    pub maxMipmapLevelClamp: f32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct textureReference {
    pub normalized: i32,
    pub readMode: hipTextureReadMode,
    pub filterMode: hipTextureFilterMode,
    pub addressMode: [hipTextureAddressMode; 3],
    pub channelDesc: hipChannelFormatDesc,
    pub sRGB: i32,
    pub maxAnisotropy: u32,
    pub mipmapFilterMode: hipTextureFilterMode,
    pub mipmapLevelBias: f32,
    pub minMipmapLevelClamp: f32,
    pub maxMipmapLevelClamp: f32,
    pub textureObject: hipTextureObject_t,
    pub numChannels: i32,
    pub format: hipArray_Format,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct surfaceReference {
    pub surfaceObject: hipSurfaceObject_t,
}
