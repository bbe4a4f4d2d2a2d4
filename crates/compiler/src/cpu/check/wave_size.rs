//! Watches for code that was written for the other wave size.

use rosehip_abi::check::{Action, WaveMistake};

use super::Sites;
use crate::llvm::{Builder, IntPredicate, Module, Opcode, Type, Value};
use crate::primitive::Primitive;

/// As mangled names start.
const SHUFFLES: [&str; 6] = [
    "_Z9__shfl_up",
    "_Z10__shfl_xor",
    "_Z11__shfl_down",
    "_Z14__shfl_up_sync",
    "_Z15__shfl_xor_sync",
    "_Z16__shfl_down_sync",
];

/// Comes before inlining. A shuffle's last arguments are its distance and its width.
pub fn watch_shuffles(module: &Module, wave_size: u32, sites: &mut Sites) {
    let is_shuffle = |function: &Value| SHUFFLES.iter().any(|start| function.name().starts_with(start));
    for shuffle in module.functions().into_iter().filter(is_shuffle).filter(|_| wave_size == 32) {
        for call in shuffle.calls() {
            let &[.., distance, _] = &call.arguments()[..] else { continue };
            if distance.ty() == Type::int(32) && !is_shuffle(&call.block().function()) {
                let is_beyond = Builder::before(call).equal(distance, Value::i32(wave_size));
                sites.event_if(module, call, Action::WaveSize(WaveMistake::ShuffleBeyondWave), is_beyond, distance);
            }
        }
    }
}

pub fn watch_masks(module: &Module, wave_size: u32, sites: &mut Sites) {
    let ballots = Primitive::Ballot.calls(module);
    if wave_size != 64 || ballots.is_empty() {
        return;
    }
    for (ballot, cut) in ballots.into_iter().filter_map(cut) {
        let builder = Builder::before(cut);
        let is_lost = builder.non_zero(builder.lshr(ballot, Value::i64(32)));
        sites.event_if(module, cut, Action::WaveSize(WaveMistake::BallotCut), is_lost, ballot);
    }
    let is_lane_bit = |shift: &Value| shift.is(Opcode::LLVMShl) && shift.operand(0) == Value::i32(1);
    for shift in module.instructions().filter(is_lane_bit).collect::<Vec<_>>() {
        // The program's own counts have been made to wrap.
        let count = shift.operand(1);
        let lane = if count.is(Opcode::LLVMURem) { count.operand(0) } else { count };
        let is_lost = Builder::before(shift).compare(IntPredicate::LLVMIntUGE, lane, Value::i32(32));
        sites.event_if(module, shift, Action::WaveSize(WaveMistake::NarrowLaneBit), is_lost, lane);
    }
}

/// The ballot, or what is left of it under a mask, and the instruction that drops its upper half, if nothing reads that.
fn cut(ballot: Value) -> Option<(Value, Value)> {
    let is_low_half = |mask: &Value| mask.as_unsigned() == Some(u32::MAX.into());
    let cuts = |user: &Value| {
        (user.is(Opcode::LLVMTrunc) && user.ty() == Type::int(32))
            || (user.is(Opcode::LLVMAnd) && user.operands().iter().any(is_low_half))
    };
    match &ballot.users()[..] {
        all @ &[first, ..] if all.iter().all(cuts) => Some((ballot, first)),
        &[only] if only.is(Opcode::LLVMAnd) => cut(only),
        _ => None,
    }
}
