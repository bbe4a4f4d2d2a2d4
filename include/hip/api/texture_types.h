/* Generated from crates/capi by `UPDATE_EXPECT=1 cargo test -p rosehip-declare`. */
#pragma once

#define HIP_TRSA_OVERRIDE_FORMAT 1
#define HIP_TRSF_READ_AS_INTEGER 1
#define HIP_TRSF_NORMALIZED_COORDINATES 2
#define HIP_TRSF_SRGB 16
#define HIP_IMAGE_OBJECT_SIZE_DWORD 12
#define HIP_SAMPLER_OBJECT_SIZE_DWORD 8
#define HIP_SAMPLER_OBJECT_OFFSET_DWORD 12
#define HIP_TEXTURE_OBJECT_SIZE_DWORD 20
#define hipTextureType1D 1
#define hipTextureType2D 2
#define hipTextureType3D 3
#define hipTextureTypeCubemap 12
#define hipTextureType1DLayered 0xf1
#define hipTextureType2DLayered 0xf2
#define hipTextureTypeCubemapLayered 0xfc
typedef enum hipChannelFormatKind {
  hipChannelFormatKindSigned = 0, hipChannelFormatKindUnsigned = 1,
  hipChannelFormatKindFloat = 2, hipChannelFormatKindNone = 3,
} hipChannelFormatKind;
typedef enum hipArray_Format {
  HIP_AD_FORMAT_UNSIGNED_INT8 = 1, HIP_AD_FORMAT_UNSIGNED_INT16 = 2,
  HIP_AD_FORMAT_UNSIGNED_INT32 = 3, HIP_AD_FORMAT_SIGNED_INT8 = 8,
  HIP_AD_FORMAT_SIGNED_INT16 = 9, HIP_AD_FORMAT_SIGNED_INT32 = 10,
  HIP_AD_FORMAT_HALF = 16, HIP_AD_FORMAT_FLOAT = 32,
} hipArray_Format;
typedef enum hipResourceType {
  hipResourceTypeArray = 0, hipResourceTypeMipmappedArray = 1,
  hipResourceTypeLinear = 2, hipResourceTypePitch2D = 3,
} hipResourceType;
enum HIPresourcetype_enum {
  HIP_RESOURCE_TYPE_ARRAY = 0, HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY = 1,
  HIP_RESOURCE_TYPE_LINEAR = 2, HIP_RESOURCE_TYPE_PITCH2D = 3,
};
enum HIPaddress_mode_enum {
  HIP_TR_ADDRESS_MODE_WRAP = 0, HIP_TR_ADDRESS_MODE_CLAMP = 1,
  HIP_TR_ADDRESS_MODE_MIRROR = 2, HIP_TR_ADDRESS_MODE_BORDER = 3,
};
enum HIPfilter_mode_enum {
  HIP_TR_FILTER_MODE_POINT = 0, HIP_TR_FILTER_MODE_LINEAR = 1,
};
typedef enum hipResourceViewFormat {
  hipResViewFormatNone = 0, hipResViewFormatUnsignedChar1 = 1,
  hipResViewFormatUnsignedChar2 = 2, hipResViewFormatUnsignedChar4 = 3,
  hipResViewFormatSignedChar1 = 4, hipResViewFormatSignedChar2 = 5,
  hipResViewFormatSignedChar4 = 6, hipResViewFormatUnsignedShort1 = 7,
  hipResViewFormatUnsignedShort2 = 8, hipResViewFormatUnsignedShort4 = 9,
  hipResViewFormatSignedShort1 = 10, hipResViewFormatSignedShort2 = 11,
  hipResViewFormatSignedShort4 = 12, hipResViewFormatUnsignedInt1 = 13,
  hipResViewFormatUnsignedInt2 = 14, hipResViewFormatUnsignedInt4 = 15,
  hipResViewFormatSignedInt1 = 16, hipResViewFormatSignedInt2 = 17,
  hipResViewFormatSignedInt4 = 18, hipResViewFormatHalf1 = 19,
  hipResViewFormatHalf2 = 20, hipResViewFormatHalf4 = 21,
  hipResViewFormatFloat1 = 22, hipResViewFormatFloat2 = 23,
  hipResViewFormatFloat4 = 24, hipResViewFormatUnsignedBlockCompressed1 = 25,
  hipResViewFormatUnsignedBlockCompressed2 = 26, hipResViewFormatUnsignedBlockCompressed3 = 27,
  hipResViewFormatUnsignedBlockCompressed4 = 28, hipResViewFormatSignedBlockCompressed4 = 29,
  hipResViewFormatUnsignedBlockCompressed5 = 30, hipResViewFormatSignedBlockCompressed5 = 31,
  hipResViewFormatUnsignedBlockCompressed6H = 32, hipResViewFormatSignedBlockCompressed6H = 33,
  hipResViewFormatUnsignedBlockCompressed7 = 34,
} hipResourceViewFormat;
enum HIPresourceViewFormat_enum {
  HIP_RES_VIEW_FORMAT_NONE = 0, HIP_RES_VIEW_FORMAT_UINT_1X8 = 1,
  HIP_RES_VIEW_FORMAT_UINT_2X8 = 2, HIP_RES_VIEW_FORMAT_UINT_4X8 = 3,
  HIP_RES_VIEW_FORMAT_SINT_1X8 = 4, HIP_RES_VIEW_FORMAT_SINT_2X8 = 5,
  HIP_RES_VIEW_FORMAT_SINT_4X8 = 6, HIP_RES_VIEW_FORMAT_UINT_1X16 = 7,
  HIP_RES_VIEW_FORMAT_UINT_2X16 = 8, HIP_RES_VIEW_FORMAT_UINT_4X16 = 9,
  HIP_RES_VIEW_FORMAT_SINT_1X16 = 10, HIP_RES_VIEW_FORMAT_SINT_2X16 = 11,
  HIP_RES_VIEW_FORMAT_SINT_4X16 = 12, HIP_RES_VIEW_FORMAT_UINT_1X32 = 13,
  HIP_RES_VIEW_FORMAT_UINT_2X32 = 14, HIP_RES_VIEW_FORMAT_UINT_4X32 = 15,
  HIP_RES_VIEW_FORMAT_SINT_1X32 = 16, HIP_RES_VIEW_FORMAT_SINT_2X32 = 17,
  HIP_RES_VIEW_FORMAT_SINT_4X32 = 18, HIP_RES_VIEW_FORMAT_FLOAT_1X16 = 19,
  HIP_RES_VIEW_FORMAT_FLOAT_2X16 = 20, HIP_RES_VIEW_FORMAT_FLOAT_4X16 = 21,
  HIP_RES_VIEW_FORMAT_FLOAT_1X32 = 22, HIP_RES_VIEW_FORMAT_FLOAT_2X32 = 23,
  HIP_RES_VIEW_FORMAT_FLOAT_4X32 = 24, HIP_RES_VIEW_FORMAT_UNSIGNED_BC1 = 25,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC2 = 26, HIP_RES_VIEW_FORMAT_UNSIGNED_BC3 = 27,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC4 = 28, HIP_RES_VIEW_FORMAT_SIGNED_BC4 = 29,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC5 = 30, HIP_RES_VIEW_FORMAT_SIGNED_BC5 = 31,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC6H = 32, HIP_RES_VIEW_FORMAT_SIGNED_BC6H = 33,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC7 = 34,
};
enum hipTextureAddressMode {
  hipAddressModeWrap = 0, hipAddressModeClamp = 1,
  hipAddressModeMirror = 2, hipAddressModeBorder = 3,
};
enum hipTextureFilterMode {
  hipFilterModePoint = 0, hipFilterModeLinear = 1,
};
enum hipTextureReadMode {
  hipReadModeElementType = 0, hipReadModeNormalizedFloat = 1,
};
enum hipSurfaceBoundaryMode {
  hipBoundaryModeZero = 0, hipBoundaryModeTrap = 1,
  hipBoundaryModeClamp = 2,
};
typedef struct hipArray* hipArray_t;
typedef struct hipMipmappedArray* hipMipmappedArray_t;
typedef struct __hip_surface* hipSurfaceObject_t;
typedef struct __hip_texture* hipTextureObject_t;
typedef struct HIP_ARRAY3D_DESCRIPTOR {
  size_t Width; size_t Height; size_t Depth;
  hipArray_Format Format; unsigned int NumChannels; unsigned int Flags;
} HIP_ARRAY3D_DESCRIPTOR;
typedef struct HIP_ARRAY_DESCRIPTOR {
  size_t Width; size_t Height; hipArray_Format Format;
  unsigned int NumChannels;
} HIP_ARRAY_DESCRIPTOR;
typedef enum HIPresourcetype_enum HIPresourcetype;
typedef void* hipDeviceptr_t;
struct HIP_RESOURCE_DESC_st {
  HIPresourcetype resType; union { struct { hipArray_t hArray; } array; struct { hipMipmappedArray_t hMipmappedArray; } mipmap; struct { hipDeviceptr_t devPtr; hipArray_Format format; unsigned int numChannels; size_t sizeInBytes; } linear; struct { hipDeviceptr_t devPtr; hipArray_Format format; unsigned int numChannels; size_t width; size_t height; size_t pitchInBytes; } pitch2D; struct { int reserved[32]; } reserved; } res; unsigned int flags;
};
typedef struct HIP_RESOURCE_DESC_st HIP_RESOURCE_DESC;
typedef enum HIPresourceViewFormat_enum HIPresourceViewFormat;
struct HIP_RESOURCE_VIEW_DESC_st {
  HIPresourceViewFormat format; size_t width; size_t height;
  size_t depth; unsigned int firstMipmapLevel; unsigned int lastMipmapLevel;
  unsigned int firstLayer; unsigned int lastLayer; unsigned int reserved[16];
};
typedef struct HIP_RESOURCE_VIEW_DESC_st HIP_RESOURCE_VIEW_DESC;
typedef enum HIPaddress_mode_enum HIPaddress_mode;
typedef enum HIPfilter_mode_enum HIPfilter_mode;
struct HIP_TEXTURE_DESC_st {
  HIPaddress_mode addressMode[3]; HIPfilter_mode filterMode; unsigned int flags;
  unsigned int maxAnisotropy; HIPfilter_mode mipmapFilterMode; float mipmapLevelBias;
  float minMipmapLevelClamp; float maxMipmapLevelClamp; float borderColor[4];
  int reserved[12];
};
typedef struct HIP_TEXTURE_DESC_st HIP_TEXTURE_DESC;
typedef const struct hipArray* hipArray_const_t;
typedef struct hipChannelFormatDesc {
  int x; int y; int z;
  int w; hipChannelFormatKind f;
} hipChannelFormatDesc;
typedef struct hipMipmappedArray {
  void* data; hipChannelFormatDesc desc; unsigned int type;
  unsigned int width; unsigned int height; unsigned int depth;
  unsigned int min_mipmap_level; unsigned int max_mipmap_level; unsigned int flags;
  hipArray_Format format; unsigned int num_channels;
} hipMipmappedArray;
typedef const struct hipMipmappedArray* hipMipmappedArray_const_t;
typedef struct hipResourceDesc {
  hipResourceType resType; union { struct { hipArray_t array; } array; struct { hipMipmappedArray_t mipmap; } mipmap; struct { void* devPtr; hipChannelFormatDesc desc; size_t sizeInBytes; } linear; struct { void* devPtr; hipChannelFormatDesc desc; size_t width; size_t height; size_t pitchInBytes; } pitch2D; } res;
} hipResourceDesc;
struct hipResourceViewDesc {
  hipResourceViewFormat format; size_t width; size_t height;
  size_t depth; unsigned int firstMipmapLevel; unsigned int lastMipmapLevel;
  unsigned int firstLayer; unsigned int lastLayer;
};
typedef enum HIPresourcetype_enum hipResourcetype;
typedef struct hipTextureDesc {
  enum hipTextureAddressMode addressMode[3]; enum hipTextureFilterMode filterMode; enum hipTextureReadMode readMode;
  int sRGB; float borderColor[4]; int normalizedCoords;
  unsigned int maxAnisotropy; enum hipTextureFilterMode mipmapFilterMode; float mipmapLevelBias;
  float minMipmapLevelClamp; float maxMipmapLevelClamp;
} hipTextureDesc;
typedef hipMipmappedArray_t hipmipmappedArray;
struct surfaceReference {
  hipSurfaceObject_t surfaceObject;
};
typedef struct textureReference {
  int normalized; enum hipTextureReadMode readMode; enum hipTextureFilterMode filterMode;
  enum hipTextureAddressMode addressMode[3]; hipChannelFormatDesc channelDesc; int sRGB;
  unsigned int maxAnisotropy; enum hipTextureFilterMode mipmapFilterMode; float mipmapLevelBias;
  float minMipmapLevelClamp; float maxMipmapLevelClamp; hipTextureObject_t textureObject;
  int numChannels; hipArray_Format format;
} textureReference;
