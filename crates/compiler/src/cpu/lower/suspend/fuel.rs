//! Makes a wave pass most of its [`Stop::Yield`]s without stopping.

use rustc_hash::FxHashMap;

use super::lasting_variable;
use crate::cpu::context::{SUSPEND, Stop};
use crate::llvm::{Builder, Module, Type, Value};

/// A stop costs about as much as a few trips of the smallest loop. It is a power of two.
const TRIPS_PER_YIELD: u32 = 1024;

/// All the loops of a function count together, so that short loops inside a long one still reach a stop.
pub fn ration_yields(module: &Module) {
    let word = Type::int(32);
    let mut counters: FxHashMap<Value, Value> = FxHashMap::default();
    let calls = module.function(SUSPEND).map(Value::users).unwrap_or_default();
    for call in calls.into_iter().filter(|&call| Stop::of(call) == Some(Stop::Yield)) {
        let function = call.block().function();
        let counter = *counters.entry(function).or_insert_with(|| {
            let builder = Builder::before(function.entry_block().terminator());
            let counter = lasting_variable(&builder, word);
            builder.store(Value::i32(0), counter);
            counter
        });
        let rest = call.block();
        let builder = Builder::split_before(call);
        let trips = builder.add(builder.load(word, counter), Value::i32(1));
        builder.store(trips, counter);
        let is_due = builder.equal(builder.and(trips, Value::i32(TRIPS_PER_YIELD - 1)), Value::i32(0));
        builder.when(is_due, || _ = builder.insert(call.detach()));
        builder.jump(rest);
    }
}
