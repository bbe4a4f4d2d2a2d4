//! HIP's C types, with the layouts and values of HIP 7.2. The C headers are made from these files.
#![allow(non_camel_case_types, non_upper_case_globals)]

mod array;
mod device;
mod graph;
mod interop;
mod launch;
mod linker;
mod memory;
mod old_properties;
mod opengl;
mod texture;

pub use std::ffi::{c_char, c_longlong, c_ulonglong};

use rosehip_boundary::{enumerations, handles};

pub use self::{
    array::*, device::*, graph::*, interop::*, launch::*, linker::*, memory::*, old_properties::*, opengl::*,
    texture::*,
};
pub use crate::pointer::{ConstPtr, In, Out, Ptr, Text};

/// A structure of this module with every field zero.
pub fn zeroed<T: Plain>() -> T {
    // SAFETY: that is what `Plain` promises.
    unsafe { std::mem::zeroed() }
}

/// # Safety
/// All-zero bytes are a valid value.
pub unsafe trait Plain: Copy {}

macro_rules! plain {
    ($($name:ty),*) => {$(
        // SAFETY: C's structures hold only numbers and pointers.
        unsafe impl Plain for $name {}
    )*};
}

plain! {
    hipDeviceProp_tR0000, hipDeviceProp_tR0600, hipMemPoolProps, hipPitchedPtr, hipPointerAttribute_t, HIP_MEMCPY3D,
    ResourceDescRes, textureReference
}

handles! {
    hipCtx_t = ihipCtx_t,
    hipEvent_t = ihipEvent_t,
    hipFunction_t = ihipModuleSymbol_t,
    hipGraphExec_t = hipGraphExec,
    hipGraphNode_t = hipGraphNode,
    hipGraph_t = ihipGraph,
    hipGraphicsResource_t = _hipGraphicsResource,
    hipKernel_t = ihipKernel_t,
    hipLibrary_t = ihipLibrary_t,
    hipLinkState_t = ihipLinkState_t,
    hipMemGenericAllocationHandle_t = ihipMemGenericAllocationHandle,
    hipMemPool_t = ihipMemPoolHandle_t,
    hipModule_t = ihipModule_t,
    hipStream_t = ihipStream_t,
    hipUserObject_t = hipUserObject,
}

/// Zero, or a [`rosehip_core::Error`].
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct hipError_t(pub u32);

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct dim3 {
    pub x: u32,
    pub y: u32,
    pub z: u32,
}

/// One bit for each feature.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct hipDeviceArch_t(pub u32);
