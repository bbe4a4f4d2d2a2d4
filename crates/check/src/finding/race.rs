//! A race between two threads of one launch.

use rosehip_abi::check::{Access, Class};

use super::Finding;
use super::kernel::{Actor, Object, Scene};
use super::library::OverlappingOperands;
use crate::report::{Kind, Report, Severity};

pub struct Side {
    pub actor: Actor,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Apart {
    Lanes,
    Waves,
    Blocks,
}

#[derive(Clone, Copy)]
pub enum Nature {
    Unordered,
    SameValue,
    /// Only a wave's lockstep orders its lanes. That holds here and in AMD's hardware, but AMD's compiler does not know it.
    Lockstep,
    /// Lanes reach the same global memory through unrelated pointers, and so lockstep does not order them.
    Unrelated,
    /// An atomic or volatile hand-over orders the threads, but no fence makes the data follow it.
    Unfenced(Severity),
}

impl Nature {
    pub fn severity(self) -> Severity {
        match self {
            Self::Unordered | Self::Unrelated => Severity::Error,
            Self::SameValue | Self::Lockstep => Severity::Warning,
            Self::Unfenced(severity) => severity,
        }
    }
}

pub struct DataRace {
    pub scene: Scene,
    pub earlier: Side,
    pub later: Side,
    pub apart: Apart,
    pub nature: Nature,
    pub object: Object,
    pub offset: usize,
}

impl Side {
    fn writes(&self) -> bool {
        matches!(self.access.class, Class::Write | Class::Update)
    }

    fn verb(&self) -> &'static str {
        match self.access.class {
            Class::Update if !self.access.is_volatile => "atomically updates",
            _ if self.writes() => "writes",
            _ => "reads",
        }
    }
}

impl Finding for DataRace {
    fn describe(&self) -> Report {
        let Self { object, offset, .. } = self;
        if let (Some(caller), Object::Memory(memory)) = (self.scene.launched.library_caller(), object)
            && !memory.is_of_library()
        {
            return Report { severity: self.nature.severity(), ..OverlappingOperands { caller, memory }.describe() };
        }
        // Which came first is chance, so the order is by what they are.
        let mut sides = [&self.earlier, &self.later];
        sides.sort_by_key(|side| {
            (side.access.class != Class::Write, !side.writes(), &side.actor.block, &side.actor.thread)
        });
        let [first, second] = sides;
        let who = match self.apart {
            Apart::Lanes => "threads of one wave",
            Apart::Waves => "threads of one block",
            Apart::Blocks => "threads of different blocks",
        };
        let title = match self.nature {
            Nature::Unordered => format!("{who} race on {object}"),
            Nature::SameValue => format!("{who} race to store the same value in {object}"),
            Nature::Lockstep => format!("{who} rely on lockstep to share {object}"),
            Nature::Unrelated => format!("{who} race on {object} through unrelated pointers"),
            Nature::Unfenced(_) => format!("{who} hand over {object} with no fence"),
        };
        let is_update = (first.writes() && second.writes()) || first.actor.shares_line_with(&second.actor);
        let help = match (self.nature, self.apart) {
            (Nature::SameValue, _) => "let one thread store it, or use an atomic store",
            (Nature::Lockstep, _) => {
                "this works here, but AMD's compiler may reorder the two: put `__syncwarp()` between them"
            }
            (Nature::Unrelated, _) => "put `__syncwarp()` between the two, or derive both addresses from one pointer",
            (Nature::Unfenced(_), Apart::Blocks) => {
                "call `__threadfence()` before setting the flag or releasing the lock"
            }
            (Nature::Unfenced(_), _) => "call `__threadfence_block()` before setting the flag or releasing the lock",
            (_, Apart::Blocks) if is_update => {
                "blocks run in any order: use atomics, or give each thread its own element"
            }
            (_, Apart::Blocks) => "blocks run in any order: put the second access in a later kernel",
            (_, Apart::Waves) if first.access.is_volatile => {
                "only the lanes of one wave run in lockstep: add `__syncthreads()`"
            }
            _ if is_update => "put `__syncthreads()` between the two, or use an atomic operation",
            _ => "put `__syncthreads()` between the two",
        };
        let report = Report { severity: self.nature.severity(), ..Report::error(Kind::DataRace, title) }
            .at(first.actor.place.clone(), format!("{} {} offset {offset}", first.actor, first.verb()))
            .at(second.actor.place.clone(), format!("{} {} it", second.actor, second.verb()));
        let report = if let Object::Memory(_) = object { object.add_to(report) } else { report };
        self.scene.add_to(report).help(help)
    }
}
