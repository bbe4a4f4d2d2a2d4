//! Making instructions. Operations on constants fold, and need no position.

use std::ffi::c_char;

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMBuilderRef;

use super::{Block, IntPredicate, Opcode, Ordering, RealPredicate, Type, Value, context, raw_array};

pub struct Builder(pub(super) LLVMBuilderRef);

const UNNAMED: *const c_char = c"".as_ptr();

macro_rules! binary_operations {
    ($($name:ident $opcode:ident),*) => {$(
        pub fn $name(&self, left: Value, right: Value) -> Value {
            self.binary(Opcode::$opcode, left, right)
        }
    )*};
}

impl Default for Builder {
    fn default() -> Self {
        Self(ffi!(LLVMCreateBuilderInContext(context())))
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        ffi!(LLVMDisposeBuilder(self.0));
    }
}

impl Builder {
    pub fn at_end(block: Block) -> Self {
        let builder = Self::default();
        builder.move_to_end(block);
        builder
    }

    /// What it makes has that instruction's source location.
    pub fn before(instruction: Value) -> Self {
        let builder = Self::default();
        ffi!(LLVMPositionBuilderBefore(builder.0, instruction.0));
        builder.set_location(instruction.location());
        builder
    }

    pub fn move_to_end(&self, block: Block) {
        ffi!(LLVMPositionBuilderAtEnd(self.0, block.0));
    }

    pub fn block(&self) -> Block {
        Block(ffi!(LLVMGetInsertBlock(self.0)))
    }

    pub fn new_block(&self, name: &str) -> Block {
        self.block().function().append_block(name)
    }

    /// Places a detached or duplicated instruction.
    pub fn insert(&self, instruction: Value) -> Value {
        ffi!(LLVMInsertIntoBuilder(self.0, instruction.0));
        instruction
    }

    pub fn binary(&self, opcode: Opcode, left: Value, right: Value) -> Value {
        Value(ffi!(LLVMBuildBinOp(self.0, opcode, left.0, right.0, UNNAMED)))
    }

    binary_operations!(add LLVMAdd, sub LLVMSub, mul LLVMMul, udiv LLVMUDiv, urem LLVMURem);
    binary_operations!(and LLVMAnd, or LLVMOr, xor LLVMXor, shl LLVMShl, lshr LLVMLShr);

    pub fn not(&self, value: Value) -> Value {
        Value(ffi!(LLVMBuildNot(self.0, value.0, UNNAMED)))
    }

    pub fn fneg(&self, value: Value) -> Value {
        Value(ffi!(LLVMBuildFNeg(self.0, value.0, UNNAMED)))
    }

    pub fn freeze(&self, value: Value) -> Value {
        Value(ffi!(LLVMBuildFreeze(self.0, value.0, UNNAMED)))
    }

    /// Nothing, if the value has that type already.
    pub fn cast(&self, opcode: Opcode, value: Value, to: Type) -> Value {
        Value(ffi!(LLVMBuildCast(self.0, opcode, value.0, to.0, UNNAMED)))
    }

    pub fn bitcast(&self, value: Value, to: Type) -> Value {
        self.cast(Opcode::LLVMBitCast, value, to)
    }

    /// Zero-extends or truncates.
    pub fn resize(&self, value: Value, to: Type) -> Value {
        Value(ffi!(LLVMBuildIntCast2(self.0, value.0, to.0, 0, UNNAMED)))
    }

    pub fn resize_signed(&self, value: Value, to: Type) -> Value {
        Value(ffi!(LLVMBuildIntCast2(self.0, value.0, to.0, 1, UNNAMED)))
    }

    pub fn compare(&self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        Value(ffi!(LLVMBuildICmp(self.0, predicate, left.0, right.0, UNNAMED)))
    }

    pub fn equal(&self, left: Value, right: Value) -> Value {
        self.compare(IntPredicate::LLVMIntEQ, left, right)
    }

    pub fn below(&self, left: Value, right: Value) -> Value {
        self.compare(IntPredicate::LLVMIntULT, left, right)
    }

    pub fn non_zero(&self, value: Value) -> Value {
        self.compare(IntPredicate::LLVMIntNE, value, value.ty().zero())
    }

