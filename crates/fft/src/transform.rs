//! A problem with the engine that computes it.

use std::sync::Arc;

use crate::engine::{Arrays, cpu, cufft, portable};
use crate::prelude::*;

/// That of `hipMalloc`, which is more than any engine needs.
const WORK_ALIGNMENT: usize = 256;

/// It owns no memory on the device. Whatever it gives a stream keeps what it needs, and so may outlive it.
pub struct Transform {
    pub problem: Problem,
    /// The size of work area that the program is told.
    pub work_bytes: usize,
    method: Method,
}

enum Method {
    Cpu(Arc<cpu::Plan>),
    Cufft(Arc<cufft::Plan>),
    Portable,
}

/// Where a transform is to run. Without a work area it uses the stream's scratch memory.
#[derive(Clone, Copy, Default)]
pub struct Venue {
    pub stream: hipStream_t,
    pub work_area: usize,
    /// The program has set a callback to load, or one to store, and been refused.
    pub has_callbacks: [bool; 2],
}

impl Venue {
    /// Refuses any function, but remembers it, so that a program that ignores the status gets no result without it.
    pub fn set_callback<C: Code>(&mut self, caller: &str, stores: bool, functions: Out<Ptr>) -> Status<C> {
        let is_given = functions.get().is_ok_and(|function| !function.is_null());
        self.has_callbacks[usize::from(stores)] = is_given;
        if is_given {
            boundary::unsupported(caller, "a transform cannot call the program's device code")
        } else {
            Ok(())
        }
    }
}

impl Transform {
    /// Plans for the current device.
    pub fn new(problem: Problem) -> Outcome<Self> {
        let stream = Stream::find(hipStream_t::default())?;
        let native = match stream.engine() {
            Engine::Cpu => cpu::Plan::new(&problem, stream.workers()).map(Method::Cpu),
            Engine::Cuda => cufft::Plan::find(&problem, &stream).map(Method::Cufft),
            Engine::Portable => None,
        };
        let method = native.unwrap_or(Method::Portable);
        Ok(Self { problem, work_bytes: method.work_bytes(&problem)?, method })
    }

    /// The pointers are those of each plane, without their offsets.
    pub fn run(&self, direction: Direction, input: [usize; 2], output: [usize; 2], venue: Venue) -> Outcome {
        let problem = &self.problem;
        if venue.has_callbacks.contains(&true) {
            explain("a Fourier transform cannot run, since it was given a callback");
            return Err(rocfft_status_failure);
        }
        if problem.lengths[BATCH] == 0 {
            return Ok(());
        }
        let input = first_elements(input, problem.input_side(), problem.precision)?;
        let output = first_elements(output, problem.output_side(), problem.precision)?;
        let stream = Stream::find(venue.stream)?;
        let method = match &self.method {
            Method::Cpu(_) if stream.engine() != Engine::Cpu => &Method::Portable,
            Method::Cufft(plan) if !plan.suits(&stream, input[0], output[0]) => &Method::Portable,
            planned => planned,
        };

        let placed = |method: &Method| -> Outcome<(Arrays, Option<Scratch>)> {
            let work_bytes = method.work_bytes(problem)?;
            let area = venue.work_area;
            let area_serves = area != 0 && area.is_multiple_of(WORK_ALIGNMENT) && work_bytes <= self.work_bytes;
            let scratch = (work_bytes > 0 && !area_serves).then(|| stream.scratch(work_bytes)).transpose()?;
            Ok((Arrays { input, output, work: scratch.as_ref().map_or(area, Scratch::address) }, scratch))
        };
        let (arrays, _scratch) = placed(method)?;
        match method {
            Method::Cpu(plan) => plan.run(&stream, direction, arrays),
            Method::Cufft(plan) => plan.run(&stream, problem, direction, arrays).unwrap_or_else(|| {
                let (arrays, _scratch) = placed(&Method::Portable)?;
                portable::run(&stream, problem, direction, arrays)
            }),
            Method::Portable => portable::run(&stream, problem, direction, arrays),
        }
    }
}

impl Method {
    fn work_bytes(&self, problem: &Problem) -> Outcome<usize> {
        match self {
            Self::Cpu(plan) => Ok(plan.work_bytes()),
            Self::Cufft(plan) => Ok(plan.work_bytes),
            Self::Portable => portable::work_bytes(problem),
        }
    }
}

fn first_elements(pointers: [usize; 2], side: Side, precision: Precision) -> Outcome<[usize; 2]> {
    let mut addresses = [0; 2];
    for plane in 0..side.layout.planes() {
        require(pointers[plane] != 0, rocfft_status_invalid_arg_value)?;
        if !pointers[plane].is_multiple_of(precision.stored_bytes()) {
            explain("an array of a Fourier transform is not aligned to the size of its numbers");
            return Err(rocfft_status_invalid_arg_value);
        }
        addresses[plane] = pointers[plane].wrapping_add(side.layout.offsets[plane] * side.element_bytes);
    }
    Ok(addresses)
}
