//! RCCL's C types. The header's enumerations and handles are generated from `rccl.rs`, and its structures repeat these.

mod rccl;

use bytemuck::{Pod, Zeroable};

pub use self::rccl::*;

pub const VERSION_CODE: i32 = 22707;
pub const NCCL_SPLIT_NOCOLOR: i32 = -1;
pub const NCCL_SHRINK_ABORT: i32 = 1;

pub type mscclAlgoHandle_t = i32;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ncclUniqueId {
    pub internal: [u8; 128],
}

/// A program that was built for an older version passes only the start of it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ncclConfig_t {
    pub size: usize,
    pub magic: u32,
    pub version: u32,
    pub blocking: i32,
    pub cgaClusterSize: i32,
    pub minCTAs: i32,
    pub maxCTAs: i32,
    pub netName: usize,
    pub splitShare: i32,
    pub trafficClass: i32,
    pub commName: usize,
    pub collnetEnable: i32,
    pub CTAPolicy: i32,
    pub shrinkShare: i32,
    pub nvlsCTAs: i32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ncclSimInfo_t {
    pub size: usize,
    pub magic: u32,
    pub version: u32,
    pub estimatedTime: f32,
}
