//! Conversions between formats, sorting and pruning.
//!
//! Most of them count each row of the result, sum the counts into offsets, and then fill the rows in. The library takes
//! its own scratch memory, so it asks for a buffer only where one call must leave something for the next.

mod blocks;
pub mod checks;
mod compress;
mod filter;
mod from_dense;
mod hybrid;
mod indices;
pub mod native;
pub mod offsets;
mod prune_dense;
mod prune_sparse;
mod pruning;
mod reblocking;
mod sorting;
mod to_dense;
mod transposition;
mod unsorted;
mod unsupported;

use crate::prelude::*;

/// What these functions keep in a [`crate::MatInfo`].
#[derive(Clone, Default)]
pub struct Kept {
    /// What `csru2csr` did, for `csr2csru` to undo.
    sorting: Option<unsorted::Permutation>,
}

/// The size of a buffer that holds at most one number. It is not zero, since a null buffer is an error or a query.
pub const TOKEN_BYTES: usize = 256;

/// The most threads that share a row are a warp's.
const MAX_TEAM_BITS: u32 = 5;

/// Threads share a row in teams of `1 << bits`, so that neighbours touch neighbouring entries.
fn team_bits(rows: i64, entries: i64) -> i64 {
    (entries / rows.max(1)).max(1).ilog2().min(MAX_TEAM_BITS).into()
}

/// The teams for a matrix whose number of entries only the device knows.
const USUAL_TEAM_BITS: i64 = 3;

/// Where hipSPARSE frees a buffer of its own, it waits as a side effect, and programs rely on that.
pub fn wait_as_hipsparse_does(call: &Call) -> Outcome {
    if call.library == Library::Hip && !call.stream.captures() {
        call.stream.synchronize()?;
    }
    Ok(())
}

/// Scratch memory that is known as an array.
pub struct Temporary {
    pub array: Array,
    _scratch: Scratch,
}

impl Temporary {
    pub fn new(call: &Call, length: i64, element: Datatype) -> Outcome<Self> {
        let scratch = call.stream.scratch(Array::new(0, element).bytes(length.max(1)))?;
        Ok(Self { array: Array::new(scratch.address(), element), _scratch: scratch })
    }
}
