//! Kernel launches.

use std::sync::Arc;

use rosehip_device::{Code, Command, LaunchShape};
use smallvec::SmallVec;

use crate::graph::Operation;
use crate::module::Function;
use crate::{Address, Device, Error, Result, Runtime, Stream, require, valid};

pub const MAX_BLOCK_THREADS: u32 = 1024;

/// Laid out as the function's manifest says. Its elements keep their alignment, as a graph lends them out.
#[derive(Clone)]
pub struct Arguments {
    words: SmallVec<[u128; 16]>,
    bytes: usize,
}

impl Arguments {
    /// `fill` is given each parameter's index and place.
    #[inline]
    pub fn gather(function: &Function, mut fill: impl FnMut(usize, &mut [u8]) -> Result<()>) -> Result<Self> {
        let manifest = function.manifest();
        let mut arguments = Self::zeroed(manifest.argument_bytes as usize)?;
        for (index, parameter) in manifest.parameters.iter().enumerate() {
            fill(index, &mut arguments.bytes_mut()[parameter.offset as usize..][..parameter.bytes as usize])?;
        }
        Ok(arguments)
    }

    /// From a buffer that the caller laid out. What it lacks at the end is zero.
    pub fn packed(function: &Function, buffer: &[u8]) -> Result<Self> {
        let mut arguments = Self::zeroed(function.manifest().argument_bytes as usize)?;
        let common = buffer.len().min(arguments.bytes);
        arguments.bytes_mut()[..common].copy_from_slice(&buffer[..common]);
        Ok(arguments)
    }

    #[inline]
    fn zeroed(bytes: usize) -> Result<Self> {
        const MAX_BYTES: usize = 1 << 20;
        valid(bytes <= MAX_BYTES)?;
        Ok(Self { words: SmallVec::from_elem(0, bytes.div_ceil(size_of::<u128>())), bytes })
    }

    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.bytes]
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.bytes]
    }
}

#[derive(Clone)]
pub struct Launch {
    pub function: Arc<Function>,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub dynamic_shared_bytes: usize,
    /// All its blocks run together, so that they can wait for each other.
    pub is_cooperative: bool,
    pub arguments: Arguments,
}

pub(crate) fn volume(extent: [u32; 3]) -> u64 {
    extent.iter().fold(1, |product: u64, &length| product.saturating_mul(length.into()))
}

impl Launch {
    /// The checks are in the order in which HIP makes them.
    #[inline]
    pub fn check(&self, device: &'static Device) -> Result<()> {
        let Self { function, grid, block, .. } = self;
        let max_grid = device.properties().max_grid;
        let fits = |axis: usize| grid[axis] <= max_grid[axis] && grid[axis].checked_mul(block[axis]).is_some();
        require((0..3).all(fits), Error::InvalidConfiguration)?;
        valid(!grid.contains(&0) && !block.contains(&0))?;
        let too_large = if self.is_cooperative { Error::CooperativeLaunchTooLarge } else { Error::InvalidValue };
        require(self.dynamic_shared_bytes <= function.dynamic_shared_limit(device), too_large)?;
        let block_threads = volume(*block);
        require(block_threads <= MAX_BLOCK_THREADS.into(), Error::InvalidConfiguration)?;
        require(block_threads <= function.manifest().max_block_threads.into(), Error::LaunchFailure)?;
        if self.is_cooperative {
            let resident = function.occupancy(device, block_threads as u32, self.dynamic_shared_bytes)?;
            require(volume(*grid) <= u64::from(resident) * u64::from(device.properties().multiprocessors), too_large)?;
        }
        Ok(())
    }

    fn shape(&self) -> LaunchShape {
        LaunchShape { grid: self.grid, block: self.block, dynamic_shared_bytes: self.dynamic_shared_bytes as u32 }
    }

    /// It may run the compiler.
    #[inline]
    pub(crate) fn prepare(&self, device: &'static Device) -> Result<Arc<dyn Code>> {
        Ok(self.function.kernel(device)?.clone().prepare(&self.shape())?)
    }

    pub(crate) fn command(&self, code: Arc<dyn Code>, grid_state: Option<Address>) -> Command<'_> {
        Command::Launch { code, shape: self.shape(), arguments: self.arguments.bytes(), grid_state }
    }
}

impl Stream {
    #[inline]
    pub fn launch(&self, launch: &Launch) -> Result<()> {
        launch.check(self.device())?;
        if self.captures()? {
            return self.capture(Operation::Kernel(Box::new(launch.clone())));
        }
        self.run(launch, launch.prepare(self.device())?)?;
        if Runtime::get()?.settings().launch_blocking { self.finish() } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn run(&self, launch: &Launch, code: Arc<dyn Code>) -> Result<()> {
        if launch.is_cooperative {
            return self.run_cooperative(launch, code);
        }
        // SAFETY: the arguments are copied, and what a kernel does with the pointers among them is up to its author.
        self.enqueue(|queue| unsafe { queue.submit(launch.command(code, None)) })
    }
}
