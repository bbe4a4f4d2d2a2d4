//! Events. One means its newest record; a wait keeps the record that it saw.

use std::sync::Arc;

use rosehip_device::{Marker, Ticket};

use crate::graph::Operation;
use crate::graph::capture::{self, CapturePoint, WeakCapturePoint};
use crate::memory::FreePoint;
use crate::shared_event::SharedEvent;
use crate::stream::{Identity, is_in_callback, wait_until};
use crate::sync::Mutex;
use crate::table::{Id, fresh_id};
use crate::{Device, Error, Result, Stream, require};

pub struct Event {
    id: Id,
    device: &'static Device,
    is_timed: bool,
    record: Mutex<Record<WeakCapturePoint>>,
    /// Where a capture recorded it as a node, unless there is a newer record. Only streams wait for this.
    node: Mutex<Option<WeakCapturePoint>>,
    /// The error of a launch that the record would have followed, until a wait for the event has reported it.
    lost_launch: Mutex<Option<Error>>,
    shared: Option<Arc<SharedEvent>>,
}

#[derive(Clone)]
enum Record<Point> {
    Never,
    /// It has no stream here if another process made it.
    Queued(Arc<dyn Marker>, FreePoint, Option<Identity>),
    Captured(Point),
}

impl Event {
    pub fn new(device: &'static Device, is_timed: bool) -> Arc<Self> {
        Self::with(device, is_timed, None)
    }

    /// One that other processes can open.
    pub fn new_shared(device: &'static Device) -> Result<Arc<Self>> {
        Ok(Self::with(device, false, Some(SharedEvent::create()?)))
    }

    pub fn open(device: &'static Device, ticket: &Ticket) -> Result<Arc<Self>> {
        Ok(Self::with(device, false, Some(SharedEvent::open(ticket)?)))
    }

    fn with(device: &'static Device, is_timed: bool, shared: Option<Arc<SharedEvent>>) -> Arc<Self> {
        Arc::new(Self {
            id: fresh_id(),
            device,
            is_timed,
            record: Mutex::new(Record::Never),
            node: Mutex::new(None),
            lost_launch: Mutex::new(None),
            shared,
        })
    }

    pub fn ticket(&self) -> Result<Ticket> {
        self.shared.as_ref().ok_or(Error::InvalidHandle)?.ticket()
    }

