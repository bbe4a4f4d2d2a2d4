//! hipSOLVER's functions, which call rocSOLVER's. [`rosehip_declare::hipsolver`] says how they are declared.

mod eigenvalues;
mod handle;
mod jacobi;
mod linear;
mod options;
mod orthogonal;
mod refactor;
mod singular_values;
mod sparse;
mod wide;

use std::marker::PhantomData;

use crate::prelude::*;

/// The program's workspace, which is never touched, since LAPACK's lies on the host.
type Workspace<T> = PhantomData<T>;
/// The same, where its length counts bytes.
type ByteWorkspace = ();
/// Matrices that a table of pointers leads to.
type Table<T> = Arrays<T>;

/// What a query asks for. It is not zero, since programs take the null pointer that they then get for a failure.
const WORKSPACE_LENGTH: u8 = 1;

/// Answers a `_bufferSize` function, if the function that it is about accepts its options and sizes.
pub fn ask<L: From<u8> + Copy>(handle: usize, length: Out<L>, function: &dyn Fn(&Call) -> Outcome) -> Outcome {
    let call = Call::begin(handle, false)?.as_query();
    length.set(0.into())?;
    match function(&call) {
        Ok(()) | Err(Failure::OnlyAsked) => Ok(length.set(WORKSPACE_LENGTH.into())?),
        failure => failure,
    }
}

/// Calls a function that cannot fail on any matrix, and so has no `info` of its own, and sets hipSOLVER's to zero.
fn without_info(call: &Call, info: Results<Int>, count: BatchCount, function: impl FnOnce() -> Outcome) -> Outcome {
    require(call.is_query() || !info.is_null(), Failure::InvalidPointer)?;
    function()?;
    // SAFETY: the program vouches for its array.
    Ok(unsafe { call.stream.zero(info.address, count as usize * size_of::<i32>()) }?)
}

/// The arrays of a batch that lie one after another.
fn packed<T>(arrays: Arrays<T>, length: Int) -> Arrays<T> {
    Arrays::strided(arrays.address, length)
}
