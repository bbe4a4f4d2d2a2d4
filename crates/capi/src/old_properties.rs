//! Device properties in the layout of HIP 5, which the plain names still take.

use crate::prelude::*;
use crate::properties::{choose, properties_of};

#[hip("4.2", header = "old_properties")]
fn hipGetDevicePropertiesR0000(properties: Out<hipDeviceProp_tR0000>, device: i32) -> Status {
    let new = properties_of(Device::get(device)?)?;
    properties.set(copy_fields!(new => zeroed::<hipDeviceProp_tR0000>();
        name totalGlobalMem sharedMemPerBlock regsPerBlock warpSize maxThreadsPerBlock maxThreadsDim maxGridSize
        clockRate memoryClockRate memoryBusWidth totalConstMem major minor multiProcessorCount l2CacheSize
        maxThreadsPerMultiProcessor computeMode clockInstructionRate arch concurrentKernels pciDomainID pciBusID
        pciDeviceID maxSharedMemoryPerMultiProcessor isMultiGpuBoard canMapHostMemory gcnArchName integrated
        cooperativeLaunch cooperativeMultiDeviceLaunch maxTexture1DLinear maxTexture1D maxTexture2D maxTexture3D
        hdpMemFlushCntl hdpRegFlushCntl memPitch textureAlignment texturePitchAlignment kernelExecTimeoutEnabled
        ECCEnabled tccDriver cooperativeMultiDeviceUnmatchedFunc cooperativeMultiDeviceUnmatchedGridDim
        cooperativeMultiDeviceUnmatchedBlockDim cooperativeMultiDeviceUnmatchedSharedMem isLargeBar asicRevision
        managedMemory directManagedMemAccessFromHost concurrentManagedAccess pageableMemoryAccess
        pageableMemoryAccessUsesHostPageTables))
}

#[hip("4.2")]
fn hipGetDeviceProperties(properties: Out<hipDeviceProp_tR0000>, device: i32) -> Status {
    hipGetDevicePropertiesR0000(properties, device)
}

#[hip("4.2", header = "old_properties")]
fn hipChooseDeviceR0000(device: Out<i32>, wanted: In<hipDeviceProp_tR0000>) -> Status {
    let old = wanted.get()?;
    let wanted = copy_fields!(old => zeroed::<hipDeviceProp_tR0600>();
        major minor multiProcessorCount clockRate memoryClockRate l2CacheSize totalGlobalMem sharedMemPerBlock);
    device.set_with(|| choose(&wanted))
}

#[hip("4.2")]
fn hipChooseDevice(device: Out<i32>, wanted: In<hipDeviceProp_tR0000>) -> Status {
    hipChooseDeviceR0000(device, wanted)
}
