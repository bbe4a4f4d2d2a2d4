//! The per-thread stack that carries what stands between `<<<` and `>>>` to the kernel's stub.
//!
//! It is a stack because a kernel's arguments may launch kernels. It has no destructor, so that it still works in the
//! destructors that run after the thread's own.

use std::cell::Cell;
use std::mem::ManuallyDrop;

use rosehip_core::Launch;

use crate::function::function_to_launch;
use crate::prelude::*;

/// The most that `hipSetupArgument` lays out.
const MAX_ARGUMENT_BYTES: usize = 1 << 20;

struct Configuration {
    grid: dim3,
    block: dim3,
    shared_bytes: usize,
    stream: hipStream_t,
    arguments: Vec<u8>,
    outer: Option<Box<Configuration>>,
}

thread_local! {
    static TOP: Cell<Option<ManuallyDrop<Configuration>>> = const { Cell::new(None) };
}

#[inline]
fn push(mut configuration: Configuration) {
    TOP.with(|top| {
        configuration.outer = top.take().map(|outer| Box::new(ManuallyDrop::into_inner(outer)));
        top.set(Some(ManuallyDrop::new(configuration)));
    });
}

#[inline]
fn pop() -> Result<Configuration> {
    TOP.with(|top| {
        let mut configuration = ManuallyDrop::into_inner(top.take().ok_or(Error::MissingConfiguration)?);
        top.set(configuration.outer.take().map(|outer| ManuallyDrop::new(*outer)));
        Ok(configuration)
    })
}

#[hip("4.2")]
fn __hipPushCallConfiguration(
    grid: dim3,
    block: dim3,
    #[default(0)] shared_bytes: usize,
    #[default(0)] stream: hipStream_t,
) -> Status {
    push(Configuration { grid, block, shared_bytes, stream, arguments: Vec::new(), outer: None });
    Ok(())
}

#[hip("4.2")]
fn __hipPopCallConfiguration(
    grid: Out<dim3>,
    block: Out<dim3>,
    shared_bytes: Out<usize>,
    stream: Out<hipStream_t>,
) -> Status {
    let configuration = pop()?;
    grid.set(configuration.grid)?;
    block.set(configuration.block)?;
    shared_bytes.set(configuration.shared_bytes)?;
    stream.set(configuration.stream)
}

#[hip("4.2")]
fn hipConfigureCall(
    grid: dim3,
    block: dim3,
    #[default(0)] shared_bytes: usize,
    #[default(0)] stream: hipStream_t,
) -> Status {
    __hipPushCallConfiguration(grid, block, shared_bytes, stream)
}

#[hip("4.2")]
fn hipSetupArgument(argument: ConstPtr, bytes: usize, offset: usize) -> Status {
    let end = offset.checked_add(bytes).filter(|&end| end <= MAX_ARGUMENT_BYTES).ok_or(Error::InvalidValue)?;
    // SAFETY: the argument has that many bytes.
    let argument = unsafe { argument.typed::<u8>() }.input();
    let argument = argument.slice(bytes)?;
    let mut configuration = pop()?;
    configuration.arguments.resize(end.max(configuration.arguments.len()), 0);
    configuration.arguments[offset..end].copy_from_slice(argument);
    push(configuration);
    Ok(())
}

#[hip("4.2")]
fn hipLaunchByPtr(kernel: ConstPtr) -> Status {
    let Configuration { grid, block, shared_bytes, stream, arguments, .. } = pop()?;
    let mut launch = Launch::new(function_to_launch(kernel, stream)?, grid.into(), block.into(), shared_bytes);
    launch.copy_arguments(&arguments);
    stream.get()?.launch(&launch)
}
