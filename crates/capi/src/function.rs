//! What a kernel needs, and how many of its blocks run together.

use rosehip_core::{Function, registry};

use crate::prelude::*;

/// The functions that the program has handles for.
pub static FUNCTIONS: Table<Arc<Function>> = Table::empty();

impl hipFunction_t {
    pub fn of(function: Arc<Function>) -> Self {
        Self(FUNCTIONS.insert(function.id(), function))
    }

    pub fn get(self) -> Result<Arc<Function>> {
        FUNCTIONS.get(self.0).ok_or(Error::InvalidHandle)
    }
}

/// Where C takes a `void*`, that is a kernel's address in the program or a module's function.
#[inline]
pub fn any_function(kernel: ConstPtr) -> Result<Arc<Function>> {
    registry::function(kernel.0).or_else(|error| FUNCTIONS.get(kernel.0).ok_or(error))
}

/// As [`any_function`]. If the kernel exists and its code cannot be used, the stream has lost a launch.
#[inline]
pub fn function_to_launch(kernel: ConstPtr, stream: hipStream_t) -> Result<Arc<Function>> {
    any_function(kernel).inspect_err(|&error| {
        if let Ok(stream) = stream.get()
            && registry::name_unusable_function(kernel.0)
        {
            stream.lose_launch(error);
        }
    })
}

fn attributes_of(function: &Function, device: &'static Device) -> Result<hipFuncAttributes> {
    let (resources, hints) = (function.resources(device)?, *function.hints.lock());
    let (major, minor) = crate::properties::compute_capability(device);
    Ok(hipFuncAttributes {
        binaryVersion: 10 * major + minor,
        cacheModeCA: 0,
        constSizeBytes: function.module().constant_bytes(),
        localSizeBytes: resources.private_bytes,
        maxDynamicSharedSizeBytes: hints.max_dynamic_shared_bytes.unwrap_or(function.dynamic_shared_limit(device))
            as i32,
        maxThreadsPerBlock: resources.max_block_threads as i32,
        numRegs: resources.registers as i32,
        preferredShmemCarveout: hints.shared_carveout_percent,
        ptxVersion: 10 * major + minor,
        sharedSizeBytes: function.manifest().static_shared_bytes as usize,
    })
}

#[hip("4.2")]
fn hipFuncGetAttributes(attributes: Out<hipFuncAttributes>, kernel: ConstPtr) -> Status {
    attributes.set_with(|| attributes_of(&*any_function(kernel)?, Device::current()?))
}

#[hip("4.2")]
fn hipFuncGetAttribute(value: Out<i32>, attribute: hipFunction_attribute, function: hipFunction_t) -> Status {
    value.set_with(|| attribute_of(&*function.get()?, attribute, Device::current()?))
}

fn attribute_of(function: &Function, attribute: hipFunction_attribute, device: &'static Device) -> Result<i32> {
    let all = attributes_of(function, device)?;
    Ok(match attribute {
        HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK => all.maxThreadsPerBlock,
        HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES => all.sharedSizeBytes as i32,
        HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES => all.constSizeBytes as i32,
        HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES => all.localSizeBytes as i32,
        HIP_FUNC_ATTRIBUTE_NUM_REGS => all.numRegs,
        HIP_FUNC_ATTRIBUTE_PTX_VERSION => all.ptxVersion,
        HIP_FUNC_ATTRIBUTE_BINARY_VERSION => all.binaryVersion,
        HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA => all.cacheModeCA,
        HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => all.maxDynamicSharedSizeBytes,
        HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT => all.preferredShmemCarveout,
        _ => return Err(Error::InvalidValue),
    })
}

#[hip("4.2")]
fn hipFuncSetAttribute(kernel: ConstPtr, attribute: hipFuncAttribute, value: i32) -> Status {
    set_hint(&*any_function(kernel)?, attribute, value, Device::current()?)
}

fn set_hint(function: &Function, attribute: hipFuncAttribute, value: i32, device: &Device) -> Status {
    let shared_limit = function.dynamic_shared_limit(device) as i32;
    let mut hints = function.hints.lock();
    match attribute {
        hipFuncAttributeMaxDynamicSharedMemorySize if (0..=shared_limit).contains(&value) => {
            hints.max_dynamic_shared_bytes = Some(value as usize);
        }
        hipFuncAttributePreferredSharedMemoryCarveout if (-1..=100).contains(&value) => {
            hints.shared_carveout_percent = value
        }
        _ => return Err(Error::InvalidValue),
    }
    Ok(())
}

#[hip("4.2", partly = "the hint is checked, and has no effect")]
fn hipFuncSetCacheConfig(kernel: ConstPtr, configuration: hipFuncCache_t) -> Status {
    any_function(kernel)?;
    valid(configuration.0 <= hipFuncCachePreferEqual.0)
}

