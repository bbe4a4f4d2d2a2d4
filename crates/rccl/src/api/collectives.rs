//! The calls that all ranks take part in, step by step.

use super::communication::{bytes_of, check_rank, communicate};
use super::operators::find_operator;
use crate::group;
use crate::operation::{Collective, Operation, Pattern};
use crate::prelude::*;
use crate::reduction::{Number, Reduction};

struct Arguments {
    function: &'static str,
    pattern: Pattern,
    buffers: [Ptr; 2],
    count: usize,
    datatype: ncclDataType_t,
    op: ncclRedOp_t,
    root: i32,
    bias: Option<Address>,
}

impl Arguments {
    fn new(
        function: &'static str,
        pattern: Pattern,
        buffers: [Ptr; 2],
        count: usize,
        datatype: ncclDataType_t,
    ) -> Self {
        Self { function, pattern, buffers, count, datatype, op: ncclSum, root: 0, bias: None }
    }

    fn submit(self, comm: ncclComm_t, stream: hipStream_t) -> Result<()> {
        let Self { function, pattern, buffers: [Ptr(input), Ptr(output)], count, datatype, op, root, bias } = self;
        communicate(comm, stream, |communicator, member| {
            let root = check_rank(root, member)?;
            let number = Number::of(datatype)?;
            let (operator, factor) = find_operator(communicator, op, number)?;
            let reduction = Reduction { number, operator };
            let bytes = bytes_of(count, number)?;
            let collective = Collective { function, pattern, input, output, bytes, root, reduction, factor, bias };
            Ok(if count == 0 { Vec::new() } else { vec![Operation::Collective(collective)] })
        })
    }
}

#[hip(profiled)]
fn ncclBroadcast(
    sendbuff: ConstPtr,
    recvbuff: Ptr,
    count: usize,
    datatype: ncclDataType_t,
    root: i32,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    let arguments = Arguments::new("ncclBroadcast", Pattern::Broadcast, [sendbuff, recvbuff], count, datatype);
    Arguments { root, ..arguments }.submit(comm, stream)
}

#[hip(profiled)]
fn ncclBcast(
    buff: Ptr,
    count: usize,
    datatype: ncclDataType_t,
    root: i32,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    let arguments = Arguments::new("ncclBcast", Pattern::Broadcast, [buff, buff], count, datatype);
    Arguments { root, ..arguments }.submit(comm, stream)
}

#[hip(profiled)]
fn ncclAllGather(
    sendbuff: ConstPtr,
    recvbuff: Ptr,
    sendcount: usize,
    datatype: ncclDataType_t,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    Arguments::new("ncclAllGather", Pattern::AllGather, [sendbuff, recvbuff], sendcount, datatype).submit(comm, stream)
}

#[hip(profiled)]
fn ncclReduce(
    sendbuff: ConstPtr,
    recvbuff: Ptr,
    count: usize,
    datatype: ncclDataType_t,
    op: ncclRedOp_t,
    root: i32,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    let arguments = Arguments::new("ncclReduce", Pattern::Reduce, [sendbuff, recvbuff], count, datatype);
    Arguments { op, root, ..arguments }.submit(comm, stream)
}

#[hip(profiled)]
fn ncclAllReduce(
    sendbuff: ConstPtr,
    recvbuff: Ptr,
    count: usize,
    datatype: ncclDataType_t,
    op: ncclRedOp_t,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    let arguments = Arguments::new("ncclAllReduce", Pattern::AllReduce, [sendbuff, recvbuff], count, datatype);
    Arguments { op, ..arguments }.submit(comm, stream)
}

#[hip(profiled)]
fn ncclAllReduceWithBias(
    sendbuff: ConstPtr,
    recvbuff: Ptr,
    count: usize,
    datatype: ncclDataType_t,
    op: ncclRedOp_t,
    comm: ncclComm_t,
    stream: hipStream_t,
    acc: ConstPtr,
) -> Status<ncclResult_t> {
    if acc.is_null() {
        return group::submit(Err(refuse(ncclInvalidArgument, "the bias is null")));
    }
    let arguments = Arguments::new("ncclAllReduceWithBias", Pattern::AllReduce, [sendbuff, recvbuff], count, datatype);
    Arguments { op, bias: Some(acc.0), ..arguments }.submit(comm, stream)
}

#[hip(profiled)]
fn ncclReduceScatter(
    sendbuff: ConstPtr,
    recvbuff: Ptr,
    recvcount: usize,
    datatype: ncclDataType_t,
    op: ncclRedOp_t,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
    let buffers = [sendbuff, recvbuff];
    let arguments = Arguments::new("ncclReduceScatter", Pattern::ReduceScatter, buffers, recvcount, datatype);
    Arguments { op, ..arguments }.submit(comm, stream)
}

#[hip(profiled, unsupported = "AMD has withdrawn MSCCL's algorithm files")]
fn mscclLoadAlgo(path: Text, algorithm: Out<mscclAlgoHandle_t>, rank: i32) -> Status<ncclResult_t> {}

#[hip(profiled, unsupported = "AMD has withdrawn MSCCL's algorithm files")]
fn mscclRunAlgo(
    sendbuff: ConstPtr,
    sendcounts: In<usize>,
    sdispls: In<usize>,
    recvbuff: Ptr,
    recvcounts: In<usize>,
    rdispls: In<usize>,
    count: usize,
    datatype: ncclDataType_t,
    root: i32,
    peer: i32,
    op: ncclRedOp_t,
    algorithm: mscclAlgoHandle_t,
    comm: ncclComm_t,
    stream: hipStream_t,
) -> Status<ncclResult_t> {
}

#[hip(profiled, unsupported = "AMD has withdrawn MSCCL's algorithm files")]
fn mscclUnloadAlgo(algorithm: mscclAlgoHandle_t) -> Status<ncclResult_t> {}
