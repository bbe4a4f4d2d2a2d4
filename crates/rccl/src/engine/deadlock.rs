//! Finds ranks that wait for each other.
//!
//! A rank runs one exchange at a time, so one that is stalled does nothing more until a rank that it waits for does.
//! Follow the waits from this rank. If every rank that they lead to is stalled too, none will ever go on. For example,
//! rank 0 receives from rank 1, which is in an all-reduce and so waits for rank 0.
//!
//! A stall holds only while the rank's bell has the count that it names, since any progress comes with a ring. The bells
//! are read again at the end, which shows that all the stalls held at one moment.

use crate::board::{Ranks, Seat, Words};
use crate::member::Member;
use crate::prelude::*;

/// Says that the rank has found nothing to do since its bell had that count, and fails if it never will.
pub fn check(member: &Member, heard: u32, awaited: Ranks, function: &str) -> Result<(), Failure> {
    let stall = &member.seat().stall;
    stall.awaited.store(awaited.0, SeqCst);
    stall.function.set(Words::new(function));
    stall.since.store(u64::from(heard) + 1, SeqCst);

    let seats = member.board.seats();
    let Some(stuck) = stuck_with(member.rank, seats) else { return Ok(()) };
    let describe = |rank: usize| {
        let stall = &seats[rank].stall;
        format!("rank {rank} waits in {} for {}", stall.function.get().text(), Ranks(stall.awaited.load(SeqCst)))
    };
    let waits: Vec<_> = stuck.iter().map(describe).collect();
    let advice = "all must make matching calls in one order, and group those that have to proceed together";
    Err(Failure::new(ncclInvalidUsage, format_args!("the ranks are deadlocked: {}; {advice}", waits.join("; "))))
}

/// The count of its bell, if it is stalled.
fn stalled_at(seat: &Seat) -> Option<u32> {
    let rings = seat.bell.rings();
    (seat.stall.since.load(SeqCst) == u64::from(rings) + 1).then_some(rings)
}

fn stuck_with(first: usize, seats: &[Seat]) -> Option<Ranks> {
    let mut reached = Ranks::only(first);
    let mut visited = Ranks::default();
    let mut counts = Vec::new();
    while let Some(rank) = reached.without(visited).iter().next() {
        counts.push((rank, stalled_at(&seats[rank])?));
        visited = visited.with(Ranks::only(rank));
        reached = reached.with(Ranks(seats[rank].stall.awaited.load(SeqCst)));
    }
    counts.iter().all(|&(rank, rings)| seats[rank].bell.rings() == rings).then_some(reached)
}
