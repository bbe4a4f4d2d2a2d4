//! The language of generated kernels.

/// An integer type. Values are held as `i64`, extended as their type says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Int {
    pub bits: u32,
    pub signed: bool,
}

impl Int {
    pub const I32: Self = Self { bits: 32, signed: true };
    pub const U32: Self = Self { bits: 32, signed: false };
    pub const U64: Self = Self { bits: 64, signed: false };

    pub fn wrap(self, value: i64) -> i64 {
        let spare = 64 - self.bits;
        if self.signed { value << spare >> spare } else { ((value as u64) << spare >> spare) as i64 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    ThreadIdx(usize),
    BlockIdx(usize),
    BlockDim(usize),
    /// Counted through the block, x first.
    Thread,
    /// Counted through the grid.
    Global,
    /// A kernel argument, which is [`OPAQUE`].
    Opaque,
}

pub const OPAQUE: i64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// These two must not overflow, and the compiler knows it.
    ExactAdd,
    ExactMultiply,
    /// These two are written with signed operands too, but may overflow. The result wraps.
    OverflowingAdd,
    OverflowingMultiply,
    /// These two give their left side for a zero divisor.
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Minimum,
    Less,
    Equal,
    /// Of the low ten bits of each side, in `float`.
    FloatMultiply,
    /// The number of bits that differ.
    Distance,
    /// Gives its right side. As an index into shared or private memory it is written `(array + left)[right - left]`,
    /// with an unsigned difference, which is right only because such addresses wrap at 32 bits.
    Rebase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Array {
    /// These two are read-only, and take indices within [`INPUT_REACH`] of zero.
    Words,
    Bytes,
    /// Global memory for ordinary stores.
    Cells,
    /// Global memory for atomics.
    Sums,
    /// Shared memory.
    Tile,
    /// A private array, which functions reach by pointer.
    Local,
    /// A private array that only the kernel's own body uses, mostly in unrolled loops.
    Accumulators,
    /// Shared memory through which a wave's lanes pass values, with nothing to mark that they do.
    Strip,
    /// The strip, read as bytes.
    StripBytes,
    /// A block's part of a global buffer, used as the strip is.
    Field,
}

pub const INPUT_REACH: i64 = 1 << 16;
pub const CELLS_PER_THREAD: i64 = 4;
pub const SUMS: i64 = 40;
pub const LOCALS: i64 = 8;
pub const ACCUMULATORS: i64 = 16;
/// The number of floating-point variables, of which the last is a `double`.
pub const REALS: usize = 4;
/// The most relays of one scope that a thread may take part in.
pub const ROUNDS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Constant(i64),
    Builtin(Builtin),
    Variable(usize),
    Cast(Int, Box<Expression>),
    /// Both sides are converted to the type first.
    Binary(Operator, Int, Box<[Expression; 2]>),
    /// A condition and two choices, of which only one is evaluated.
    Select(Int, Box<[Expression; 3]>),
    Load(Array, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomic {
    Add,
    Xor,
    Max,
    Or,
    /// Multiplies by an odd number, in a compare-and-swap loop. The word holds the product less one.
    Multiply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaveOperation {
    Ballot,
    Any,
    All,
    FirstLane,
    /// These four have a width.
    Shuffle(u32),
    ShuffleUp(u32),
    ShuffleDown(u32),
    ShuffleXor(u32),
    /// A shuffle through volatile shared memory, which relies on lockstep.
    Exchange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    Return,
}

/// Waves or blocks pass numbers to each other, and spin until theirs has come. `prelude.hip` has the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relay {
    pub scope: Scope,
    pub route: Route,
    pub poll: Poll,
    pub pastime: Pastime,
    /// If this is false, only the first thread of each wave or block waits, and the others get zero.
    pub all_wait: bool,
    pub inline: bool,
}

/// Who takes part in a relay, and through which memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    SharedWaves,
    GlobalWaves,
    Blocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Each waits for the one before it.
    Upwards,
    /// Each waits for the one after it.
    Downwards,
    /// Each waits for all, as at a barrier, and then reads the next one's number.
    Everyone,
}

/// How a spin loop reads its flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Poll {
    Volatile,
    AtomicLoad,
    AtomicAdd,
    CompareAndSwap,
    FencedLoad,
}

/// What else a spin loop does on each trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pastime {
    Nothing,
    Count,
    Store,
    GiveUp,
    Sleep,
}

/// Arithmetic whose rounding the source leaves open, since a product and a sum may be fused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RealOperation {
    Product,
    Sum,
    Difference,
    Accumulate,
    ProductPlus,
    CalledProductPlus,
    TwoProducts,
    Quotient,
    Shuffle,
}

pub type Body = Vec<Statement>;

