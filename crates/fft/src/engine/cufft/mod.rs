//! Transforms on NVIDIA, by cuFFT.
//!
//! The last owner of a plan may be a queued task, which is dropped on a thread of the runtime that must not wait for
//! the GPU. So a list owns every plan too, and the program's own calls destroy those that nothing else holds.

mod geometry;
mod library;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use self::geometry::Geometry;
use self::library::{Context, Cufft, Handle, succeeded};
use super::{Arrays, portable};
use crate::prelude::*;

static PLANS: Mutex<Vec<Arc<Plan>>> = Mutex::new(Vec::new());

/// It serves both directions, both placements and any stream of its device.
pub struct Plan {
    cufft: &'static Cufft,
    device: u32,
    context: Context,
    geometry: Geometry,
    handle: Handle,
    /// The stream and the work area that it was last given. The lock keeps them from changing before they are used.
    settings: Mutex<Option<[usize; 2]>>,
    pub work_bytes: usize,
    /// cuFFT wants even real arrays to be aligned as complex ones.
    alignment: usize,
    /// For each direction, out of place and in place. cuFFT may load more code at the first run.
    has_code: [[AtomicBool; 2]; 2],
}

/// Destroys the plans that nothing uses any more. As `hipFree` does, that waits for their devices.
pub fn destroy_unused_plans() {
    let unused: Vec<_> = lock(&PLANS).extract_if(.., |plan| Arc::strong_count(plan) == 1).collect();
    for plan in unused {
        plan.cufft.within(plan.context, || {
            (plan.cufft.synchronize)();
            // SAFETY: nothing else has the handle, and its work is done.
            succeeded(unsafe { (plan.cufft.destroy)(plan.handle) })
        });
    }
}

impl Plan {
    /// Returns nothing if cuFFT is not installed, or cannot do this, or cannot load its code now.
    pub fn find(problem: &Problem, stream: &Stream) -> Option<Arc<Self>> {
        let device = stream.device();
        let geometry = Geometry::new(problem)?;
        if let Some(found) = lock(&PLANS).iter().find(|plan| plan.device == device && plan.geometry == geometry) {
            return Some(found.clone());
        }
        let cufft = Cufft::get()?;
        let context = cufft.context_of(device)?;
        let (handle, work_bytes) =
            stream.load_foreign_code(|| cufft.within(context, || make(cufft, geometry.clone())))?;
        let alignment = 2 * problem.precision.stored_bytes();
        let plan = Arc::new(Self {
            cufft,
            device,
            context,
            geometry,
            handle,
            settings: Mutex::default(),
            work_bytes,
            alignment,
            has_code: Default::default(),
        });
        lock(&PLANS).push(plan.clone());
        Some(plan)
    }

    pub fn suits(&self, stream: &Stream, input: usize, output: usize) -> bool {
        stream.device() == self.device && (input | output).is_multiple_of(self.alignment)
    }

    /// Returns nothing if cuFFT cannot load its code now.
    pub fn run(
        self: &Arc<Self>,
        stream: &Stream,
        problem: &Problem,
        direction: Direction,
        arrays: Arrays,
    ) -> Option<Outcome> {
        let has_code = &self.has_code[direction as usize][usize::from(arrays.input[0] == arrays.output[0])];
        if !has_code.load(Ordering::Relaxed) {
            stream.rehearse(|stream| self.issue(stream, direction, arrays)).then_some(())?;
            has_code.store(true, Ordering::Relaxed);
        }
        let plan = self.clone();
        let issued = stream.issue("cufft", move |stream| plan.issue(stream, direction, arrays)).map_err(Into::into);
        Some(if problem.scale == 1.0 {
            issued
        } else {
            issued.and_then(|()| portable::rescale(stream, problem, arrays))
        })
    }

    fn issue(&self, stream: usize, direction: Direction, arrays: Arrays) -> bool {
        let Arrays { input: [input, _], output: [output, _], work } = arrays;
        let Self { cufft, handle, work_bytes, .. } = *self;
        let mut settings = lock(&self.settings);
        // SAFETY: the handle lives as long as the plan, and the program vouches for the memory.
        unsafe {
            if *settings != Some([stream, work]) {
                let is_set = (cufft.set_stream)(handle, stream) == 0
                    && (work_bytes == 0 || (cufft.set_work_area)(handle, work) == 0);
                *settings = is_set.then_some([stream, work]);
            }
            settings.is_some() && (cufft.execute)(handle, input, output, direction.sign()) == 0
        }
    }
}

/// Returns the plan and the size of its work area.
fn make(cufft: &Cufft, geometry: Geometry) -> Option<(Handle, usize)> {
    let Geometry { mut lengths, batch, mut input, mut output, execution_type } = geometry;
    let or_null = |list: &mut Vec<_>| if list.is_empty() { std::ptr::null_mut() } else { list.as_mut_ptr() };
    let mut handle = 0;
    let mut work_bytes = 0;
    succeeded((cufft.create)(&mut handle))?;
    // SAFETY: the handle is fresh, and each list has an entry for each axis.
    unsafe {
        let is_made = (cufft.set_auto_allocation)(handle, 0) == 0
            && (cufft.make_plan)(
                handle,
                lengths.len() as i32,
                lengths.as_mut_ptr(),
                or_null(&mut input.lengths),
                input.stride,
                input.distance,
                input.data_type,
                or_null(&mut output.lengths),
                output.stride,
                output.distance,
                output.data_type,
                batch,
                &mut work_bytes,
                execution_type,
            ) == 0;
        if !is_made {
            (cufft.destroy)(handle);
        }
        is_made.then_some((handle, work_bytes))
    }
}
