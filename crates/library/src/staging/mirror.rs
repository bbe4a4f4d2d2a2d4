//! An operand's copy in the host's memory, and the few rectangular copies that fill it.

use std::sync::atomic::{AtomicBool, Ordering};

use rosehip_abi::task;

use super::copier::{Copier, Rows};
use crate::{Error, Operand, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Fetch,
    Store,
}

pub struct Mirror {
    /// A temporary has none.
    original: Option<Operand>,
    on_host: Operand,
    /// From the lattice of one entry of a table to that of the next.
    slot_bytes: usize,
    first_start: usize,
    is_ready: AtomicBool,
    /// Only their addresses are used.
    _memory: Vec<u128>,
    _table: Vec<usize>,
}

/// An axis that a copy walks along. Its strides are in bytes.
#[derive(Clone, Copy)]
struct Step {
    count: usize,
    device: usize,
    host: usize,
}

/// Runs of bytes on a lattice, whose steps are in ascending order.
struct Lattice {
    run_bytes: usize,
    steps: Vec<Step>,
}

fn reserve<T>(length: usize) -> Result<Vec<T>> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(length).map_err(|_| Error::OutOfMemory)?;
    Ok(memory)
}

/// How far the lattice reaches before its start, and its size from the first byte to the last.
fn extent(operand: &task::Operand) -> (usize, usize) {
    let middle = usize::MAX / 2;
    let span = operand.span(middle);
    (middle - span.start, span.len())
}

impl Mirror {
    pub fn of(original: Operand) -> Result<Self> {
        let (before, bytes) = extent(&original.0);
        let table_length = original.0.table_length;
        let words = bytes.div_ceil(size_of::<u128>());
        let mut memory = reserve::<u128>(words.saturating_mul(table_length.max(1)))?;
        let slot_bytes = words * size_of::<u128>();
        let first_start = memory.as_mut_ptr() as usize + before;
        let mut table = reserve(table_length)?;
        table.extend((0..table_length).map(|entry| first_start + entry * slot_bytes));
        let address = if table_length == 0 { first_start } else { table.as_ptr() as usize };
        Ok(Self {
            original: Some(original),
            on_host: Operand(task::Operand { address, ..original.0 }),
            slot_bytes,
            first_start,
            is_ready: false.into(),
            _memory: memory,
            _table: table,
        })
    }

    pub fn temporary(bytes: usize) -> Result<Self> {
        Ok(Self { original: None, is_ready: true.into(), ..Self::of(Operand::new(0, bytes, &[]))? })
    }

    pub fn on_host(&self) -> Operand {
        self.on_host
    }

    /// What a copy in this direction uses. Even an output is fetched, since a task may set only part of it.
    pub fn on_device(&self, direction: Direction) -> Option<Operand> {
        let original = self.original?;
        match direction {
            Direction::Fetch => Some(original),
            Direction::Store => original.0.writes.then(|| original.written()),
        }
    }

    /// It is false if the fetch has failed.
    pub fn is_ready(&self) -> bool {
        self.is_ready.load(Ordering::Acquire)
    }

    /// Returns false if it fails.
    ///
    /// # Safety
    /// The caller is a task of the copier's stream, and may use the original.
    pub unsafe fn copy(&self, direction: Direction, copier: &Copier) -> bool {
        let Some(Operand(original)) = self.original else { return true };
        if direction == Direction::Store && !self.is_ready() {
            return false;
        }
        // SAFETY: as the caller promises.
        let is_done = unsafe { self.copy_entries(&original, direction, copier) }.is_some() & copier.wait();
        self.is_ready.store(is_done, Ordering::Release);
        is_done
    }

