//! The operators that a program makes.

use std::sync::atomic::AtomicU32;

use crate::communicator::Communicator;
use crate::operation::Factor;
use crate::prelude::*;
use crate::reduction::{Number, Operator};

/// All communicators draw on one count, so that none takes another's operator for its own.
fn fresh_operator() -> ncclRedOp_t {
    static MADE: AtomicU32 = AtomicU32::new(0);
    ncclRedOp_t(ncclNumOps.0 + MADE.fetch_add(1, SeqCst) % (ncclMaxRedOp.0 - ncclNumOps.0))
}

fn unknown(op: ncclRedOp_t) -> ncclResult_t {
    refuse(ncclInvalidArgument, format_args!("the communicator has not made the operator {}", op.0.cast_signed()))
}

pub fn find_operator(communicator: &Communicator, op: ncclRedOp_t, number: Number) -> Result<(Operator, Factor)> {
    if op.0 < ncclNumOps.0 {
        return Ok((Operator::ALL[op.0 as usize], Factor::Bits(0)));
    }
    let (own_number, factor) = *communicator.operators.lock().unpoisoned().get(&op.0).ok_or_else(|| unknown(op))?;
    require(own_number == number, "the operator was made for another type")?;
    Ok((Operator::PreMulSum, factor))
}

#[hip(profiled)]
fn ncclRedOpCreatePreMulSum(
    op: Out<ncclRedOp_t>,
    scalar: Ptr,
    datatype: ncclDataType_t,
    residence: ncclScalarResidence_t,
    comm: ncclComm_t,
) -> Status<ncclResult_t> {
    let communicator = Communicator::find(comm)?;
    communicator.ready()?;
    let number = Number::of(datatype)?;
    require(!scalar.is_null(), "the scalar is null")?;
    let factor = if residence == ncclScalarHostImmediate {
        let mut bits = [0; 8];
        // SAFETY: the program says that the scalar is on the host, and of this type.
        unsafe { bits.as_mut_ptr().copy_from(scalar.0 as *const u8, number.bytes()) };
        Factor::Bits(u64::from_ne_bytes(bits))
    } else {
        Factor::OnDevice(scalar.0)
    };
    let fresh = fresh_operator();
    op.set(fresh)?;
    communicator.operators.lock().unpoisoned().insert(fresh.0, (number, factor));
    Ok(())
}

#[hip(profiled)]
fn ncclRedOpDestroy(op: ncclRedOp_t, comm: ncclComm_t) -> Status<ncclResult_t> {
    let removed = Communicator::find(comm)?.operators.lock().unpoisoned().remove(&op.0);
    removed.map(drop).ok_or_else(|| unknown(op))
}
