//! From instructions to forms. A form gives a value's signed number.

use super::{Form, Forms, Meaning, Symbol};
use crate::amdgcn::MAX_BLOCK_THREADS;
use crate::analysis::LoopId;
use crate::analysis::wave_points::interval::Interval;
use crate::analysis::wave_points::objects::is_constant_load;
use crate::llvm::{IntPredicate, Opcode, Value};
use crate::primitive::Primitive;

/// Values that lie deeper become symbols, so that a long chain cannot overflow the stack.
const MAX_DEPTH: u32 = 64;
/// How many instructions are searched for what a loop adds to its counter.
const MAX_STEPS: u32 = 64;
/// Narrower arithmetic may well wrap.
const LEAST_INDEX_BITS: u32 = 32;
/// So may arithmetic on 32 bits with larger numbers than this, as a hash has them.
const MAX_FACTOR: i64 = 1 << 22;

impl Forms<'_> {
    pub fn of(&mut self, value: Value) -> Form {
        if let Some(number) = value.as_signed() {
            return Form::number(number);
        }
        if let Some(known) = self.known.get(&value) {
            return known.clone();
        }
        let is_number = value.ty().is_pointer() || value.ty().int_bits().is_some_and(|bits| bits <= 64);
        self.depth += 1;
        let form = if is_number && self.depth < MAX_DEPTH { self.translate(value) } else { None };
        self.depth -= 1;
        let form = form.unwrap_or_else(|| self.opaque(value, Interval::ALL));
        self.known.insert(value, form.clone());
        form
    }

    fn bits(&self, value: Value) -> u32 {
        self.layout.bits(value.ty()) as u32
    }

    fn largest_number(&self, form: &Form) -> i64 {
        let numbers = form.terms.iter().map(|term| term.1).chain([form.constant]);
        numbers.map(|number| self.threads.range(number)).map(|range| range.most.max(-range.least)).max().unwrap_or(0)
    }

    fn translate(&mut self, value: Value) -> Option<Form> {
        use Opcode::*;
        match value.opcode()? {
            LLVMCall => self.coordinate(Primitive::called_by(value)?, value.arguments().first().copied()),
            LLVMPHI => self.counter(value),
            LLVMLoad if is_constant_load(value) => self.contents(value),
            LLVMGetElementPtr => {
                let (constant, indices) = self.layout.offsets(value);
                let mut address = self.of(value.operand(0)).offset(constant);
                for (index, scale) in indices {
                    let index = self.of(index);
                    let bytes = self.multiply(&index, &Form::number(scale))?;
                    address = self.add(&address, &bytes)?;
                }
                Some(address)
            }
            LLVMBitCast if value.ty().is_pointer() => Some(self.of(value.operand(0))),
            LLVMAddrSpaceCast | LLVMFreeze | LLVMSExt => Some(self.of(value.operand(0))),
            LLVMZExt | LLVMTrunc | LLVMPtrToInt | LLVMIntToPtr => self.resized(value),
            LLVMSelect => {
                let [condition, then, otherwise] = [0, 1, 2].map(|index| self.of(value.operand(index)));
                let is_taken = self.threads.map(condition.as_per_thread()?, |bit| bit & 1);
                let difference = self.subtract(&then, &otherwise)?;
                let added = self.multiply(&difference, &Form::per_thread(is_taken))?;
                self.add(&otherwise, &added)
            }
            LLVMICmp => {
                let [left, right] = [0, 1].map(|index| self.of(value.operand(index)).as_per_thread());
                let predicate = value.int_predicate();
                let compared = self.threads.zip(left?, right?, |left, right| -i64::from(holds(predicate, left, right)));
                Some(Form::per_thread(compared))
            }
            opcode if value.is_instruction() && value.is_binary() => self.binary(value, opcode),
            _ => None,
        }
    }

    fn coordinate(&mut self, primitive: Primitive, axis: Option<Value>) -> Option<Form> {
        let wave = self.threads.wave;
        let axis = axis.map_or(Some(0), Value::as_unsigned).filter(|&axis| axis < 3)?;
        let threads = i64::from(MAX_BLOCK_THREADS);
        let (is_uniform, range) = match (primitive, wave.block) {
            (Primitive::LaneId, _) => return Some(self.digit(1, wave.size)),
            (Primitive::WaveSize, _) => return Some(Form::number(wave.size.into())),
            (Primitive::BlockSize, Some(block)) => return Some(Form::number(block[axis as usize].into())),
            (Primitive::ThreadId, Some(block)) => {
                return Some(self.digit(block[..axis as usize].iter().product(), block[axis as usize]));
            }
            (Primitive::ThreadId, None) if axis == 0 => return self.first_thread_id(),
            (Primitive::ThreadId, None) => (false, Interval::new(0, threads - 1)),
            (Primitive::BlockSize, None) => (true, Interval::new(1, threads)),
            (Primitive::BlockId, _) => (true, Interval::at_least(0)),
            (Primitive::GridSize, _) => (true, Interval::at_least(1)),
            _ => return None,
        };
        Some(self.symbol_for(Meaning::Coordinate(primitive.name(), axis), Symbol { is_uniform, home: 0, range }))
    }

    /// A digit of the thread's number in its block.
    fn digit(&mut self, unit: u32, base: u32) -> Form {
        Form::per_thread(self.threads.tabulate(|_, thread| (thread as u32 / unit.max(1) % base.max(1)).into()))
    }

    /// `threadIdx.x` in a block of unknown shape is the thread's number, less the threads of the rows before its own. So
    /// where a program works that number out from the three ids, the symbols cancel.
    fn first_thread_id(&mut self) -> Option<Form> {
        let number = self.digit(1, MAX_BLOCK_THREADS);
        if !self.threads.has_rows {
            return Some(number);
        }
        let mut on_axis = |primitive, axis| self.coordinate(primitive, Some(Value::i32(axis)));
        let (y, z) = (on_axis(Primitive::ThreadId, 1)?, on_axis(Primitive::ThreadId, 2)?);
        let (width, height) = (on_axis(Primitive::BlockSize, 0)?, on_axis(Primitive::BlockSize, 1)?);
        let rows_of_planes = self.multiply(&z, &height)?;
        let rows = self.add(&rows_of_planes, &y)?;
        let before = self.multiply(&rows, &width)?;
        self.subtract(&number, &before)
    }

    /// Two loads of one place in constant memory, such as a member of a struct argument, give one symbol.
    fn contents(&mut self, load: Value) -> Option<Form> {
        let address = self.of(load.operand(0));
        let is_fixed = |symbol: usize| self.symbols[symbol].is_uniform && self.symbols[symbol].home == 0;
        if address.symbols().count() != 1 || !address.symbols().all(is_fixed) {
            return None;
        }
        address.terms[0].1.as_constant().and(address.constant.as_constant())?;
        let symbol = Symbol { is_uniform: true, home: 0, range: Interval::ALL };
        Some(self.symbol_for(Meaning::Contents(address, self.bits(load).into()), symbol))
    }

    /// A loop's induction variable is its first value, plus its step times the trips so far.
    fn counter(&mut self, phi: Value) -> Option<Form> {
        let id = self.flow.headed_by(self.flow.number(phi.block())?).filter(|_| self.bits(phi) >= LEAST_INDEX_BITS)?;
        let (first, next) = match phi.incoming()[..] {
            [(next, latch), (first, _)] if self.flow.contains(id, latch) => (first, next),
            [(first, _), (next, _)] => (first, next),
            _ => return None,
        };
        // The step may depend on the phi itself.
        let itself = self.opaque(phi, Interval::ALL);
        self.known.insert(phi, itself);
        let step = self.added_to(phi, next, id, &mut { MAX_STEPS })?;
        if step.symbols().any(|symbol| self.encloses(id, self.symbols[symbol].home)) {
            return None;
        }
        let first = self.of(first);
        let steps = self.multiply(&step, &Form::symbol(id))?;
        self.add(&first, &steps)
    }

    /// How much larger than the phi a value is.
    fn added_to(&mut self, phi: Value, value: Value, id: LoopId, steps: &mut u32) -> Option<Form> {
        if value == phi {
            return Some(Form::number(0));
        }
        *steps = steps.checked_sub(1).filter(|_| value.is_instruction() && self.flow.contains(id, value.block()))?;
        let (rest, constant, mut parts) = match value.opcode()? {
            Opcode::LLVMAdd => match self.added_to(phi, value.operand(0), id, steps) {
                Some(rest) => (rest, 0, vec![(value.operand(1), 1)]),
                None => (self.added_to(phi, value.operand(1), id, steps)?, 0, vec![(value.operand(0), 1)]),
            },
            Opcode::LLVMSub => (self.added_to(phi, value.operand(0), id, steps)?, 0, vec![(value.operand(1), -1)]),
            Opcode::LLVMGetElementPtr => {
                let (constant, parts) = self.layout.offsets(value);
                (self.added_to(phi, value.operand(0), id, steps)?, constant, parts)
            }
            _ => return None,
        };
        let mut total = rest.offset(constant);
        while let Some((part, factor)) = parts.pop() {
            let part = self.of(part);
            let scaled = self.multiply(&part, &Form::number(factor))?;
            total = self.add(&total, &scaled)?;
        }
        Some(total)
    }

    /// A truncation, or an extension with zeros.
    fn resized(&mut self, cast: Value) -> Option<Form> {
        let (from, to) = (self.bits(cast.operand(0)), self.bits(cast));
        let form = (from <= 64).then(|| self.of(cast.operand(0)))?;
        let range = self.range(&form);
        if range.least >= 0 && range.most < 1 << (from.min(to).min(62) - 1) {
            return Some(form);
        }
        match form.as_per_thread() {
            Some(number) => Some(Form::per_thread(self.threads.map(number, |value| signed(unsigned(value, from), to)))),
            None if from.min(to) >= LEAST_INDEX_BITS => Some(form),
            None => (from < to).then(|| self.opaque(cast, Interval::new(0, (1 << from) - 1))),
        }
    }

    fn binary(&mut self, value: Value, opcode: Opcode) -> Option<Form> {
        let bits = self.bits(value);
        let [left, right] = [0, 1].map(|index| self.of(value.operand(index)));
        let linear = match opcode {
            Opcode::LLVMAdd => self.add(&left, &right),
            Opcode::LLVMOr if value.is_disjoint() => self.add(&left, &right),
            Opcode::LLVMSub => self.subtract(&left, &right),
            Opcode::LLVMMul => self.multiply(&left, &right),
            Opcode::LLVMShl => {
                let by = value.operand(1).as_unsigned().filter(|&by| by < u64::from(bits) - 1);
                by.and_then(|by| self.multiply(&left, &Form::number(1 << by)))
            }
            _ => None,
        };
        if let (Some(left), Some(right)) = (left.as_per_thread(), right.as_per_thread()) {
            let half = 1 << (bits.min(44) - 1);
            let fits = |range: Interval| range.least >= -half && range.most < half;
            return linear.filter(|sum| fits(self.range(sum))).or_else(|| {
                let exact = self.threads.zip(left, right, |left, right| evaluate(opcode, left, right, bits));
                Some(Form::per_thread(exact))
            });
        }
        if bits < LEAST_INDEX_BITS {
            return None;
        }
        let linear = linear.filter(|form| bits > LEAST_INDEX_BITS || self.largest_number(form) <= MAX_FACTOR);
        linear.or_else(|| self.by_constant(value, opcode, &left, right.as_per_thread()?.as_constant()?))
    }

    /// Divisions and bitwise operations, which keep a form where they leave its symbols' part whole or drop it.
    fn by_constant(&mut self, value: Value, opcode: Opcode, left: &Form, right: i64) -> Option<Form> {
        use Opcode::*;
        let is_natural = self.range(left).least >= 0;
        let power = u32::try_from(right).ok().filter(|&by| by < 62).map(|by| 1 << by);
        let exact = match opcode {
            LLVMAShr => self.divide(left, power?),
            LLVMLShr if is_natural => self.divide(left, power?),
            LLVMUDiv | LLVMSDiv if is_natural => self.divide(left, right),
            LLVMURem | LLVMSRem if is_natural => self.remainder(left, right).map(Form::per_thread),
            LLVMAnd if right == u32::MAX.into() => Some(left.clone()),
            LLVMXor if right == -1 => self.subtract(&Form::number(-1), left),
            LLVMAnd | LLVMOr | LLVMXor => self.in_low_bits(opcode, left, right),
            _ => None,
        };
        exact.or_else(|| match opcode {
            LLVMAnd if right != 0 => {
                let unit = 1 << right.trailing_zeros();
                let units = self.opaque(value, if right > 0 { Interval::new(0, right / unit) } else { Interval::ALL });
                self.multiply(&units, &Form::number(unit))
            }
            LLVMURem | LLVMSRem if right > 0 && (is_natural || opcode == LLVMURem) => {
                Some(self.opaque(value, Interval::new(0, right - 1)))
            }
            LLVMLShr | LLVMUDiv if right > 1 || opcode == LLVMLShr && right == 1 => {
                Some(self.opaque(value, Interval::at_least(0)))
            }
            LLVMAShr | LLVMSDiv if is_natural && right > 0 => Some(self.opaque(value, Interval::at_least(0))),
            _ => None,
        })
    }

    /// A bitwise operation whose constant is all zeros or all ones above the bits that the thread alone decides.
    fn in_low_bits(&mut self, opcode: Opcode, left: &Form, right: i64) -> Option<Form> {
        let low_bits = i64::BITS - if right < 0 { right.leading_ones() } else { right.leading_zeros() };
        let low = self.remainder(left, 1_i64.checked_shl(low_bits)?)?;
        let changed = Form::per_thread(self.threads.map(low, |value| evaluate(opcode, value, right, i64::BITS)));
        match (opcode, right < 0) {
            (Opcode::LLVMAnd, false) | (Opcode::LLVMOr, true) => Some(changed),
            (Opcode::LLVMXor, true) => None,
            _ => {
                let high = self.subtract(left, &Form::per_thread(low))?;
                self.add(&high, &changed)
            }
        }
    }
}

