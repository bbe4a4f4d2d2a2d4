//! The low bits of a function's registers: a congruence analysis, which ignores the order of the instructions.

use rosehip_abi::ptx::alignment::{Access, Assumption};
use rustc_hash::FxHashSet;

use super::listing::{Definition, Listing, Operand};

/// An assumption is about one byte.
const MAX_BITS: u32 = 8;

/// What is taken to have all its low bits clear.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    Nothing,
    Arguments,
    ArgumentsAndLoads,
}

/// The lowest `known` bits of a number are those of `value`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Residue {
    known: u32,
    value: u64,
}

impl Residue {
    const UNKNOWN: Self = Self { known: 0, value: 0 };
    const ZERO: Self = Self { known: MAX_BITS, value: 0 };

    fn new(known: u32, value: u64) -> Self {
        let known = known.min(MAX_BITS);
        Self { known, value: value & ((1 << known) - 1) }
    }

    fn zeros(self) -> u32 {
        self.value.trailing_zeros().min(self.known)
    }

    fn join(self, other: Self) -> Self {
        Self::new(self.known.min(other.known).min((self.value ^ other.value).trailing_zeros()), self.value)
    }

    /// For an operation whose low bits follow from those of its operands.
    fn combine(self, other: Self, operation: fn(u64, u64) -> u64) -> Self {
        Self::new(self.known.min(other.known), operation(self.value, other.value))
    }

    fn with_zeros(self, zeros: u32) -> Self {
        if zeros > self.known { Self::new(zeros, 0) } else { self }
    }
}

pub struct Residues<'a> {
    listing: &'a Listing<'a>,
    trust: Trust,
    /// Nothing for a register that no definition has reached yet.
    registers: Vec<Option<Residue>>,
}

impl<'a> Residues<'a> {
    pub fn new(listing: &'a Listing<'a>, trust: Trust) -> Self {
        let registers = listing.definitions.iter().map(|all| all.is_empty().then_some(Residue::UNKNOWN)).collect();
        let mut this = Self { listing, trust, registers };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (register, definitions) in listing.definitions.iter().enumerate() {
                let before = this.registers[register];
                let after = definitions.iter().filter_map(|&one| this.result(one)).chain(before).reduce(Residue::join);
                has_changed |= after != before;
                this.registers[register] = after;
            }
        }
        this
    }

    pub fn is_aligned(&self, base: Operand, access: &Access) -> bool {
        let address = self.get(base).combine(Residue::new(MAX_BITS, access.offset as u64), u64::wrapping_add);
        address.zeros() >= access.bytes().ilog2()
    }

    fn get(&self, operand: Operand) -> Residue {
        self.so_far(operand).unwrap_or(Residue::UNKNOWN)
    }

    fn so_far(&self, operand: Operand) -> Option<Residue> {
        match operand {
            Operand::Register(register) => self.registers[register],
            Operand::Number(number) => Some(Residue::new(MAX_BITS, number as u64)),
            Operand::Variable(alignment) => Some(Residue::new(alignment.trailing_zeros(), 0)),
            Operand::Unknown => Some(Residue::UNKNOWN),
        }
    }

    fn result(&self, definition: Definition) -> Option<Residue> {
        use Definition::*;
        let of = |operand| self.so_far(operand);
        Some(match definition {
            Either(first, second) => of(first).into_iter().chain(of(second)).reduce(Residue::join)?,
            Add(first, second) => of(first)?.combine(of(second)?, u64::wrapping_add),
            Subtract(first, second) => of(first)?.combine(of(second)?, u64::wrapping_sub),
            Or(first, second) => of(first)?.combine(of(second)?, |first, second| first | second),
            Xor(first, second) => of(first)?.combine(of(second)?, |first, second| first ^ second),
            And(first, second) => {
                let (first, second) = (of(first)?, of(second)?);
                first.combine(second, |first, second| first & second).with_zeros(first.zeros().max(second.zeros()))
            }
            MultiplyAdd(first, second, third) => {
                let (first, second) = (of(first)?, of(second)?);
                let product = first.combine(second, u64::wrapping_mul).with_zeros(first.zeros() + second.zeros());
                product.combine(of(third)?, u64::wrapping_add)
            }
            ShiftRight(operand, by) => Residue::new(of(operand)?.known.saturating_sub(by), of(operand)?.value >> by),
            Argument(..) if self.trust != Trust::Nothing => Residue::ZERO,
            Loaded if self.trust == Trust::ArgumentsAndLoads => Residue::ZERO,
            Argument(..) | Loaded | Unknown => Residue::UNKNOWN,
        })
    }
}

/// Goes back from addresses to the bits of the arguments that their proofs have used.
pub struct Demands<'a> {
    certain: &'a Residues<'a>,
    /// Registers, with how many bits were asked of them, for accesses of what size, and with what trust.
    seen: FxHashSet<(usize, u32, u32, bool)>,
}

impl<'a> Demands<'a> {
    pub fn new(certain: &'a Residues<'a>) -> Self {
        Self { certain, seen: FxHashSet::default() }
    }

    /// Leaves out what it has given before.
    pub fn of(&mut self, residues: &Residues, base: Operand, access: &Access) -> Vec<Assumption> {
        use Definition::*;
        let access_bytes = access.bytes();
        let mut assumptions = Vec::new();
        let mut pending = vec![(base, access_bytes.ilog2())];
        while let Some((operand, bits)) = pending.pop() {
            let Operand::Register(register) = operand else { continue };
            let key = (register, bits, access_bytes, residues.trust == Trust::Arguments);
            if self.certain.get(operand).known >= bits || !self.seen.insert(key) {
                continue;
            }
            let zeros = |operand| residues.get(operand).zeros();
            for &definition in &residues.listing.definitions[register] {
                match definition {
                    And(first, _) if zeros(first) >= bits => pending.push((first, bits)),
                    And(_, second) if zeros(second) >= bits => pending.push((second, bits)),
                    Either(first, second) | Add(first, second) | Subtract(first, second) => {
                        pending.extend([(first, bits), (second, bits)]);
                    }
                    And(first, second) | Or(first, second) | Xor(first, second) => {
                        pending.extend([(first, bits), (second, bits)]);
                    }
                    MultiplyAdd(first, second, third) if zeros(first) + zeros(second) >= bits => {
                        let of_first = zeros(first).min(bits.saturating_sub(self.certain.get(second).zeros()));
                        pending.extend([(first, of_first), (second, bits - of_first), (third, bits)]);
                    }
                    MultiplyAdd(first, second, third) => pending.extend([(first, bits), (second, bits), (third, bits)]),
                    ShiftRight(operand, by) => pending.push((operand, (bits + by).min(MAX_BITS))),
                    Argument(parameter, offset) => {
                        let mask = ((1_u32 << bits) - 1) as u8;
                        assumptions.push(Assumption { parameter, offset, mask, access_bytes });
                    }
                    Loaded | Unknown => {}
                }
            }
        }
        assumptions
    }
}
