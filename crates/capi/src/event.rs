//! Events.

use rosehip_core::Event;

use crate::prelude::*;

pub static EVENTS: Table<Arc<Event>> = Table::empty();

impl hipEvent_t {
    pub fn new(event: Arc<Event>) -> Self {
        Self(EVENTS.insert(event.id(), event))
    }

    pub fn get(self) -> Result<Arc<Event>> {
        EVENTS.get(self.0).ok_or(Error::InvalidHandle)
    }
}

#[hip("4.2")]
fn hipEventCreate(event: Out<hipEvent_t>) -> Status {
    hipEventCreateWithFlags(event, hipEventDefault)
}

#[hip("4.2")]
fn hipEventCreateWithFlags(event: Out<hipEvent_t>, flags: u32) -> Status {
    const SCOPES: u32 = hipEventDisableSystemFence | hipEventReleaseToDevice | hipEventReleaseToSystem;
    valid(flags & !(SCOPES | hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess) == 0)?;
    let is_timed = flags & hipEventDisableTiming == 0;
    valid((flags & SCOPES).count_ones() <= 1 && !(is_timed && flags & hipEventInterprocess != 0))?;
    event.set_with(|| {
        let device = Device::current()?;
        let is_shared = flags & hipEventInterprocess != 0;
        Ok(hipEvent_t::new(if is_shared { Event::new_shared(device)? } else { Event::new(device, is_timed) }))
    })
}

#[hip("4.2")]
fn hipEventDestroy(event: hipEvent_t) -> Status {
    require(event.0 != 0, Error::InvalidHandle)?;
    require(EVENTS.remove(event.0).is_some(), Error::ContextIsDestroyed)
}

#[hip("4.2", per_thread)]
fn hipEventRecord(event: hipEvent_t, #[default(0)] stream: hipStream_t) -> Status {
    event.get()?.record(&*stream.get()?)
}

#[hip("6.4")]
fn hipEventRecordWithFlags(event: hipEvent_t, #[default(0)] stream: hipStream_t, #[default(0)] flags: u32) -> Status {
    match flags {
        hipEventRecordDefault => hipEventRecord(event, stream),
        hipEventRecordExternal => event.get()?.record_external(&*stream.get()?),
        _ => Err(Error::InvalidValue),
    }
}

#[hip("4.2", per_thread)]
fn hipStreamWaitEvent(stream: hipStream_t, event: hipEvent_t, #[default(0)] flags: u32) -> Status {
    let (event, stream) = (event.get()?, stream.get_resource()?);
    match flags {
        hipEventWaitDefault => event.hold_back(&stream),
        hipEventWaitExternal => event.hold_back_external(&stream),
        _ => Err(Error::InvalidValue),
    }
}

#[hip("4.2")]
fn hipEventQuery(event: hipEvent_t) -> Status {
    require(event.get()?.is_reached()?, Error::NotReady)
}

#[hip("4.2")]
fn hipEventSynchronize(event: hipEvent_t) -> Status {
    event.get()?.synchronize()
}

#[hip("4.2")]
fn hipEventElapsedTime(milliseconds: Out<f32>, start: hipEvent_t, stop: hipEvent_t) -> Status {
    milliseconds.set_with(|| start.get()?.milliseconds_until(&*stop.get()?))
}
