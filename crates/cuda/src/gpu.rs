//! Finding GPUs, and the device that each presents.

use std::any::Any;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::{c_int, c_uint};
use std::sync::{Arc, Mutex, OnceLock};

use rosehip_abi::image::{Program, Ptx};
use rosehip_device::{
    Address, AddressSpace, Advice, Batch, Compiler, Device, Error, ForeignLoad, Limit, Loading, Memory, MemoryKind,
    Module, Priority, Properties, Queue, Result, Step, Ticket, Unpoisoned,
};

use crate::batch::GpuBatch;
use crate::context::Context;
use crate::driver::{Driver, refuse_forked_child};
use crate::memory::{Allocation, Registration};
use crate::module::GpuModule;
use crate::properties::{Attribute, attribute, properties};
use crate::queue::GpuQueue;

const OLDEST_CAPABILITY: u32 = 75;
const WAVE_SIZE: u32 = 32;

/// `CUlimit`.
pub fn limit_number(limit: Limit) -> c_uint {
    match limit {
        Limit::StackBytes => 0,
        Limit::PrintfBytes => 1,
        Limit::HeapBytes => 2,
    }
}

/// The GPUs of sm_75 or later, in the driver's order. If there is none, the error says why.
pub fn gpus(compiler: Arc<Compiler>) -> Result<Vec<Arc<Gpu>>> {
    let driver = Driver::get()?;
    let mut gpus = Vec::new();
    // SAFETY: the pointer is to a local.
    let count = driver.fetch(|count| unsafe { (driver.device_count)(count) })?;
    if count == 0 {
        return Err(Error::Absent("there is no NVIDIA GPU".into()));
    }
    for ordinal in 0..count {
        // SAFETY: the pointer is to a local.
        let device = driver.fetch(|device| unsafe { (driver.device)(device, ordinal) })?;
        let get = |which| attribute(driver, device, which);
        let capability = get(Attribute::CapabilityMajor)? * 10 + get(Attribute::CapabilityMinor)?;
        if capability >= OLDEST_CAPABILITY {
            let (properties, compiler) = (properties(driver, device)?, compiler.clone());
            gpus.push(Arc::new(Gpu {
                driver,
                device,
                ordinal: ordinal as usize,
                capability,
                properties,
                compiler,
                context: OnceLock::new(),
                starting: Mutex::default(),
                tickets: Mutex::default(),
            }));
        }
    }
    if gpus.is_empty() {
        return Err(Error::Unsupported(format!("there is no NVIDIA GPU of sm_{OLDEST_CAPABILITY} or later")));
    }
    Ok(gpus)
}

pub struct Gpu {
    driver: &'static Driver,
    pub(crate) device: c_int,
    ordinal: usize,
    /// 90 for `sm_90`.
    capability: u32,
    properties: Properties,
    compiler: Arc<Compiler>,
    context: OnceLock<Arc<Context>>,
    /// Held while the context is made. A failure is not kept, since the GPU may only be busy or full for now.
    starting: Mutex<()>,
    /// The ticket last given out for each address.
    pub(crate) tickets: Mutex<BTreeMap<Address, Ticket>>,
}

impl Gpu {
    /// Its number in the driver's order, which counts the GPUs that are too old as well.
    pub fn ordinal(&self) -> usize {
        self.ordinal
    }

    /// Whether every kernel of the program can run here. This may run the compiler, but does not start the GPU.
    pub fn can_run(&self, program: &Arc<Program>) -> Result<()> {
        self.ptx(program)?.refused.first().map_or(Ok(()), |refusal| Err(Error::NoCode(refusal.reason.clone())))
    }

