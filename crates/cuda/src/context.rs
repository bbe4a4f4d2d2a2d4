//! A GPU that has been started.

use std::ffi::c_int;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock};

use rosehip_device::{Error, Result, Unpoisoned};

use crate::backlogs::Backlogs;
use crate::driver::{Driver, Handle, refuse_forked_child};
use crate::loading::Loading;
use crate::marker::{Clock, EventPool};
use crate::status::Status;
use crate::system;

/// Never released: programs free memory and wait for streams from their static destructors.
pub struct Context {
    pub driver: &'static Driver,
    pub device: c_int,
    handle: Handle,
    /// A kernel's fault, after which the driver refuses all work until the process ends. Spare contexts share it.
    fault: Arc<OnceLock<Error>>,
    /// The driver refuses to wait for a context in which a stream is capturing, and spoils the capture.
    pub capturing: system::Mutex<()>,
    pub events: EventPool,
    pub clock: Clock,
    pub backlogs: Backlogs,
    pub loading: Loading,
    refused_peers: Mutex<Vec<c_int>>,
    /// Our device and managed allocations together.
    pub allocated_bytes: AtomicUsize,
}

static STARTED: Mutex<Vec<Arc<Context>>> = Mutex::new(Vec::new());

/// The driver shuts down in an exit handler, which runs before those of the program's earlier statics. Work that is
/// still in flight must finish before that.
extern "C" fn finish_at_exit() {
    if refuse_forked_child().is_ok() {
        let started = STARTED.lock().unpoisoned().clone();
        for context in started {
            context.backlogs.wait_until_empty();
            let _ = context.synchronize();
        }
    }
}

impl Context {
    pub fn new(driver: &'static Driver, device: c_int) -> Result<Arc<Self>> {
        // SAFETY: the pointer is to a local.
        let handle = driver.fetch(|handle| unsafe { (driver.retain_context)(handle, device) })?;
        Ok(Self::around(driver, device, handle, Arc::default()))
    }

    fn around(driver: &'static Driver, device: c_int, handle: Handle, fault: Arc<OnceLock<Error>>) -> Arc<Self> {
        Arc::new(Self {
            driver,
            device,
            handle,
            fault,
            capturing: system::Mutex::default(),
            events: EventPool::default(),
            clock: Clock::default(),
            backlogs: Backlogs::default(),
            loading: Loading::default(),
            refused_peers: Mutex::default(),
            allocated_bytes: AtomicUsize::new(0),
        })
    }

    /// A new context that the others can reach, and whose work is finished at exit.
    pub fn start(driver: &'static Driver, device: c_int) -> Result<Arc<Self>> {
        let context = Self::new(driver, device)?;
        let mut started = STARTED.lock().unpoisoned();
        for other in started.iter() {
            context.reach(other);
            other.reach(&context);
        }
        // SAFETY: the handler asks nothing of its caller, and the library is never unloaded.
        unsafe { libc::atexit(finish_at_exit) };
        started.push(context.clone());
        Ok(context)
    }

    /// Another context on the same GPU. Whoever gives it work also waits for that.
    pub fn start_spare(&self) -> Result<Arc<Self>> {
        // SAFETY: the pointers are to locals. The driver pushes a new context on this thread's stack of them.
        let handle = unsafe {
            let handle = self.fetch(|driver, handle| (driver.create_context)(handle, 0, self.device))?;
            self.driver.fetch(|popped| (self.driver.pop_context)(popped))?;
            handle
        };
        let spare = Self::around(self.driver, self.device, handle, self.fault.clone());
        for other in STARTED.lock().unpoisoned().iter().filter(|other| other.device != self.device) {
            spare.reach(other);
        }
        Ok(spare)
    }

