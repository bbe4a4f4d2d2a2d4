//! Native code that takes its turn in a stream.
//!
//! A task reaches the program's memory only through the operands that it declares. The checker takes its bounds and
//! races from those, and keeps the program's own addresses closed to the host.

use std::ffi::c_void;
use std::ops::Range;
use std::sync::Arc;

use rosehip_abi::interface::{Body, Shared, Task};
use rosehip_abi::task::{self, MAX_AXES};
pub use rosehip_abi::task::{Axis, Part};

use crate::boundary::guard;
use crate::error::check;
use crate::runtime::interface;
use crate::{Result, Stream};

/// Memory that a task uses: elements on a lattice, or a table of pointers to such lattices.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Operand(pub(crate) task::Operand);

pub type Operands = smallvec::SmallVec<[Operand; 6]>;

impl Operand {
    /// The address is that of the element whose indices are all zero. There are at most [`MAX_AXES`].
    #[inline]
    pub fn new(address: usize, element_bytes: usize, given: &[Axis]) -> Self {
        debug_assert!(given.len() <= MAX_AXES);
        let axes = std::array::from_fn(|index| given.get(index).copied().unwrap_or(Axis::UNUSED));
        Self(task::Operand {
            address,
            table_length: 0,
            element_bytes,
            axes,
            part: Part::All,
            writes: false,
            reads: true,
            caller: 0,
        })
    }

    /// The task may read it too, but the checker does not insist that it is set.
    pub fn written(self) -> Self {
        Self(task::Operand { writes: true, reads: false, ..self.0 })
    }

    /// What the task finds on the device decides whether it reads this, so the checker does not insist that it is set.
    pub fn perhaps_unread(self) -> Self {
        Self(task::Operand { reads: false, ..self.0 })
    }

    /// The task reads all of it, and writes it.
    pub fn updated(self) -> Self {
        Self(task::Operand { writes: true, reads: true, ..self.0 })
    }

    /// The same lattice at another address.
    #[inline]
    pub fn at(self, address: usize) -> Self {
        Self(task::Operand { address, ..self.0 })
    }

    pub fn part(self, part: Part) -> Self {
        Self(task::Operand { part, ..self.0 })
    }

    /// The checker blames that call for it, and not the one that submits the work.
    pub fn given_to(self, caller: crate::Caller) -> Self {
        Self(task::Operand { caller: caller.0, ..self.0 })
    }

    /// The address is that of so many pointers instead.
    pub fn through_table(self, table_length: usize) -> Self {
        Self(task::Operand { table_length, ..self.0 })
    }

    /// Where a running task finds the lattice, or that of one entry of the table.
    ///
    /// # Safety
    /// The caller is a task on the host that has declared this operand, and the entry is in the table, if there is one.
    pub unsafe fn start<T>(&self, entry: usize) -> *mut T {
        let reach = |address| interface().map_or(address, |runtime| (runtime.reach)(address));
        let address = reach(self.0.address);
        if self.0.table_length == 0 {
            return address as *mut T;
        }
        // SAFETY: the program vouches for its table.
        reach(unsafe { (address as *const usize).add(entry).read_unaligned() }) as *mut T
    }
}

struct State<F> {
    name: &'static str,
    /// It is absent once the runtime has moved it to the heap.
    body: Option<F>,
}

impl<F: Send + Sync> State<F> {
    unsafe extern "C" fn keep(state: *mut c_void) -> Shared {
        // SAFETY: the runtime passes the state that came with this function, and is not running it.
        let Self { name, body } = unsafe { &mut *state.cast::<Self>() };
        Shared::new(Arc::new(Self { name, body: body.take() }))
    }

    /// Returns false if the body does, or panics.
    ///
    /// # Safety
    /// The pointer is to a state of this type.
    unsafe fn enter(state: *const c_void, call: impl FnOnce(&F) -> bool) -> bool {
        // SAFETY: as the caller promises.
        let Self { name, body } = unsafe { &*state.cast::<Self>() };
        guard(name, || body.as_ref().is_some_and(call)) == Some(true)
    }
}

impl Stream {
    /// Has the device's workers call `run` with ranges that together make up `0..units`, in any order.
    ///
    /// A unit should take from a few microseconds to a millisecond or so, since more urgent streams wait for it. Units
    /// must not wait for each other: work with phases is a chain of tasks. On a GPU they all run on one thread of the
    /// host, so the operands must be pinned memory, or else go through [`Stream::staging`].
    pub fn run<F>(&self, name: &'static str, operands: &[Operand], units: usize, run: F) -> Result<()>
    where
        F: Fn(Range<usize>) + Send + Sync + 'static,
    {
        self.try_run(name, operands, units, move |units| {
            run(units);
            true
        })
    }

    /// As [`Stream::run`]. If `run` returns false, the stream fails, and the program's next wait reports that.
    pub fn try_run<F>(&self, name: &'static str, operands: &[Operand], units: usize, run: F) -> Result<()>
    where
        F: Fn(Range<usize>) -> bool + Send + Sync + 'static,
    {
        unsafe extern "C" fn enter<F>(state: *const c_void, first: u64, end: u64) -> bool
        where
            F: Fn(Range<usize>) -> bool + Send + Sync,
        {
            // SAFETY: the runtime passes the state that came with this function.
            unsafe { State::<F>::enter(state, |run| run(first as usize..end as usize)) }
        }
        if units == 0 {
            return Ok(());
        }
        let body = Body::Host { units: units as u64, run: enter::<F> };
        self.submit(name, operands, run, body)
    }

    /// For [`crate::Engine::Cuda`]: calls `issue` with the `CUstream`, in its context, now or on another thread, and
    /// again for each launch of a graph. It returns false if it fails. It declares no operands, since the checker
    /// never runs on a GPU.
    pub fn issue<F>(&self, name: &'static str, issue: F) -> Result<()>
    where
        F: Fn(usize) -> bool + Send + Sync + 'static,
    {
        unsafe extern "C" fn enter<F: Fn(usize) -> bool + Send + Sync>(state: *const c_void, stream: usize) -> bool {
            // SAFETY: the runtime passes the state that came with this function.
            unsafe { State::<F>::enter(state, |issue| issue(stream)) }
        }
        self.submit(name, &[], issue, Body::Cuda { issue: enter::<F> })
    }

    fn submit<F: Send + Sync>(&self, name: &'static str, operands: &[Operand], function: F, body: Body) -> Result<()> {
        let mut lent = State { name, body: Some(function) };
        let state = (&raw mut lent).cast();
        // SAFETY: an operand is a transparent wrapper, and the program vouches for the memory that it gave the library.
        check(unsafe {
            let operands = std::slice::from_raw_parts(operands.as_ptr().cast::<task::Operand>(), operands.len());
            let task = Task { name: name.into(), operands: operands.into(), state, keep: State::<F>::keep, body };
            (self.runtime.submit)(self.handle().0, &task)
        })
    }
}
