//! A program on one device, with its variables.

use std::sync::Arc;

use rosehip_abi::image::{self, Program};
use rosehip_device::{Address, Error, Kernel, Module, Result};

use crate::checked::Variables;
use crate::device::Context;
use crate::kernel::CpuKernel;
use crate::memory::{Mapping, page_bytes};

pub struct CpuModule {
    pub context: Arc<Context>,
    pub program: Arc<Program>,
    pub data: Arc<Data>,
}

pub struct Data {
    _variables: Variables,
    pub mapping: Mapping,
}

impl CpuModule {
    pub fn new(context: Arc<Context>, program: Arc<Program>) -> Result<Self> {
        let bytes = usize::try_from(program.data.bytes).or(Err(Error::OutOfMemory))?;
        let data = Mapping::guarded(bytes.saturating_add(page_bytes()), page_bytes())?;
        let at = |offset: u64| (data.start() + offset as usize) as *mut u8;
        // SAFETY: decoding an image checks that these offsets lie within the segment.
        unsafe {
            for image::Initializer { offset, contents } in &program.data.initializers {
                at(*offset).copy_from_nonoverlapping(contents.as_ptr(), contents.len());
            }
            for word in program.data.relocations.iter().map(|&offset| at(offset).cast::<usize>()) {
                word.write_unaligned(word.read_unaligned().wrapping_add(data.start()));
            }
        }
        let data = Data { _variables: Variables::record(data.start(), &program), mapping: data };
        Ok(Self { context, program, data: Arc::new(data) })
    }
}

impl Module for CpuModule {
    fn kernel(self: Arc<Self>, index: usize) -> Result<Arc<dyn Kernel>> {
        Ok(Arc::new(CpuKernel::new(self, index)))
    }

    fn variable(&self, index: usize) -> Result<Address> {
        Ok(self.data.mapping.start() + self.program.variables[index].extent.offset as usize)
    }
}