#[hip("4.2", partly = "the hint is checked, and has no effect")]
fn hipFuncSetSharedMemConfig(kernel: ConstPtr, configuration: hipSharedMemConfig) -> Status {
    any_function(kernel)?;
    valid(configuration.0 <= hipSharedMemBankSizeEightByte.0)
}

#[hip("6.2")]
fn hipGetFuncBySymbol(function: Out<hipFunction_t>, kernel: ConstPtr) -> Status {
    function.set_with(|| registry::function(kernel.0).map(hipFunction_t::of))
}

#[hip("4.2")]
fn hipKernelNameRef(function: hipFunction_t) -> Text {
    function.get().map(|function| Text::lend(function.name())).unwrap_or_default()
}

#[hip("4.2")]
fn hipKernelNameRefByPtr(kernel: ConstPtr, _stream: hipStream_t) -> Text {
    registry::function(kernel.0).map(|function| Text::lend(function.name())).unwrap_or_default()
}

#[hip("4.2")]
fn hipOccupancyMaxActiveBlocksPerMultiprocessor(
    blocks: Out<i32>,
    kernel: ConstPtr,
    block_threads: i32,
    shared_bytes: usize,
) -> Status {
    blocks.set_with(|| {
        let function = any_function(kernel)?;
        valid(block_threads > 0)?;
        Ok(function.occupancy(Device::current()?, block_threads as u32, shared_bytes)? as i32)
    })
}

#[hip("4.2")]
fn hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    blocks: Out<i32>,
    kernel: ConstPtr,
    block_threads: i32,
    shared_bytes: usize,
    #[default(hipOccupancyDefault)] flags: u32,
) -> Status {
    valid(flags <= hipOccupancyDisableCachingOverride)?;
    hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_threads, shared_bytes)
}

#[hip("4.2")]
fn hipOccupancyMaxPotentialBlockSize(
    blocks: Out<i32>,
    block_threads: Out<i32>,
    kernel: ConstPtr,
    shared_bytes: usize,
    thread_limit: i32,
) -> Status {
    valid(!blocks.is_null() && !block_threads.is_null())?;
    let thread_limit = if thread_limit > 0 { thread_limit as u32 } else { u32::MAX };
    let (threads, count) = any_function(kernel)?.fullest_block(Device::current()?, shared_bytes, thread_limit)?;
    blocks.set(count as i32)?;
    block_threads.set(threads as i32)
}

/// As on AMD GPUs, asking for more blocks than can ever run together is asking for as many as can.
#[hip("7.2")]
fn hipOccupancyAvailableDynamicSMemPerBlock(
    shared_bytes: Out<usize>,
    kernel: ConstPtr,
    blocks: i32,
    block_threads: i32,
) -> Status {
    valid(blocks > 0 && block_threads > 0)?;
    shared_bytes.set_with(|| {
        let (function, device) = (any_function(kernel)?, Device::current()?);
        let occupancy = |bytes| function.occupancy(device, block_threads as u32, bytes);
        let blocks = occupancy(0)?.min(blocks as u32);
        valid(blocks > 0)?;
        let (mut enough, mut too_much) = (0, function.dynamic_shared_limit(device) + 1);
        while enough + 1 < too_much {
            let middle = enough.midpoint(too_much);
            *(if occupancy(middle)? >= blocks { &mut enough } else { &mut too_much }) = middle;
        }
        Ok(enough)
    })
}

#[hip("4.2")]
fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
    blocks: Out<i32>,
    function: hipFunction_t,
    block_threads: i32,
    shared_bytes: usize,
) -> Status {
    hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, block_threads, shared_bytes, 0)
}

#[hip("4.2")]
fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    blocks: Out<i32>,
    function: hipFunction_t,
    block_threads: i32,
    shared_bytes: usize,
    flags: u32,
) -> Status {
    hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, Ptr(function.0), block_threads, shared_bytes, flags)
        .recode(Error::InvalidDeviceFunction, Error::InvalidValue)
}

#[hip("4.2")]
fn hipModuleOccupancyMaxPotentialBlockSize(
    blocks: Out<i32>,
    block_threads: Out<i32>,
    function: hipFunction_t,
    shared_bytes: usize,
    thread_limit: i32,
) -> Status {
    hipOccupancyMaxPotentialBlockSize(blocks, block_threads, Ptr(function.0), shared_bytes, thread_limit)
        .recode(Error::InvalidDeviceFunction, Error::InvalidValue)
}

#[hip("4.2")]
fn hipModuleOccupancyMaxPotentialBlockSizeWithFlags(
    blocks: Out<i32>,
    block_threads: Out<i32>,
    function: hipFunction_t,
    shared_bytes: usize,
    thread_limit: i32,
    flags: u32,
) -> Status {
    valid(flags <= hipOccupancyDisableCachingOverride)?;
    hipModuleOccupancyMaxPotentialBlockSize(blocks, block_threads, function, shared_bytes, thread_limit)
}
