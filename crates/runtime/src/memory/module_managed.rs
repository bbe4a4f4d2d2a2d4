//! The `__managed__` variables of a module that is loaded at run time.
//!
//! clang turns each into a pointer with the variable's name, and a second variable with its initial value.

use rosehip_abi::image::{Extent, Program};
use rosehip_device::{Memory, MemoryKind};

use super::{Allocation, Kind, backend_memory, track, untrack};
use crate::{Address, Device, Result};

const INITIAL_VALUE_SUFFIX: &str = ".managed";

pub(crate) struct OwnManagedVariable {
    /// In [`Program::variables`].
    pub pointer_index: usize,
    pub bytes: usize,
    memory: Box<dyn Memory>,
}

impl OwnManagedVariable {
    pub fn all_of(program: &Program) -> Result<Vec<Self>> {
        let pairs = program.variables.iter().filter_map(|initial| {
            let name = initial.name.strip_suffix(INITIAL_VALUE_SUFFIX)?;
            Some((program.variables.iter().position(|pointer| pointer.name == name)?, initial.extent))
        });
        pairs.map(|(pointer_index, initial)| Self::new(program, pointer_index, initial)).collect()
    }

    fn new(program: &Program, pointer_index: usize, initial: Extent) -> Result<Self> {
        let (device, bytes) = (Device::current()?, initial.bytes as usize);
        let memory = backend_memory(device, MemoryKind::Managed, bytes.max(1))?;
        // SAFETY: the memory is new and large enough, and the host can reach it.
        let value = unsafe {
            (memory.address() as *mut u8).write_bytes(0, bytes);
            std::slice::from_raw_parts_mut(memory.address() as *mut u8, bytes)
        };
        for part in &program.data.initializers {
            let start = part.offset.max(initial.offset);
            let end = (part.offset + part.contents.len() as u64).min(initial.offset + initial.bytes);
            let from = |origin: u64| (start - origin) as usize..(end - origin) as usize;
            if start < end {
                value[from(initial.offset)].copy_from_slice(&part.contents[from(part.offset)]);
            }
        }
        track(Allocation::new(memory.address(), bytes, Kind::ManagedVariable, device.ordinal()));
        Ok(Self { pointer_index, bytes, memory })
    }

    pub fn address(&self) -> Address {
        self.memory.address()
    }
}

impl Drop for OwnManagedVariable {
    fn drop(&mut self) {
        untrack(self.address());
    }
}
