//! The beginning and the end of communicators.

use rosehip_library::{Engine, Stream, explain};

use super::communication::check_rank;
use super::config;
use crate::board::{Identity, MAX_RANKS, Process, Ranks};
use crate::communicator::Communicator;
use crate::group::{self, Request};
use crate::prelude::*;
use crate::runtime::{current_device, device_count, on_device, uuid};
use crate::setup::{self, Creation, Split};

const NULL: ncclComm_t = ncclComm_t(0);

fn identify(device: i32) -> Result<Identity> {
    let engine = on_device(device, || Ok(Stream::find(hipStream_t(0))?.engine()))?;
    let process = Process::own().map_err(|failure| failure.report())?;
    Ok(Identity { process, device: uuid(device)?, is_reachable: (engine == Engine::Cpu).into() })
}

/// The program has the handle at once, so that another thread can abort it.
fn request_rank(
    comm: Out<ncclComm_t>,
    [nranks, rank]: [i32; 2],
    id: ncclUniqueId,
    device: i32,
    config: Out<ncclConfig_t>,
) -> Result<Request> {
    comm.set(NULL)?;
    require((0..nranks).contains(&rank), format_args!("a communicator of {nranks} ranks has no rank {rank}"))?;
    if nranks as usize > MAX_RANKS {
        let message = format_args!("a communicator may have at most {MAX_RANKS} ranks here");
        return Err(Failure::new(ncclInvalidUsage, message).report());
    }
    let is_blocking = config::is_blocking(config, true)?;
    let identity = identify(device)?;
    let creation = Creation::new(async move {
        setup::join(setup::open_id(id)?, nranks as usize, rank as usize, identity, |_| None).await.map(Some)
    });
    comm.set(Communicator::add(device, is_blocking, creation.outcome.clone())?)?;
    Ok(Request::Create { creation, parent: None, is_blocking })
}

/// A blocking communicator that fails at once leaves the program nothing to destroy.
fn create(comm: Out<ncclComm_t>, request: Result<Request>) -> Result<()> {
    let is_awaited = matches!(request, Ok(Request::Create { is_blocking: true, .. })) && !group::is_open();
    group::submit(request).inspect_err(|_| {
        if is_awaited {
            withdraw(comm);
        }
    })
}

fn withdraw(comm: Out<ncclComm_t>) {
    if let Ok(handle) = comm.get() {
        _ = ncclCommAbort(handle);
        comm.offer(NULL);
    }
}

#[hip(profiled)]
fn ncclGetUniqueId(uniqueId: Out<ncclUniqueId>) -> Status<ncclResult_t> {
    require(!uniqueId.is_null(), "the pointer to the id is null")?;
    if std::env::var_os("NCCL_COMM_ID").is_some() {
        explain("RCCL: NCCL_COMM_ID has no effect here, so one process must make the id and pass it to all ranks");
    }
    Ok(uniqueId.set(setup::new_id().map_err(|failure| failure.report())?)?)
}

#[hip(profiled)]
fn ncclCommInitRank(comm: Out<ncclComm_t>, nranks: i32, commId: ncclUniqueId, rank: i32) -> Status<ncclResult_t> {
    ncclCommInitRankConfig(comm, nranks, commId, rank, Out::NULL)
}

#[hip(profiled)]
fn ncclCommInitRankConfig(
    comm: Out<ncclComm_t>,
    nranks: i32,
    commId: ncclUniqueId,
    rank: i32,
    config: Out<ncclConfig_t>,
) -> Status<ncclResult_t> {
    create(comm, current_device().and_then(|device| request_rank(comm, [nranks, rank], commId, device, config)))
}

/// On one machine, the first id serves all ranks.
#[hip(profiled)]
fn ncclCommInitRankScalable(
    newcomm: Out<ncclComm_t>,
    nranks: i32,
    myrank: i32,
    nId: i32,
    commIds: Out<ncclUniqueId>,
    config: Out<ncclConfig_t>,
) -> Status<ncclResult_t> {
    let first = require((1..=nranks).contains(&nId), "there must be at least one id, and at most one for each rank");
    match first.and_then(|()| Ok(commIds.get()?)) {
        Ok(id) => ncclCommInitRankConfig(newcomm, nranks, id, myrank, config),
        Err(code) => group::submit(Err(code)),
    }
}

