//! The flags of arrays, and the mapping of sparse ones.

use super::*;

pub const hipArrayDefault: u32 = 0;
pub const hipArrayLayered: u32 = 1;
pub const hipArraySurfaceLoadStore: u32 = 2;
pub const hipArrayCubemap: u32 = 4;
pub const hipArrayTextureGather: u32 = 8;

enumerations! {
    hipArraySparseSubresourceType {
        hipArraySparseSubresourceTypeSparseLevel = 0, hipArraySparseSubresourceTypeMiptail = 1,
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct hipArrayMapInfo {
    pub resourceType: hipResourceType,
    pub resource: ArrayMapInfoResource,
    pub subresourceType: hipArraySparseSubresourceType,
    pub subresource: ArrayMapInfoSubresource,
    pub memOperationType: hipMemOperationType,
    pub memHandleType: hipMemHandleType,
    pub memHandle: ArrayMapInfoMemHandle,
    pub offset: c_ulonglong,
    pub deviceBitMask: u32,
    pub flags: u32,
    pub reserved: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union ArrayMapInfoResource {
    pub mipmap: hipMipmappedArray,
    pub array: hipArray_t,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union ArrayMapInfoSubresource {
    pub sparseLevel: ArrayMapInfoSubresourceSparseLevel,
    pub miptail: ArrayMapInfoSubresourceMiptail,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ArrayMapInfoSubresourceSparseLevel {
    pub level: u32,
    pub layer: u32,
    pub offsetX: u32,
    pub offsetY: u32,
    pub offsetZ: u32,
    pub extentWidth: u32,
    pub extentHeight: u32,
    pub extentDepth: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ArrayMapInfoSubresourceMiptail {
    pub layer: u32,
    pub offset: c_ulonglong,
    pub size: c_ulonglong,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union ArrayMapInfoMemHandle {
    pub memHandle: hipMemGenericAllocationHandle_t,
}
