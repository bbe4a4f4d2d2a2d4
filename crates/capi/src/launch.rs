//! Kernel launches.

use rosehip_core::{Launch, Meeting, launch_on_devices};

use crate::function::function_to_launch;
use crate::prelude::*;

/// The keys of the `extra` list.
const BUFFER_POINTER: Ptr = Ptr(1);
const BUFFER_SIZE: Ptr = Ptr(2);
const END: Ptr = Ptr(3);

impl From<dim3> for [u32; 3] {
    fn from(dim3 { x, y, z }: dim3) -> Self {
        [x, y, z]
    }
}

impl From<[u32; 3]> for dim3 {
    fn from([x, y, z]: [u32; 3]) -> Self {
        Self { x, y, z }
    }
}

/// Copies the arguments, which come either as a list of their addresses or packed in `extra`.
#[inline]
pub fn read_arguments(launch: &mut Launch, addresses: Out<Ptr>, extra: Out<Ptr>) -> Status {
    if extra.is_null() {
        return launch.gather_arguments(|index, place| {
            // SAFETY: the argument has its parameter's size.
            let argument = unsafe { addresses.input().at(index)?.typed::<u8>() };
            argument.input().slice(place.len()).map(|bytes| place.copy_from_slice(bytes))
        });
    }
    let entry = |index| extra.input().at(index);
    valid(addresses.is_null() && entry(0)? == BUFFER_POINTER && entry(2)? == BUFFER_SIZE && entry(4)? == END)?;
    // SAFETY: those keys introduce a buffer and its size. Programs often give that as an `int`, so only the low half of
    // a `size_t` is read.
    let (buffer, bytes) = unsafe { (entry(1)?.typed::<u8>().input(), entry(3)?.typed::<u32>()) };
    let bytes = (bytes.get()? as usize).min(launch.arguments().len());
    launch.copy_arguments(if bytes == 0 { &[] } else { buffer.slice(bytes)? });
    Ok(())
}

/// A launch by one of the calls that take the kernel as a `void*`.
fn own_launch(
    kernel: ConstPtr,
    grid: dim3,
    block: dim3,
    addresses: Out<Ptr>,
    shared_bytes: usize,
    stream: hipStream_t,
) -> Result<Launch> {
    let mut launch = Launch::new(function_to_launch(kernel, stream)?, grid.into(), block.into(), shared_bytes);
    read_arguments(&mut launch, addresses, Out::NULL).map(|()| launch)
}

/// A launch of a module's function. These calls report every bad shape as an invalid value.
fn module_launch(
    function: hipFunction_t,
    shape: [[u32; 3]; 2],
    shared_bytes: usize,
    lists: [Out<Ptr>; 2],
) -> Result<Launch> {
    let mut launch = Launch::new(function.get()?, shape[0], shape[1], shared_bytes);
    read_arguments(&mut launch, lists[0], lists[1])?;
    let device = Device::current()?;
    valid(launch.grid.iter().zip(crate::properties::stated_max_grid(device)).all(|(&blocks, most)| blocks <= most))?;
    launch.check(device).recode(Error::InvalidConfiguration, Error::InvalidValue)?;
    Ok(launch)
}

fn cooperative(mut launch: Launch, is_cooperative: bool) -> Launch {
    launch.is_cooperative = is_cooperative;
    launch
}

/// Records the events, which may be null, around the kernel.
fn launch_between(stream: hipStream_t, launch: &Launch, events: [hipEvent_t; 2]) -> Status {
    let stream = stream.get()?;
    let [start, stop] = events.map(|event| (event.0 != 0).then(|| event.get()).transpose());
    let (start, stop) = (start.map_err(|_| Error::InvalidValue)?, stop.map_err(|_| Error::InvalidValue)?);
    stream.get_ready_for(launch)?;
    stop.iter().try_for_each(|event| event.check_record(&stream))?;
    start.map_or(Ok(()), |event| event.record(&stream))?;
    stream.launch(launch)?;
    stop.map_or(Ok(()), |event| event.record(&stream))
}

#[hip("4.2", per_thread)]
fn hipLaunchKernel(
    kernel: ConstPtr,
    grid: dim3,
    block: dim3,
    arguments: Out<Ptr>,
    #[plain_default(0)] shared_bytes: usize,
    #[default(0)] stream: hipStream_t,
) -> Status {
    // This is `own_launch`, without moving the result.
    let (handle, stream) = (stream, stream.get()?);
    let mut launch = Launch::new(function_to_launch(kernel, handle)?, grid.into(), block.into(), shared_bytes);
    read_arguments(&mut launch, arguments, Out::NULL)?;
    stream.launch(&launch)
}

