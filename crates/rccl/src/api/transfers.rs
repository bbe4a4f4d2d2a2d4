//! Sends and receives, and the collectives that are made of them.

use super::communication::{bytes_of, check_rank, communicate};
use crate::operation::{Operation, Transfer};
use crate::prelude::*;
use crate::reduction::Number;

/// The array that a call sends from, or receives into.
#[derive(Clone, Copy)]
struct Array {
    function: &'static str,
    start: Ptr,
    number: Number,
}

impl Array {
    fn new(function: &'static str, start: Ptr, datatype: ncclDataType_t) -> Result<Self> {
        Ok(Self { function, start, number: Number::of(datatype)? })
    }

    fn part(self, peer: usize, first: usize, count: usize) -> Result<Transfer> {
        let bytes = bytes_of(count, self.number)?;
        // The address of what is null or empty stays null, and one that overflows is refused later for its size.
        let is_used = count > 0 && !self.start.is_null();
        let address = if is_used { self.start.0.saturating_add(bytes_of(first, self.number)?) } else { 0 };
        Ok(Transfer { function: self.function, peer, address, bytes, is_overwritten: false })
    }

    /// One of this length for each rank, side by side.
    fn blocks(self, ranks: usize, count: usize) -> Result<Vec<Transfer>> {
        (0..ranks).map(|peer| self.part(peer, peer.saturating_mul(count), count)).collect()
    }
}

/// A collective with a count of zero does nothing, whereas an empty send needs its receive.
fn unless_empty(count: usize, operations: Vec<Operation>) -> Vec<Operation> {
    if count == 0 { Vec::new() } else { operations }
}

/// The receives of an all-to-all that is in place may overwrite what it has yet to send.
fn all_to_all(mut sends: Vec<Transfer>, receives: Vec<Transfer>) -> Vec<Operation> {
    let end = |transfer: &Transfer| transfer.address.saturating_add(transfer.bytes);
    for send in &mut sends {
        send.is_overwritten = receives.iter().any(|it| it.address.max(send.address) < end(it).min(end(send)));
    }
    both(sends, receives)
}

fn both(sends: Vec<Transfer>, receives: Vec<Transfer>) -> Vec<Operation> {
    sends.into_iter().map(Operation::Send).chain(receives.into_iter().map(Operation::Receive)).collect()
}

#[hip(profiled)]
fn ncclSend(
    sendbuff: ConstPtr,
    count: usize,
    datatype: ncclDataType_t,
    peer: i32,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    communicate(comm, stream, |_, member| {
        let peer = check_rank(peer, member)?;
        Ok(vec![Operation::Send(Array::new("ncclSend", sendbuff, datatype)?.part(peer, 0, count)?)])
    })
}

#[hip(profiled)]
fn ncclRecv(
    recvbuff: Ptr,
    count: usize,
    datatype: ncclDataType_t,
    peer: i32,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    communicate(comm, stream, |_, member| {
        let peer = check_rank(peer, member)?;
        Ok(vec![Operation::Receive(Array::new("ncclRecv", recvbuff, datatype)?.part(peer, 0, count)?)])
    })
}

#[hip(profiled)]
fn ncclGather(
    sendbuff: ConstPtr,
    recvbuff: Ptr,
    sendcount: usize,
    datatype: ncclDataType_t,
    root: i32,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    communicate(comm, stream, |_, member| {
        let root = check_rank(root, member)?;
        let input = Array::new("ncclGather", sendbuff, datatype)?;
        let senders = if member.rank == root { member.board.size } else { 0 };
        let receives = Array { start: recvbuff, ..input }.blocks(senders, sendcount)?;
        Ok(unless_empty(sendcount, both(vec![input.part(root, 0, sendcount)?], receives)))
    })
}

#[hip(profiled)]
fn ncclScatter(
    sendbuff: ConstPtr,
    recvbuff: Ptr,
    recvcount: usize,
    datatype: ncclDataType_t,
    root: i32,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    communicate(comm, stream, |_, member| {
        let root = check_rank(root, member)?;
        let output = Array::new("ncclScatter", recvbuff, datatype)?;
        let receivers = if member.rank == root { member.board.size } else { 0 };
        let sends = Array { start: sendbuff, ..output }.blocks(receivers, recvcount)?;
        Ok(unless_empty(recvcount, both(sends, vec![output.part(root, 0, recvcount)?])))
    })
}

#[hip(profiled)]
fn ncclAllToAll(
    sendbuff: ConstPtr,
    recvbuff: Ptr,
    count: usize,
    datatype: ncclDataType_t,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    communicate(comm, stream, |_, member| {
        let blocks = |start| Array::new("ncclAllToAll", start, datatype)?.blocks(member.board.size, count);
        Ok(unless_empty(count, all_to_all(blocks(sendbuff)?, blocks(recvbuff)?)))
    })
}

#[hip(profiled)]
fn ncclAllToAllv(
    sendbuff: ConstPtr,
    sendcounts: In<usize>,
    sdispls: In<usize>,
    recvbuff: Ptr,
    recvcounts: In<usize>,
    rdispls: In<usize>,
    datatype: ncclDataType_t,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    communicate(comm, stream, |_, member| {
        let parts = |start, firsts: In<usize>, counts: In<usize>| {
            let array = Array::new("ncclAllToAllv", start, datatype)?;
            let part = |peer| array.part(peer, firsts.at(peer)?, counts.at(peer)?);
            (0..member.board.size).map(part).collect::<Result<Vec<_>>>()
        };
        Ok(all_to_all(parts(sendbuff, sdispls, sendcounts)?, parts(recvbuff, rdispls, recvcounts)?))
    })
}
