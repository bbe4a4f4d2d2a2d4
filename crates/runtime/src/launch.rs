//! Kernel launches.

use std::fmt;

use rosehip_abi::interface::{Shape, Slice};

use crate::buffer::Use;
use crate::connection::runtime;
use crate::error::{compiling, invalid};
use crate::{Buffer, Device, Kernel, Pod, Result, Stream};

/// A kernel, its grid and its arguments, for [`Stream::launch`]. Arguments are added in the order of the parameters.
///
/// It borrows its buffers, so one cannot be both read and written under two names:
///
/// ```compile_fail,E0502
/// # use rosehip_runtime::{Buffer, Kernel, Launch};
/// fn aliased<'a>(kernel: &'a Kernel, x: &'a mut Buffer<f32>) -> Launch<'a> {
///     Launch::covering(kernel, 1, 1).buffer(x).buffer_mut(x)
/// }
/// ```
#[must_use = "a launch does nothing until it is given to a stream"]
pub struct Launch<'a> {
    kernel: &'a Kernel,
    /// Too wide for any device, so that a count which is too large is refused and never wraps.
    grid: [usize; 3],
    block: [u32; 3],
    shared_bytes: usize,
    arguments: Vec<Vec<u8>>,
    uses: Vec<Use<'a>>,
}

impl<'a> Launch<'a> {
    /// A launch of `grid` blocks, each of `block` threads. A grid with no blocks does nothing.
    pub fn new(kernel: &'a Kernel, grid: [u32; 3], block: [u32; 3]) -> Self {
        let grid = grid.map(|blocks| blocks as usize);
        Self { kernel, grid, block, shared_bytes: 0, arguments: Vec::new(), uses: Vec::new() }
    }

    /// A launch along x with enough blocks of `block` threads for `threads` in all. The last may have some to spare.
    pub fn covering(kernel: &'a Kernel, threads: usize, block: u32) -> Self {
        Self { grid: [threads.div_ceil(block.max(1) as usize), 1, 1], ..Self::new(kernel, [1; 3], [block, 1, 1]) }
    }

    /// Gives each block this much dynamic shared memory.
    pub fn shared_bytes(self, shared_bytes: usize) -> Self {
        Self { shared_bytes, ..self }
    }

    /// Adds a number, or a `#[repr(C)]` struct. Pass a `bool` as a `u8`.
    pub fn value<T: Pod>(mut self, value: T) -> Self {
        self.arguments.push(bytemuck::bytes_of(&value).into());
        self
    }

    /// Adds a pointer to a buffer that the kernel only reads.
    pub fn buffer<T: Pod>(self, buffer: &'a Buffer<T>) -> Self {
        self.pointer(Use::reading(buffer))
    }

    /// Adds a pointer to a buffer that the kernel may read and write.
    pub fn buffer_mut<T: Pod>(self, buffer: &'a mut Buffer<T>) -> Self {
        self.pointer(Use::writing(buffer))
    }

    fn pointer(mut self, used: Use<'a>) -> Self {
        self.uses.push(used);
        self.value(used.memory.address)
    }

    fn check_arguments(&self, device: Device) -> Result<()> {
        let (name, parameters) = (&self.kernel.name, self.kernel.description.parameter_bytes.get());
        let (wanted, given) = (parameters.len(), self.arguments.len());
        if wanted != given {
            return invalid(format_args!("{name} takes {wanted} arguments, but was given {given}"));
        }
        for (position, (&wanted, argument)) in (1..).zip(parameters.iter().zip(&self.arguments)) {
            let given = argument.len() as u64;
            if wanted != given {
                return invalid(format_args!(
                    "argument {position} of {name} has {given} bytes, but must have {wanted}"
                ));
            }
        }
        match self.uses.iter().map(|used| used.memory.device).find(|&owner| owner != device) {
            Some(owner) => invalid(format_args!("{name} is launched on {device:?}, but a buffer is on {owner:?}")),
            None => Ok(()),
        }
    }

    /// The runtime makes these checks too, but its codes do not say which failed.
    fn check_shape(&self, device: Device) -> Result<Shape> {
        let Self { kernel: Kernel { name, description, .. }, grid, block, shared_bytes, .. } = self;
        let threads = block.iter().fold(1, |product: u32, &length| product.saturating_mul(length));
        let most = description.max_block_threads;
        if !(1..=most).contains(&threads) {
            return invalid(format_args!("a block of {name} has 1 to {most} threads, so it cannot be {block:?}"));
        }
        let most = device.0.shared_bytes_per_block.saturating_sub(description.static_shared_bytes);
        if *shared_bytes > most {
            return invalid(format_args!("{name} can have {most} bytes of dynamic shared memory, not {shared_bytes}"));
        }
        let most = [0, 1, 2].map(|axis| device.0.max_grid[axis].min(u32::MAX / block[axis]));
        if (0..3).any(|axis| grid[axis] > most[axis] as usize) {
            return invalid(format_args!("a grid of blocks of {block:?} is at most {most:?}, not {grid:?}"));
        }
        Ok(Shape { grid: grid.map(|blocks| blocks as u32), block: *block, dynamic_shared_bytes: *shared_bytes as u32 })
    }
}

impl Stream {
    /// Queues a kernel. Its first launch with a new shape of block may compile it, or load it from the cache.
    ///
    /// The number and the sizes of the arguments, the buffers' device and the shape are checked. A fault in the kernel
    /// is reported by the next call that waits for it.
    ///
    /// # Safety
    ///
    /// On the CPU device a kernel is native code in this process, with all the powers of a C function.
    ///
    /// - Each argument is valid for its parameter's type, and each pointer parameter is null or is given a buffer.
    /// - Apart from its local and shared memory, the device's heap and its module's variables, the kernel reads only
    ///   within the buffers of this launch, and writes only within those given by [`Launch::buffer_mut`].
    /// - With this shape and these arguments it has no undefined behaviour by HIP's rules, such as a data race. That
    ///   includes a race on the module's variables with a kernel in another stream, which only events can order.
    pub unsafe fn launch(&self, launch: Launch) -> Result<()> {
        launch.check_arguments(self.device())?;
        let shape = launch.check_shape(self.device())?;
        if shape.grid.contains(&0) {
            return Ok(());
        }
        let arguments: Vec<Slice<u8>> = launch.arguments.iter().map(|bytes| bytes[..].into()).collect();
        let kernel = launch.kernel.held.0;
        self.submit(&launch.uses, || {
            // SAFETY: as the caller promises.
            compiling(unsafe { (runtime().launch)(self.handle, kernel, &shape, arguments[..].into()) })
        })
    }
}

impl fmt::Debug for Launch<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Launch");
        fields.field("kernel", self.kernel).field("grid", &self.grid).field("block", &self.block);
        fields.finish_non_exhaustive()
    }
}