    /// A record in a capture counts only until that ends.
    fn newest(&self) -> Record<CapturePoint> {
        let foreign = self.shared.as_ref().and_then(SharedEvent::foreign_record);
        let stored = self.record.lock().clone();
        let own = match stored {
            Record::Never => Record::Never,
            Record::Queued(marker, frees, stream) => Record::Queued(marker, frees, stream),
            Record::Captured(point) => point.upgrade().map_or(Record::Never, Record::Captured),
        };
        foreign
            .filter(|_| !matches!(own, Record::Captured(_)))
            .map_or(own, |marker| Record::Queued(marker, FreePoint::default(), None))
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn record(&self, stream: &Stream) -> Result<()> {
        *self.node.lock() = None;
        if stream.captures()? {
            *self.record.lock() = Record::Captured(stream.capture_point()?);
            return Ok(());
        }
        self.check_record(stream)?;
        self.record_now(stream)
    }

    /// Whether [`Event::record`] would take the stream.
    pub fn check_record(&self, stream: &Stream) -> Result<()> {
        require(stream.device() == self.device || stream.captures()?, Error::InvalidHandle)
    }

    /// In a capture this makes a node, which records the event whenever the graph runs. As on AMD GPUs, a stream that
    /// then waits for the event in the ordinary way joins the capture.
    pub fn record_external(self: &Arc<Self>, stream: &Stream) -> Result<()> {
        if !stream.captures()? {
            return self.record(stream);
        }
        stream.capture(Operation::Record(self.clone()))?;
        *self.node.lock() = Some(stream.capture_point()?);
        Ok(())
    }

    pub(crate) fn record_now(&self, stream: &Stream) -> Result<()> {
        self.shared.iter().try_for_each(|shared| shared.record(stream))?;
        *self.lost_launch.lock() = stream.lost_launch();
        let (frees, marker) = (stream.free_point(), stream.mark(self.is_timed)?);
        let _older =
            std::mem::replace(&mut *self.record.lock(), Record::Queued(marker, frees, Some(stream.identity())));
        Ok(())
    }

    /// Gives the stream an operation that follows the last record, and is followed by the next.
    pub(crate) fn take_turn(&self, stream: &Stream, operate: impl FnOnce() -> Result<()>) -> Result<()> {
        if let Record::Queued(marker, _, Some(last)) = self.newest()
            && last.stream != stream.id()
        {
            stream.wait_for(marker)?;
        }
        operate()?;
        self.record_now(stream)
    }

    /// Makes the stream's later work wait for the event.
    pub fn hold_back(&self, stream: &Stream) -> Result<()> {
        let node = self.node.lock().clone();
        match node.and_then(|point| point.upgrade()).map_or_else(|| self.newest(), Record::Captured) {
            Record::Captured(point) => stream.join_capture(&point),
            Record::Queued(marker, ..) if stream.captures()? => {
                if marker.is_reached()? {
                    Ok(())
                } else {
                    Err(stream.invalidate_capture(Error::StreamCaptureIsolation))
                }
            }
            Record::Queued(marker, frees, _) => self.make_wait(stream, marker).map(|()| stream.learn_of(frees)),
            Record::Never => Ok(()),
        }
    }

    /// In a capture this makes a node, which waits for the event whenever the graph runs.
    pub fn hold_back_external(self: &Arc<Self>, stream: &Stream) -> Result<()> {
        if stream.captures()? { stream.capture(Operation::Wait(self.clone())) } else { self.hold_back(stream) }
    }

    pub(crate) fn hold_back_now(&self, stream: &Stream) -> Result<()> {
        if let Record::Queued(marker, ..) = self.newest() { self.make_wait(stream, marker) } else { Ok(()) }
    }

    fn make_wait(&self, stream: &Stream, marker: Arc<dyn Marker>) -> Result<()> {
        let lost_launch = *self.lost_launch.lock();
        stream.follow_event(lost_launch);
        stream.wait_for(marker)
    }

    fn report_lost_launch(&self) -> Result<()> {
        let lost_launch = self.lost_launch.lock().take();
        lost_launch.map_or_else(|| self.device.lost_launches.report_exchanges(), Err)
    }

    /// What the host may wait for.
    fn marker(&self) -> Result<Option<Arc<dyn Marker>>> {
        match self.newest() {
            Record::Captured(point) => Err(point.invalidate(Error::CapturedEvent)),
            Record::Queued(marker, ..) => Ok(Some(marker)),
            Record::Never => Ok(None),
        }
    }

    pub fn is_reached(&self) -> Result<bool> {
        let Some(marker) = self.marker()? else { return Ok(true) };
        capture::forbid_unsafe_call()?;
        let is_reached = marker.is_reached()?;
        if is_reached && crate::observe::is_checking() {
            // The checker learns only from waits.
            marker.wait()?;
        }
        if is_reached {
            self.report_lost_launch()?;
        }
        Ok(is_reached)
    }

    pub fn synchronize(&self) -> Result<()> {
        let Some(marker) = self.marker()? else { return Ok(()) };
        capture::forbid_unsafe_call()?;
        if is_in_callback()
            && let Record::Queued(marker, _, Some(stream)) = self.newest()
            && !marker.is_reached()?
        {
            stream.forbid_wait_in_callback()?;
        }
        wait_until(&marker)?;
        self.device.pools.release_surplus(self.device)?;
        self.report_lost_launch()
    }

    /// Negative if `self` was reached later. It never waits.
    pub fn milliseconds_until(&self, stop: &Self) -> Result<f32> {
        require(self.device == stop.device && self.is_timed && stop.is_timed, Error::InvalidHandle)?;
        let (start, stop) = self.marker()?.zip(stop.marker()?).ok_or(Error::InvalidHandle)?;
        require(start.is_reached()? && stop.is_reached()?, Error::NotReady)?;
        let nanoseconds = stop.time()?.as_nanos() as i128 - start.time()?.as_nanos() as i128;
        Ok((nanoseconds as f64 / 1e6) as f32)
    }
}
