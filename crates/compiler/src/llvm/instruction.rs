//! Blocks and instructions.

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMBasicBlockRef;

use super::{AtomicOp, IntPredicate, Opcode, Ordering, RealPredicate, Type, Value, ValueKind, chain, context};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Block(pub(super) LLVMBasicBlockRef);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrolling {
    Never,
    /// This does nothing if LLVM cannot count the trips.
    Full,
    /// This many trips become one.
    By(u32),
}

impl Block {
    pub fn as_value(self) -> Value {
        Value(ffi!(LLVMBasicBlockAsValue(self.0)))
    }

    pub fn function(self) -> Value {
        Value(ffi!(LLVMGetBasicBlockParent(self.0)))
    }

    pub fn instructions(self) -> Vec<Value> {
        chain(ffi!(LLVMGetFirstInstruction(self.0)), |raw| ffi!(LLVMGetNextInstruction(raw)), Value)
    }

    pub fn first(self) -> Option<Value> {
        Value::non_null(ffi!(LLVMGetFirstInstruction(self.0)))
    }

    pub fn phis(self) -> Vec<Value> {
        std::iter::successors(self.first(), |phi| phi.next()).take_while(|phi| phi.is(Opcode::LLVMPHI)).collect()
    }

    /// The first instruction that is not a phi.
    pub fn first_ordinary(self) -> Value {
        self.phis().last().and_then(|phi| phi.next()).unwrap_or(Value(ffi!(LLVMGetFirstInstruction(self.0))))
    }

    pub fn terminator(self) -> Value {
        Value(ffi!(LLVMGetBasicBlockTerminator(self.0)))
    }

    /// A conditional branch's taken side comes first.
    pub fn successors(self) -> Vec<Block> {
        let end = self.terminator().0;
        (0..ffi!(LLVMGetNumSuccessors(end))).map(|index| Block(ffi!(LLVMGetSuccessor(end, index)))).collect()
    }

    pub fn predecessors(self) -> Vec<Block> {
        self.as_value().users().into_iter().filter(|user| user.is_instruction()).map(Value::block).collect()
    }

    /// Nothing may lead to it any more.
    pub fn delete(self) {
        ffi!(LLVMDeleteBasicBlock(self.0));
    }

    pub fn move_before(self, other: Block) {
        ffi!(LLVMMoveBasicBlockBefore(self.0, other.0));
    }
}

impl Value {
    /// Of an instruction or a constant expression.
    pub fn opcode(self) -> Option<Opcode> {
        match self.kind() {
            ValueKind::LLVMInstructionValueKind => Some(ffi!(LLVMGetInstructionOpcode(self.0))),
            ValueKind::LLVMConstantExprValueKind => Some(ffi!(LLVMGetConstOpcode(self.0))),
            _ => None,
        }
    }

    pub fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    pub fn is_binary(self) -> bool {
        !ffi!(LLVMIsABinaryOperator(self.0)).is_null()
    }

    pub fn is_cast(self) -> bool {
        !ffi!(LLVMIsACastInst(self.0)).is_null()
    }

    pub fn block(self) -> Block {
        Block(ffi!(LLVMGetInstructionParent(self.0)))
    }

    pub fn next(self) -> Option<Value> {
        Self::non_null(ffi!(LLVMGetNextInstruction(self.0)))
    }

    pub fn erase(self) {
        ffi!(LLVMInstructionEraseFromParent(self.0));
    }

    pub fn replace_with(self, new: Value) {
        self.replace_uses_with(new);
        self.erase();
    }

    /// Takes it out of its block, to be inserted elsewhere.
    pub fn detach(self) -> Self {
        ffi!(LLVMInstructionRemoveFromParent(self.0));
        self
    }

    /// A copy that is in no block yet.
    pub fn duplicate(self) -> Self {
        Self(ffi!(LLVMInstructionClone(self.0)))
    }

