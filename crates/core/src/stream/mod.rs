//! Streams. Every operation passes through [`Stream::enqueue`], which is where HIP's ordering is applied.

mod callback;
mod followed;
mod lost;
mod order;
mod per_thread;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak};

use rosehip_device::{Command, Marker, Priority, Queue};

pub use self::callback::{HostFunction, forbid_device_wait_in_callback};
pub(crate) use self::callback::{Identity, is_in_callback, wait_until};
use self::followed::{Callbacks, Followed};
pub(crate) use self::lost::LostLaunches;
pub(crate) use self::order::Order;
use crate::cooperative::GridMemory;
use crate::graph::LaunchHints;
use crate::graph::capture::{self, Membership};
use crate::memory::{KeptScratch, KnownFrees, Staging};
use crate::observe::{self, Role};
use crate::sync::{Mutex, rank};
use crate::table::{Id, Table, fresh_id};
use crate::{Device, Error, Result, Serialization, require};

/// Smaller is more urgent.
pub const GREATEST_PRIORITY: Priority = -1;
pub const LEAST_PRIORITY: Priority = 2;

static STREAMS: Table<Arc<Stream>> = Table::empty();

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// It is not ordered with the null stream.
    pub non_blocking: bool,
    /// Clamped to the range.
    pub priority: Priority,
    /// One bit for each multiprocessor. It reads back, and does not confine the stream's kernels.
    pub multiprocessor_mask: Option<Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Null,
    Blocking,
    NonBlocking,
}

impl From<Role> for Kind {
    fn from(role: Role) -> Self {
        match role {
            Role::Null => Self::Null,
            Role::Blocking | Role::PerThread => Self::Blocking,
            Role::NonBlocking | Role::Branch => Self::NonBlocking,
        }
    }
}

pub struct Stream {
    id: Id,
    this: Weak<Self>,
    device: &'static Device,
    kind: Kind,
    options: Options,
    queue: Arc<dyn Queue>,
    side_queue: OnceLock<Arc<dyn Queue>>,
    position: order::Position,
    callbacks: Callbacks,
    is_destroyed: AtomicBool,
    /// It has been made to wait for an event at some time.
    follows_events: AtomicBool,
    pub hints: Mutex<LaunchHints>,
    pub(crate) capture: Membership,
    pub(crate) staging: Mutex<Staging, { rank::STAGING }>,
    pub(crate) known_frees: KnownFrees,
    pub(crate) scratch: KeptScratch,
    pub(crate) grid_memory: GridMemory,
}

impl Stream {
    /// It lives until [`Stream::destroy`].
    pub fn new(device: &'static Device, mut options: Options) -> Result<Arc<Self>> {
        options.priority = options.priority.clamp(GREATEST_PRIORITY, LEAST_PRIORITY);
        Self::with_handle(device, if options.non_blocking { Role::NonBlocking } else { Role::Blocking }, options)
    }

    fn with_handle(device: &'static Device, role: Role, options: Options) -> Result<Arc<Self>> {
        device.start()?;
        let stream = Self::in_role(device, role, options)?;
        STREAMS.insert(stream.id, stream.clone());
        Ok(stream)
    }

    pub(crate) fn new_null(device: &'static Device) -> Result<Arc<Self>> {
        Self::in_role(device, Role::Null, Options::default())
    }

    /// For part of a graph. It has no handle, and whoever gives it work makes another stream wait for that.
    pub(crate) fn new_branch(device: &'static Device) -> Result<Arc<Self>> {
        Self::in_role(device, Role::Branch, Options::default())
    }

    fn in_role(device: &'static Device, role: Role, options: Options) -> Result<Arc<Self>> {
        let queue = observe::wrap(device.backend().create_queue(options.priority)?, device, role)?;
        Ok(Arc::new_cyclic(|this| Self {
            id: fresh_id(),
            this: this.clone(),
            device,
            kind: role.into(),
            options,
            queue,
            side_queue: OnceLock::new(),
            position: order::Position::default(),
            callbacks: Callbacks::default(),
            is_destroyed: AtomicBool::new(false),
            follows_events: AtomicBool::new(false),
            hints: Mutex::default(),
            capture: Membership::default(),
            staging: Mutex::default(),
            known_frees: KnownFrees::default(),
            scratch: KeptScratch::default(),
            grid_memory: GridMemory::new(device),
        }))
    }

    #[inline]
    pub fn find(id: Id) -> Result<Arc<Self>> {
        STREAMS.get(id).ok_or(Error::ContextIsDestroyed)
    }

    /// Waits for the stream's work.
    pub fn destroy(&self) -> Result<()> {
        self.forbid_wait_in_callback()?;
        require(!self.is_destroyed.swap(true, Ordering::AcqRel), Error::ContextIsDestroyed)?;
        capture::abandon(self);
        self.release_scratch();
        // The stream goes whether or not its work faulted, and the device remembers the fault.
        let _ = self.queue.synchronize().map_err(Error::from);
        STREAMS.remove(self.id);
        Ok(())
    }

    pub(crate) fn destroy_all(device: &Device) {
        for stream in STREAMS.values().iter().filter(|stream| stream.device == device) {
            // Another thread may have come first.
            let _ = stream.destroy();
        }
    }

