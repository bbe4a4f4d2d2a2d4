//! Each thread's default stream on each device.

use std::cell::RefCell;
use std::sync::Arc;

use super::{Options, Stream};
use crate::observe::Role;
use crate::{Device, Result, process};

#[derive(Default)]
struct OwnStreams {
    generation: u32,
    by_device: Vec<Option<Arc<Stream>>>,
}

impl OwnStreams {
    /// Those of a parent process are abandoned.
    fn of_this_process(&mut self) -> &mut Vec<Option<Arc<Stream>>> {
        if self.generation != process::generation() {
            self.generation = process::generation();
            std::mem::forget(std::mem::take(&mut self.by_device));
        }
        &mut self.by_device
    }
}

impl Drop for OwnStreams {
    fn drop(&mut self) {
        for stream in self.of_this_process().drain(..).flatten() {
            // It fails only if a device reset came first, or the process is exiting from a callback.
            let _ = stream.destroy();
        }
    }
}

thread_local! {
    static OWN_STREAMS: RefCell<OwnStreams> = RefCell::default();
}

impl Stream {
    pub fn per_thread(device: &'static Device) -> Result<Arc<Self>> {
        let own = OWN_STREAMS.try_with(|own| {
            let mut own = own.borrow_mut();
            let streams = own.of_this_process();
            if streams.len() <= device.ordinal() {
                streams.resize(device.ordinal() + 1, None);
            }
            match &mut streams[device.ordinal()] {
                Some(stream) if !stream.is_destroyed() => Ok(stream.clone()),
                slot => Ok(slot.insert(Self::with_handle(device, Role::PerThread, Options::default())?).clone()),
            }
        });
        // An exiting thread has lost its own stream. The null stream gives at least the same ordering.
        own.unwrap_or_else(|_| device.start().cloned())
    }
}
