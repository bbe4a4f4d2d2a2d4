//! Takes a seat on a board, and waits until all are taken.

use std::fs::File;

use super::until;
use crate::board::{Doorway, Identity, State};
use crate::member::Member;
use crate::prelude::*;

const SHARING_VARIABLE: &str = "NCCL_MULTI_RANK_GPU_ENABLE";

pub fn ranks_may_share_devices() -> bool {
    std::env::var_os(SHARING_VARIABLE).is_some_and(|value| value == "1")
}

/// `absence` says why a rank that has not come never will, if that is known.
pub async fn join(
    file: File,
    size: usize,
    rank: usize,
    identity: Identity,
    absence: impl Fn(usize) -> Option<Failure>,
) -> Result<Member, Failure> {
    let doorway = Doorway::of(&file)?;
    let header = doorway.header();
    let tell_others = |failure: &Failure| header.refusal.give(failure);
    let seated = doorway.enter(&file, size).and_then(|board| Member::sit(board, rank, identity));
    let member = seated.inspect_err(tell_others)?;

    let seats = member.board.seats();
    let obstacle_of = |other: usize| match seats[other].state() {
        State::Empty | State::Claimed => absence(other),
        state => (state == State::Left || member.has_died(other)).then(|| member.loss_of(other)),
    };
    // A rank that refuses says why and then leaves, so its reason is read last.
    let obstacle = || {
        let loss = member.peers().iter().find_map(&obstacle_of);
        header.refusal.get().map(Failure::seen_from_afar).or(loss)
    };
    let have_all_come = || seats.iter().all(|seat| seat.state() >= State::Joined);
    until(have_all_come, obstacle).await.inspect_err(tell_others)?;

    // Some seat may be that of a rank that gave up waiting. A refusal that comes later is of one rank too many.
    if let Some(refusal) = header.refusal.get().filter(|_| header.is_complete.load(SeqCst) == 0) {
        return Err(refusal.seen_from_afar());
    }
    header.is_complete.store(1, SeqCst);
    forbid_shared_devices(&member)?;
    Ok(member)
}

fn forbid_shared_devices(member: &Member) -> Result<(), Failure> {
    let devices: Vec<_> = (0..member.board.size).map(|rank| member.identity_of(rank).device).collect();
    let with_earlier = |later: usize| Some((devices[..later].iter().position(|&it| it == devices[later])?, later));
    let Some((earlier, later)) = (0..devices.len()).find_map(with_earlier).filter(|_| !ranks_may_share_devices())
    else {
        return Ok(());
    };
    let message = format_args!(
        "ranks {earlier} and {later} have the same device, which RCCL forbids; give each its own with hipSetDevice \
         (ROSEHIP_DEVICES=cpu:{} makes enough), or set {SHARING_VARIABLE}=1",
        devices.len()
    );
    Err(Failure::new(ncclInvalidUsage, message))
}
