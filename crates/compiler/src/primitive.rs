//! The few operations that a back end implements itself. The device library builds everything else on them.

use crate::llvm::{Builder, Module, Place, Type, Value};

/// A `memory` attribute, which has two bits, read and write, for each kind of memory. Arguments' memory comes first.
pub const HIDDEN_STATE_ONLY: u64 = 0b11_00;

macro_rules! primitives {
    ($($(#[$doc:meta])* $variant:ident $name:ident ($($parameter:ident),*) $result:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Primitive { $($(#[$doc])* $variant),* }

        impl Primitive {
            pub const ALL: &[Primitive] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => concat!("__rosehip_", stringify!($name))),* }
            }

            fn ty(self) -> Type {
                let (void, ptr) = (Type::void(), Type::pointer());
                let types = Types { void, ptr, bool: Type::int(1), u32: Type::int(32), u64: Type::int(64) };
                match self { $(Self::$variant => types.$result.function(&[$(types.$parameter),*])),* }
            }
        }
    };
}

struct Types {
    void: Type,
    ptr: Type,
    bool: Type,
    u32: Type,
    u64: Type,
}

primitives! {
    /// This and the next three take an axis, which is constant after inlining.
    ThreadId thread_id(u32) u32;
    BlockId block_id(u32) u32;
    BlockSize block_size(u32) u32;
    /// In blocks.
    GridSize grid_size(u32) u32;
    LaneId lane_id() u32;
    WaveSize wave_size() u32;
    DynamicSharedBytes dynamic_shared_bytes() u32;
    /// How many the device has.
    Multiprocessors multiprocessors() u32;
    /// Over the lanes that are active in AMD's lockstep sense.
    Ballot ballot(bool) u64;
    /// A value and its source lane, which is taken modulo the wave size. An inactive source gives zero.
    Shuffle shuffle(u32, u32) u32;
    /// As a shuffle, but an inactive source gives what it held before it left the others.
    Fetch fetch(u32, u32) u32;
    /// As a shuffle whose source is the same in all active lanes.
    ReadLane read_lane(u32, u32) u32;
    ReadFirstLane read_first_lane(u32) u32;
    WaveBarrier wave_barrier() void;
    /// Also orders the block's memory accesses.
    Barrier barrier() void;
    Sleep sleep(u32) void;
    Clock clock() u64;
    WallClock wall_clock() u64;
    IsShared is_shared(ptr) bool;
    IsPrivate is_private(ptr) bool;
    /// This and the next give the address in that memory which has these low 32 bits.
    SharedAddress shared_address(u32) ptr;
    PrivateAddress private_address(u32) ptr;
    /// The launch's [`rosehip_abi::kernel::GridState`], or null.
    GridState grid_state() ptr;
    /// A format, the packed values, and their size.
    Printf printf(ptr, ptr, u32) u32;
    /// The same to standard error, where the device can reach that.
    PrintError print_error(ptr, ptr, u32) u32;
    AssertFail assert_fail(ptr, ptr, u32) void;
    Malloc malloc(u64) ptr;
    Free free(ptr) void;
}

impl Primitive {
    /// What an instruction calls, if that is a primitive.
    pub fn called_by(instruction: Value) -> Option<Self> {
        let name = instruction.callee().filter(|callee| callee.is_declaration())?.name();
        Self::ALL.iter().copied().find(|primitive| primitive.name() == name)
    }

    pub fn calls(self, module: &Module) -> Vec<Value> {
        module.function(self.name()).map(Value::users).unwrap_or_default()
    }

    pub fn call(self, module: &Module, builder: &Builder, arguments: &[Value]) -> Value {
        builder.call(module.declare(self.name(), self.ty()), arguments)
    }

    /// Whether the result depends on which lanes run together.
    pub fn is_cross_lane(self) -> bool {
        use Primitive::*;
        matches!(self, Ballot | Shuffle | Fetch | ReadLane | ReadFirstLane | WaveBarrier)
    }

    /// Whether the result depends on the arguments and the thread alone.
    pub fn is_pure(self) -> bool {
        use Primitive::*;
        matches!(self, ThreadId | BlockId | BlockSize | GridSize | LaneId | WaveSize | DynamicSharedBytes | GridState)
            || matches!(self, Multiprocessors | IsShared | IsPrivate | SharedAddress | PrivateAddress)
    }

    /// Tells LLVM what it may assume of the primitives that a module declares.
    pub fn describe_all(module: &Module) {
        for &primitive in Self::ALL {
            let Some(function) = module.function(primitive.name()) else { continue };
            function.add_attribute(Place::Function, "nounwind");
            if primitive.is_pure() {
                function.add_number_attribute(Place::Function, "memory", 0);
                function.add_attribute(Place::Function, "speculatable");
                function.add_attribute(Place::Function, "willreturn");
                for target in function.users().into_iter().filter(|user| user.is_instruction()).chain([function]) {
                    target.remove_attribute(Place::Function, "convergent");
                }
            } else if primitive.is_cross_lane() || primitive == Primitive::Barrier {
                function.add_attribute(Place::Function, "convergent");
                if !function.value_type().return_type().is_void() {
                    // Not pure: two equal calls may see different lanes, so neither may stand in for the other.
                    function.add_number_attribute(Place::Function, "memory", HIDDEN_STATE_ONLY);
                    function.add_attribute(Place::Function, "willreturn");
                }
            }
        }
    }
}
