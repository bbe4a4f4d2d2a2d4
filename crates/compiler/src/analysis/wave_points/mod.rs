//! Finds where it matters that a wave's memory operations happen in program order, all lanes at once.
//!
//! An AMD GPU runs a wave in lockstep, so its lanes may pass values through memory with no barrier. We keep that meaning
//! unless a proof allows otherwise. Two accesses *conflict* if one of them writes and two different lanes of a wave may
//! touch the same bytes through them. A *point* is a place that all lanes must reach before any goes on, and every path
//! between two conflicting accesses gets one. This is dependence analysis, with lanes in the place of a loop's trips.
//!
//! ```text
//! s[t] = x;          // 4t
//! y = s[t];          // 4t: two lanes are at least 4 bytes apart, so there is no conflict.
//!                    // A point goes here.
//! z = s[t + 1];      // 4t + 4: lane 0 reads what lane 1 has written.
//! ```
//!
//! [`objects`] says which accesses may reach the same memory at all. For those, [`forms`] writes each address as a
//! polynomial, [`guards`] collects what the branches before it have tested, and [`overlap`] tries to prove the two
//! apart. [`placement`] carries the accesses since the last point through the control flow, and places the points.
//!
//! Two things are assumed. Pointers to global memory that do not come from one base pointer are unrelated, unless both
//! accesses are volatile or atomic. And an index of 32 bits or more does not wrap round to meet another lane's.

mod accesses;
mod forms;
mod guards;
mod interval;
mod objects;
mod overlap;
mod placement;
mod reconvergence;
mod threads;

use anyhow::Result;

use self::accesses::Accesses;
pub use self::objects::{Objects, PointsTo};
use self::threads::Threads;
use crate::llvm::{Builder, Module, Opcode, Place, Type, Value};
use crate::primitive::{HIDDEN_STATE_ONLY, Primitive};

/// The function whose calls mark the points. It does nothing, and orders nothing for other waves.
pub const MARKER: &str = "rosehip.wave_point";

/// What is known of the launch.
#[derive(Clone, Copy)]
pub struct Wave {
    pub size: u32,
    pub block: Option<[u32; 3]>,
}

/// What could take accesses out of their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hazard {
    /// Between two points, the lanes run in any order.
    Lanes,
    /// The lanes run together until a branch parts them, but a compiler reasons about one thread alone. It may still keep
    /// in a register what a thread has read or written at one and the same address, as AMD's does.
    Compilers,
    /// The same on an NVIDIA GPU, without the pairs of stores that being volatile keeps in order.
    Warp,
}

pub struct Point {
    /// It stands just before this instruction.
    pub before: Value,
    /// For a compiler: it orders only the object that this points into, or else all memory.
    pub pointer: Option<Value>,
    /// The instruction that needs it.
    pub access: Value,
}

/// The functions must have simplified loops.
pub fn find(module: &Module, functions: &[Value], wave: Wave, hazard: Hazard) -> Result<Vec<Point>> {
    let mut accesses = Accesses::new(module);
    let mut points = Vec::new();
    for &function in functions {
        let tracked = accesses.in_function(function);
        if tracked.iter().any(|access| access.kind.writes()) {
            let threads = Threads::new(wave, accesses.may_read_other_axes(function));
            points.extend(placement::place(function, module.layout(), threads, &tracked, hazard)?);
        }
    }
    Ok(points)
}

/// Puts a call of [`MARKER`] before an instruction.
pub fn mark(module: &Module, before: Value) {
    let marker = module.declare(MARKER, Type::void().function(&[]));
    marker.add_number_attribute(Place::Function, "memory", HIDDEN_STATE_ONLY);
    for promise in ["convergent", "nounwind", "willreturn"] {
        marker.add_attribute(Place::Function, promise);
    }
    Builder::before(before).call(marker, &[]);
}

pub fn is_marker(instruction: Value) -> bool {
    instruction.callee().is_some_and(|callee| callee.is_declaration() && callee.name() == MARKER)
}

/// Whether all of a wave's active lanes must reach this instruction before any goes on.
pub fn is_point(instruction: Value) -> bool {
    instruction.is(Opcode::LLVMFence)
        || is_marker(instruction)
        || Primitive::called_by(instruction).is_some_and(Primitive::is_cross_lane)
}
