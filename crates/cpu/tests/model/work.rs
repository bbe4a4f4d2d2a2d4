//! The model's work: each unit is a closure, which is called for each of its turns.

use std::ops::Range;
use std::sync::Arc;

use rosehip_device::Error;
use shuttle::rand::{Rng, thread_rng};

pub enum Outcome {
    Done,
    Pause,
    Fail,
}

type Body = Arc<dyn Fn(u32) -> Outcome + Send + Sync>;

#[derive(Clone, Copy)]
pub struct Pausing {
    pub cooperative: bool,
    pub is_rare: bool,
    pub occupancy: usize,
    pub resident: u64,
    pub affordable: u64,
}

pub struct Work {
    units: u64,
    pausing: Option<Pausing>,
    body: Body,
}

impl Work {
    /// It may pause if it says whether it is cooperative.
    pub fn new(units: u64, cooperative: Option<bool>, body: impl Fn(u32) -> Outcome + Send + Sync + 'static) -> Self {
        Self {
            units,
            pausing: cooperative.map(|cooperative| Pausing {
                cooperative,
                is_rare: false,
                occupancy: 4,
                resident: 8,
                affordable: 8,
            }),
            body: Arc::new(body),
        }
    }

    /// Its units are then claimed in chunks, and a thread that waits may run them.
    pub fn rarely_pausing(self) -> Self {
        Self { pausing: self.pausing.map(|pausing| Pausing { is_rare: true, ..pausing }), ..self }
    }

    pub fn name(&self) -> String {
        "the model's work".into()
    }

    pub fn units(&self) -> u64 {
        self.units
    }

    pub fn grain(&self) -> u64 {
        2
    }

    pub fn pausing(&self) -> Option<Pausing> {
        self.pausing
    }

    pub fn is_skipped_after_fault(&self) -> bool {
        true
    }

    /// Three of them fill a queue.
    pub fn argument_bytes(&self) -> usize {
        6 << 20
    }

    /// # Safety
    /// None is needed.
    pub unsafe fn run_if_brief(&self) -> bool {
        false
    }

    /// # Safety
    /// None is needed.
    pub unsafe fn start(&self, units: Range<u64>, runner: &mut Runner) -> Step {
        let mut steps = (0..units.end - units.start)
            .rev()
            .map(|unstarted| runner.resume(Block { body: self.body.clone(), turn: 0, unstarted }));
        steps.find(|step| !matches!(step, Step::Done)).unwrap_or(Step::Done)
    }
}

pub enum Step {
    Done,
    Paused(Block),
    Failed(Error),
}

pub struct Block {
    body: Body,
    turn: u32,
    unstarted: u64,
}

impl Block {
    pub fn give_up_unstarted(&mut self) -> u64 {
        std::mem::take(&mut self.unstarted)
    }
}

pub struct Runner;

impl Runner {
    pub fn on_worker(body: impl FnOnce(&mut Self)) {
        body(&mut Self);
    }

    pub fn on_borrowed_thread(body: impl FnOnce(&mut Self)) {
        if thread_rng().gen_bool(0.9) {
            body(&mut Self);
        }
    }

    pub fn resume(&mut self, block: Block) -> Step {
        match (block.body)(block.turn) {
            Outcome::Done => Step::Done,
            Outcome::Pause => Step::Paused(Block { turn: block.turn + 1, ..block }),
            Outcome::Fail => Step::Failed(Error::OutOfMemory),
        }
    }
}
