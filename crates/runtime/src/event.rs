//! Events.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::connection::{Held, runtime};
use crate::error::{explained, invalid};
use crate::{Device, Result, Stream};

/// A point in a stream, made by [`Stream::record`]. It never moves, and it outlives the stream.
///
/// ```
/// use rosehip_runtime::{Device, Stream};
///
/// let stream = Stream::new(Device::get(0)?)?;
/// let start = stream.record()?;
/// let zeros = stream.zeroed::<u8>(1 << 20)?;
/// let end = stream.record()?;
/// println!("clearing {} bytes took {:?}", zeros.len(), end.duration_since(&start)?);
/// assert!(end.is_reached()?);
/// # Ok::<(), rosehip_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Event {
    held: Arc<Held>,
    device: Device,
}

impl Stream {
    /// The point after the work queued so far.
    pub fn record(&self) -> Result<Event> {
        self.mark(true)
    }

    pub(crate) fn mark(&self, is_timed: bool) -> Result<Event> {
        let held = Held(explained((runtime().record)(self.handle, is_timed))?);
        Ok(Event { held: Arc::new(held), device: self.device() })
    }

    /// Holds the stream's later work back until the event, of any device, is reached. The host does not wait.
    pub fn wait(&self, event: &Event) -> Result<()> {
        explained((runtime().wait)(self.handle, event.handle()))
    }
}

impl Event {
    /// An event with a greater handle was made later.
    pub(crate) fn handle(&self) -> usize {
        self.held.0
    }

    /// Whether the work before it is done. This never waits.
    pub fn is_reached(&self) -> Result<bool> {
        explained((runtime().is_reached)(self.handle()))
    }

    /// Waits until it is reached.
    pub fn synchronize(&self) -> Result<()> {
        explained((runtime().synchronize_event)(self.handle()))
    }

    /// Waits for both events, of one device, and gives the time between them, or zero if `earlier` came later.
    pub fn duration_since(&self, earlier: &Self) -> Result<Duration> {
        if self.device != earlier.device {
            return invalid("events of different devices have no common clock");
        }
        earlier.synchronize()?;
        self.synchronize()?;
        let milliseconds = explained((runtime().milliseconds_between)(earlier.handle(), self.handle()))?;
        Ok(Duration::try_from_secs_f64(f64::from(milliseconds) / 1e3).unwrap_or_default())
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Event").field("device", &self.device).finish_non_exhaustive()
    }
}