    /// That of a conditional branch or a switch.
    pub fn condition(self) -> Option<Value> {
        match self.opcode()? {
            Opcode::LLVMBr if ffi!(LLVMIsConditional(self.0)) != 0 => Some(Self(ffi!(LLVMGetCondition(self.0)))),
            Opcode::LLVMSwitch => Some(self.operand(0)),
            _ => None,
        }
    }

    pub fn incoming(self) -> Vec<(Value, Block)> {
        let edge = |i| (Self(ffi!(LLVMGetIncomingValue(self.0, i))), Block(ffi!(LLVMGetIncomingBlock(self.0, i))));
        (0..ffi!(LLVMCountIncoming(self.0))).map(edge).collect()
    }

    pub fn add_incoming(self, mut value: Value, mut block: Block) {
        ffi!(LLVMAddIncoming(self.0, &mut value.0, &mut block.0, 1));
    }

    /// What a call calls: a function, a pointer or inline assembly.
    pub fn called(self) -> Value {
        Self(ffi!(LLVMGetCalledValue(self.0)))
    }

    /// The function, if this is a direct call.
    pub fn callee(self) -> Option<Value> {
        self.is(Opcode::LLVMCall).then(|| self.called()).filter(|called| called.is_function())
    }

    /// Whether it calls a function that touches no memory.
    pub fn is_pure_call(self) -> bool {
        self.callee().is_some_and(|callee| callee.number_attribute(super::Place::Function, "memory") == Some(0))
    }

    pub fn call_type(self) -> Type {
        Type(ffi!(LLVMGetCalledFunctionType(self.0)))
    }

    pub fn arguments(self) -> Vec<Value> {
        (0..ffi!(LLVMGetNumArgOperands(self.0))).map(|index| self.operand(index)).collect()
    }

    pub fn allocated_type(self) -> Type {
        Type(ffi!(LLVMGetAllocatedType(self.0)))
    }

    /// The type that a `getelementptr` indexes.
    pub fn indexed_type(self) -> Type {
        Type(ffi!(LLVMGetGEPSourceElementType(self.0)))
    }

    /// Of `extractvalue` or `insertvalue`.
    pub fn indices(self) -> Vec<u32> {
        ffi!(std::slice::from_raw_parts(LLVMGetIndices(self.0), LLVMGetNumIndices(self.0) as usize)).to_vec()
    }

    pub fn shuffle_mask(self) -> Vec<Option<u32>> {
        (0..ffi!(LLVMGetNumMaskElements(self.0))).map(|i| ffi!(LLVMGetMaskValue(self.0, i)).try_into().ok()).collect()
    }

    pub fn int_predicate(self) -> IntPredicate {
        ffi!(LLVMGetICmpPredicate(self.0))
    }

    pub fn real_predicate(self) -> RealPredicate {
        ffi!(LLVMGetFCmpPredicate(self.0))
    }

    /// The address that a load, a store or an atomic operation touches.
    pub fn address(self) -> Option<Value> {
        match self.opcode()? {
            Opcode::LLVMLoad | Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg => Some(self.operand(0)),
            Opcode::LLVMStore => Some(self.operand(1)),
            _ => None,
        }
    }

    /// What such an instruction reads or writes.
    pub fn accessed_type(self) -> Type {
        match self.opcode() {
            Some(Opcode::LLVMLoad) => self.ty(),
            Some(Opcode::LLVMStore) => self.operand(0).ty(),
            _ => self.operand(1).ty(),
        }
    }

    pub fn is_volatile(self) -> bool {
        self.address().is_some() && ffi!(LLVMGetVolatile(self.0)) != 0
    }

    pub fn set_volatile(self, volatile: bool) -> Self {
        ffi!(LLVMSetVolatile(self.0, volatile.into()));
        self
    }

    /// Fences count too.
    pub fn is_atomic(self) -> bool {
        self.is_instruction() && ffi!(LLVMIsAtomic(self.0)) != 0
    }

    /// For `cmpxchg`, that of success.
    pub fn ordering(self) -> Ordering {
        if self.is(Opcode::LLVMAtomicCmpXchg) {
            ffi!(LLVMGetCmpXchgSuccessOrdering(self.0))
        } else {
            ffi!(LLVMGetOrdering(self.0))
        }
    }

