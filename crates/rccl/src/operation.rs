//! What a call asks of its rank, once its arguments have been checked.

use std::fmt;

use rosehip_library::{Axis, Operand};

use crate::board::Signature;
use crate::member::Member;
use crate::prelude::*;
use crate::reduction::{Number, Operator, Reduction};

/// Gather, scatter and all-to-all are sends and receives, as they are in RCCL.
#[derive(Clone, Copy)]
pub enum Operation {
    Collective(Collective),
    Send(Transfer),
    Receive(Transfer),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Broadcast,
    AllGather,
    Reduce,
    AllReduce,
    ReduceScatter,
}

/// What multiplies a rank's elements under `PreMulSum`.
#[derive(Clone, Copy)]
pub enum Factor {
    Bits(u64),
    OnDevice(Address),
}

#[derive(Clone, Copy)]
pub struct Collective {
    pub function: &'static str,
    pub pattern: Pattern,
    pub input: Address,
    pub output: Address,
    /// Those of one block. The input of a reduce-scatter and the output of an all-gather have a block for each rank.
    pub bytes: usize,
    pub root: usize,
    /// A pattern that only moves data ignores it.
    pub reduction: Reduction,
    pub factor: Factor,
    /// Each rank combines the result with its own.
    pub bias: Option<Address>,
}

#[derive(Clone, Copy)]
pub struct Transfer {
    pub function: &'static str,
    pub peer: usize,
    pub address: Address,
    pub bytes: usize,
    /// It is a send, whose data the same call's receives may overwrite.
    pub is_overwritten: bool,
}

/// Memory of the program's that an operation uses.
#[derive(Clone, Copy)]
pub struct Buffer {
    pub address: Address,
    /// It is nothing if it overflows.
    pub bytes: Option<usize>,
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    /// The data may be unset, as a structure's padding is.
    Moved,
    Reduced(Number),
    Written,
}

impl Buffer {
    pub fn operand(self) -> Operand {
        let of = |size| Operand::new(self.address, size, &[Axis::new(self.bytes.unwrap_or(0) / size, 1)]);
        match self.role {
            Role::Moved => of(1).perhaps_unread(),
            Role::Reduced(number) => of(number.bytes()),
            Role::Written => of(1).written(),
        }
    }
}

impl Operation {
    pub fn function(&self) -> &'static str {
        match self {
            Self::Collective(collective) => collective.function,
            Self::Send(transfer) | Self::Receive(transfer) => transfer.function,
        }
    }

    pub fn buffers(&self, member: &Member) -> impl Iterator<Item = Buffer> {
        let only = |&Transfer { address, bytes, .. }, role| {
            [Some(Buffer { address, bytes: Some(bytes), role }), None, None, None]
        };
        let buffers = match self {
            Self::Collective(collective) => collective.buffers(member),
            Self::Send(transfer) => only(transfer, Role::Moved),
            Self::Receive(transfer) => only(transfer, Role::Written),
        };
        buffers.into_iter().flatten().filter(|buffer| buffer.bytes != Some(0))
    }
}

impl Pattern {
    const ALL: [Self; 5] = [Self::Broadcast, Self::AllGather, Self::Reduce, Self::AllReduce, Self::ReduceScatter];

    fn reduces(self) -> bool {
        !matches!(self, Self::Broadcast | Self::AllGather)
    }
}

impl Collective {
    pub fn has_input(&self, rank: usize) -> bool {
        self.pattern != Pattern::Broadcast || rank == self.root
    }

    pub fn has_output(&self, rank: usize) -> bool {
        self.pattern != Pattern::Reduce || rank == self.root
    }

    fn buffers(&self, member: &Member) -> [Option<Buffer>; 4] {
        let Reduction { number, .. } = self.reduction;
        let read = if self.pattern.reduces() { Role::Reduced(number) } else { Role::Moved };
        let blocks = |pattern| if self.pattern == pattern { member.board.size } else { 1 };
        let buffer = |address, blocks, role| Buffer { address, bytes: self.bytes.checked_mul(blocks), role };
        let is_left_alone = self.pattern == Pattern::Broadcast && member.rank == self.root && self.input == self.output;
        let is_written = self.has_output(member.rank) && !is_left_alone;
        let factor = match self.factor {
            Factor::Bits(_) => None,
            Factor::OnDevice(address) => Some(Buffer { address, bytes: Some(number.bytes()), role: read }),
        };
        [
            self.has_input(member.rank).then(|| buffer(self.input, blocks(Pattern::ReduceScatter), read)),
            self.bias.map(|bias| buffer(bias, 1, read)),
            factor,
            is_written.then(|| buffer(self.output, blocks(Pattern::AllGather), Role::Written)),
        ]
    }

    /// Data that is only moved is counted in bytes, so ranks may give it different types.
    pub fn signature(&self) -> Signature {
        let number = if self.pattern.reduces() { self.reduction.number } else { Number::Uint8 };
        Signature {
            count: (self.bytes / number.bytes()) as u64,
            pattern: self.pattern as u32,
            root: self.root as u32,
            number: number as u32,
            operator: self.reduction.operator as u32,
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pattern = Pattern::ALL[self.pattern as usize];
        write!(formatter, "nccl{pattern:?} of {} ", self.count)?;
        if pattern.reduces() {
            let operator = Operator::ALL[self.operator as usize];
            write!(formatter, "nccl{:?} by nccl{operator:?}", Number::ALL[self.number as usize])?;
        } else {
            write!(formatter, "bytes")?;
        }
        if matches!(pattern, Pattern::Broadcast | Pattern::Reduce) {
            write!(formatter, " with root {}", self.root)?;
        }
        Ok(())
    }
}
