//! A stream as a library sees it, with its kernels and its scratch memory.

use std::ops::Deref;

use bytemuck::NoUninit;
use rosehip_abi::interface::{Interface, Shape, Slice, StreamDescription};
use smallvec::SmallVec;

use crate::error::check;
use crate::runtime::interface;
use crate::{Result, hipStream_t};

/// It serves for one call. Its methods take addresses on the program's word, as HIP's functions do.
#[derive(Clone, Copy)]
pub struct Stream {
    pub(crate) runtime: &'static Interface,
    handle: hipStream_t,
    description: StreamDescription,
}

/// What can do a stream's work faster than the library's own kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// Tasks on the CPU device's workers.
    Cpu,
    /// NVIDIA's libraries, if they are installed.
    Cuda,
    /// Nothing, by the user's choice.
    Portable,
}

/// One that is declared `extern "C"` as `NAME_VARIANT`. The module `blas/scale` is `crates/blas/kernels/scale.hip`.
#[derive(Clone, Copy)]
pub struct Kernel<'a> {
    pub module: &'a str,
    pub name: &'a str,
    /// Usually an [`crate::Element::NAME`].
    pub variant: &'a str,
}

/// Part of a kernel's name, put together with no allocation.
pub struct Name(SmallVec<[u8; 96]>);

impl Name {
    #[inline]
    pub fn of<const COUNT: usize>(pieces: [&str; COUNT]) -> Self {
        let mut bytes = SmallVec::new();
        for piece in pieces {
            bytes.extend_from_slice(piece.as_bytes());
        }
        Self(bytes)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        // SAFETY: it is made of whole strings.
        unsafe { str::from_utf8_unchecked(&self.0) }
    }
}

/// A value with no padding. A launch fails unless its size is that of the kernel's parameter.
pub trait Argument {
    fn bytes(&self) -> &[u8];
}

impl<T: NoUninit> Argument for T {
    fn bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }
}

/// Device memory for the operations that its stream is given until it is dropped.
pub struct Scratch {
    stream: Stream,
    address: usize,
}

impl Stream {
    pub fn find(handle: hipStream_t) -> Result<Self> {
        let runtime = interface()?;
        let mut description = StreamDescription::default();
        check((runtime.describe_stream)(handle.0, &mut description))?;
        Ok(Self { runtime, handle, description })
    }

    pub fn handle(&self) -> hipStream_t {
        self.handle
    }

    pub fn device(&self) -> u32 {
        self.description.device
    }

    pub fn multiprocessors(&self) -> u32 {
        self.description.multiprocessors
    }

    /// The threads that run a CPU device's work. A GPU has none.
    pub fn workers(&self) -> usize {
        self.description.workers as usize
    }

    /// Whether its work goes into a graph, so that the host must not wait for it.
    pub fn captures(&self) -> bool {
        self.description.captures
    }

    pub fn engine(&self) -> Engine {
        match self.description {
            StreamDescription { is_portable: true, .. } => Engine::Portable,
            StreamDescription { workers: 0, .. } => Engine::Cuda,
            _ => Engine::Cpu,
        }
    }

    /// The CPU device compiles a kernel for each shape of block, so a kernel should keep to one or two.
    pub fn launch(&self, kernel: Kernel, grid: [u32; 3], block: [u32; 3], arguments: &[&dyn Argument]) -> Result<()> {
        let name = Name::of([kernel.module, "/", kernel.name, "_", kernel.variant]);
        let arguments: SmallVec<[Slice<u8>; 16]> = arguments.iter().map(|argument| argument.bytes().into()).collect();
        let shape = Shape { grid, block, dynamic_shared_bytes: 0 };
        // SAFETY: the program vouches for the memory that it gave the library.
        check(unsafe { (self.runtime.launch)(self.handle.0, (&*name).into(), &shape, arguments[..].into()) })
    }

    /// It is aligned to 256 bytes, and not set. It may be taken in a capture too.
    pub fn scratch(&self, bytes: usize) -> Result<Scratch> {
        let mut address = 0;
        check((self.runtime.take_scratch)(self.handle.0, bytes, &mut address))?;
        Ok(Scratch { stream: *self, address })
    }
}

impl Scratch {
    pub fn address(&self) -> usize {
        self.address
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // A fault of the device is for the program's next wait to report.
        (self.stream.runtime.return_scratch)(self.stream.handle.0, self.address);
    }
}