    fn is_destroyed(&self) -> bool {
        self.is_destroyed.load(Ordering::Acquire)
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn device(&self) -> &'static Device {
        self.device
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn is_null(&self) -> bool {
        self.kind == Kind::Null
    }

    pub(crate) fn downgrade(&self) -> Weak<Self> {
        self.this.clone()
    }

    /// For the work that an operation does while it holds the stream. Nothing observes it, and it follows nothing.
    pub(crate) fn side_queue(&self) -> Result<Arc<dyn Queue>> {
        if let Some(queue) = self.side_queue.get() {
            return Ok(queue.clone());
        }
        let queue = self.device.backend().create_queue(self.options.priority)?;
        Ok(self.side_queue.get_or_init(|| queue).clone())
    }

    /// Gives the queue to `operate`, behind whatever the operation must follow.
    #[inline]
    pub(crate) fn enqueue<T>(&self, operate: impl FnOnce(&dyn Queue) -> rosehip_device::Result<T>) -> Result<T> {
        Ok(self.device.order.around(self, || operate(&*self.queue))??)
    }

    /// The point after all the stream's work so far.
    pub(crate) fn mark(&self, timed: bool) -> Result<Arc<dyn Marker>> {
        let marker = self.enqueue(|queue| queue.mark(timed))?;
        Ok(self.callbacks.followed().attach_to(marker))
    }

    /// The point after the operations that were given to this very stream. It makes the stream follow no other.
    pub(crate) fn mark_own_work(&self) -> Result<Arc<dyn Marker>> {
        Ok(self.queue.mark(false)?)
    }

    pub(crate) fn wait_for(&self, marker: Arc<dyn Marker>) -> Result<()> {
        let (marker, followed) = Followed::detach_from(marker);
        self.callbacks.follow(&followed);
        // SAFETY: a wait names no memory.
        self.enqueue(|queue| unsafe { queue.submit(Command::Wait(marker)) })
    }

    /// Has another device's null stream do an operation, in this stream's order.
    pub(crate) fn delegate(&self, device: &'static Device, operate: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
        let deputy = device.start()?;
        deputy.wait_for(self.mark(false)?)?;
        operate(deputy)?;
        self.wait_for(deputy.mark(false)?)
    }

    /// Holds this queue back until the other's present work is done, and implies nothing else.
    fn follow(&self, other: &Self) -> Result<()> {
        if !other.queue.is_idle()? {
            let marker = other.queue.mark(false)?;
            self.callbacks.follow(&other.callbacks.followed());
            // SAFETY: a wait names no memory.
            unsafe { self.queue.submit(Command::Wait(marker)) }?;
        }
        Ok(())
    }

    /// Whether an operation would start at once.
    pub(crate) fn is_clear(&self) -> Result<bool> {
        Ok(self.is_drained()? && (self.kind != Kind::Blocking || self.device.start()?.queue.is_idle()?))
    }

    fn is_drained(&self) -> Result<bool> {
        match self.kind {
            Kind::Null => order::are_idle(&self.device.order.busy_blocking_streams(), self),
            _ => Ok(self.queue.is_idle()?),
        }
    }

    /// Waits for the operations that were given to this very stream.
    pub(crate) fn finish(&self) -> Result<()> {
        let wait = callback::begin_wait(|| self.callbacks.followed())?;
        self.queue.synchronize()?;
        drop(wait);
        self.staging.lock().release_finished();
        Ok(())
    }

    /// Gives the stream an operation, with the waits around it that the user has asked for to find a fault.
    #[inline]
    pub(crate) fn serialize(&self, waits: Serialization, operate: impl FnOnce() -> Result<()>) -> Result<()> {
        if waits.before && !is_in_callback() {
            self.finish()?;
        }
        operate()?;
        if waits.after && !is_in_callback() { self.finish() } else { Ok(()) }
    }

    /// For the null stream, this covers the blocking streams too.
    pub fn is_idle(&self) -> Result<bool> {
        capture::forbid_stream_wait(self)?;
        let is_idle = if observe::is_checking() { self.is_idle_under_checker() } else { self.is_drained() }?;
        if is_idle {
            self.report_lost_launch()?;
        }
        Ok(is_idle)
    }

    /// A query that succeeds orders the host as a wait does, and the checker learns only from waits.
    #[cold]
    fn is_idle_under_checker(&self) -> Result<bool> {
        let others = if self.is_null() { self.device.order.busy_blocking_streams() } else { Default::default() };
        let streams = others.iter().map(|stream| &**stream).chain([self]);
        let ends = streams.map(|stream| stream.queue.mark(false)).collect::<rosehip_device::Result<Vec<_>>>()?;
        let is_idle = ends.iter().try_fold(true, |is_idle, end| end.is_reached().map(|reached| reached && is_idle))?;
        ends.iter().filter(|_| is_idle).try_for_each(|end| end.wait())?;
        Ok(is_idle)
    }

    /// For the null stream, this covers the blocking streams too.
    pub fn synchronize(&self) -> Result<()> {
        self.forbid_wait_in_callback()?;
        capture::forbid_stream_wait(self)?;
        match self.kind {
            Kind::Null => order::wait_for(&self.device.order.busy_blocking_streams(), self)?,
            _ => self.finish()?,
        }
        self.device.pools.release_surplus(self.device)?;
        self.report_lost_launch()
    }
}
