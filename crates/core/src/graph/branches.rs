//! Runs a graph's independent nodes in streams of their own, so that the checker and the shaker see a missing edge.

use std::sync::Arc;

use rosehip_check::CallSite;
use rosehip_device::Marker;

use crate::process::PerProcess;
use crate::sync::Mutex;
use crate::{Device, Result, Stream};

/// Beyond this, branches share streams, which only adds order.
const MAX_STREAMS: usize = 32;

/// Where the program made a node, if the checker wants to know.
pub(super) type Origin = Option<CallSite>;

pub(super) fn origin() -> Origin {
    crate::observe::is_checking().then(CallSite::here)
}

/// A node keeps its origin when it is given another operation, unless either names a library's function.
pub(super) fn move_origin(old: &mut Origin, new: Origin) {
    if old.iter().chain(&new).any(CallSite::is_in_library) {
        *old = new;
    }
}

struct Node {
    /// Zero is the stream of the launch.
    stream: usize,
    after: Vec<usize>,
    origin: Origin,
}

pub(super) struct Branches {
    nodes: Vec<Node>,
    streams: Vec<Arc<Stream>>,
}

impl Branches {
    /// Each node comes with the indices of the earlier ones that it follows.
    pub fn new(device: &'static Device, graph: impl Iterator<Item = (Vec<usize>, Origin)>) -> Result<Self> {
        let (mut nodes, mut last_nodes) = (Vec::new(), Vec::new());
        for (index, (after, origin)) in graph.enumerate() {
            let stream = last_nodes.iter().position(|last| after.contains(last)).unwrap_or(match last_nodes.len() {
                MAX_STREAMS => index % MAX_STREAMS,
                fewer => fewer,
            });
            last_nodes.resize(last_nodes.len().max(stream + 1), 0);
            last_nodes[stream] = index;
            nodes.push(Node { stream, after, origin });
        }
        let streams = (1..last_nodes.len()).map(|_| Stream::new_branch(device)).collect::<Result<_>>()?;
        Ok(Self { nodes, streams })
    }

    /// `submit` is given each node's index and stream.
    pub fn submit(&self, trunk: &Stream, mut submit: impl FnMut(usize, &Stream) -> Result<()>) -> Result<()> {
        let start = trunk.mark(false)?;
        self.streams.iter().try_for_each(|branch| branch.wait_for(start.clone()))?;
        let mut ends: Vec<Arc<dyn Marker>> = Vec::with_capacity(self.nodes.len());
        let submitted = self.nodes.iter().enumerate().try_for_each(|(index, node)| {
            let stream = node.stream.checked_sub(1).map_or(trunk, |branch| &self.streams[branch]);
            let mut elsewhere = node.after.iter().filter(|&&earlier| self.nodes[earlier].stream != node.stream);
            elsewhere.try_for_each(|&earlier| stream.wait_for(ends[earlier].clone()))?;
            match &node.origin {
                Some(site) => rosehip_check::host::as_node(site, || submit(index, stream)),
                None => submit(index, stream),
            }?;
            stream.mark(false).map(|end| ends.push(end))
        });
        self.streams.iter().try_for_each(|branch| trunk.wait_for(branch.mark(false)?)).and(submitted)
    }
}

/// A stream holds memory that its queued work reads, and a launch may outlive its executable.
struct Retired {
    _stream: Arc<Stream>,
    /// Under the checker a stream is idle only once the host has waited for it, which it never does for a branch.
    end: Arc<dyn Marker>,
}

impl Drop for Branches {
    fn drop(&mut self) {
        static STILL_BUSY: PerProcess<Mutex<Vec<Retired>>> = PerProcess::new(Mutex::default);
        let retire = |stream: Arc<Stream>| Some(Retired { end: stream.mark(false).ok()?, _stream: stream });
        let mut retired: Vec<_> = self.streams.drain(..).filter_map(retire).collect();
        retired.append(&mut STILL_BUSY.get().lock());
        retired.retain(|branch| branch.end.is_reached() == Ok(false));
        STILL_BUSY.get().lock().append(&mut retired);
    }
}
