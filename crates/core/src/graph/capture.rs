//! Stream capture, and the calls that it forbids.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

use super::allocation::CapturedAllocations;
use super::{Graph, Operation};
use crate::process::PerProcess;
use crate::sync::{Mutex, rank};
use crate::table::{Id, fresh_id};
use crate::{Device, Error, Result, Stream, require, valid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureMode {
    Global,
    ThreadLocal,
    Relaxed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureStatus {
    Active,
    Invalidated,
}

pub struct CaptureInfo {
    pub status: CaptureStatus,
    pub id: Id,
    pub graph: Id,
    /// The nodes that the next one will follow. The stream keeps the list until its capture next changes.
    pub frontier: Arc<[Id]>,
}

thread_local! {
    static THREAD_MODE: Cell<CaptureMode> = const { Cell::new(CaptureMode::Global) };
    static THREAD_ID: Cell<Id> = const { Cell::new(0) };
}

fn this_thread() -> Id {
    if THREAD_ID.get() == 0 {
        THREAD_ID.set(fresh_id());
    }
    THREAD_ID.get()
}

/// Sets how strictly captures restrict the calling thread, and returns what held before.
pub fn exchange_capture_mode(mode: CaptureMode) -> CaptureMode {
    THREAD_MODE.replace(mode)
}

static OPEN: PerProcess<Mutex<Vec<Arc<Capture>>>> = PerProcess::new(Mutex::default);
/// At least the length of that list, so that a program without captures never locks it.
static OPEN_COUNT: AtomicUsize = AtomicUsize::new(0);

struct Capture {
    id: Id,
    mode: CaptureMode,
    thread: Id,
    origin: Id,
    graph: Arc<Graph>,
    /// The program has the graph only if the capture succeeds.
    owns_graph: bool,
    is_invalidated: AtomicBool,
    /// Empty once it has ended.
    members: Mutex<Vec<Weak<Stream>>, { rank::CAPTURE }>,
}

impl Capture {
    fn invalidate(&self, error: Error) -> Error {
        self.is_invalidated.store(true, Ordering::Release);
        error
    }

    fn check_valid(&self) -> Result<()> {
        require(!self.is_invalidated.load(Ordering::Acquire), Error::StreamCaptureInvalidated)
    }

    fn has_member(&self, condition: impl Fn(&Stream) -> bool) -> bool {
        let members = self.members.lock().clone();
        members.iter().filter_map(Weak::upgrade).any(|stream| condition(&stream))
    }

    /// Returns the frontier that each stream had.
    fn close(self: &Arc<Self>) -> Vec<Arc<[Id]>> {
        let members = std::mem::take(&mut *self.members.lock());
        if !members.is_empty() {
            OPEN.get().lock().retain(|open| !Arc::ptr_eq(open, self));
            OPEN_COUNT.fetch_sub(1, Ordering::AcqRel);
        }
        let leave = |stream: Arc<Stream>| {
            *stream.capture.allocations.lock() = CapturedAllocations::default();
            let mut point = stream.capture.point.lock();
            stream.capture.is_member.store(false, Ordering::Release);
            point.take().map(|point| point.frontier)
        };
        members.iter().filter_map(Weak::upgrade).filter_map(leave).collect()
    }

    fn discard(&self) {
        if self.owns_graph {
            // The program may have destroyed it already.
            let _ = self.graph.destroy();
        }
    }

    /// Whether every node of `branch` comes before the end of the origin stream.
    fn is_joined(&self, branch: &[Id], end: &[Id]) -> bool {
        let contents = self.graph.contents.lock();
        let (mut reached, mut pending) = (rustc_hash::FxHashSet::default(), end.to_vec());
        while let Some(id) = pending.pop() {
            if let Some(node) = contents.nodes.get(&id).filter(|_| reached.insert(id)) {
                pending.extend(&node.dependencies);
            }
        }
        branch
            .iter()
            .all(|id| reached.contains(id) || contents.nodes.get(id).is_none_or(|node| !node.dependents.is_empty()))
    }
}

/// A place in an open capture.
#[derive(Clone)]
pub(crate) struct CapturePoint {
    capture: Arc<Capture>,
    frontier: Arc<[Id]>,
}

/// What an event keeps of a point. It must not keep the graph, which the program may destroy.
#[derive(Clone)]
pub(crate) struct WeakCapturePoint {
    capture: Weak<Capture>,
    frontier: Arc<[Id]>,
}

impl WeakCapturePoint {
    /// Nothing, once the capture has ended.
    pub fn upgrade(&self) -> Option<CapturePoint> {
        let capture = self.capture.upgrade().filter(|capture| !capture.members.lock().is_empty())?;
        Some(CapturePoint { capture, frontier: self.frontier.clone() })
    }
}

impl CapturePoint {
    pub fn invalidate(&self, error: Error) -> Error {
        self.capture.invalidate(error)
    }

    fn extend(&mut self, nodes: &[Id]) {
        let new = nodes.iter().filter(|node| !self.frontier.contains(node));
        self.frontier = self.frontier.iter().chain(new).copied().collect();
    }
}

#[derive(Default)]
pub(crate) struct Membership {
    is_member: AtomicBool,
    point: Mutex<Option<CapturePoint>, { rank::STREAM_CAPTURE }>,
    pub(super) allocations: Mutex<CapturedAllocations>,
}

impl Stream {
    /// Without a graph, it captures into a new one.
    pub fn begin_capture(&self, mode: CaptureMode, into: Option<(Arc<Graph>, &[Id])>) -> Result<()> {
        require(!self.is_null(), Error::StreamCaptureUnsupported)?;
        let mut point = self.capture.point.lock();
        require(point.is_none(), Error::IllegalState)?;
        let owns_graph = into.is_none();
        let (graph, frontier) = into.unwrap_or_else(|| (Graph::new(), &[]));
        frontier.iter().try_for_each(|&node| graph.read(node, |_| Ok(())))?;
        let capture = Arc::new(Capture {
            id: fresh_id(),
            mode,
            thread: this_thread(),
            origin: self.id(),
            graph,
            owns_graph,
            is_invalidated: AtomicBool::new(false),
            members: Mutex::new(vec![self.downgrade()]),
        });
        OPEN_COUNT.fetch_add(1, Ordering::AcqRel);
        OPEN.get().lock().push(capture.clone());
        *point = Some(CapturePoint { capture, frontier: frontier.into() });
        self.capture.is_member.store(true, Ordering::Release);
        Ok(())
    }

    pub fn end_capture(&self) -> Result<Arc<Graph>> {
        let CapturePoint { capture, frontier: end } = self.capture.point.lock().clone().ok_or(Error::IllegalState)?;
        require(capture.origin == self.id(), Error::StreamCaptureUnmatched)?;
        let is_own = capture.mode == CaptureMode::Relaxed || capture.thread == this_thread();
        require(is_own, Error::StreamCaptureWrongThread)?;
        let branches = capture.close().concat();
        let outcome =
            capture.check_valid().and(require(capture.is_joined(&branches, &end), Error::StreamCaptureUnjoined));
        outcome.inspect_err(|_| capture.discard()).map(|()| capture.graph.clone())
    }

    pub fn capture_info(&self) -> Result<Option<CaptureInfo>> {
        if self.is_null() {
            require(
                !captures_open().iter().any(|open| open.has_member(|s| self.is_coupled_to(s))),
                Error::StreamCaptureImplicit,
            )?;
        }
        Ok(self.capture.point.lock().as_ref().map(|CapturePoint { capture, frontier }| CaptureInfo {
            status: if capture.check_valid().is_ok() { CaptureStatus::Active } else { CaptureStatus::Invalidated },
            id: capture.id,
            graph: capture.graph.id,
            frontier: frontier.clone(),
        }))
    }

    /// Changes the nodes that the next one will follow.
    pub fn set_capture_frontier(&self, nodes: &[Id], keeps_present: bool) -> Result<()> {
        self.with_capture(|point| {
            nodes.iter().try_for_each(|&node| point.capture.graph.read(node, |_| Ok(())))?;
            if !keeps_present {
                point.frontier = Arc::default();
                *self.capture.allocations.lock() = CapturedAllocations::default();
            }
            nodes.chunks(1).for_each(|node| point.extend(node));
            Ok(())
        })
    }

    pub fn is_capturing(&self) -> bool {
        self.capture.is_member.load(Ordering::Acquire)
    }

    /// Whether the next operation is to be captured. The null stream cannot be used while a blocking stream captures.
    #[inline]
    pub(crate) fn captures(&self) -> Result<bool> {
        if self.is_null() {
            forbid(Error::StreamCaptureImplicit, |capture| capture.has_member(|stream| self.is_coupled_to(stream)))?;
        }
        Ok(self.is_capturing())
    }

    /// Whether this null stream is ordered with the other.
    fn is_coupled_to(&self, other: &Self) -> bool {
        other.device() == self.device() && !other.options().non_blocking
    }

    fn with_capture<T>(&self, use_point: impl FnOnce(&mut CapturePoint) -> Result<T>) -> Result<T> {
        let mut point = self.capture.point.lock();
        let point = point.as_mut().ok_or(Error::IllegalState)?;
        point.capture.check_valid()?;
        use_point(point)
    }

    pub(crate) fn capture(&self, operation: Operation) -> Result<()> {
        self.with_capture(|point| {
            point.frontier = [point.capture.graph.add(operation, &point.frontier)?].into();
            Ok(())
        })
    }

    pub(crate) fn capture_point(&self) -> Result<WeakCapturePoint> {
        self.with_capture(|point| {
            Ok(WeakCapturePoint { capture: Arc::downgrade(&point.capture), frontier: point.frontier.clone() })
        })
    }

    /// Makes the stream's later nodes follow the point, drawing the stream into its capture.
    pub(crate) fn join_capture(&self, awaited: &CapturePoint) -> Result<()> {
        awaited.capture.check_valid()?;
        if self.is_null() {
            return Err(awaited.invalidate(Error::StreamCaptureImplicit));
        }
        match &mut *self.capture.point.lock() {
            Some(point) if Arc::ptr_eq(&point.capture, &awaited.capture) => point.extend(&awaited.frontier),
            Some(point) => return Err(awaited.invalidate(point.invalidate(Error::StreamCaptureMerge))),
            outside => {
                let mut members = awaited.capture.members.lock();
                valid(!members.is_empty())?;
                members.push(self.downgrade());
                *outside = Some(awaited.clone());
                self.capture.is_member.store(true, Ordering::Release);
            }
        }
        Ok(())
    }

    pub(crate) fn invalidate_capture(&self, error: Error) -> Error {
        self.capture.point.lock().as_ref().map_or(error, |point| point.invalidate(error))
    }

    /// For an operation that no node can stand for.
    pub(crate) fn forbid_capture(&self) -> Result<()> {
        if self.captures()? { Err(self.invalidate_capture(Error::StreamCaptureUnsupported)) } else { Ok(()) }
    }
}

/// The stream is being destroyed. If it began a capture, that ends with nothing to show.
pub(crate) fn abandon(stream: &Stream) {
    let point = stream.capture.point.lock().clone();
    if let Some(CapturePoint { capture, .. }) = point.filter(|point| point.capture.origin == stream.id()) {
        capture.close();
        capture.discard();
    }
}

fn captures_open() -> Vec<Arc<Capture>> {
    if OPEN_COUNT.load(Ordering::Acquire) == 0 { Vec::new() } else { OPEN.get().lock().clone() }
}

/// Fails if the call conflicts with any open capture, and invalidates those.
#[inline]
fn forbid(error: Error, conflicts: impl Fn(&Capture) -> bool) -> Result<()> {
    if OPEN_COUNT.load(Ordering::Acquire) == 0 {
        return Ok(());
    }
    let captures = captures_open();
    captures
        .iter()
        .filter(|capture| conflicts(capture))
        .map(|capture| capture.invalidate(error))
        .last()
        .map_or(Ok(()), Err)
}

/// For a call that a graph would not repeat, such as an allocation.
#[inline]
pub fn forbid_unsafe_call() -> Result<()> {
    forbid(Error::StreamCaptureUnsupported, |capture| match (THREAD_MODE.get(), capture.mode) {
        (CaptureMode::Relaxed, _) | (_, CaptureMode::Relaxed) => false,
        (CaptureMode::Global, CaptureMode::Global) => true,
        _ => capture.thread == this_thread(),
    })
}

#[inline]
pub(crate) fn forbid_stream_wait(stream: &Stream) -> Result<()> {
    stream.forbid_capture()?;
    if stream.is_null() { Ok(()) } else { forbid_unsafe_call() }
}

pub(crate) fn forbid_device_wait(device: &Device) -> Result<()> {
    forbid(Error::StreamCaptureUnsupported, |capture| capture.has_member(|stream| stream.device() == device))
}

/// For `hipMemcpy` and `hipMemset`, in any thread and any mode.
#[inline]
pub(crate) fn forbid_blocking_transfer(stream: &Stream) -> Result<()> {
    forbid(Error::StreamCaptureImplicit, |capture| capture.has_member(|member| member.device() == stream.device()))
}