    /// Lets kernels use the peer's memory, where the hardware can. Copies work either way.
    fn reach(&self, peer: &Self) {
        // SAFETY: both contexts live for good.
        let status = self.status_of(|driver| unsafe { (driver.enable_peer)(peer.handle, 0) });
        if !matches!(status, Ok(Status::SUCCESS | Status::PEER_ALREADY_ENABLED)) {
            self.refused_peers.lock().unpoisoned().push(peer.device);
        }
    }

    /// The driver may refuse what the hardware allows, as it does beyond eight peers.
    pub fn was_refused(&self, peer: c_int) -> bool {
        self.refused_peers.lock().unpoisoned().contains(&peer)
    }

    /// Comes before any lock is taken.
    #[inline]
    pub fn ensure_usable(&self) -> Result<()> {
        refuse_forked_child()?;
        self.fault.get().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// Makes a driver call with this context current.
    pub fn call(&self, call: impl FnOnce(&Driver) -> Status) -> Result<()> {
        self.check(self.status_of(call)?)
    }

    /// Other CUDA code on this thread expects the primary context.
    pub fn make_current(&self) {
        _ = self.status_of(|_| Status::SUCCESS);
    }

    fn status_of(&self, call: impl FnOnce(&Driver) -> Status) -> Result<Status> {
        self.ensure_usable()?;
        // Other CUDA code on this thread may have changed the context. Asking only reads a thread-local variable.
        let mut current = Handle::default();
        // SAFETY: the pointer is to a local.
        let mut status = unsafe { (self.driver.current_context)(&mut current) };
        if status == Status::SUCCESS && current != self.handle {
            // SAFETY: the context lives for good.
            status = unsafe { (self.driver.set_context)(self.handle) };
        }
        Ok(if status == Status::SUCCESS { call(self.driver) } else { status })
    }

    #[inline]
    fn check(&self, status: Status) -> Result<()> {
        self.driver.check(status).inspect_err(|error| self.note_fault(status, error))
    }

    #[cold]
    fn note_fault(&self, status: Status, error: &Error) {
        use Error::{Assertion, DamagedMemory, IllegalAddress, TimedOut, Trap};
        let is_fault = matches!(error, IllegalAddress(_) | Trap(_) | Assertion(_) | TimedOut(_) | DamagedMemory(_));
        if is_fault || status == Status::MPS_CLIENT_TERMINATED {
            let _ = self.fault.set(error.clone());
        }
    }

    /// For a call that has one result.
    pub fn fetch<T: Default>(&self, call: impl FnOnce(&Driver, *mut T) -> Status) -> Result<T> {
        let mut value = T::default();
        self.call(|driver| call(driver, &raw mut value)).map(|()| value)
    }

    /// For a call whose arguments the driver may refuse, though they are right. Says whether it took them.
    pub fn attempt(&self, call: impl FnOnce(&Driver) -> Status) -> Result<bool> {
        match self.status_of(call)? {
            Status::INVALID_VALUE => Ok(false),
            status => self.check(status).map(|()| true),
        }
    }

    /// For a call that asks whether something has finished, or waits until it has.
    pub fn query(&self, call: impl FnOnce(&Driver) -> Status) -> Result<bool> {
        match self.status_of(call)? {
            Status::NOT_READY => Ok(false),
            // `finish_at_exit` came first.
            Status::SHUT_DOWN => Ok(true),
            status => self.check(status).map(|()| true),
        }
    }

    pub fn synchronize(&self) -> Result<()> {
        self.ensure_usable()?;
        let _no_capture = self.capturing.lock().unpoisoned();
        // SAFETY: no pointers are passed.
        self.query(|driver| unsafe { (driver.synchronize_context)() }).map(drop)
    }

    /// Free and total bytes.
    pub fn memory_bytes(&self) -> Result<(usize, usize)> {
        let mut total = 0;
        // SAFETY: the pointers are to locals.
        let free = self.fetch(|driver, free| unsafe { (driver.memory_info)(free, &raw mut total) })?;
        Ok((free, total))
    }
}
