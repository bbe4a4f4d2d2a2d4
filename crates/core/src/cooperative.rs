//! Cooperative launches, on one device or several, and the memory in which their grids meet.

use std::mem::offset_of;
use std::sync::{Arc, OnceLock};

use rosehip_abi::kernel::{Barrier, GridState};
use rosehip_device::{Code, Memory, MemoryKind};

use crate::launch::{Launch, volume};
use crate::sync::{Mutex, rank};
use crate::{Device, Error, Result, Stream, memory, require};

/// A stream's launches run one at a time, so they share it.
pub(crate) struct GridMemory {
    device: &'static Device,
    /// Locked from writing the state until the launch is queued behind it.
    state: Mutex<Option<Box<dyn Memory>>, { rank::GRID_STATE }>,
    /// For the launches in which this stream has rank 0.
    multi_grid_barrier: OnceLock<Box<dyn Memory>>,
}

impl GridMemory {
    pub fn new(device: &'static Device) -> Self {
        Self { device, state: Mutex::default(), multi_grid_barrier: OnceLock::new() }
    }

    fn multi_grid_barrier(&self) -> Result<u64> {
        if self.multi_grid_barrier.get().is_none() {
            let spare = self.device.spare_multi_grid_barriers.lock().pop();
            // A used one keeps its generation for late pollers. Its count may be left from a fault.
            let (barrier, zeros) = match spare {
                Some(used) => (used, offset_of!(Barrier, generation)),
                None => {
                    (self.device.backend().allocate(MemoryKind::Pinned, size_of::<Barrier>())?, size_of::<Barrier>())
                }
            };
            // SAFETY: the memory has a barrier's size.
            unsafe { memory::write_now(self.device, barrier.address(), &[0; size_of::<Barrier>()][..zeros]) }?;
            self.multi_grid_barrier.get_or_init(|| barrier);
        }
        Ok(self.multi_grid_barrier.get().map_or(0, |barrier| barrier.address() as u64))
    }
}

impl Drop for GridMemory {
    fn drop(&mut self) {
        let state = self.state.lock().take();
        self.device.spare_grid_states.lock().extend(state);
        self.device.spare_multi_grid_barriers.lock().extend(self.multi_grid_barrier.take());
    }
}

fn thread_count(launch: &Launch) -> u64 {
    volume(launch.grid) * volume(launch.block)
}

impl Stream {
    pub(crate) fn run_cooperative(&self, launch: &Launch, code: Arc<dyn Code>) -> Result<()> {
        self.run_grid(
            launch,
            code,
            GridState { grid_count: 1, thread_count: thread_count(launch), ..GridState::default() },
        )
    }

    fn run_grid(&self, launch: &Launch, code: Arc<dyn Code>, state: GridState) -> Result<()> {
        let device = self.device();
        let mut slot = self.grid_memory.state.lock();
        let memory = match slot.take().or_else(|| device.spare_grid_states.lock().pop()) {
            Some(memory) => memory,
            None => device.backend().allocate(MemoryKind::Device, size_of::<GridState>())?,
        };
        let address = slot.insert(memory).address();
        // SAFETY: `GridState` is made of integers, with no padding between them.
        let bytes = unsafe { std::slice::from_raw_parts((&raw const state).cast(), size_of::<GridState>()) };
        // SAFETY: the memory has that size, and outlives the stream's work.
        unsafe { self.write(address, bytes) }?;
        // SAFETY: the state outlives the stream's work, and the kernel's own accesses are up to its author.
        self.enqueue(|queue| unsafe { queue.submit(launch.command(code, Some(address))) })
    }
}

#[derive(Clone, Copy)]
pub struct Meeting {
    /// No kernel starts before all the streams' earlier work is done.
    pub before: bool,
    /// No later work starts before all the kernels are done.
    pub after: bool,
}

/// Launches one grid on each of several devices. Cooperative ones form a multi-grid group, and unlike on CUDA their
/// shapes may differ.
pub fn launch_on_devices(launches: &[(Arc<Stream>, Launch)], meeting: Meeting) -> Result<()> {
    let (leader, first) = launches.first().ok_or(Error::InvalidValue)?;
    for (rank, (stream, launch)) in launches.iter().enumerate() {
        require(!stream.is_null(), Error::InvalidHandle)?;
        stream.forbid_capture()?;
        require(launches[..rank].iter().all(|(other, _)| other.device() != stream.device()), Error::InvalidDevice)?;
        launch.check(stream.device()).inspect_err(|&error| stream.note_failure(launch, error))?;
    }
    let prepare = |(stream, launch): &(Arc<Stream>, Launch)| {
        launch.prepare(stream.device()).inspect_err(|&error| stream.note_failure(launch, error))
    };
    let codes = launches.iter().map(prepare).collect::<Result<Vec<_>>>()?;
    // The leader's barrier may still be in use by its previous launch.
    let awaited = if meeting.before { launches.len() } else { usize::from(first.is_cooperative) };
    wait_for_each_other(launches, awaited)?;
    let threads_in = |launches: &[(Arc<Stream>, Launch)]| launches.iter().map(|(_, launch)| thread_count(launch)).sum();
    for (rank, ((stream, launch), code)) in launches.iter().zip(codes).enumerate() {
        if !launch.is_cooperative {
            stream.run(launch, code)?;
            continue;
        }
        let state = GridState {
            barrier: Barrier::default(),
            multi_grid_barrier: leader.grid_memory.multi_grid_barrier()?,
            grid_rank: rank as u32,
            grid_count: launches.len() as u32,
            threads_before: threads_in(&launches[..rank]),
            thread_count: threads_in(launches),
        };
        stream.run_grid(launch, code, state)?;
    }
    wait_for_each_other(launches, if meeting.after { launches.len() } else { 0 })
}

/// Makes every stream wait for the first `awaited` of them.
fn wait_for_each_other(launches: &[(Arc<Stream>, Launch)], awaited: usize) -> Result<()> {
    let markers = launches[..awaited].iter().map(|(stream, _)| stream.mark(false)).collect::<Result<Vec<_>>>()?;
    for (rank, (stream, _)) in launches.iter().enumerate() {
        for (_, marker) in markers.iter().enumerate().filter(|&(other, _)| other != rank) {
            stream.wait_for(marker.clone())?;
        }
    }
    Ok(())
}