fn signed(value: i64, bits: u32) -> i64 {
    value << (64 - bits) >> (64 - bits)
}

fn unsigned(value: i64, bits: u32) -> i64 {
    ((value as u64) << (64 - bits) >> (64 - bits)) as i64
}

/// Where the result is undefined, it is zero.
fn evaluate(opcode: Opcode, left: i64, right: i64, bits: u32) -> i64 {
    use Opcode::*;
    let [natural_left, natural_right] = [left, right].map(|value| unsigned(value, bits) as u64);
    let shift = (natural_right % u64::from(bits)) as u32;
    let result = match opcode {
        LLVMAdd => left.wrapping_add(right),
        LLVMSub => left.wrapping_sub(right),
        LLVMMul => left.wrapping_mul(right),
        LLVMAnd => left & right,
        LLVMOr => left | right,
        LLVMXor => left ^ right,
        LLVMShl => left << shift,
        LLVMLShr => (natural_left >> shift) as i64,
        LLVMAShr => left >> shift,
        LLVMUDiv => natural_left.checked_div(natural_right).unwrap_or(0) as i64,
        LLVMURem => natural_left.checked_rem(natural_right).unwrap_or(0) as i64,
        LLVMSDiv => left.checked_div(right).unwrap_or(0),
        _ => left.checked_rem(right).unwrap_or(0),
    };
    signed(result, bits)
}

/// Numbers that were extended with their signs keep their unsigned order too.
fn holds(predicate: IntPredicate, left: i64, right: i64) -> bool {
    use IntPredicate::*;
    match predicate {
        LLVMIntEQ => left == right,
        LLVMIntNE => left != right,
        LLVMIntSLT => left < right,
        LLVMIntSLE => left <= right,
        LLVMIntSGT => left > right,
        LLVMIntSGE => left >= right,
        LLVMIntULT => (left as u64) < right as u64,
        LLVMIntULE => left as u64 <= right as u64,
        LLVMIntUGT => left as u64 > right as u64,
        LLVMIntUGE => left as u64 >= right as u64,
    }
}
