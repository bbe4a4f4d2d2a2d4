//! What the branches before a block have tested: which threads may run it, and inequalities that hold there.

use super::forms::{Form, Forms};
use super::interval::Interval;
use super::threads::PerThread;
use crate::analysis::LoopId;
use crate::llvm::{IntPredicate, Opcode, Value};

/// Only the nearest tests are kept, so that a long chain of early returns costs no more than its length.
const MAX_FACTS: usize = 12;
/// How deep a condition's `&&` and `||` are followed.
const MAX_NESTING: u32 = 6;

#[derive(Clone)]
pub struct Guard {
    /// Zero for the threads that never get here.
    pub threads: PerThread,
    /// None of these is negative.
    pub facts: Vec<Form>,
}

pub struct Guards {
    /// The immediate dominator of each block.
    pub dominators: Vec<usize>,
    pub of_blocks: Vec<Guard>,
    /// For each loop, the facts that hold from its second trip on.
    pub of_later_trips: Vec<Vec<Form>>,
}

impl Guards {
    /// Also bounds the trips of the loops that count to a constant.
    pub fn new(forms: &mut Forms) -> Self {
        let flow = forms.flow;
        let everywhere = Guard { threads: PerThread::constant(1), facts: Vec::new() };
        let mut guards = Self { dominators: vec![0], of_blocks: vec![everywhere], of_later_trips: vec![Vec::new()] };
        for block in 1..flow.blocks.len() {
            let earlier: Vec<usize> = flow.predecessors[block].iter().copied().filter(|&from| from < block).collect();
            let dominator = earlier.iter().copied().reduce(|first, second| guards.common_dominator(first, second));
            let dominator = dominator.unwrap_or(0);
            let guard = match earlier[..] {
                [only] => guards.of_edge(forms, only, block),
                _ => guards.of_blocks[dominator].clone(),
            };
            guards.dominators.push(dominator);
            guards.of_blocks.push(guard);
        }
        for id in 1..flow.loops.len() {
            let facts = guards.after_first_trip(forms, id);
            guards.of_later_trips.push(facts);
        }
        guards
    }

    pub fn common_dominator(&self, mut first: usize, mut second: usize) -> usize {
        while first != second {
            let later = if first > second { &mut first } else { &mut second };
            *later = self.dominators[*later];
        }
        first
    }

    fn of_edge(&self, forms: &mut Forms, from: usize, to: usize) -> Guard {
        let mut guard = self.of_blocks[from].clone();
        let branch = forms.flow.blocks[from].terminator();
        if let (Some(condition), &[taken, other]) = (branch.condition(), &forms.flow.successors[from][..])
            && branch.is(Opcode::LLVMBr)
            && taken != other
        {
            guard.assume(forms, condition, to == taken, MAX_NESTING);
            guard.facts.drain(..guard.facts.len().saturating_sub(MAX_FACTS));
        }
        guard
    }

    /// What held when the trip before went round again, in terms of this trip.
    fn after_first_trip(&self, forms: &mut Forms, id: LoopId) -> Vec<Form> {
        let header = forms.flow.loops[id].blocks.start;
        let latches: Vec<usize> = forms.flow.predecessors[header].iter().copied().filter(|&at| at >= header).collect();
        let &[latch] = &latches[..] else { return Vec::new() };
        let mut facts = Vec::new();
        for fact in self.of_edge(forms, latch, header).facts {
            let changing = fact.symbols().filter(|&symbol| forms.encloses(id, forms.symbols[symbol].home));
            let (1, Some(step @ ..0)) = (changing.count(), fact.coefficient(&[id]).as_constant()) else { continue };
            let fact = fact.offset(step.wrapping_neg());
            if let Some(most) = forms.range(&fact).upper_bound() {
                let trips = &mut forms.symbols[id].range;
                *trips = trips.intersect(Interval::at_most((most / step.saturating_neg()).max(0)));
            }
            facts.push(fact);
        }
        facts
    }
}

