//! Keeps pointers to shared and private memory 32 bits wide in memory and in integers, as they are on an AMD GPU.
//!
//! A back end may hold such a pointer in 64 bits. It is then stored as the low half of its address, and a primitive
//! finds the high half again. Structs and arrays get an `i32` in its place, which keeps their layout.

use anyhow::Result;

use super::locals::Locals;
use crate::amdgcn::SHARED_SPACE;
use crate::llvm::{Builder, Module, Opcode, Type, Value};
use crate::primitive::Primitive;

/// Zero is an ordinary address on AMD.
const NULL_BITS: u32 = u32::MAX;

/// Does that to the pointers of these address spaces. The module is still `amdgcn`'s.
pub fn store_as_integers(module: Module, spaces: &[u32]) -> Result<Module> {
    let rewriter = Rewriter { module: &module, spaces };
    let instructions: Vec<Value> = module.instructions().collect();
    for &instruction in &instructions {
        rewriter.reach_member_through_memory(instruction);
    }
    let instructions: Vec<Value> = module.instructions().collect();
    let has_composites = rewriter.has_composites(&instructions);
    let locals = Locals::among(&instructions);
    for instruction in instructions {
        if locals.reached_by(instruction).is_none() {
            rewriter.convert(instruction);
        }
    }
    if !has_composites {
        return Ok(module);
    }
    let lines: Vec<String> = module.to_string().lines().map(|line| retype_members(line, spaces)).collect();
    Module::from_text(&lines.join("\n"))
}

struct Rewriter<'a> {
    module: &'a Module,
    spaces: &'a [u32],
}

impl Rewriter<'_> {
    fn is_narrow(&self, ty: Type) -> bool {
        ty.is_pointer() && self.spaces.contains(&ty.address_space())
    }

    fn holds_narrow(&self, ty: Type) -> bool {
        let is_or_holds = |member: Type| self.is_narrow(member) || self.holds_narrow(member);
        if ty.is_struct() {
            ty.members().into_iter().any(is_or_holds)
        } else {
            ty.is_composite() && is_or_holds(ty.element())
        }
    }

    fn has_composites(&self, instructions: &[Value]) -> bool {
        let named_type = |instruction: &Value| match instruction.opcode() {
            Some(Opcode::LLVMAlloca) => instruction.allocated_type(),
            Some(Opcode::LLVMGetElementPtr) => instruction.indexed_type(),
            Some(Opcode::LLVMStore) => instruction.accessed_type(),
            _ => instruction.ty(),
        };
        let mut types: rustc_hash::FxHashSet<Type> = instructions.iter().map(named_type).collect();
        types.extend(self.module.variables().into_iter().map(Value::value_type));
        types.into_iter().any(|ty| self.holds_narrow(ty))
    }

    /// The member will be an integer, which only a load or a store converts.
    fn reach_member_through_memory(&self, instruction: Value) {
        let extracts = instruction.is(Opcode::LLVMExtractValue) && self.is_narrow(instruction.ty());
        let inserts = instruction.is(Opcode::LLVMInsertValue) && self.is_narrow(instruction.operand(1).ty());
        if !extracts && !inserts {
            return;
        }
        let builder = Builder::before(instruction);
        let whole = instruction.operand(0);
        let copy = builder.local(whole.ty());
        builder.store(whole, copy);
        let path: Vec<Value> = [0].into_iter().chain(instruction.indices()).map(Value::i32).collect();
        let member = builder.gep(whole.ty(), copy, &path);
        if inserts {
            builder.store(instruction.operand(1), member);
        }
        instruction.replace_with(builder.load(instruction.ty(), if inserts { copy } else { member }));
    }

    fn convert(&self, instruction: Value) {
        let word = Type::int(32);
        let ty = instruction.ty();
        match instruction.opcode() {
            Some(Opcode::LLVMIntToPtr) if self.is_narrow(ty) => {
                let builder = Builder::before(instruction);
                let address = self.address(&builder, builder.resize(instruction.operand(0), word), ty);
                instruction.replace_with(builder.cast(Opcode::LLVMAddrSpaceCast, address, ty));
            }
            Some(Opcode::LLVMLoad) if self.is_narrow(ty) => {
                let builder = Builder::before(instruction);
                let bits = builder.load(word, instruction.operand(0));
                bits.set_alignment(instruction.alignment()).set_volatile(instruction.is_volatile());
                let is_null = builder.equal(bits, Value::i32(NULL_BITS));
                let address = builder.select(is_null, Type::pointer().zero(), self.address(&builder, bits, ty));
                instruction.replace_with(builder.cast(Opcode::LLVMAddrSpaceCast, address, ty));
            }
            Some(Opcode::LLVMStore) if self.is_narrow(instruction.accessed_type()) => {
                let builder = Builder::before(instruction);
                let address = builder.cast(Opcode::LLVMAddrSpaceCast, instruction.operand(0), Type::pointer());
                let low_half = builder.cast(Opcode::LLVMPtrToInt, address, word);
                instruction.set_operand(0, builder.select(builder.non_zero(address), low_half, Value::i32(NULL_BITS)));
            }
            Some(Opcode::LLVMGetElementPtr) if self.is_narrow(instruction.indexed_type()) => {
                let builder = Builder::before(instruction);
                instruction.replace_with(builder.gep(word, instruction.operand(0), &instruction.operands()[1..]));
            }
            _ => {}
        }
    }

    fn address(&self, builder: &Builder, low_half: Value, ty: Type) -> Value {
        let is_shared = ty.address_space() == SHARED_SPACE;
        let primitive = if is_shared { Primitive::SharedAddress } else { Primitive::PrivateAddress };
        primitive.call(self.module, builder, &[low_half])
    }
}

