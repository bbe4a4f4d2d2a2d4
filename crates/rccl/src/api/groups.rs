//! The start and the end of a group.

use crate::group;
use crate::prelude::*;

const SIMULATION_MAGIC: u32 = 0x7468_5283;

#[hip(profiled)]
fn ncclGroupStart() -> Status<ncclResult_t> {
    group::start();
    Ok(())
}

#[hip(profiled)]
fn ncclGroupEnd() -> Status<ncclResult_t> {
    group::end()
}

#[hip(profiled, partly = "it ends the group without running it, and leaves the estimate undefined")]
fn ncclGroupSimulateEnd(simInfo: Out<ncclSimInfo_t>) -> Status<ncclResult_t> {
    group::discard()?;
    require(simInfo.get()?.magic == SIMULATION_MAGIC, "the structure did not start as NCCL_SIM_INFO_INITIALIZER")
}
