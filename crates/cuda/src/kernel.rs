//! Kernels and their launches.

use std::any::Any;
use std::ffi::c_int;
use std::sync::Arc;

use rosehip_abi::image;
use rosehip_abi::ptx::MAX_STATIC_SHARED_BYTES;
use rosehip_abi::ptx::alignment::Assumption;
use rosehip_device::{Address, Code, Error, Kernel, LaunchShape, Properties, Resources, Result, readable_name};
use smallvec::SmallVec;

use crate::context::Context;
use crate::driver::{Driver, Handle};
use crate::module::{GpuModule, end_deferring};
use crate::part::Part;

/// Of every NVIDIA GPU. HIP allows 1,024, and the driver would only call the launch invalid.
pub const MAX_BLOCK_Z: u32 = 64;

/// `CUfunction_attribute`.
#[derive(Clone, Copy)]
enum Attribute {
    MaxThreads = 0,
    StaticSharedBytes = 1,
    PrivateBytes = 3,
    Registers = 4,
    MaxDynamicSharedBytes = 8,
}

/// An entry of a loaded module.
#[derive(Clone, Copy)]
pub struct Entry {
    pub handle: Handle,
    pub max_threads: u32,
    pub private_bytes: usize,
    pub registers: u32,
    pub max_dynamic_shared_bytes: usize,
}

impl Entry {
    pub fn new(context: &Context, handle: Handle, properties: &Properties) -> Result<Self> {
        let get = |attribute: Attribute| {
            // SAFETY: the pointer is to a local, and the function is alive.
            context.fetch(|driver, value| unsafe { (driver.function_attribute)(value, attribute as u32, handle) })
        };
        // HIP needs no request for more than 48 KiB.
        let dynamic = (properties.shared_bytes_per_block as c_int - get(Attribute::StaticSharedBytes)?).max(0);
        allow_dynamic_shared_bytes(context, handle, dynamic as usize)?;
        Ok(Self {
            handle,
            max_threads: get(Attribute::MaxThreads)? as u32,
            private_bytes: get(Attribute::PrivateBytes)? as usize,
            registers: get(Attribute::Registers)? as u32,
            max_dynamic_shared_bytes: dynamic as usize,
        })
    }
}

pub fn allow_dynamic_shared_bytes(context: &Context, function: Handle, bytes: usize) -> Result<()> {
    let attribute = Attribute::MaxDynamicSharedBytes as u32;
    // SAFETY: the function is alive.
    context.call(|driver| unsafe { (driver.set_function_attribute)(function, attribute, bytes as c_int) })
}

/// One of a kernel's entries, ready to launch.
pub struct Function {
    module: Arc<GpuModule>,
    part: Arc<Part>,
    index: usize,
    entry: Entry,
}

impl Code for Function {
    fn name(&self) -> &str {
        &self.manifest().name
    }
}

impl Function {
    pub fn of(code: &dyn Code) -> Result<&Self> {
        (code as &dyn Any).downcast_ref().ok_or_else(|| Error::NoCode("the kernel is for another device".into()))
    }

    fn manifest(&self) -> &image::Kernel {
        &self.module.program.kernels[self.index]
    }

    /// What the driver calls dynamic.
    fn shared_bytes(&self, dynamic_bytes: usize) -> usize {
        let fixed = self.manifest().static_shared_bytes;
        dynamic_bytes.saturating_add(if fixed > MAX_STATIC_SHARED_BYTES { fixed as usize } else { 0 })
    }

    fn fits(&self, threads: u32, dynamic_bytes: usize) -> bool {
        threads <= self.entry.max_threads && self.shared_bytes(dynamic_bytes) <= self.entry.max_dynamic_shared_bytes
    }

    pub fn may_wait(&self) -> bool {
        self.module.kernels[self.index].may_wait
    }

    /// The code to launch in this context, unless that would have to be loaded while the context is held.
    #[inline]
    pub fn handle_in(&self, context: &Arc<Context>, arguments: &[u8]) -> Result<Option<Handle>> {
        self.find_handle(context, arguments, || context.permit_to_load())
    }

    /// The code to launch, and its context, which is a spare one if this one is held.
    pub fn handle_anywhere(&self, context: &Arc<Context>, arguments: &[u8]) -> Result<(Arc<Context>, Handle)> {
        context.load_anywhere(|context| {
            let handle = self.find_handle(context, arguments, || Some(()))?;
            Ok((context.clone(), handle.unwrap_or_default()))
        })
    }

