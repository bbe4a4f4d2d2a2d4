//! `__managed__` variables. Device code reaches each through a pointer, which is set when the code is loaded.

use std::alloc::Layout;
use std::collections::BTreeMap;
use std::sync::Arc;

use rosehip_abi::image::{Program, Variable};
use rosehip_device::{Memory, MemoryKind};

use super::{Allocation, Kind, PAGE_BYTES, backend_memory, track, untrack, write_now};
use crate::process::PerProcess;
use crate::sync::Mutex;
use crate::{Address, Device, Error, Result, require};

/// clang gives the variable's name to the pointer, and adds this to make the name of its initial value.
const INITIAL_VALUE_SUFFIX: &str = ".managed";

#[derive(Clone)]
pub(crate) struct ManagedVariable {
    pub name: Arc<str>,
    pub address: Address,
    pub bytes: usize,
    /// Nothing, if it is in permanent host memory.
    storage: Option<Arc<Storage>>,
}

struct Storage(Box<dyn Memory>);

impl Drop for Storage {
    fn drop(&mut self) {
        untrack(self.0.address());
    }
}

impl ManagedVariable {
    /// One of the program's own. It lives in host memory, so that it has an address before any device has started.
    pub fn permanent(name: &str, initial: &[u8], alignment: usize) -> Result<Self> {
        let layout = Layout::from_size_align(initial.len().max(1), alignment.max(PAGE_BYTES));
        // SAFETY: the size is not zero.
        let pages = unsafe { std::alloc::alloc(layout.map_err(|_| Error::InvalidValue)?.pad_to_align()) };
        require(!pages.is_null(), Error::OutOfMemory)?;
        // SAFETY: the pages are fresh, and large enough.
        unsafe { pages.copy_from_nonoverlapping(initial.as_ptr(), initial.len()) };
        Ok(Self { name: name.into(), address: pages as Address, bytes: initial.len(), storage: None })
    }

    /// Those of a module that is loaded at run time. They go when it does.
    pub fn of_module(program: &Program, device: &Device) -> Result<Vec<Self>> {
        let make = |(name, initial): (&str, &Variable)| {
            let (start, bytes) = (initial.extent.offset, initial.extent.bytes as usize);
            let storage = Storage(backend_memory(device, MemoryKind::Managed, bytes.max(1))?);
            let mut contents = vec![0; bytes];
            for initializer in &program.data.initializers {
                let source = initializer.contents.iter().skip(start.saturating_sub(initializer.offset) as usize);
                let places = contents.iter_mut().skip(initializer.offset.saturating_sub(start) as usize);
                places.zip(source).for_each(|(place, &byte)| *place = byte);
            }
            // SAFETY: the memory was just allocated with this size.
            unsafe { write_now(device, storage.0.address(), &contents) }?;
            let variable =
                Self { name: name.into(), address: storage.0.address(), bytes, storage: Some(storage.into()) };
            track(variable.allocation());
            Ok(variable)
        };
        let variables = program.variables.iter();
        variables
            .filter_map(|variable| Some((variable.name.strip_suffix(INITIAL_VALUE_SUFFIX)?, variable)))
            .map(make)
            .collect()
    }

    pub fn allocation(&self) -> Allocation {
        Allocation::new(self.address, self.bytes, Kind::ManagedVariable, 0)
    }

    /// Where this device's kernels find it.
    pub fn address_on(&self, device: &Device) -> Result<Address> {
        static EXPOSED: PerProcess<Mutex<BTreeMap<Address, Box<dyn Memory>>>> = PerProcess::new(Mutex::default);
        if self.storage.is_some() || device.properties().shares_host_memory {
            return Ok(self.address);
        }
        let mut exposed = EXPOSED.get().lock();
        if let Some(memory) = exposed.get(&self.address) {
            return Ok(memory.address());
        }
        // SAFETY: the pages are never freed.
        let memory = unsafe { device.backend().register(self.address, self.bytes.max(1)) }?;
        Ok(exposed.entry(self.address).or_insert(memory).address())
    }
}