    pub fn compare_reals(&self, predicate: RealPredicate, left: Value, right: Value) -> Value {
        Value(ffi!(LLVMBuildFCmp(self.0, predicate, left.0, right.0, UNNAMED)))
    }

    pub fn select(&self, condition: Value, then: Value, otherwise: Value) -> Value {
        Value(ffi!(LLVMBuildSelect(self.0, condition.0, then.0, otherwise.0, UNNAMED)))
    }

    pub fn phi(&self, ty: Type, incoming: &[(Value, Block)]) -> Value {
        let phi = Value(ffi!(LLVMBuildPhi(self.0, ty.0, UNNAMED)));
        incoming.iter().for_each(|&(value, block)| phi.add_incoming(value, block));
        phi
    }

    pub fn alloca(&self, ty: Type) -> Value {
        Value(ffi!(LLVMBuildAlloca(self.0, ty.0, UNNAMED)))
    }

    /// An alloca at the start of the function, wherever this builder is.
    pub fn local(&self, ty: Type) -> Value {
        let (entry, builder) = (self.block().function().entry_block(), Self::default());
        ffi!(LLVMPositionBuilder(builder.0, entry.0, LLVMGetFirstInstruction(entry.0)));
        builder.set_location(None);
        builder.alloca(ty)
    }

    pub fn load(&self, ty: Type, address: Value) -> Value {
        Value(ffi!(LLVMBuildLoad2(self.0, ty.0, address.0, UNNAMED)))
    }

    pub fn store(&self, value: Value, address: Value) -> Value {
        Value(ffi!(LLVMBuildStore(self.0, value.0, address.0)))
    }

    pub fn gep(&self, ty: Type, base: Value, indices: &[Value]) -> Value {
        Value(ffi!(LLVMBuildGEP2(self.0, ty.0, base.0, raw_array(indices), indices.len() as u32, UNNAMED)))
    }

    pub fn offset(&self, base: Value, bytes: Value) -> Value {
        if bytes.is_zero() && !bytes.ty().is_vector() { base } else { self.gep(Type::int(8), base, &[bytes]) }
    }

    pub fn fence(&self, ordering: Ordering, scope: &str) -> Value {
        Value(ffi!(LLVMBuildFence(self.0, ordering, 0, UNNAMED))).set_sync_scope(scope)
    }

    /// A relaxed compare-and-swap, which gives the value that it found and whether that was `expected`.
    pub fn compare_exchange(&self, address: Value, expected: Value, new: Value, scope: &str) -> Value {
        let relaxed = Ordering::LLVMAtomicOrderingMonotonic;
        Value(ffi!(LLVMBuildAtomicCmpXchg(self.0, address.0, expected.0, new.0, relaxed, relaxed, 0)))
            .set_sync_scope(scope)
    }

    pub fn call(&self, function: Value, arguments: &[Value]) -> Value {
        let call = self.call_pointer(function.value_type(), function, arguments);
        call.set_calling_convention(function.calling_convention());
        call
    }

    pub fn call_pointer(&self, ty: Type, function: Value, arguments: &[Value]) -> Value {
        Value(ffi!(LLVMBuildCall2(self.0, ty.0, function.0, raw_array(arguments), arguments.len() as u32, UNNAMED)))
    }

    /// `name` is without types, which `overloads` gives.
    pub fn intrinsic(&self, name: &str, overloads: &[Type], arguments: &[Value]) -> Value {
        let module = ffi!(LLVMGetGlobalParent(self.block().function().0));
        self.call(super::module::intrinsic(module, name, overloads), arguments)
    }

    pub fn extract_lane(&self, vector: Value, lane: Value) -> Value {
        Value(ffi!(LLVMBuildExtractElement(self.0, vector.0, lane.0, UNNAMED)))
    }

    pub fn insert_lane(&self, vector: Value, value: Value, lane: Value) -> Value {
        Value(ffi!(LLVMBuildInsertElement(self.0, vector.0, value.0, lane.0, UNNAMED)))
    }

