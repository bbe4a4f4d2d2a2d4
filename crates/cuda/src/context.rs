//! A GPU that has been started.

use std::ffi::c_int;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock};

use rosehip_device::{Error, HostThreads, Result, Unpoisoned};

use crate::driver::{Driver, Handle, refuse_forked_child};
use crate::marker::{Clock, EventPool};
use crate::status::Status;

/// Never released: programs free memory and wait for streams from their static destructors.
pub struct Context {
    pub driver: &'static Driver,
    pub device: c_int,
    handle: Handle,
    /// A kernel's fault, after which the driver refuses all work until the process ends.
    fault: OnceLock<Error>,
    pub events: EventPool,
    pub clock: Clock,
    pub threads: HostThreads,
    /// Our device and managed allocations together.
    pub allocated_bytes: AtomicUsize,
}

impl Context {
    pub fn start(driver: &'static Driver, device: c_int) -> Result<Arc<Self>> {
        static STARTED: Mutex<Vec<Arc<Context>>> = Mutex::new(Vec::new());

        // SAFETY: the pointer is to a local.
        let handle = driver.fetch(|handle| unsafe { (driver.retain_context)(handle, device) })?;
        let context = Arc::new(Self {
            driver,
            device,
            handle,
            fault: OnceLock::new(),
            events: EventPool::default(),
            clock: Clock::default(),
            threads: HostThreads::default(),
            allocated_bytes: AtomicUsize::new(0),
        });
        let mut started = STARTED.lock().unpoisoned();
        for other in started.iter() {
            context.reach(other);
            other.reach(&context);
        }
        started.push(context.clone());
        Ok(context)
    }

    /// Lets kernels use the peer's memory, where the hardware can. Copies work either way.
    fn reach(&self, peer: &Self) {
        // SAFETY: both contexts live for good.
        let _ = self.call(|driver| unsafe { (driver.enable_peer)(peer.handle, 0) });
    }

    /// Comes before any lock is taken.
    pub fn ensure_usable(&self) -> Result<()> {
        refuse_forked_child()?;
        self.fault.get().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// Makes a driver call with this context current.
    pub fn call(&self, call: impl FnOnce(&Driver) -> Status) -> Result<()> {
        self.ensure_usable()?;
        let driver = self.driver;
        // Other CUDA code on this thread may have changed the context. Asking only reads a thread-local variable.
        // SAFETY: the pointer is to a local.
        if driver.fetch(|current| unsafe { (driver.current_context)(current) })? != self.handle {
            // SAFETY: the context lives for good.
            driver.check(unsafe { (driver.set_context)(self.handle) })?;
        }
        driver.check(call(driver)).inspect_err(|error| {
            if matches!(error, Error::IllegalAddress(_) | Error::Trap(_) | Error::Assertion(_)) {
                let _ = self.fault.set(error.clone());
            }
        })
    }

    /// For a call that has one result.
    pub fn fetch<T: Default>(&self, call: impl FnOnce(&Driver, *mut T) -> Status) -> Result<T> {
        let mut value = T::default();
        self.call(|driver| call(driver, &raw mut value)).map(|()| value)
    }

    /// For a call that asks whether something has finished.
    pub fn query(&self, call: impl FnOnce(&Driver) -> Status) -> Result<bool> {
        let mut is_ready = true;
        self.call(|driver| {
            let status = call(driver);
            is_ready = status != Status::NOT_READY;
            if is_ready { status } else { Status::SUCCESS }
        })?;
        Ok(is_ready)
    }

    /// Free and total bytes.
    pub fn memory_bytes(&self) -> Result<(usize, usize)> {
        let mut total = 0;
        // SAFETY: the pointers are to locals.
        let free = self.fetch(|driver, free| unsafe { (driver.memory_info)(free, &raw mut total) })?;
        Ok((free, total))
    }
}
