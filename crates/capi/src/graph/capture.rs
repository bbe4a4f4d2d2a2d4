//! Stream capture.

use rosehip_core::graph::{CaptureMode, CaptureStatus, exchange_capture_mode};

use super::ids;
use crate::prelude::*;

/// By their numbers.
const MODES: [CaptureMode; 3] = [CaptureMode::Global, CaptureMode::ThreadLocal, CaptureMode::Relaxed];

impl hipStreamCaptureMode {
    fn get(self) -> Result<CaptureMode> {
        MODES.get(self.0 as usize).copied().ok_or(Error::InvalidValue)
    }
}

#[hip("4.3", per_thread)]
fn hipStreamBeginCapture(stream: hipStream_t, mode: hipStreamCaptureMode) -> Status {
    stream.get()?.begin_capture(mode.get()?, None)
}

#[hip("6.1", partly = "edges carry no data, as on AMD GPUs")]
fn hipStreamBeginCaptureToGraph(
    stream: hipStream_t,
    graph: hipGraph_t,
    after: In<hipGraphNode_t>,
    edge_data: In<hipGraphEdgeData>,
    count: usize,
    mode: hipStreamCaptureMode,
) -> Status {
    require(edge_data.is_null(), Error::NotSupported)?;
    valid(after.is_null() == (count == 0))?;
    stream.get()?.begin_capture(mode.get()?, Some((graph.get()?, &ids(after, count)?)))
}

#[hip("4.3", per_thread)]
fn hipStreamEndCapture(stream: hipStream_t, graph: Out<hipGraph_t>) -> Status {
    valid(!graph.is_null())?;
    let captured = stream.get()?.end_capture();
    // A call that leaves the capture open leaves the result alone too.
    if let Ok(_) | Err(Error::StreamCaptureInvalidated | Error::StreamCaptureUnjoined) = captured {
        graph.set(hipGraph_t(captured.as_ref().map_or(0, |graph| graph.id())))?;
    }
    captured.map(drop)
}

#[hip("4.3", per_thread)]
fn hipStreamIsCapturing(stream: hipStream_t, status: Out<hipStreamCaptureStatus>) -> Status {
    hipStreamGetCaptureInfo(stream, status, Out::NULL)
}

#[hip("4.5", per_thread)]
fn hipStreamGetCaptureInfo(stream: hipStream_t, status: Out<hipStreamCaptureStatus>, id: Out<c_ulonglong>) -> Status {
    hipStreamGetCaptureInfo_v2(stream, status, id, Out::NULL, Out::NULL, Out::NULL)
}

#[hip("4.5", per_thread)]
fn hipStreamGetCaptureInfo_v2(
    stream: hipStream_t,
    status: Out<hipStreamCaptureStatus>,
    #[plain_default(0)] id: Out<c_ulonglong>,
    #[plain_default(0)] graph: Out<hipGraph_t>,
    #[plain_default(0)] frontier: Out<In<hipGraphNode_t>>,
    #[plain_default(0)] count: Out<usize>,
) -> Status {
    valid(!status.is_null() && (frontier.is_null() || !count.is_null()))?;
    match stream.get()?.capture_info()? {
        None => status.set(hipStreamCaptureStatusNone),
        Some(info) if info.status == CaptureStatus::Invalidated => status.set(hipStreamCaptureStatusInvalidated),
        Some(info) => {
            id.offer(info.id as u64);
            graph.offer(hipGraph_t(info.graph));
            // SAFETY: a node's handle is its id, and the stream keeps the list.
            frontier.offer(unsafe { In::lend(&info.frontier) });
            count.offer(info.frontier.len());
            status.set(hipStreamCaptureStatusActive)
        }
    }
}

#[hip("4.5")]
fn hipStreamUpdateCaptureDependencies(
    stream: hipStream_t,
    nodes: Out<hipGraphNode_t>,
    count: usize,
    #[default(0)] flags: u32,
) -> Status {
    let stream = stream.get()?;
    require(stream.capture_info()?.is_some(), Error::IllegalState)?;
    valid(flags <= hipStreamSetCaptureDependencies.0)?;
    stream.set_capture_frontier(&ids(nodes.input(), count)?, flags == hipStreamAddCaptureDependencies.0)
}

#[hip("5.0")]
fn hipThreadExchangeStreamCaptureMode(mode: Out<hipStreamCaptureMode>) -> Status {
    mode.set(hipStreamCaptureMode(exchange_capture_mode(mode.get()?.get()?) as u32))
}