    /// Of a struct, an array or a vector.
    pub fn extract(&self, composite: Value, member: u32) -> Value {
        if composite.ty().is_vector() {
            return self.extract_lane(composite, Value::i32(member));
        }
        Value(ffi!(LLVMBuildExtractValue(self.0, composite.0, member, UNNAMED)))
    }

    /// A struct, an array or a vector of that type.
    pub fn compose(&self, ty: Type, members: &[Value]) -> Value {
        (0..).zip(members).fold(ty.poison(), |whole, (index, &member)| {
            if ty.is_vector() {
                return self.insert_lane(whole, member, Value::i32(index));
            }
            Value(ffi!(LLVMBuildInsertValue(self.0, whole.0, member.0, index, UNNAMED)))
        })
    }

    /// Picks from the lanes of `first` and then `second`.
    pub fn shuffle(&self, first: Value, second: Value, lanes: impl IntoIterator<Item = u32>) -> Value {
        let lanes: Vec<Value> = lanes.into_iter().map(Value::i32).collect();
        Value(ffi!(LLVMBuildShuffleVector(self.0, first.0, second.0, Value::vector(&lanes).0, UNNAMED)))
    }

    pub fn pick(&self, vector: Value, lanes: impl IntoIterator<Item = u32>) -> Value {
        self.shuffle(vector, vector.ty().poison(), lanes)
    }

    pub fn splat(&self, value: Value, lanes: u32) -> Value {
        self.pick(self.compose(value.ty().vector(1), &[value]), (0..lanes).map(|_| 0))
    }

    pub fn jump(&self, to: Block) -> Value {
        Value(ffi!(LLVMBuildBr(self.0, to.0)))
    }

    pub fn branch(&self, condition: Value, then: Block, otherwise: Block) -> Value {
        Value(ffi!(LLVMBuildCondBr(self.0, condition.0, then.0, otherwise.0)))
    }

    pub fn switch(&self, value: Value, default: Block, cases: &[(Value, Block)]) -> Value {
        let switch = ffi!(LLVMBuildSwitch(self.0, value.0, default.0, cases.len() as u32));
        cases.iter().for_each(|(case, block)| ffi!(LLVMAddCase(switch, case.0, block.0)));
        Value(switch)
    }

    pub fn ret(&self, value: Option<Value>) -> Value {
        Value(value.map_or_else(|| ffi!(LLVMBuildRetVoid(self.0)), |value| ffi!(LLVMBuildRet(self.0, value.0))))
    }

    pub fn unreachable(&self) -> Value {
        Value(ffi!(LLVMBuildUnreachable(self.0)))
    }

    /// Builds `if condition { body }` at the end of the current block.
    pub fn when(&self, condition: Value, body: impl FnOnce()) {
        let (then, after) = (self.new_block("then"), self.new_block("after"));
        self.branch(condition, then, after);
        self.move_to_end(then);
        body();
        self.jump(after);
        self.move_to_end(after);
    }

    /// Builds `for index in 0..count { body }` at the end of the current block. The count is at least one.
    /// Returns the branch back.
    pub fn repeat(&self, count: Value, body: impl FnOnce(Value)) -> Value {
        let (before, head, after) = (self.block(), self.new_block("repeat"), self.new_block("repeated"));
        self.jump(head);
        self.move_to_end(head);
        let index = self.phi(count.ty(), &[(count.ty().zero(), before)]);
        body(index);
        let next = self.add(index, count.ty().constant(1));
        index.add_incoming(next, self.block());
        let back = self.branch(self.below(next, count), head, after);
        self.move_to_end(after);
        back
    }

    /// Moves what precedes `instruction` to a new block, which takes over the predecessors and has no terminator yet.
    /// The builder is at its end. Successors' phis stay right, since the old block still ends as it did.
    pub fn split_before(instruction: Value) -> Self {
        let tail = instruction.block();
        let head = tail.function().append_block("");
        head.move_before(tail);
        for predecessor in tail.predecessors() {
            predecessor.terminator().replace_operand(tail.as_value(), head.as_value());
        }
        let builder = Self::at_end(head);
        while let Some(moved) = tail.first().filter(|&first| first != instruction) {
            builder.set_location(moved.location());
            builder.insert(moved.detach());
        }
        builder.set_location(instruction.location());
        builder
    }
}
