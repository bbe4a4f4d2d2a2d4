//! Turns the lengths of rows into offsets, and gives the program their total.

use super::Temporary;
use super::checks::{ABSENT, fetch_integer};
use crate::prelude::*;

/// A tile is a whole number of the strips in `kernels/conversion_offsets.hip`, and long enough to be worth a block.
const TILE_ROWS: i64 = 4 * 8 * BLOCK_THREADS;
const MAX_TILES: i64 = 1024;

/// Where each row's length can wait for [`sum_lengths`].
pub fn lengths_within(offsets: Indices) -> Indices {
    Indices { base: 0, ..offsets.offset(1) }
}

/// Any of the arrays may be null. With no lengths, every row is empty.
pub fn sum_lengths(call: &Call, rows: i64, lengths: Indices, offsets: Indices, total: Array) -> Outcome {
    let tile_rows = (rows / MAX_TILES / TILE_ROWS + 1) * TILE_ROWS;
    let tiles = (rows - 1).max(0) / tile_rows + 1;
    let totals = (tiles > 1).then(|| Temporary::new(call, tiles, Datatype::I64)).transpose()?;
    let totals_address = totals.as_ref().map_or(0, |totals| totals.array.address);
    let launch = |name, arguments: &[&dyn Argument]| {
        let kernel = Kernel { module: "sparse/conversion_offsets", name, variant: "indices" };
        call.launch_each(kernel, tiles * BLOCK_THREADS, arguments)
    };
    if tiles > 1 {
        launch("total_tiles", &[&rows, &tile_rows, &lengths, &totals_address])?;
    }
    launch("sum_lengths", &[&rows, &tile_rows, &lengths, &totals_address, &offsets, &total.indices(Base::Zero)])
}

/// Gives a matrix no entries. Its offsets may be null.
pub fn leave_empty(call: &Call, rows: i64, offsets: Indices) -> Outcome {
    if offsets.address == 0 { Ok(()) } else { sum_lengths(call, rows, Indices::default(), offsets, ABSENT) }
}

/// As [`leave_empty`], and reports a total of zero unless the program does not ask for it.
pub fn report_empty(call: &Call, rows: i64, offsets: Indices, total: Array) -> Outcome {
    leave_empty(call, rows, offsets)?;
    if total.is_null() { Ok(()) } else { call.report(total, 0_i32) }
}

/// Waits for the total that `count` has the device write. One that is negative did not fit its type.
pub fn fetch_total(call: &Call, element: Datatype, count: impl FnOnce(Array) -> Outcome) -> Outcome<i64> {
    let total = Temporary::new(call, 1, element)?;
    count(total.array)?;
    let total = fetch_integer(call, total.array)?;
    if total < 0 {
        explain("a sparse result has too many entries for offsets of 32 bits");
    }
    require_sizes(&[total])?;
    Ok(total)
}

/// Gives the program the total that `count` has the device write, where the pointer mode says.
pub fn report_total(call: &Call, result: Array, count: impl FnOnce(Array) -> Outcome) -> Outcome {
    require_pointers(&[result])?;
    if call.has_device_pointers {
        return count(result);
    }
    result.set_on_host(fetch_total(call, Datatype::I32, count)? as i32)
}

/// Has `count` set the length of each row, and makes offsets of those.
pub fn count_rows(call: &Call, target: &Csr, total: Array, count: impl FnOnce(Indices) -> Outcome) -> Outcome {
    let lengths = lengths_within(target.offsets);
    count(lengths)?;
    sum_lengths(call, target.rows, lengths, target.offsets, total)
}
