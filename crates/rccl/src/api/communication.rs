//! What the calls that move data share.

use rosehip_library::Caller;

use crate::communicator::Communicator;
use crate::group::{self, Call, Request};
use crate::member::Member;
use crate::operation::Operation;
use crate::prelude::*;
use crate::reduction::Number;

/// `describe` checks the other arguments, and returns what the call asks of its rank.
pub fn communicate(
    comm: ncclComm_t,
    stream: hipStream_t,
    describe: impl FnOnce(&Communicator, &Member) -> Result<Vec<Operation>>,
) -> Result<()> {
    group::submit(Communicator::find(comm).and_then(|communicator| {
        let member = communicator.ready()?.clone();
        if communicator.is_finalized.load(SeqCst) {
            return Err(refuse(ncclInvalidUsage, "the communicator has been finalized"));
        }
        let described = describe(&communicator, &member).and_then(|operations| check_buffers(operations, &member));
        let operations = described.inspect_err(|&code| communicator.note_refusal(code))?;
        Ok(Request::Communicate(Call { communicator, member, stream, operations, caller: Caller::present() }))
    }))
}

fn check_buffers(operations: Vec<Operation>, member: &Member) -> Result<Vec<Operation>> {
    for buffer in operations.iter().flat_map(|operation| operation.buffers(member)) {
        require(buffer.address != 0, "a buffer is null")?;
        let end = buffer.bytes.and_then(|bytes| buffer.address.checked_add(bytes));
        require(end.is_some_and(|end| isize::try_from(end).is_ok()), TOO_LARGE)?;
    }
    Ok(operations)
}

const TOO_LARGE: &str = "a count is too large for any buffer";

/// For a root or a peer.
pub fn check_rank(rank: i32, member: &Member) -> Result<usize> {
    let size = member.board.size;
    require((0..size as i32).contains(&rank), format_args!("a communicator of {size} ranks has no rank {rank}"))?;
    Ok(rank as usize)
}

pub fn bytes_of(count: usize, number: Number) -> Result<usize> {
    count.checked_mul(number.bytes()).ok_or_else(|| refuse(ncclInvalidArgument, TOO_LARGE))
}