#[hip("4.2")]
fn hipExtLaunchKernel(
    kernel: ConstPtr,
    grid: dim3,
    block: dim3,
    arguments: Out<Ptr>,
    shared_bytes: usize,
    stream: hipStream_t,
    start: hipEvent_t,
    stop: hipEvent_t,
    _flags: i32,
) -> Status {
    launch_between(stream, &own_launch(kernel, grid, block, arguments, shared_bytes, stream)?, [start, stop])
}

#[hip("4.2", per_thread)]
fn hipLaunchCooperativeKernel(
    kernel: ConstPtr,
    grid: dim3,
    block: dim3,
    arguments: Out<Ptr>,
    shared_bytes: u32,
    #[twin_default(0)] stream: hipStream_t,
) -> Status {
    let (handle, stream) = (stream, stream.get_resource()?);
    stream.launch(&cooperative(own_launch(kernel, grid, block, arguments, shared_bytes as usize, handle)?, true))
}

/// The other attributes are hints, which cannot change a kernel's results.
fn asks_for_cooperation(attributes: Out<hipLaunchAttribute>, count: u32) -> Result<bool> {
    attributes.input().list(count as usize)?.iter().try_fold(false, |asked, attribute| {
        valid(attribute.id.0 < hipLaunchAttributeMax.0)?;
        if attribute.id != hipLaunchAttributeCooperative {
            return Ok(asked);
        }
        // SAFETY: the id says which member is set.
        Ok(unsafe { attribute.anonymous.val.cooperative } != 0)
    })
}

#[hip("6.5")]
fn hipLaunchKernelExC(configuration: In<hipLaunchConfig_t>, kernel: ConstPtr, arguments: Out<Ptr>) -> Status {
    let given = configuration.get().map_err(|_| Error::InvalidConfiguration)?;
    let launch = own_launch(kernel, given.gridDim, given.blockDim, arguments, given.dynamicSmemBytes, given.stream)?;
    given.stream.get()?.launch(&cooperative(launch, asks_for_cooperation(given.attrs, given.numAttrs)?))
}

#[hip("6.5")]
fn hipDrvLaunchKernelEx(
    configuration: In<HIP_LAUNCH_CONFIG>,
    function: hipFunction_t,
    arguments: Out<Ptr>,
    extra: Out<Ptr>,
) -> Status {
    let given = configuration.get()?;
    let shape = [[given.gridDimX, given.gridDimY, given.gridDimZ], [given.blockDimX, given.blockDimY, given.blockDimZ]];
    let launch = module_launch(function, shape, given.sharedMemBytes as usize, [arguments, extra])?;
    given.hStream.get()?.launch(&cooperative(launch, asks_for_cooperation(given.attrs, given.numAttrs)?))
}

#[hip("4.2")]
fn hipModuleLaunchKernel(
    function: hipFunction_t,
    grid_x: u32,
    grid_y: u32,
    grid_z: u32,
    block_x: u32,
    block_y: u32,
    block_z: u32,
    shared_bytes: u32,
    stream: hipStream_t,
    arguments: Out<Ptr>,
    extra: Out<Ptr>,
) -> Status {
    let shape = [[grid_x, grid_y, grid_z], [block_x, block_y, block_z]];
    stream.get()?.launch(&module_launch(function, shape, shared_bytes as usize, [arguments, extra])?)
}

#[hip("5.5")]
fn hipModuleLaunchCooperativeKernel(
    function: hipFunction_t,
    grid_x: u32,
    grid_y: u32,
    grid_z: u32,
    block_x: u32,
    block_y: u32,
    block_z: u32,
    shared_bytes: u32,
    stream: hipStream_t,
    arguments: Out<Ptr>,
) -> Status {
    let shape = [[grid_x, grid_y, grid_z], [block_x, block_y, block_z]];
    let launch = module_launch(function, shape, shared_bytes as usize, [arguments, Out::NULL])?;
    stream.get()?.launch(&cooperative(launch, true))
}