#[hip(profiled)]
fn ncclCommInitAll(comm: Out<ncclComm_t>, ndev: i32, devlist: In<i32>) -> Status<ncclResult_t> {
    require(!comm.is_null(), "the array of communicators is null")?;
    require(ndev >= 0, "the number of devices is negative")?;
    let devices = choose_devices(ndev, devlist)?;
    if devices.is_empty() {
        return Ok(());
    }
    let id = setup::new_id().map_err(|failure| failure.report())?;
    // SAFETY: the program's array has an element for each device.
    let element = |rank: usize| unsafe { Out::new(Ptr(comm.input().address() + rank * size_of::<ncclComm_t>())) };
    group::start();
    for (rank, &device) in devices.iter().enumerate() {
        // The end of the group repeats a refusal.
        _ = group::submit(request_rank(element(rank), [ndev, rank as i32], id, device, Out::NULL));
    }
    group::end().inspect_err(|&code| {
        if code != ncclInProgress {
            (0..devices.len()).map(element).for_each(withdraw);
        }
    })
}

fn choose_devices(count: i32, list: In<i32>) -> Result<Vec<i32>> {
    let available = device_count()?;
    let mut devices = Vec::new();
    for index in 0..count {
        let device = if list.is_null() { index } else { list.at(index as usize)? };
        if !(0..available).contains(&device) {
            let message = format_args!("there is no device {device}; ROSEHIP_DEVICES=cpu:N makes N of them");
            return Err(Failure::new(ncclUnhandledCudaError, message).report());
        }
        if devices.contains(&device) && !setup::ranks_may_share_devices() {
            return Err(refuse(ncclInvalidUsage, format_args!("device {device} is in the list twice")));
        }
        devices.push(device);
    }
    Ok(devices)
}

/// As in RCCL, the parent decides whether the call blocks.
fn request_split(
    parent: Arc<Communicator>,
    split: Split,
    newcomm: Out<ncclComm_t>,
    config: Out<ncclConfig_t>,
) -> Result<Request> {
    newcomm.set(NULL)?;
    let is_left_out = split.color == NCCL_SPLIT_NOCOLOR;
    let creation = Creation::new(split.run());
    if !is_left_out {
        let is_blocking = config::is_blocking(config, parent.is_blocking)?;
        newcomm.set(Communicator::add(parent.device, is_blocking, creation.outcome.clone())?)?;
    }
    Ok(Request::Create { creation, is_blocking: parent.is_blocking, parent: Some(parent) })
}

#[hip(profiled)]
fn ncclCommSplit(
    comm: ncclComm_t,
    color: i32,
    key: i32,
    newcomm: Out<ncclComm_t>,
    config: Out<ncclConfig_t>,
) -> Status<ncclResult_t> {
    let request = Communicator::find(comm).and_then(|parent| {
        let member = parent.ready()?.clone();
        let split = Split { participants: member.board.everyone(), parent: member, color, key };
        request_split(parent, split, newcomm, config)
    });
    create(newcomm, request)
}

#[hip(profiled)]
fn ncclCommShrink(
    comm: ncclComm_t,
    excludeRanksList: Out<i32>,
    excludeRanksCount: i32,
    newcomm: Out<ncclComm_t>,
    config: Out<ncclConfig_t>,
    shrinkFlags: i32,
) -> Status<ncclResult_t> {
    let request = Communicator::find(comm).and_then(|parent| {
        let aborts = shrinkFlags & NCCL_SHRINK_ABORT != 0;
        let member = if aborts { parent.member() } else { parent.ready() }?.clone();
        require(excludeRanksCount > 0, "a communicator must shrink by at least one rank")?;
        let listed = excludeRanksList.input().list(excludeRanksCount as usize)?;
        let excluded = listed.into_iter().map(|rank| check_rank(rank, &member)).collect::<Result<Ranks>>()?;
        require(!excluded.contains(member.rank), "a rank that is excluded must not make the call")?;
        let participants = member.board.everyone().without(excluded);
        let split = Split { parent: member.clone(), participants, color: 0, key: 0 };
        let request = request_split(parent, split, newcomm, config)?;
        if aborts {
            member.cancel_operations();
        }
        Ok(request)
    });
    create(newcomm, request)
}

#[hip(profiled)]
fn ncclCommFinalize(comm: ncclComm_t) -> Status<ncclResult_t> {
    if comm == NULL {
        return Ok(());
    }
    group::submit(Communicator::find(comm).and_then(|communicator| {
        communicator.ready()?;
        require(!communicator.is_finalized.load(SeqCst), "the communicator has been finalized already")?;
        Ok(Request::Finalize(communicator))
    }))
}

#[hip(profiled)]
fn ncclCommDestroy(comm: ncclComm_t) -> Status<ncclResult_t> {
    if comm == NULL {
        return Ok(());
    }
    group::submit(Communicator::find(comm).map(|communicator| Request::Destroy(communicator, comm)))
}

#[hip(profiled)]
fn ncclCommAbort(comm: ncclComm_t) -> Status<ncclResult_t> {
    if comm != NULL {
        Communicator::find(comm)?.abort(comm);
    }
    Ok(())
}
