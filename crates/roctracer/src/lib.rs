//! The exports of `libroctracer64` that a program calls to say which part of its run is worth profiling.
//!
//! As on ROCm, they do nothing unless a tool is listening, and `rosehip trace` shows them as marks. The rest of AMD's
//! library is the interface for writing such tools, which is not here.

use rosehip_observe::trace::{self, Event};

#[unsafe(no_mangle)]
extern "C" fn roctracer_version_major() -> u32 {
    4
}

#[unsafe(no_mangle)]
extern "C" fn roctracer_version_minor() -> u32 {
    1
}

#[unsafe(no_mangle)]
extern "C" fn roctracer_start() {
    trace::record(Event::Mark("roctracer_start".into()));
}

#[unsafe(no_mangle)]
extern "C" fn roctracer_stop() {
    trace::record(Event::Mark("roctracer_stop".into()));
}
