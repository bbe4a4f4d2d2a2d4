//! The older functions on sparse vectors.

use crate::prelude::*;

#[sparse(hip = "?gthr", roc = "?gthr")]
fn gthr(call: &Call, count: Int, y: Input<T>, values: Output<T>, indices: Input<Int>, base: Base) -> Outcome {
    require_sizes(&[count])?;
    require_arrays(count, &[y, values, indices])?;
    let kernel = Kernel { module: "sparse/vectors", name: "gather", variant: y.element.name() };
    call.launch_each(kernel, count, &[&count, &indices.indices(base), &values.address, &y.address])
}
