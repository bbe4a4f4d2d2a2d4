//! Making communicators, which has to wait for other ranks.
//!
//! One thread may make several in a group, and a non-blocking one must go on after its call has returned. So each is a
//! future, and whichever thread asks about any of them advances them all. No thread is started.

mod join;
mod split;
mod unique_id;

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::OnceLock;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use rosehip_device::process::PerProcess;

pub use self::join::{join, ranks_may_share_devices};
pub use self::split::Split;
pub use self::unique_id::{new_id, open_id};
use crate::member::Member;
use crate::prelude::*;

const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);

/// It is empty until the making ends. A rank that a split leaves out gets no member.
pub type Outcome = Arc<OnceLock<Result<Option<Arc<Member>>>>>;

pub struct Creation {
    work: Pin<Box<dyn Future<Output = Result<Option<Member>, Failure>> + Send>>,
    pub outcome: Outcome,
}

static UNDER_WAY: PerProcess<Mutex<Vec<Creation>>> = PerProcess::new(Mutex::default);

impl Creation {
    pub fn new(work: impl Future<Output = Result<Option<Member>, Failure>> + Send + 'static) -> Self {
        Self { work: Box::pin(work), outcome: Outcome::default() }
    }

    pub fn start(self) {
        UNDER_WAY.get().lock().unpoisoned().push(self);
    }

    /// Returns true if it has ended. Setting the outcome from outside ends it too.
    fn advance(&mut self) -> bool {
        if self.outcome.get().is_none()
            && let Poll::Ready(made) = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            _ = self.outcome.set(made.map(|member| member.map(Arc::new)).map_err(|failure| failure.report()));
            unique_id::close_used_ids();
        }
        self.outcome.get().is_some()
    }
}

pub fn advance_all() {
    UNDER_WAY.get().lock().unpoisoned().retain_mut(|creation| !creation.advance());
}

pub fn wait_for(outcome: &Outcome) -> Result<()> {
    let mut pause = SHORTEST_PAUSE;
    loop {
        advance_all();
        if let Some(made) = outcome.get() {
            return made.clone().map(drop);
        }
        std::thread::sleep(pause);
        pause = LONGEST_PAUSE.min(pause + pause / 4);
    }
}

/// Waits for the condition, unless there is an obstacle. A rank may meet the condition and then leave, so an obstacle
/// counts only if it was there first.
async fn until(holds: impl Fn() -> bool, obstacle: impl Fn() -> Option<Failure>) -> Result<(), Failure> {
    poll_fn(|_| match if holds() { None } else { obstacle() } {
        _ if holds() => Poll::Ready(Ok(())),
        Some(failure) => Poll::Ready(Err(failure)),
        None => Poll::Pending,
    })
    .await
}
