//! Compiles and runs HIP kernels from Rust, on any CPU and on NVIDIA GPUs.
//!
//! ```
//! use rosehip_runtime::{Device, Launch, Module, Stream};
//!
//! let source = "__global__ void square(int* x, int n) {
//!     int i = blockIdx.x * blockDim.x + threadIdx.x;
//!     if (i < n) x[i] *= x[i];
//! }";
//! let square = Module::compile(source, &[])?.kernel("square")?;
//! let stream = Stream::new(Device::get(0)?)?;
//! let mut numbers = stream.upload(&[1, 2, 3])?;
//! let launch = Launch::covering(&square, numbers.len(), 256).buffer_mut(&mut numbers).value(3_i32);
//! // SAFETY: the kernel takes an `int*` and an `int`, and each thread touches one element below that count.
//! unsafe { stream.launch(launch) }?;
//! assert_eq!(stream.download(&numbers)?, [1, 4, 9]);
//! # Ok::<(), rosehip_runtime::Error>(())
//! ```
//!
//! # Order and safety
//!
//! A [`Stream`] runs its work in order, and concurrently with the host and with other streams. Work that takes a
//! [`Buffer`] by `&mut` runs after all earlier work on that buffer, and work that takes it by `&` after the last that
//! took it by `&mut`, whichever streams they are on. Dropping a buffer or a module waits for the work that uses it. So
//! everything is safe but [`Stream::launch`], since nothing can know what a kernel does with its pointers.
//!
//! # Finding the installation
//!
//! An installation of the same version of rosehip is looked for in `ROCM_PATH`, in `HIP_PATH`, and then wherever `PATH`
//! has `hipcc` or `rosehip`. Its `libamdhip64` does the work, or one that the process has already loaded, so C
//! libraries share your devices, memory and streams: see [`Stream::as_raw`]. With neither, a copy of the runtime in your
//! program stands in, and calls that need the compiler fail with [`ErrorKind::Toolchain`]. rosehip's settings, such as
//! `ROSEHIP_DEVICES`, apply.

#![deny(missing_docs)]

mod buffer;
mod connection;
mod device;
mod error;
mod event;
mod installation;
mod launch;
mod module;
mod stream;
mod transfer;

/// Types that may cross to a device: any bytes are a valid value, and there is no padding.
pub use bytemuck::Pod;

pub use self::buffer::Buffer;
pub use self::device::Device;
pub use self::error::{Error, ErrorKind, Result};
pub use self::event::Event;
pub use self::launch::Launch;
pub use self::module::{Kernel, Module};
pub use self::stream::Stream;
