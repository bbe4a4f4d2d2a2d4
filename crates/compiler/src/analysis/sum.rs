//! Addresses as sums, which show how far apart two accesses of one thread are.

use rustc_hash::FxHashMap;

use super::{Flow, LoopId};
use crate::llvm::{Layout, Opcode, Value};

/// How many instructions are looked through for one value.
const MAX_STEPS: u32 = 48;

/// A constant, and values that are not sums themselves, each with its factor.
#[derive(Default)]
pub struct Sum {
    pub constant: i64,
    pub terms: Vec<(Value, i64)>,
}

impl Sum {
    /// With `through_extensions`, it looks into 32-bit indices, and so holds only up to multiples of 2^32.
    pub fn of(value: Value, layout: Layout, through_extensions: bool) -> Self {
        Self::within(value, layout, through_extensions, |_| true)
    }

    /// Looks only through the instructions that are `open`.
    pub fn within(value: Value, layout: Layout, through_extensions: bool, open: impl Fn(Value) -> bool) -> Self {
        use Opcode::*;
        let (mut sum, mut pending, mut steps) = (Self::default(), vec![(value, 1_i64)], 0);
        while let Some((value, factor)) = pending.pop() {
            if let Some(constant) = value.as_signed() {
                sum.constant = sum.constant.wrapping_add(constant.wrapping_mul(factor));
                continue;
            }
            steps += 1;
            let (first, second) = (|| value.operand(0), || value.operand(1));
            let bits = value.ty().int_bits().unwrap_or(64);
            let is_wide = bits == 64 || (bits == 32 && through_extensions);
            let is_open = value.is_instruction() && open(value) && is_wide && steps <= MAX_STEPS;
            let parts = match value.opcode().filter(|_| is_open) {
                Some(LLVMAdd) => Some(vec![(first(), 1), (second(), 1)]),
                Some(LLVMOr) if value.is_disjoint() => Some(vec![(first(), 1), (second(), 1)]),
                Some(LLVMSub) => Some(vec![(first(), 1), (second(), -1)]),
                Some(LLVMMul) => second().as_signed().map(|by| vec![(first(), by)]),
                Some(LLVMShl) => second().as_unsigned().filter(|&by| by < 31).map(|by| vec![(first(), 1 << by)]),
                Some(LLVMSExt | LLVMZExt) if through_extensions && first().ty().int_bits() == Some(32) => {
                    Some(vec![(first(), 1)])
                }
                Some(LLVMGetElementPtr) => {
                    let (constant, mut parts) = layout.offsets(value);
                    let are_whole = parts.iter().all(|(index, _)| index.ty().int_bits() == Some(64));
                    parts.extend([(first(), 1), (Value::i64(constant as u64), 1)]);
                    are_whole.then_some(parts)
                }
                _ => None,
            };
            match parts {
                Some(parts) => pending.extend(parts.into_iter().map(|(part, by)| (part, by.wrapping_mul(factor)))),
                None => match sum.terms.iter_mut().find(|(term, _)| *term == value) {
                    Some((_, total)) => *total = total.wrapping_add(factor),
                    None => sum.terms.push((value, factor)),
                },
            }
        }
        sum.terms.retain(|&(_, factor)| factor != 0);
        sum
    }
}

impl Flow {
    /// What each trip of a loop adds to an address.
    pub fn step(&self, address: Value, id: LoopId, layout: Layout) -> Option<i64> {
        let terms = Sum::of(address, layout, true).terms.into_iter();
        let mut changing = terms.filter(|(term, _)| term.is_instruction() && self.contains(id, term.block()));
        changing.try_fold(0_i64, |total, (counter, factor)| {
            let edges = counter.is(Opcode::LLVMPHI).then(|| counter.incoming())?;
            let next = Sum::of(edges.into_iter().find(|&(_, from)| self.contains(id, from))?.0, layout, true);
            (next.terms == [(counter, 1)]).then(|| total.wrapping_add(next.constant.wrapping_mul(factor)))
        })
    }
}

/// Sorts accesses into families whose addresses differ by a constant, and gives each member's, lowest first.
///
/// With `through_extensions`, members are that far apart only if no 32-bit index wraps between them.
pub fn families(accesses: &[Value], layout: Layout, through_extensions: bool) -> Vec<Vec<(i64, Value)>> {
    let mut numbers: FxHashMap<Value, usize> = FxHashMap::default();
    let mut families = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (access, address) in accesses.iter().filter_map(|&access| Some((access, access.address()?))) {
        let sum = Sum::of(address, layout, through_extensions);
        let number = |(term, factor)| {
            let next = numbers.len();
            (*numbers.entry(term).or_insert(next), factor)
        };
        let mut key: Vec<(usize, i64)> = sum.terms.into_iter().map(number).collect();
        key.sort_unstable();
        families.entry(key).or_default().push((sum.constant, access));
    }
    let mut families: Vec<_> = families.into_values().collect();
    families.iter_mut().for_each(|family| family.sort_by_key(|&(offset, _)| offset));
    families
}
