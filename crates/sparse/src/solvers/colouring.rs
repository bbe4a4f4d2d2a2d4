//! csrcolor: colours a symmetric pattern's rows, so that no two neighbours are alike.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::host::{self, HostArray};
use super::matrix::Square;
use crate::prelude::*;

/// It always colours every row, which is at least the fraction that was asked for. It waits for the stream.
#[sparse(hip = "?csrcolor", roc = "?csrcolor")]
fn csrcolor(
    call: &Call,
    m: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    columns: Input<Int>,
    fraction: Input<Real>,
    count: Output<Int>,
    colours: Output<Int>,
    reordering: Output<Int>,
    #[only_hip] hip_info: Id<ColorInfo>,
    #[only_roc] info: Id<MatInfo>,
) -> Outcome {
    require_sizes(&[m, nnz])?;
    if m == 0 || nnz == 0 {
        return Ok(());
    }
    let matrix = Square::csr([m, nnz], descr.get()?, [values, offsets, columns])?;
    require_pointers(&[fraction, count, colours])?;
    require(!hip_info.is_null() || !info.is_null(), Failure::InvalidPointer)?;

    let mut staging = call.stream.staging();
    let pattern = matrix.declare_pattern(&mut staging)?;
    let colours = HostArray::declare(&mut staging, colours, m, Operand::written)?;
    let reorders = !reordering.is_null();
    let reordering = HostArray::declare(&mut staging, reordering, if reorders { m } else { 0 }, Operand::written)?;
    let counted = Arc::new(AtomicUsize::new(0));
    let result = counted.clone();
    host::run(staging, "sparse_colouring", 1, move |_| {
        // SAFETY: this task has declared them all, and has one unit.
        let count = unsafe {
            let reordering = reorders.then(|| reordering.get_mut());
            pattern.with(|pattern| rosehip_elimination::colour(pattern, colours.get_mut(), reordering))?
        };
        result.store(count, Ordering::Relaxed);
        Ok(())
    })?;
    call.stream.synchronize()?;
    count.set_on_host(counted.load(Ordering::Relaxed) as i32)
}
