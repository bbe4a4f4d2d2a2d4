//! Copies and fills that go astray. Tests of error handling make such calls on purpose, and then fetch the error.

use std::cell::Cell;

use rosehip_observe::call;

use super::{Bytes, HostAccess};
use crate::CallSite;
use crate::finding::host::BadRange;
use crate::memory::{self, Kind, Record};
use crate::session::{self, Message};

thread_local! {
    /// The key of the finding in this thread's latest call, and whether that call has failed.
    static LATEST: Cell<Option<(u64, bool)>> = const { Cell::new(None) };
}

/// Ordinary memory has no bounds that can be seen.
pub fn check_range(bytes: Bytes, writes: bool) {
    let is_bad = |found: &Record| {
        let is_outside = bytes.start < found.address || bytes.end > found.range().end;
        found.freed().is_some() || (is_outside && found.kind != Kind::Lent)
    };
    if let Some(memory) = memory::find(bytes.start).filter(|found| is_bad(found)) {
        let access = HostAccess { bytes, writes, site: CallSite::here() };
        let finding =
            BadRange { access: &access, call: call::name(), memory: &memory, is_freed: memory.freed().is_some() };
        LATEST.set(Some((session::send_once(&finding, Message::Refusable), false)));
    }
}

pub fn call_failed() {
    LATEST.set(LATEST.get().map(|(key, _)| (key, true)));
}

pub fn call_begins(name: &str) {
    if let Some((key, true)) = LATEST.take().filter(|_| name.ends_with("GetLastError")) {
        session::send(&Message::Acknowledged(key));
    }
}