    /// The entry's own, or that of a copy if the entry is another context's, or these arguments may lead to misaligned
    /// accesses.
    #[inline]
    fn find_handle<P>(
        &self,
        context: &Arc<Context>,
        arguments: &[u8],
        may_load: impl FnOnce() -> Option<P>,
    ) -> Result<Option<Handle>> {
        let kernel = self.manifest();
        let is_broken = |assumption: &&Assumption| {
            let parameter = kernel.parameters.get(assumption.parameter as usize);
            let byte = parameter.and_then(|place| arguments.get(place.offset as usize + assumption.offset as usize));
            byte.is_some_and(|byte| byte & assumption.mask != 0)
        };
        let broken = self.module.kernels[self.index].assumptions.iter().filter(is_broken);
        match broken.map(|assumption| assumption.access_bytes).min() {
            None if Arc::ptr_eq(context, &self.part.image.context) => Ok(Some(self.entry.handle)),
            least_bytes => self.part.copy(context, kernel, &self.entry, least_bytes.unwrap_or(u32::MAX), may_load),
        }
    }

    /// # Safety
    /// The handle is this function's for these arguments, and it and the stream are the context's. The stream is alive,
    /// the arguments are laid out as the manifest says, and their memory outlives the kernel.
    pub unsafe fn launch(
        &self,
        context: &Context,
        function: Handle,
        stream: Handle,
        shape: &LaunchShape,
        arguments: &[u8],
        grid_state: Option<Address>,
    ) -> Result<()> {
        let state_address = grid_state.unwrap_or(0);
        let mut pointers = SmallVec::<[*const u8; 32]>::new();
        for parameter in &self.manifest().parameters {
            pointers.push(arguments.as_ptr().wrapping_add(parameter.offset as usize));
        }
        pointers.push((&raw const state_address).cast());

        let pointers = pointers.as_ptr();
        let ([gx, gy, gz], [bx, by, bz]) = (shape.grid, shape.block);
        let shared = self.shared_bytes(shape.dynamic_shared_bytes as usize) as u32;
        // SAFETY: there is a pointer for each of the entry's parameters, which the driver copies before it returns.
        let launch = |driver: &Driver| unsafe {
            if grid_state.is_some() {
                (driver.launch_cooperative)(function, gx, gy, gz, bx, by, bz, shared, stream, pointers)
            } else {
                (driver.launch)(function, gx, gy, gz, bx, by, bz, shared, stream, pointers, std::ptr::null_mut())
            }
        };
        context.launching(self.may_wait(), || context.call(launch))
    }
}

/// Its functions, with the fastest first. There is at least one.
pub struct GpuKernel(Vec<Arc<Function>>);

impl GpuKernel {
    pub fn new(module: &Arc<GpuModule>, part: &Arc<Part>, index: usize, entries: Vec<Entry>) -> Self {
        let function = |entry| Arc::new(Function { module: module.clone(), part: part.clone(), index, entry });
        Self(entries.into_iter().map(function).collect())
    }

    fn function_for(&self, threads: u32, dynamic_bytes: usize) -> Option<&Arc<Function>> {
        self.0.iter().find(|function| function.fits(threads, dynamic_bytes))
    }
}

impl Kernel for GpuKernel {
    fn prepare(self: Arc<Self>, shape: &LaunchShape) -> Result<Arc<dyn Code>> {
        let (threads, bytes) = (shape.block.iter().product(), shape.dynamic_shared_bytes);
        let name = || readable_name(self.0[0].name());
        match self.function_for(threads, bytes as usize) {
            _ if shape.block[2] > MAX_BLOCK_Z => Err(Error::OutOfResources(format!(
                "a block on an NVIDIA GPU has at most {MAX_BLOCK_Z} threads along z, and {} was launched with {}",
                name(),
                shape.block[2]
            ))),
            Some(function) => {
                if function.may_wait() {
                    end_deferring();
                }
                Ok(function.clone())
            }
            None => Err(Error::OutOfResources(format!(
                "this GPU cannot run {} with {threads} threads and {bytes} bytes of dynamic shared memory in a block",
                name()
            ))),
        }
    }

    fn occupancy(&self, block_threads: u32, dynamic_shared_bytes: usize) -> Result<u32> {
        let Some(function) = self.function_for(block_threads, dynamic_shared_bytes) else { return Ok(0) };
        let (handle, shared) = (function.entry.handle, function.shared_bytes(dynamic_shared_bytes));
        let context = &function.part.image.context;
        // SAFETY: the pointer is to a local, and the function is alive.
        let blocks =
            context.fetch(|driver, n| unsafe { (driver.occupancy)(n, handle, block_threads as c_int, shared) });
        Ok(blocks? as u32)
    }

    fn resources(&self) -> Result<Resources> {
        let Entry { registers, private_bytes, .. } = self.0[0].entry;
        let max_block_threads = self.0.iter().fold(0, |most, function| most.max(function.entry.max_threads));
        Ok(Resources { registers, private_bytes, max_block_threads })
    }
}
