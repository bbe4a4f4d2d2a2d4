//! Questions about the library, its errors and a communicator.

use std::ffi::c_char;

use crate::communicator::Communicator;
use crate::failure::LAST_MESSAGE;
use crate::prelude::*;

#[hip(profiled)]
fn ncclGetVersion(version: Out<i32>) -> Status<ncclResult_t> {
    Ok(version.set(VERSION_CODE)?)
}

/// The words are RCCL's, since programs compare them.
#[hip(profiled)]
fn ncclGetErrorString(result: ncclResult_t) -> Text {
    Text::lend(match result {
        ncclSuccess => c"no error",
        ncclUnhandledCudaError => c"unhandled cuda error (run with NCCL_DEBUG=INFO for details)",
        ncclSystemError => c"unhandled system error (run with NCCL_DEBUG=INFO for details)",
        ncclInternalError => c"internal error - please report this issue to the NCCL developers",
        ncclInvalidArgument => c"invalid argument (run with NCCL_DEBUG=WARN for details)",
        ncclInvalidUsage => c"invalid usage (run with NCCL_DEBUG=WARN for details)",
        ncclRemoteError => c"remote process exited or there was a network error",
        ncclInProgress => c"NCCL operation in progress",
        _ => c"unknown result code",
    })
}

/// As in RCCL, the process has one message, whatever the communicator.
#[hip(profiled)]
fn ncclGetLastError(_comm: ncclComm_t) -> Text {
    // SAFETY: a text is a transparent pointer, and the message lasts and always has a terminator.
    unsafe { std::mem::transmute::<*const c_char, Text>(LAST_MESSAGE.as_ptr().cast()) }
}

/// `NCCL_DEBUG` is read whenever it matters, so there is nothing to reset.
#[hip(profiled)]
fn ncclResetDebugInit() {}

#[hip(profiled)]
fn ncclCommGetAsyncError(comm: ncclComm_t, asyncError: Out<ncclResult_t>) -> Status<ncclResult_t> {
    let communicator = Communicator::find(comm)?;
    let state = communicator.state().err().unwrap_or(ncclSuccess);
    asyncError.set(state)?;
    if !matches!(state, ncclSuccess | ncclInProgress) {
        communicator.note_failure_is_known();
    }
    Ok(())
}

#[hip(profiled)]
fn ncclCommCount(comm: ncclComm_t, count: Out<i32>) -> Status<ncclResult_t> {
    Ok(count.set(Communicator::find(comm)?.ready()?.board.size as i32)?)
}

#[hip(profiled)]
fn ncclCommCuDevice(comm: ncclComm_t, device: Out<i32>) -> Status<ncclResult_t> {
    let communicator = Communicator::find(comm)?;
    communicator.ready()?;
    Ok(device.set(communicator.device)?)
}

#[hip(profiled)]
fn ncclCommUserRank(comm: ncclComm_t, rank: Out<i32>) -> Status<ncclResult_t> {
    Ok(rank.set(Communicator::find(comm)?.ready()?.rank as i32)?)
}
