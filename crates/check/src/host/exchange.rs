//! The order that exchanges, such as collectives, make between streams.
//!
//! An exchange reads its inputs when it begins, which may be before its partners have. It writes its outputs once it has
//! heard from them, so those writes, and the stream's later work, follow all that came before the partners began.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use rosehip_abi::interface::exchange::FOREIGN_TICKET;
use rosehip_device::process::PerProcess;
use rosehip_device::{Observer, Unpoisoned};

use super::checker;
use super::order::Point;

/// An older ticket is taken for a foreign one, which errs on the side of silence.
const MAX_REMEMBERED: usize = 1024;

/// The exchanges that have begun, with the stream of each. Their tickets count from one.
#[derive(Default)]
struct Beginnings {
    forgotten: u64,
    points: VecDeque<(u64, Point)>,
}

static BEGINNINGS: PerProcess<Mutex<Beginnings>> = PerProcess::new(Mutex::default);

/// One run of an exchange.
pub struct ExchangeRecord {
    stream: u64,
    pub beginning: Point,
    followed: Mutex<Vec<Point>>,
}

impl ExchangeRecord {
    pub fn new(stream: u64) -> Arc<Self> {
        Arc::new(Self { stream, beginning: Point::default(), followed: Mutex::default() })
    }

    /// For the moment when it starts to run.
    pub fn begin(&self, permits_operands: bool) -> impl Observer {
        let mut beginnings = BEGINNINGS.get().lock().unpoisoned();
        if beginnings.points.len() == MAX_REMEMBERED {
            beginnings.points.pop_front();
            beginnings.forgotten += 1;
        }
        beginnings.points.push_back((self.stream, self.beginning.clone()));
        Run { record: self, permits_operands, ticket: beginnings.forgotten + beginnings.points.len() as u64 }
    }

    pub fn followed(&self) -> Vec<Point> {
        self.followed.lock().unpoisoned().clone()
    }
}

struct Run<'a> {
    record: &'a ExchangeRecord,
    permits_operands: bool,
    ticket: u64,
}

impl Observer for Run<'_> {
    fn permits_operands(&self) -> bool {
        self.permits_operands
    }

    fn ticket(&self) -> u64 {
        self.ticket
    }

    fn follow(&self, ticket: u64) {
        let partner = BEGINNINGS.get().lock().unpoisoned().find(ticket);
        let points = partner.map_or_else(all_that_was_told, |point| vec![point]);
        self.record.followed.lock().unpoisoned().extend(points);
    }
}

impl Beginnings {
    fn find(&self, ticket: u64) -> Option<Point> {
        let index = ticket.checked_sub(self.forgotten + 1).filter(|_| ticket != FOREIGN_TICKET)?;
        self.points.get(index as usize).map(|(_, point)| point.clone())
    }
}

/// Another process may have heard from any exchange of ours that has begun, or from the host.
fn all_that_was_told() -> Vec<Point> {
    let awaited_by_host = Point::new(checker().order.host_clock(0).into());
    let latest: BTreeMap<_, _> = BEGINNINGS.get().lock().unpoisoned().points.iter().cloned().collect();
    latest.into_values().chain([awaited_by_host]).collect()
}