/// Statements that name a `result` add to that variable, so that earlier values stay visible.
#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Assign(usize, Expression),
    Store {
        array: Array,
        index: Expression,
        value: Expression,
    },
    Atomic {
        operation: Atomic,
        array: Array,
        index: Expression,
        value: Expression,
    },
    /// Draws a ticket from a counter and adds it to a total, which does not depend on the order.
    Ticket,
    /// A wave's first lane adds to a total while it holds a spin lock.
    LockedAdd(Expression),
    /// Needs every thread of the block, and in the scope of blocks every block. Only the kernel's own body has these.
    Relay {
        relay: Relay,
        result: usize,
    },
    /// Sets the first floating-point variable from the others and from the operand. No integer depends on those
    /// variables, so the interpreter does without them, and the compiler's tiers are compared with each other instead.
    /// Only the kernel's own body has these.
    Real {
        operation: RealOperation,
        variables: [usize; 3],
        operand: Expression,
    },
    If {
        condition: Expression,
        then: Body,
        otherwise: Body,
    },
    /// On the value modulo [`switch_range`]. A case falls through if its flag is set.
    Switch {
        value: Expression,
        cases: Vec<(Body, bool)>,
    },
    /// Counts while below the bound, which is evaluated anew each time.
    Loop {
        counter: usize,
        start: Expression,
        step: i64,
        bound: Expression,
        form: LoopForm,
        body: Body,
    },
    /// Rooms joined by `goto`, with several entries, left after `fuel` steps.
    Maze {
        counter: usize,
        fuel: i64,
        entry: Expression,
        rooms: Vec<Room>,
    },
    /// Always conditional: LLVM, and so an AMD GPU, runs code that must leave a loop after that loop.
    JumpIf(Expression, Jump),
    Barrier,
    Wave {
        operation: WaveOperation,
        result: usize,
        value: Expression,
        lane: Expression,
    },
    /// Calls `targets[choice % targets.len()]`, if the caller's depth is not yet zero.
    Call {
        result: usize,
        targets: Vec<usize>,
        choice: Expression,
        argument: Expression,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopForm {
    For,
    /// A `for` loop marked `#pragma unroll`.
    Unrolled,
    DoWhile,
}

/// Returns how many values a switch tells apart, so that some have no case.
pub fn switch_range(cases: usize) -> usize {
    (cases + 1).next_power_of_two().max(8)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub body: Body,
    pub condition: Expression,
    /// Where to go if the condition is false, and if it is true.
    pub next: [usize; 2],
}

/// Variable 0 starts as the argument and the others as zero. The result is a hash of them all.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub variables: Vec<Int>,
    pub inline: bool,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kernel {
    pub wave_size: u32,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    /// The length of the strip, and of each block's field.
    pub strip_words: usize,
    /// The first is the kernel's own body, whose argument is [`Builtin::Global`].
    pub functions: Vec<Function>,
}

pub const CALL_DEPTH: u32 = 3;

impl Kernel {
    pub fn block_threads(&self) -> usize {
        self.block.iter().product::<u32>() as usize
    }

    pub fn blocks(&self) -> usize {
        self.grid.iter().product::<u32>() as usize
    }

    pub fn threads(&self) -> usize {
        self.blocks() * self.block_threads()
    }

    pub fn waves_per_block(&self) -> usize {
        self.block_threads().div_ceil(self.wave_size as usize)
    }

    /// Returns true if a statement at any depth passes the test.
    pub fn has(&self, test: impl Fn(&mut Statement) -> bool) -> bool {
        fn search(body: &mut Body, test: &impl Fn(&mut Statement) -> bool) -> bool {
            let passes = |statement: &mut Statement| {
                test(statement) || statement.parts().1.into_iter().any(|inner| search(inner, test))
            };
            body.iter_mut().any(passes)
        }
        self.functions.iter().any(|function| search(&mut function.body.clone(), &test))
    }

    pub fn has_reals(&self) -> bool {
        self.has(|statement| matches!(statement, Statement::Real { .. }))
    }

    pub fn uses(&self, wanted: Array) -> bool {
        self.has(|statement| match statement {
            Statement::Store { array, .. } | Statement::Atomic { array, .. } if *array == wanted => true,
            _ => statement.parts().0.into_iter().any(|expression| expression.reads(wanted)),
        })
    }
}

impl Expression {
    pub fn binary(operator: Operator, ty: Int, left: Self, right: Self) -> Self {
        Self::Binary(operator, ty, Box::new([left, right]))
    }

    pub fn masked(self, mask: i64) -> Self {
        Self::binary(Operator::And, Int::I32, self, Self::Constant(mask))
    }

    fn reads(&mut self, wanted: Array) -> bool {
        matches!(self, Self::Load(array, _) if *array == wanted)
            || self.children().iter_mut().any(|child| child.reads(wanted))
    }

    pub fn children(&mut self) -> &mut [Self] {
        match self {
            Self::Constant(_) | Self::Builtin(_) | Self::Variable(_) => &mut [],
            Self::Cast(_, child) | Self::Load(_, child) => std::slice::from_mut(child),
            Self::Binary(_, _, children) => &mut children[..],
            Self::Select(_, children) => &mut children[..],
        }
    }
}

impl Statement {
    /// What it directly contains.
    pub fn parts(&mut self) -> (Vec<&mut Expression>, Vec<&mut Body>) {
        match self {
            Self::Ticket | Self::Barrier | Self::Relay { .. } => (vec![], vec![]),
            Self::Assign(_, value) | Self::JumpIf(value, _) | Self::LockedAdd(value) => (vec![value], vec![]),
            Self::Real { operand, .. } => (vec![operand], vec![]),
            Self::Store { index, value, .. } | Self::Atomic { index, value, .. } => (vec![index, value], vec![]),
            Self::If { condition, then, otherwise } => (vec![condition], vec![then, otherwise]),
            Self::Switch { value, cases } => (vec![value], cases.iter_mut().map(|(body, _)| body).collect()),
            Self::Loop { start, bound, body, .. } => (vec![start, bound], vec![body]),
            Self::Maze { entry, rooms, .. } => {
                let (mut expressions, bodies): (Vec<_>, _) =
                    rooms.iter_mut().map(|room| (&mut room.condition, &mut room.body)).unzip();
                expressions.push(entry);
                (expressions, bodies)
            }
            Self::Wave { value, lane, .. } => (vec![value, lane], vec![]),
            Self::Call { choice, argument, .. } => (vec![choice, argument], vec![]),
        }
    }
}
