//! Gives a group's calls to their streams, with the order that RCCL gives them.
//!
//! All of a rank's calls become one exchange, in the stream of the first. That follows the other calls' streams, and they
//! follow it. It also follows the rank's last exchange, in whatever stream that was.

use rosehip_library::{Caller, Operands, Stream};

use crate::communicator::Communicator;
use crate::engine::Batch;
use crate::member::Member;
use crate::operation::Operation;
use crate::prelude::*;
use crate::runtime::{capture_id, on_device};

pub struct Call {
    pub communicator: Arc<Communicator>,
    pub member: Arc<Member>,
    pub stream: hipStream_t,
    pub operations: Vec<Operation>,
    pub caller: Caller,
}

/// All ranks launch their communicators in one order, whatever that of their calls. Nothing is launched unless all can be.
pub fn launch(mut calls: Vec<Call>) -> Result<()> {
    calls.retain(|call| !call.operations.is_empty());
    let place = |call: &Call| (call.member.board.id, call.member.rank);
    calls.sort_by_key(place);
    let by_rank = calls.chunk_by(|first, second| place(first) == place(second));
    let launches = by_rank.map(Launch::prepare).collect::<Result<Vec<_>>>()?;
    launches.into_iter().try_for_each(Launch::submit)
}

struct Launch<'a> {
    communicator: &'a Communicator,
    member: &'a Member,
    stream: Stream,
    other_streams: Vec<hipStream_t>,
    operands: Operands,
    batch: Batch,
}

fn misuse(message: impl std::fmt::Display) -> ncclResult_t {
    Failure::new(ncclInvalidUsage, message).report()
}

impl<'a> Launch<'a> {
    /// The calls are of one rank.
    fn prepare(calls: &'a [Call]) -> Result<Self> {
        let Call { communicator, member, stream: first_stream, .. } = &calls[0];
        let mut operands = Operands::new();
        let mut other_streams = Vec::new();
        for call in calls {
            let buffers = call.operations.iter().flat_map(|operation| operation.buffers(member));
            operands.extend(buffers.map(|buffer| buffer.operand().given_to(call.caller)));
            if call.stream != *first_stream && !other_streams.contains(&call.stream) {
                other_streams.push(call.stream);
            }
        }
        let stream = on_device(communicator.device, || {
            let (stream, capture) = examine(*first_stream, communicator.device)?;
            for &other in &other_streams {
                if examine(other, communicator.device)?.1 != capture {
                    return Err(misuse("a rank's streams in a group must all be in one capture, or all in none"));
                }
            }
            capture.map_or(Ok(()), |capture| forbid_shared_graph(member, capture)).map(|()| stream)
        })?;
        let batch = Batch::new(member.clone(), calls.iter().flat_map(|call| &call.operations).copied())?;
        Ok(Self { communicator, member, stream, other_streams, operands, batch })
    }

    fn submit(self) -> Result<()> {
        let Self { communicator, member, stream, other_streams, operands, batch } = self;
        let submitted = on_device(communicator.device, || {
            other_streams.iter().try_for_each(|&other| communicator.junction.order(other, stream.handle()))?;
            stream.exchange(&operands, communicator.turns.handle(), batch)?;
            other_streams.iter().try_for_each(|&other| communicator.junction.order(stream.handle(), other))
        });
        // Its peers would otherwise wait for it, or take its next call for this one.
        submitted.inspect_err(|&code| {
            if !stream.captures() {
                member.fail(&Failure::new(code, format_args!("rank {} cannot give its stream work", member.rank)));
            }
        })
    }
}

/// Returns the stream, and the capture that it is in.
fn examine(handle: hipStream_t, device: i32) -> Result<(Stream, Option<u64>)> {
    let stream = Stream::find(handle)?;
    if stream.device() != device.cast_unsigned() {
        let own = stream.device();
        return Err(misuse(format_args!("a communicator of device {device} is given a stream of device {own}")));
    }
    Ok((stream, stream.captures().then(|| capture_id(handle)).transpose()?))
}

/// A graph's nodes run one at a time, so the first rank would wait for ever for the second.
fn forbid_shared_graph(member: &Member, capture: u64) -> Result<()> {
    member.seat().capture.store(capture, SeqCst);
    let is_in_it =
        |peer| member.shares_process_with(peer) && member.board.seats()[peer].capture.load(SeqCst) == capture;
    if member.peers().filter(is_in_it).is_empty() {
        return Ok(());
    }
    Err(misuse("rosehip cannot run two ranks of a communicator in one graph; capture a graph for each"))
}