/// Returns the address with this low half that lies nearest to `anchor`, as its distance from there.
pub fn distance_from(builder: &Builder, anchor: Value, low_half: Value) -> Value {
    let distance = builder.sub(low_half, builder.cast(Opcode::LLVMPtrToInt, anchor, low_half.ty()));
    builder.resize_signed(distance, Type::int(64))
}

/// In a line of IR, makes each narrow pointer that is a member of a type or of a constant an integer. LLVM cannot change
/// a type in place. For example, `{ ptr addrspace(3) @tile, i32 2 }` becomes
/// `{ i32 ptrtoint (ptr addrspace(3) @tile to i32), i32 2 }`.
fn retype_members(line: &str, spaces: &[u32]) -> String {
    if line.starts_with('!') {
        return line.into();
    }
    let mut text = String::new();
    let mut open_brackets = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let is_member = matches!(open_brackets.last(), Some('{' | '['));
        let narrow_type = |space: &u32| rest.strip_prefix(&format!("ptr addrspace({space})"));
        if is_member
            && first == 'p'
            && let Some(after_type) = spaces.iter().find_map(narrow_type)
        {
            let (constant, after) = after_type.split_at(member_length(after_type));
            let member = rest[..rest.len() - after.len()].trim_end();
            text += &match constant.trim() {
                "" => "i32".into(),
                null if null.starts_with("addrspacecast (ptr null ") => format!("i32 {}", NULL_BITS as i32),
                _ => format!("i32 ptrtoint ({member} to i32)"),
            };
            rest = after;
            continue;
        }
        match first {
            '(' | '{' | '[' => open_brackets.push(first),
            ')' | '}' | ']' => _ = open_brackets.pop(),
            _ => {}
        }
        let (token, after) = rest.split_at(token_length(rest));
        text += token;
        rest = after;
    }
    text
}

/// A token here is a string or one character. LLVM prints a quote inside a string as `\22`.
fn token_length(text: &str) -> usize {
    let string = text.strip_prefix('"').and_then(|inside| inside.find('"')).map(|end| end + 2);
    string.unwrap_or(text.chars().next().map_or(0, char::len_utf8))
}

/// Returns how much of the text comes before the comma or the bracket that ends a member.
fn member_length(text: &str) -> usize {
    let mut depth = 0;
    let mut length = 0;
    while let Some(next) = text[length..].chars().next() {
        match next {
            ',' | '}' | ']' if depth == 0 => break,
            '(' | '{' | '[' => depth += 1,
            ')' | '}' | ']' => depth -= 1,
            _ => {}
        }
        length += token_length(&text[length..]);
    }
    length
}
