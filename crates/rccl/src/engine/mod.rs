//! Runs a rank's operations, when their stream reaches them.
//!
//! The operations of a group must make progress together: a rank that sends to its neighbour must receive meanwhile, or
//! a ring of them would wait for ever. So they are split into strands, each of which is a future: one for the
//! collectives, and one for each peer and direction. One thread polls them all, and sleeps when none can go on. It holds
//! none of the device's workers, and hands them each large piece of work that is ready.

mod collective;
mod deadlock;
mod memory;
mod transfer;
mod waiting;

use std::panic::{AssertUnwindSafe, catch_unwind};

use rosehip_library::{Assistant, Exchange, Ticket};

use self::memory::{Memory, Move};
use self::waiting::{Strand, Waiting};
use crate::board::Ranks;
use crate::member::Member;
use crate::operation::{Collective, Operation, Transfer};
use crate::prelude::*;

/// All that a group asks of one rank.
pub struct Batch {
    member: Arc<Member>,
    name: &'static str,
    collectives: Vec<Collective>,
    /// Both are sorted by peer, and otherwise in the order of the calls.
    sends: Vec<Transfer>,
    receives: Vec<Transfer>,
}

impl Batch {
    pub fn new(member: Arc<Member>, operations: impl Iterator<Item = Operation>) -> Result<Self> {
        let mut batch = Self { member, name: "", collectives: Vec::new(), sends: Vec::new(), receives: Vec::new() };
        for operation in operations {
            let is_alike = batch.name.is_empty() || batch.name == operation.function();
            batch.name = if is_alike { operation.function() } else { "ncclGroupEnd" };
            match operation {
                Operation::Collective(collective) => batch.collectives.push(collective),
                Operation::Send(transfer) => batch.sends.push(transfer),
                Operation::Receive(transfer) => batch.receives.push(transfer),
            }
        }
        batch.sends.sort_by_key(|transfer| transfer.peer);
        batch.receives.sort_by_key(|transfer| transfer.peer);
        let sizes = |transfers| batch.own(transfers).map(|transfer| transfer.bytes);
        if !sizes(&batch.sends).eq(sizes(&batch.receives)) {
            let message = "a rank that sends to itself must receive as much from itself, in the same group";
            return Err(Failure::new(ncclInvalidUsage, message).report());
        }
        Ok(batch)
    }

    /// Those between the rank and itself.
    fn own<'a>(&self, transfers: &'a [Transfer]) -> impl Iterator<Item = &'a Transfer> + use<'a> {
        let rank = self.member.rank;
        transfers.iter().filter(move |transfer| transfer.peer == rank)
    }

    fn by_peer<'a>(&self, transfers: &'a [Transfer]) -> impl Iterator<Item = &'a [Transfer]> + use<'a> {
        let rank = self.member.rank;
        transfers.chunk_by(|first, second| first.peer == second.peer).filter(move |run| run[0].peer != rank)
    }

    fn perform(&self, assistant: &Assistant) -> Result<(), Failure> {
        let member = &*self.member;
        let memory = Memory::new(member, assistant)?;
        let received_bytes = self.receives.iter().map(|receive| receive.bytes).fold(0, usize::saturating_add);
        let run = &Run { member, assistant, memory, waiting: Waiting::new(member)?, received_bytes };
        let (sends, _saved) = run.locate_sends(&self.sends)?;
        let to_itself = self.own(&sends).zip(self.own(&self.receives)).map(|(send, receive)| Move {
            to: assistant.reach(receive.address),
            from: send.address,
            bytes: send.bytes,
        });
        let to_itself: Vec<_> = to_itself.collect();
        run.memory.copy_out(&to_itself, run.received_bytes)?;

        let mut strands: Vec<Strand> = vec![Box::pin(run.collectives(&self.collectives))];
        strands.extend(self.by_peer(&sends).map(|sends| Box::pin(run.send(sends)) as Strand));
        strands.extend(self.by_peer(&self.receives).map(|receives| Box::pin(run.receive(receives)) as Strand));
        run.waiting.finish(strands)
    }
}

impl Exchange for Batch {
    fn name(&self) -> &'static str {
        self.name
    }

    fn run(&self, assistant: &Assistant) -> bool {
        let _turn = self.member.turn.lock().unpoisoned();
        let bug = |_| Err(Failure::new(ncclInternalError, format_args!("{} met a bug in rosehip itself", self.name)));
        let outcome = catch_unwind(AssertUnwindSafe(|| self.perform(assistant))).unwrap_or_else(bug);
        outcome.inspect_err(|failure| self.member.fail(failure)).is_ok()
    }

    fn is_failure_known(&self) -> bool {
        self.member.is_aborted.load(SeqCst) || self.member.is_failure_known.load(SeqCst)
    }
}

/// What the strands of one run share.
struct Run<'a> {
    member: &'a Member,
    assistant: &'a Assistant<'a>,
    memory: Memory<'a>,
    waiting: Waiting<'a>,
    /// Those of all the receives together.
    received_bytes: usize,
}

impl Run<'_> {
    /// Tells the checker that this rank's results depend on that one's.
    fn follow(&self, rank: usize, ticket: Ticket) {
        self.assistant.follow(if self.member.shares_process_with(rank) { ticket } else { Ticket::FOREIGN });
    }

    async fn wait_for(&self, function: &'static str, peer: usize, is_ready: impl Fn() -> bool) {
        self.waiting.until_none(function, || Ranks::only(peer).filter(|_| !is_ready())).await;
    }
}
