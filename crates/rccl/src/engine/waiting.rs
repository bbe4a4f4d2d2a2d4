//! Polls a rank's strands, sleeps between, and notices when it waits in vain.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::deadlock;
use crate::board::Ranks;
use crate::member::Member;
use crate::prelude::*;

/// Going to sleep and being woken takes about this long.
const LISTENING_TIME: Duration = Duration::from_micros(30);
/// A rank that has had no news for this long looks for a dead peer, and for a deadlock.
const PATIENCE: Duration = Duration::from_millis(100);

pub type Strand<'a> = Pin<Box<dyn Future<Output = Result<(), Failure>> + 'a>>;

pub struct Waiting<'a> {
    member: &'a Member,
    /// Whom the strands were waiting for when they were last polled.
    awaited: Cell<Ranks>,
    /// The call that one of them was waiting in.
    function: Cell<&'static str>,
}

impl<'a> Waiting<'a> {
    pub fn new(member: &'a Member) -> Result<Self, Failure> {
        let waiting = Self { member, awaited: Cell::default(), function: Cell::default() };
        waiting.check_own_seat().map(|()| waiting)
    }

    fn check_own_seat(&self) -> Result<(), Failure> {
        if self.member.seat().has_stopped() { Err(self.member.loss_of(self.member.rank)) } else { Ok(()) }
    }

    /// Waits until no rank is late. The last of those that are must ring this one's bell when it no longer is.
    pub async fn until_none(&self, function: &'static str, late: impl Fn() -> Ranks) {
        poll_fn(|_| {
            let late = late();
            if late.is_empty() {
                return Poll::Ready(());
            }
            self.awaited.set(self.awaited.get().with(late));
            self.function.set(function);
            Poll::Pending
        })
        .await;
    }

    /// Runs the strands until all have ended, or one fails.
    pub fn finish(&self, mut strands: Vec<Strand>) -> Result<(), Failure> {
        let member = self.member;
        let bell = &member.seat().bell;
        let mut dead = Ranks::default();
        let mut is_stalled = false;
        loop {
            // A peer may do its part and then go. So it is missed only if it had gone before the strands looked.
            let heard = bell.rings();
            let gone = member.peers().filter(|peer| member.board.seats()[peer].has_stopped()).with(dead);
            self.poll(&mut strands)?;
            if strands.is_empty() {
                return Ok(());
            }
            self.check_own_seat()?;
            let awaited = self.awaited.get();
            if let Some(peer) = awaited.iter().find(|&peer| gone.contains(peer)) {
                return Err(member.loss_of(peer));
            }
            if is_stalled {
                deadlock::check(member, heard, awaited, self.function.get())?;
            }
            is_stalled = !(bell.listen(heard, LISTENING_TIME) || bell.sleep(heard, PATIENCE));
            if is_stalled {
                dead = awaited.filter(|peer| member.has_died(peer));
            }
        }
    }

    /// Removes those that end.
    fn poll(&self, strands: &mut Vec<Strand>) -> Result<(), Failure> {
        self.awaited.take();
        let mut outcome = Ok(());
        strands.retain_mut(|strand| {
            if outcome.is_err() {
                return false;
            }
            let polled = strand.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            polled.map(|ended| outcome = ended).is_pending()
        });
        outcome
    }
}
