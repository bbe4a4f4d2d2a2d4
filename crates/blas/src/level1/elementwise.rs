//! Operations in which each element is independent of the others.

use crate::prelude::*;

const BLOCK_THREADS: i64 = 256;
const MAX_BLOCKS_ALONG_X: i64 = 1 << 22;
const MAX_BLOCKS_ALONG_Y: i64 = 65_535;

fn launch(call: &Call, name: &str, variant: &str, n: Int, count: BatchCount, arguments: &[&dyn Argument]) -> Outcome {
    let blocks = ((n - 1) / BLOCK_THREADS + 1).min(MAX_BLOCKS_ALONG_X);
    let grid = [blocks as u32, count.min(MAX_BLOCKS_ALONG_Y) as u32, 1];
    let kernel = Kernel { module: "blas/elementwise", name, variant };
    Ok(call.stream.launch(kernel, grid, [BLOCK_THREADS as u32, 1, 1], arguments)?)
}

#[blas(s, d, c, z, h)]
fn axpy<T: Element>(
    call: &Call,
    n: Int,
    alpha: Scalar<T>,
    x: Input<T>,
    incx: Int,
    y: Output<T>,
    incy: Int,
    count: BatchCount,
) -> Outcome {
    if n <= 0 || count <= 0 {
        return Ok(());
    }
    let alpha = alpha.take(call)?;
    if alpha.is(T::ZERO) {
        return Ok(());
    }
    require(!alpha.is_known() || !(x.is_null() || y.is_null()), Failure::InvalidPointer)?;
    let x = x.vectors(n, incx);
    let y = y.vectors(n, incy);
    launch(call, "axpy", T::NAME, n, count, &[&n, &alpha.for_kernel(), x.for_kernel(), y.for_kernel(), &count])
}
