//! Which accesses to memory are certain to happen before which others on an AMD GPU.
//!
//! A thread's own accesses are in order, and so are a block's on the two sides of a barrier. The rest is the rule of
//! lockstep: a wave's memory operations happen in program order, all lanes at once. That leaves two things open within
//! a wave: the order of the lanes in one operation, and the order of the sides of a divergent branch.
//!
//! The interpreter runs one operation at a time for all threads, and each has a time. It runs a branch's sides one
//! after another, so the sides that it has already run take up one range of times, and an access is unordered with
//! those that fall in such a range. In `A; if (c) B; else C; D;` with A to D at times 1 to 4, C runs with the range 2..3
//! open. It comes after A but is unordered with B. By D the range is closed, and D comes after all three.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Access {
    /// Counted through the grid.
    thread: usize,
    time: u64,
}

pub struct Order {
    block_threads: usize,
    wave_size: usize,
    now: u64,
    last_barrier: u64,
    /// For each branch that is open, the times of its other sides.
    other_sides: Vec<Range<u64>>,
}

impl Order {
    pub fn new(block_threads: usize, wave_size: usize) -> Self {
        Self { block_threads, wave_size, now: 0, last_barrier: 0, other_sides: Vec::new() }
    }

    /// Starts the next operation.
    pub fn step(&mut self) {
        self.now += 1;
    }

    pub fn barrier(&mut self) {
        self.step();
        self.last_barrier = self.now;
    }

    /// Starts the first side of a branch.
    pub fn fork(&mut self) {
        self.step();
        self.other_sides.push(self.now..self.now);
    }

    pub fn next_side(&mut self) {
        self.step();
        if let Some(times) = self.other_sides.last_mut() {
            times.end = self.now;
        }
    }

    /// Starts code in which no two lanes are known to run together.
    pub fn scatter(&mut self) {
        self.step();
        self.other_sides.push(self.now..u64::MAX);
    }

    /// Ends what `fork` or `scatter` started.
    pub fn join(&mut self) {
        self.other_sides.pop();
    }

    pub fn access(&self, thread: usize) -> Access {
        Access { thread, time: self.now }
    }

    /// Returns true if the earlier access happens before one that the thread makes now.
    pub fn precedes(&self, earlier: Access, thread: usize) -> bool {
        let block = |thread| thread / self.block_threads;
        let wave = |thread| thread % self.block_threads / self.wave_size;
        if earlier.thread == thread {
            return true;
        }
        if block(earlier.thread) != block(thread) {
            return false;
        }
        if earlier.time < self.last_barrier {
            return true;
        }
        let is_on_other_side = self.other_sides.iter().any(|times| times.contains(&earlier.time));
        wave(earlier.thread) == wave(thread) && earlier.time < self.now && !is_on_other_side
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wave_is_in_order_from_one_operation_to_the_next_and_a_block_at_a_barrier() {
        let mut order = Order::new(64, 32);
        let first = order.access(0);
        assert_eq!([0, 1, 32, 64].map(|thread| order.precedes(first, thread)), [true, false, false, false]);
        order.step();
        assert_eq!([0, 1, 32, 64].map(|thread| order.precedes(first, thread)), [true, true, false, false]);
        order.barrier();
        assert_eq!([0, 1, 32, 64].map(|thread| order.precedes(first, thread)), [true, true, true, false]);
    }

    #[test]
    fn the_sides_of_a_branch_are_in_no_order() {
        let mut order = Order::new(32, 32);
        let before = order.access(0);
        order.fork();
        let first_side = order.access(0);
        order.step();
        assert!(order.precedes(first_side, 1));
        order.next_side();
        assert!(order.precedes(before, 2) && !order.precedes(first_side, 2));
        order.join();
        assert!(order.precedes(first_side, 2));
    }
}