impl Guard {
    fn assume(&mut self, forms: &mut Forms, condition: Value, is_true: bool, nesting: u32) {
        if let Some(bits) = forms.of(condition).as_per_thread() {
            let passes = |thread: i64, bit: i64| i64::from(thread != 0 && (bit != 0) == is_true);
            self.threads = forms.threads.zip(self.threads, bits, passes);
            return;
        }
        let Some(nesting) = nesting.checked_sub(1) else { return };
        let is = |index: u32, truth: bool| condition.operand(index) == Value::bool(truth);
        let parts = match condition.opcode() {
            Some(Opcode::LLVMICmp) => return self.assume_comparison(forms, condition, is_true),
            Some(Opcode::LLVMXor) if is(1, true) => return self.assume(forms, condition.operand(0), !is_true, nesting),
            Some(Opcode::LLVMAnd) if is_true => [0, 1],
            Some(Opcode::LLVMOr) if !is_true => [0, 1],
            Some(Opcode::LLVMSelect) if is_true && is(2, false) => [0, 1],
            Some(Opcode::LLVMSelect) if !is_true && is(1, true) => [0, 2],
            _ => return,
        };
        for part in parts {
            self.assume(forms, condition.operand(part), is_true, nesting);
        }
    }

    fn assume_comparison(&mut self, forms: &mut Forms, comparison: Value, is_true: bool) {
        use IntPredicate::*;
        let predicate = comparison.int_predicate();
        let [left, right] = [0, 1].map(|index| forms.of(comparison.operand(index)));
        if matches!(predicate, LLVMIntEQ | LLVMIntNE) {
            if (predicate == LLVMIntEQ) == is_true {
                self.assume_at_least(forms, &left, &right);
                self.assume_at_least(forms, &right, &left);
            } else if right == Form::number(0) && is_symbol(&left) && is_unsigned_limit(comparison.operand(0)) {
                // This is how LLVM writes the test before `for (size_t i = 0; i < n; ++i)`.
                self.assume_at_least(forms, &left, &Form::number(1));
            }
            return;
        }
        let is_less = matches!(predicate, LLVMIntSLT | LLVMIntSLE | LLVMIntULT | LLVMIntULE) == is_true;
        let is_strict = matches!(predicate, LLVMIntSLT | LLVMIntSGT | LLVMIntULT | LLVMIntUGT) == is_true;
        let (smaller, larger) = if is_less { (left, right) } else { (right, left) };
        if matches!(predicate, LLVMIntULT | LLVMIntULE | LLVMIntUGT | LLVMIntUGE) {
            // A number below zero passes for large, as in `t - 4 > 8`, or in `k > 31` for `k < 0 || k > 31`. A lone
            // symbol that limits a thread's index may be read as unsigned.
            let is_constant = smaller.as_per_thread().and_then(PerThread::as_constant).is_some();
            let is_unsigned = is_symbol(&larger) && !is_constant;
            if !is_unsigned && forms.range(&larger).least < 0 {
                return;
            }
            if forms.range(&smaller).least < 0 && !is_unsigned {
                self.assume_at_least(forms, &smaller, &Form::number(0));
            }
        }
        self.assume_at_least(forms, &larger, &smaller.offset(is_strict.into()));
    }

    fn assume_at_least(&mut self, forms: &mut Forms, larger: &Form, smaller: &Form) {
        let Some(fact) = forms.subtract(larger, smaller) else { return };
        // The ranges of its symbols may rule threads out, as in `if (blockIdx.x * 256 + threadIdx.x == 0)`.
        let symbols = Form { constant: PerThread::constant(0), terms: fact.terms.clone() };
        if let Some(most) = forms.range(&symbols).upper_bound()
            && forms.threads.range(fact.constant).least + most < 0
        {
            let passes = |thread: i64, own: i64| i64::from(thread != 0 && own.saturating_add(most) >= 0);
            self.threads = forms.threads.zip(self.threads, fact.constant, passes);
        }
        self.facts.push(fact);
    }
}

fn is_symbol(form: &Form) -> bool {
    form.symbols().count() == 1 && form.constant.as_constant() == Some(0) && form.terms[0].1.as_constant() == Some(1)
}

fn is_unsigned_limit(value: Value) -> bool {
    let is_below = |user: &Value| user.is(Opcode::LLVMICmp) && user.int_predicate() == IntPredicate::LLVMIntULT;
    value.users().iter().any(|user| is_below(user) && user.operand(1) == value)
}