    fn ptx<'a>(&self, program: &'a Program) -> Result<Cow<'a, Ptx>> {
        if program.wave_size != WAVE_SIZE {
            return Err(Error::NoCode(format!(
                "the program was built for {} with waves of {} lanes, and an NVIDIA GPU has {WAVE_SIZE}; build it with \
                 --offload-arch=sm_{} or --offload-arch=gfx1030",
                program.architecture, program.wave_size, self.capability
            )));
        }
        let usable = program.ptx.iter().filter(|ptx| ptx.capability <= self.capability);
        if let Some(embedded) = usable.max_by_key(|ptx| ptx.capability) {
            return Ok(Cow::Borrowed(embedded));
        }
        self.compiler.ptx(program, self.capability).map(Cow::Owned).map_err(|error| {
            Error::NoCode(format!(
                "the program was not built with --offload-arch=sm_{}, and its PTX could not be made now: {error}",
                self.capability
            ))
        })
    }

    pub(crate) fn context(&self) -> Result<&Arc<Context>> {
        refuse_forked_child()?;
        if let Some(context) = self.context.get() {
            return Ok(context);
        }
        let _starting = self.starting.lock().unpoisoned();
        match self.context.get() {
            Some(context) => Ok(context),
            None => Context::start(self.driver, self.device).map(|context| self.context.get_or_init(|| context)),
        }
    }
}

impl Device for Gpu {
    fn properties(&self) -> &Properties {
        &self.properties
    }

    fn free_memory_bytes(&self) -> Result<usize> {
        Ok(self.context()?.memory_bytes()?.0)
    }

    fn set_limit(&self, limit: Limit, bytes: usize) -> Result<()> {
        // SAFETY: no pointers are passed.
        self.context()?.call(|driver| unsafe { (driver.set_limit)(limit_number(limit), bytes) })
    }

    fn allocate(&self, kind: MemoryKind, bytes: usize) -> Result<Box<dyn Memory>> {
        Ok(Box::new(Allocation::new(self.context()?, kind, bytes)?))
    }

    unsafe fn register(&self, host: Address, bytes: usize) -> Result<Box<dyn Memory>> {
        // SAFETY: the caller vouches for the range.
        Ok(Box::new(unsafe { Registration::new(self.context()?, host, bytes) }?))
    }

    fn load(&self, program: &Arc<Program>, loading: Loading) -> Result<Arc<dyn Module>> {
        Ok(GpuModule::load(self.context()?, &self.properties, program, self.ptx(program)?.into_owned(), loading)?)
    }

    fn load_foreign_code(&self, load: ForeignLoad<'_>) -> Result<bool> {
        self.context()?.load_foreign_code(load)
    }

    fn create_queue(&self, priority: Priority) -> Result<Arc<dyn Queue>> {
        Ok(Arc::new(GpuQueue::new(self.context()?, priority)?))
    }

    fn can_access(&self, peer: &dyn Device) -> bool {
        let Some(peer) = (peer as &dyn Any).downcast_ref::<Self>() else { return false };
        // SAFETY: the pointer is to a local.
        let ask = |()| self.driver.fetch(|can| unsafe { (self.driver.can_access_peer)(can, self.device, peer.device) });
        let was_refused = || self.context.get().is_some_and(|context| context.was_refused(peer.device));
        refuse_forked_child().and_then(ask) == Ok(1) && !was_refused()
    }

    fn batch(&self, steps: &[Step<'_>]) -> Result<Option<Arc<dyn Batch>>> {
        // What the driver cannot capture is submitted step by step, which reports any real error.
        Ok(GpuBatch::new(self.context()?, steps).ok().map(|batch| Arc::new(batch) as _))
    }

    fn advise(&self, address: Address, bytes: usize, advice: Advice) -> Result<()> {
        crate::transfer::advise(self.context()?, address, bytes, advice)
    }

    fn address_space(&self) -> Option<&dyn AddressSpace> {
        self.properties.abilities.has_virtual_memory.then_some(self)
    }

    /// The driver cannot forget a fault, so this reports it again.
    fn reset(&self) -> Result<()> {
        let Some(context) = self.context.get() else { return Ok(()) };
        context.synchronize()
    }
}