#[hip(
    "4.2",
    header = "extension",
    mangled = "_Z24hipExtModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_j",
    partly = "the last block cannot be partial, even with `-fno-offload-uniform-block`"
)]
fn hipExtModuleLaunchKernel(
    function: hipFunction_t,
    threads_x: u32,
    threads_y: u32,
    threads_z: u32,
    block_x: u32,
    block_y: u32,
    block_z: u32,
    shared_bytes: usize,
    stream: hipStream_t,
    arguments: Out<Ptr>,
    extra: Out<Ptr>,
    #[default(0)] start: hipEvent_t,
    #[default(0)] stop: hipEvent_t,
    #[default(0)] _flags: u32,
) -> Status {
    let (threads, block) = ([threads_x, threads_y, threads_z], [block_x, block_y, block_z]);
    let function = function.get()?;
    let volume = block.iter().try_fold(1, |product: u32, &length| product.checked_mul(length));
    require(volume.is_some_and(|threads| threads <= rosehip_core::MAX_BLOCK_THREADS), Error::InvalidConfiguration)?;
    let block = [0, 1, 2].map(|axis| block[axis].min(threads[axis]));
    valid(!block.contains(&0))?;
    if (0..3).any(|axis| threads[axis] % block[axis] != 0) {
        let mismatch = format!("{threads:?} threads do not fill whole blocks of {block:?}");
        return Err(rosehip_core::log::explain(Error::InvalidValue, mismatch));
    }
    let mut launch = Launch::new(function, [0, 1, 2].map(|axis| threads[axis] / block[axis]), block, shared_bytes);
    read_arguments(&mut launch, arguments, extra)?;
    launch_between(stream, &launch, [start, stop])
}

#[hip(
    "4.2",
    header = "extension",
    deprecated,
    mangled = "_Z24hipHccModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_",
    partly = "as `hipExtModuleLaunchKernel`"
)]
fn hipHccModuleLaunchKernel(
    function: hipFunction_t,
    threads_x: u32,
    threads_y: u32,
    threads_z: u32,
    block_x: u32,
    block_y: u32,
    block_z: u32,
    shared_bytes: usize,
    stream: hipStream_t,
    arguments: Out<Ptr>,
    extra: Out<Ptr>,
    #[default(0)] start: hipEvent_t,
    #[default(0)] stop: hipEvent_t,
) -> Status {
    hipExtModuleLaunchKernel(
        function,
        threads_x,
        threads_y,
        threads_z,
        block_x,
        block_y,
        block_z,
        shared_bytes,
        stream,
        arguments,
        extra,
        start,
        stop,
        0,
    )
    .recode(Error::InvalidConfiguration, Error::InvalidValue)
}

fn launch_several<T: Copy>(
    list: Out<T>,
    count: i64,
    flags: u32,
    is_cooperative: bool,
    convert: impl Fn(T) -> Result<(hipStream_t, Launch)>,
) -> Status {
    valid((1..=Runtime::get()?.devices().len() as i64).contains(&count))?;
    valid(flags & !(hipCooperativeLaunchMultiDeviceNoPreSync | hipCooperativeLaunchMultiDeviceNoPostSync) == 0)?;
    let resolve = |entry| {
        let (stream, launch) = convert(entry)?;
        Ok((stream.get_resource()?, cooperative(launch, is_cooperative)))
    };
    let launches = list.input().list(count as usize)?.into_iter().map(resolve).collect::<Result<Vec<_>>>()?;
    let before = flags & hipCooperativeLaunchMultiDeviceNoPreSync == 0;
    launch_on_devices(&launches, Meeting { before, after: flags & hipCooperativeLaunchMultiDeviceNoPostSync == 0 })
}

fn own_entry(entry: hipLaunchParams) -> Result<(hipStream_t, Launch)> {
    Ok((
        entry.stream,
        own_launch(entry.func, entry.gridDim, entry.blockDim, entry.args, entry.sharedMem, entry.stream)?,
    ))
}

#[hip("4.2")]
fn hipLaunchCooperativeKernelMultiDevice(launches: Out<hipLaunchParams>, count: i32, flags: u32) -> Status {
    launch_several(launches, count.into(), flags, true, own_entry)
}

#[hip("4.2")]
fn hipExtLaunchMultiKernelMultiDevice(launches: Out<hipLaunchParams>, count: i32, flags: u32) -> Status {
    launch_several(launches, count.into(), flags, false, own_entry)
}

#[hip("5.5")]
fn hipModuleLaunchCooperativeKernelMultiDevice(
    launches: Out<hipFunctionLaunchParams>,
    count: u32,
    flags: u32,
) -> Status {
    launch_several(launches, count.into(), flags, true, |entry| {
        let shape =
            [[entry.gridDimX, entry.gridDimY, entry.gridDimZ], [entry.blockDimX, entry.blockDimY, entry.blockDimZ]];
        let lists = [entry.kernelParams, Out::NULL];
        Ok((entry.hStream, module_launch(entry.function, shape, entry.sharedMemBytes as usize, lists)?))
    })
}
