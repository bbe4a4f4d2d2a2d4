//! Lets NVIDIA's libraries load their code at a safe moment.
//!
//! They load a kernel when they first launch it. A launch from a graph or a backlog comes long after the program's call,
//! perhaps while the context is held, and then nothing else can do the work. So the first call of each kind is rehearsed
//! at once, on a stream that captures. That loads the kernels, and runs nothing.

use std::sync::Arc;
use std::time::Duration;

use rosehip_device::{ForeignLoad, Result, Unpoisoned};

use crate::batch::capture_graph;
use crate::context::Context;
use crate::driver::Handle;
use crate::queue::NON_BLOCKING;

const RETRY_AFTER: Duration = Duration::from_micros(200);

impl Context {
    /// Returns false if the context is held.
    pub fn load_foreign_code(self: &Arc<Self>, load: ForeignLoad<'_>) -> Result<bool> {
        loop {
            let Some(permit) = self.permit_to_load() else { return Ok(false) };
            match load {
                ForeignLoad::Call(call) => call(),
                ForeignLoad::Rehearse(issue) => {
                    // Whoever else is capturing may be waiting for the permit to end.
                    let Ok(_capturing) = self.capturing.try_lock() else {
                        drop(permit);
                        std::thread::sleep(RETRY_AFTER);
                        continue;
                    };
                    let stream = self.rehearsal_stream()?;
                    // SAFETY: the stream is alive, and the lock makes it ours alone.
                    unsafe { capture_graph(self, stream, || issue(stream.0), |(), _| Ok(())) }?;
                }
            }
            return Ok(true);
        }
    }

    /// It lasts as long as the context, since a library remembers the stream that it last used.
    fn rehearsal_stream(&self) -> Result<Handle> {
        let mut kept = self.loading.rehearsal_stream.lock().unpoisoned();
        if let Some(stream) = *kept {
            return Ok(stream);
        }
        // SAFETY: the pointer is to a local.
        let stream = self.fetch(|driver, handle| unsafe { (driver.create_stream)(handle, NON_BLOCKING, 0) })?;
        Ok(*kept.insert(stream))
    }
}
