//! Makes communicators from the ranks of another.
//!
//! Each rank makes a file, and sends it to the others with its colour and key. All then know who belongs together, and
//! join the board in the file of their first rank. Only those that take part are waited for, so a communicator can
//! shrink after a rank has died.

use super::unique_id::{open_ticket, ticket_for};
use super::{join, until};
use crate::board::{Doorway, Invitation, Ranks, State};
use crate::member::Member;
use crate::prelude::*;

pub struct Split {
    pub parent: Arc<Member>,
    pub participants: Ranks,
    pub color: i32,
    pub key: i32,
}

impl Split {
    /// Splits of one parent are paired by the order of their first polls.
    pub async fn run(self) -> Result<Option<Member>, Failure> {
        let file = Doorway::new_file()?;
        let Self { color, key, .. } = self;
        let own = Invitation { color, key, participants: self.participants.0, ticket: ticket_for(&file)? };
        let mut roster = self.exchange(own).await?;
        if let Some((rank, _)) = roster.iter().find(|(_, other)| other.participants != own.participants) {
            let message = format_args!("ranks {} and {rank} disagree on which ranks to exclude", self.parent.rank);
            return Err(Failure::new(ncclInvalidUsage, message));
        }
        roster.retain(|(_, other)| other.color == color && color != NCCL_SPLIT_NOCOLOR);
        roster.sort_by_key(|&(rank, other)| (other.key, rank));
        let Some(new_rank) = roster.iter().position(|&(rank, _)| rank == self.parent.rank) else { return Ok(None) };

        let (first, Invitation { ticket, .. }) = roster[0];
        let has_given_up = || Failure::new(ncclRemoteError, format_args!("rank {first} has given up its split"));
        let shared = open_ticket(&ticket).ok_or_else(has_given_up)?;
        let absence = |new_rank: usize| self.obstacle(roster[new_rank].0);
        join(shared, roster.len(), new_rank, self.parent.identity, absence).await.map(Some)
    }

    /// Returns every participant's invitation, with its rank.
    async fn exchange(&self, own: Invitation) -> Result<Vec<(usize, Invitation)>, Failure> {
        let Member { board, rank, splits, .. } = &*self.parent;
        let number_for = |other: usize| (other, splits[other].fetch_add(1, SeqCst));
        let numbers: Vec<_> = self.participants.iter().map(number_for).collect();
        for &(other, number) in &numbers {
            let outbox = &board.lane(*rank, other).invitations;
            until(|| number < outbox.end_of_room(), || self.obstacle(other)).await?;
            outbox.item(number).set(own);
            outbox.posted.store(number + 1, SeqCst);
        }
        let mut invitations = Vec::new();
        for &(other, number) in &numbers {
            let inbox = &board.lane(other, *rank).invitations;
            until(|| number < inbox.posted.load(SeqCst), || self.obstacle(other)).await?;
            invitations.push((other, inbox.item(number).get()));
            inbox.taken.store(number + 1, SeqCst);
        }
        Ok(invitations)
    }

    /// A rank whose operations have failed can still take part.
    fn obstacle(&self, awaited: usize) -> Option<Failure> {
        let parent = &self.parent;
        let is_gone = |&rank: &usize| parent.board.seats()[rank].state() == State::Left || parent.has_died(rank);
        [parent.rank, awaited].into_iter().find(is_gone).map(|rank| parent.loss_of(rank))
    }
}
