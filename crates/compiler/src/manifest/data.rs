//! Lays out the variables that a program's kernels share, and turns their initialisers into bytes.

use anyhow::{Context, Result, bail};
use rosehip_abi::image::{DataSegment, Extent, Initializer, Variable};
use rustc_hash::FxHashSet;

use super::{DATA_OFFSET, data_offset, function_id};
use crate::amdgcn;
use crate::llvm::{Builder, Layout, Linkage, Module, Opcode, Type, Value};

/// Aligned as `hipMalloc`'s results are when large, since programs pass their addresses to the same kernels.
const LARGE_ALIGNMENT: u64 = 256;

pub fn lay_out(module: &Module) -> Result<(Vec<Variable>, DataSegment)> {
    let layout = module.layout();
    let (mut variables, mut segment) = (Vec::new(), DataSegment::default());
    let members = members(module);
    for &member in &members {
        let bytes = layout.size(member.value_type());
        let least = if bytes >= LARGE_ALIGNMENT { LARGE_ALIGNMENT } else { 16 };
        let offset = segment.bytes.next_multiple_of(least.max(member.alignment().into()));
        segment.bytes = offset + bytes;
        member.set_tag(DATA_OFFSET, offset);
        let constant = member.ty().address_space() == amdgcn::CONSTANT_SPACE && is_visible(member);
        variables.push(Variable { name: member.name(), extent: Extent { offset, bytes }, constant });
    }
    for (member, variable) in members.iter().zip(&variables) {
        if let Some(value) = member.initializer() {
            write(&mut segment, layout, variable.extent.offset, value)
                .with_context(|| format!("in the initialiser of the device variable {}", variable.name))?;
        }
    }
    Ok((variables, segment))
}

/// All that can change, that the host can name or whose address the program can see, and the constants that point to those or
/// that those point to.
fn members(module: &Module) -> Vec<Value> {
    let is_candidate = |variable: &Value| {
        !variable.is_declaration() && !amdgcn::is_shared(*variable) && !variable.name().starts_with("llvm.")
    };
    let candidates: Vec<Value> = module.variables().into_iter().filter(is_candidate).collect();
    // Each kernel's own copy of a constant would have another address than the one that another kernel has passed on.
    let needs_one_address = |&variable: &Value| shows_address(variable) && refers_only_to(variable, is_candidate);
    let mut members: FxHashSet<Value> =
        candidates.iter().copied().filter(|variable| is_visible(*variable) || needs_one_address(variable)).collect();
    let links: Vec<(Value, Value)> = candidates
        .iter()
        .flat_map(|&from| amdgcn::references(from).into_iter().filter(|to| to.is_variable()).map(move |to| (from, to)))
        .collect();
    loop {
        let known = members.len();
        for &(from, to) in &links {
            if members.contains(&from) != members.contains(&to) {
                members.extend([from, to]);
            }
        }
        if members.len() == known {
            return candidates.into_iter().filter(|variable| members.contains(variable)).collect();
        }
    }
}

/// Whether a variable can change, or the host or another file can name it.
fn is_visible(variable: Value) -> bool {
    let local = [Linkage::LLVMInternalLinkage, Linkage::LLVMPrivateLinkage];
    !variable.is_read_only() || variable.is_externally_initialized() || !local.contains(&variable.linkage())
}

/// Whether code does more with an address than read through it, by itself or in a function of the device library.
fn shows_address(address: Value) -> bool {
    address.users().into_iter().any(|user| match user.opcode() {
        Some(Opcode::LLVMAddrSpaceCast | Opcode::LLVMGetElementPtr) => shows_address(user),
        Some(Opcode::LLVMLoad) => false,
        Some(Opcode::LLVMCall) => !user.callee().is_some_and(Value::is_declaration),
        Some(_) => true,
        // It is in a constant. Code may read it from there, unless that is one of LLVM's own lists.
        None if user.is_variable() => !user.name().starts_with("llvm."),
        None => shows_address(user),
    })
}

/// Whether every variable that an initialiser leads to, however indirectly, passes a test.
fn refers_only_to(variable: Value, test: impl Fn(&Value) -> bool) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending = vec![variable];
    while let Some(next) = pending.pop() {
        if !test(&next) {
            return false;
        }
        pending.extend(amdgcn::references(next).into_iter().filter(|&to| to.is_variable() && seen.insert(to)));
    }
    true
}

fn write(segment: &mut DataSegment, layout: Layout, offset: u64, value: Value) -> Result<()> {
    let ty = value.ty();
    if value.is_zero() || value.is_undef() {
        return Ok(());
    }
    if let Some(bytes) = value.raw_data() {
        append(segment, offset, &bytes);
    } else if ty.is_composite() {
        for index in 0..ty.member_count() {
            let member = value.member(index).with_context(|| format!("`{value:?}` is not supported"))?;
            write(segment, layout, offset + layout.offset(ty, index), member)?;
        }
    } else if ty.is_pointer() || value.is_constant_expression() {
        let (number, relative) = address(layout, value)?;
        if relative {
            segment.relocations.push(offset);
        }
        // A narrow pointer is null if all its bits are set.
        let is_narrow_null = layout.size(ty) == 4 && value.is(Opcode::LLVMAddrSpaceCast) && value.operand(0).is_zero();
        let bytes = if is_narrow_null { u64::MAX } else { number }.to_le_bytes();
        append(segment, offset, &bytes[..bytes.len().min(layout.size(ty) as usize)]);
    } else {
        let (folder, bits) = (Builder::default(), layout.bits(ty) as u32);
        let number = folder.bitcast(value, Type::int(bits));
        let byte = |index: u32| {
            let shifted = folder.lshr(number, number.ty().constant((index * 8).into()));
            folder.resize(shifted, Type::int(8)).as_unsigned().unwrap_or(0) as u8
        };
        append(segment, offset, &(0..bits.div_ceil(8)).map(byte).collect::<Vec<u8>>());
    }
    Ok(())
}

/// A pointer's value, and whether that is relative to the segment.
fn address(layout: Layout, value: Value) -> Result<(u64, bool)> {
    use Opcode::*;
    match value.opcode() {
        Some(LLVMAddrSpaceCast | LLVMBitCast | LLVMIntToPtr) => address(layout, value.operand(0)),
        Some(LLVMPtrToInt) if layout.bits(value.ty()) == 64 => address(layout, value.operand(0)),
        Some(LLVMGetElementPtr) => {
            let (base, relative) = address(layout, value.operand(0))?;
            Ok((base.wrapping_add_signed(layout.offsets(value).0), relative))
        }
        None if value.is_variable() => match data_offset(value) {
            Some(offset) => Ok((offset, true)),
            None => bail!("{} has no address here: it is shared or undefined", value.name()),
        },
        None if value.is_function() => Ok((function_id(value).unwrap_or(0), false)),
        None if value.is_zero() => Ok((0, false)),
        _ => value.as_unsigned().map(|number| (number, false)).with_context(|| format!("`{value:?}` is not supported")),
    }
}

fn append(segment: &mut DataSegment, offset: u64, bytes: &[u8]) {
    match segment.initializers.last_mut() {
        Some(last) if last.offset + last.contents.len() as u64 == offset => last.contents.extend(bytes),
        _ => segment.initializers.push(Initializer { offset, contents: bytes.to_vec() }),
    }
}