    unsafe fn copy_entries(&self, original: &task::Operand, direction: Direction, copier: &Copier) -> Option<()> {
        let (before, _) = extent(original);
        // SAFETY: the caller vouches for the original, and the mirror has room for each of its lattices.
        let copy = |lattice: &Lattice, start: usize, entry: usize| unsafe {
            let host = self.first_start + entry * self.slot_bytes - before;
            copy_runs(lattice.run_bytes, &lattice.steps, [start.wrapping_sub(before), host], direction, copier)
        };
        // SAFETY: as above.
        let starts = unsafe { starts(original, copier) }?;
        // A table usually points into one allocation, and then one copy may do for all its entries.
        let is_copied_at_once = even_spacing(&starts).is_some_and(|device| {
            let entries = Step { count: starts.len(), device, host: self.slot_bytes };
            copy(&Lattice::new(original, Some(entries)), starts[0], 0)
        });
        let lattice = Lattice::new(original, None);
        let is_absent = |start| start == 0 && !original.reads && !original.writes;
        let copy_entry = |(entry, &start)| is_absent(start) || copy(&lattice, start, entry);
        (is_copied_at_once || starts.iter().enumerate().all(copy_entry)).then_some(())
    }
}

/// The address on the device of each of the operand's lattices.
unsafe fn starts(operand: &task::Operand, copier: &Copier) -> Option<Vec<usize>> {
    if operand.table_length == 0 {
        return Some(vec![operand.address]);
    }
    let mut starts = reserve::<usize>(operand.table_length).ok()?;
    starts.resize(operand.table_length, 0);
    let bytes = size_of_val(&starts[..]);
    let to = Rows { address: starts.as_mut_ptr() as usize, pitch: bytes };
    // SAFETY: the caller vouches for the table, and the copy is over before its target is used.
    let is_issued = unsafe { copier.copy(to, Rows { address: operand.address, pitch: bytes }, bytes, 1) };
    (is_issued && copier.wait()).then_some(starts)
}

fn even_spacing(starts: &[usize]) -> Option<usize> {
    let spacing = starts.get(1)?.checked_sub(starts[0]).filter(|&spacing| spacing > 0 && starts[0] != 0)?;
    starts.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == spacing).then_some(spacing)
}

impl Lattice {
    /// Axes that carry on from each other are joined. A triangle is copied with the rest of its matrix.
    fn new(operand: &task::Operand, entries: Option<Step>) -> Self {
        let step_along = |axis: &task::Axis| {
            let bytes = axis.stride.unsigned_abs() * operand.element_bytes;
            Step { count: axis.count, device: bytes, host: bytes }
        };
        let moving = operand.axes.iter().filter(|axis| axis.count > 1 && axis.stride != 0);
        let mut axes: Vec<_> = moving.map(step_along).chain(entries).collect();
        axes.sort_by_key(|step| step.host);
        let mut lattice = Self { run_bytes: operand.element_bytes, steps: Vec::new() };
        for next in axes {
            let strides = [next.device, next.host];
            match lattice.steps.last_mut() {
                None if strides == [lattice.run_bytes; 2] => lattice.run_bytes *= next.count,
                Some(last) if strides == [last.device * last.count, last.host * last.count] => last.count *= next.count,
                _ => lattice.steps.push(next),
            }
        }
        lattice
    }
}

unsafe fn copy_runs(bytes: usize, steps: &[Step], first: [usize; 2], direction: Direction, copier: &Copier) -> bool {
    let [device, host] = first;
    let rows = match steps {
        [] => Step { count: 1, device: bytes, host: bytes },
        [rows] => *rows,
        [inner @ .., outer] => {
            let nth = |index: usize| [device.wrapping_add(index * outer.device), host + index * outer.host];
            // SAFETY: these are some of the caller's runs.
            return (0..outer.count).all(|index| unsafe { copy_runs(bytes, inner, nth(index), direction, copier) });
        }
    };
    let device = Rows { address: device, pitch: rows.device };
    let host = Rows { address: host, pitch: rows.host };
    let (to, from) = if direction == Direction::Fetch { (host, device) } else { (device, host) };
    // SAFETY: the caller vouches for the runs.
    unsafe { copier.copy(to, from, bytes, rows.count) }
}