    pub fn set_ordering(self, ordering: Ordering) -> Self {
        ffi!(LLVMSetOrdering(self.0, ordering));
        self
    }

    pub fn atomic_op(self) -> AtomicOp {
        ffi!(LLVMGetAtomicRMWBinOp(self.0))
    }

    /// The empty name is the whole system.
    pub fn has_sync_scope(self, name: &str) -> bool {
        ffi!(LLVMGetAtomicSyncScopeID(self.0)) == sync_scope(name)
    }

    pub fn set_sync_scope(self, name: &str) -> Self {
        ffi!(LLVMSetAtomicSyncScopeID(self.0, sync_scope(name)));
        self
    }

    pub fn has_metadata(self, kind: &str) -> bool {
        !ffi!(LLVMGetMetadata(self.0, metadata_kind(kind))).is_null()
    }

    /// Attaches an empty node, as `invariant.load` has.
    pub fn add_marker(self, kind: &str) -> Self {
        let node = ffi!(LLVMMetadataAsValue(context(), LLVMMDNodeInContext2(context(), std::ptr::null_mut(), 0)));
        ffi!(LLVMSetMetadata(self.0, metadata_kind(kind), node));
        self
    }

    /// Tells LLVM's unroller what to do with the loop that this branch closes, in place of the program's own wishes.
    pub fn set_unrolling(self, unrolling: Unrolling) {
        let node = |parts: &mut [_]| ffi!(LLVMMDNodeInContext2(context(), parts.as_mut_ptr(), parts.len()));
        let text = |key: &str| ffi!(LLVMMDStringInContext2(context(), key.as_ptr().cast(), key.len()));
        let wish = match unrolling {
            Unrolling::Never => node(&mut [text("llvm.loop.unroll.disable")]),
            Unrolling::Full => node(&mut [text("llvm.loop.unroll.full")]),
            Unrolling::By(trips) => {
                node(&mut [text("llvm.loop.unroll.count"), ffi!(LLVMValueAsMetadata(Value::i32(trips).0))])
            }
        };
        // A loop's node names itself first.
        let itself = ffi!(llvm_sys::debuginfo::LLVMTemporaryMDNode(context(), std::ptr::null_mut(), 0));
        let wishes = node(&mut [itself, wish]);
        ffi!(LLVMSetMetadata(self.0, metadata_kind("llvm.loop"), LLVMMetadataAsValue(context(), wishes)));
        ffi!(llvm_sys::debuginfo::LLVMMetadataReplaceAllUsesWith(itself, wishes));
    }

    /// Tells LLVM that a conditional branch is all but always taken.
    pub fn expect_taken(self) {
        let key = "branch_weights";
        let key = ffi!(LLVMMDStringInContext2(context(), key.as_ptr().cast(), key.len()));
        let [taken, not_taken] = [1 << 20, 1].map(|weight| ffi!(LLVMValueAsMetadata(Value::i32(weight).0)));
        let node = ffi!(LLVMMDNodeInContext2(context(), [key, taken, not_taken].as_mut_ptr(), 3));
        ffi!(LLVMSetMetadata(self.0, metadata_kind("prof"), LLVMMetadataAsValue(context(), node)));
    }

    /// Takes that kind of metadata from another instruction.
    pub fn copy_metadata(self, kind: &str, from: Value) -> Self {
        ffi!(LLVMSetMetadata(self.0, metadata_kind(kind), LLVMGetMetadata(from.0, metadata_kind(kind))));
        self
    }

    pub fn remove_metadata(self, kind: &str) {
        ffi!(LLVMSetMetadata(self.0, metadata_kind(kind), std::ptr::null_mut()));
    }
}

fn sync_scope(name: &str) -> u32 {
    ffi!(LLVMGetSyncScopeID(context(), name.as_ptr().cast(), name.len()))
}

pub(super) fn metadata_kind(name: &str) -> u32 {
    ffi!(LLVMGetMDKindIDInContext(context(), name.as_ptr().cast(), name.len() as u32))
}
