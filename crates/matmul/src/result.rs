//! Writes sums to the result, where the microkernels cannot do that themselves.

use std::ops::Range;
use std::slice;

use crate::Product;
use crate::number::Number;
use crate::storage::Storage;
use crate::tiling::chunks;

/// How many elements of a column are scaled and converted at once.
const RUN: usize = 128;

/// Sets these elements of the result from sums that have been scaled by `alpha`. They are in `layers` to add up,
/// each of which starts at the first element and has the given leading dimension.
///
/// # Safety
/// The layers and the result are valid, and so is `C` unless `beta` is zero.
pub unsafe fn store<T: Number>(
    product: &Product,
    output: &Storage<T>,
    [rows, columns]: [Range<usize>; 2],
    layers: impl Iterator<Item = *const T> + Clone,
    layer_stride: usize,
) {
    let beta = T::from_scalar(product.beta);
    let mut room = [T::zero(); RUN];
    for column in columns.clone() {
        for run in chunks(product.part.rows(column, &rows), RUN) {
            let place = |[start, stride]: [usize; 2]| {
                start.wrapping_add((run.start + column * stride).wrapping_mul(output.bytes))
            };
            let values = &mut room[..run.len()];
            let drop_imaginary_diagonal = |values: &mut [T]| {
                if product.has_real_diagonal && run.contains(&column) {
                    values[column - run.start] = values[column - run.start].real_part().into();
                }
            };
            if beta.is_zero() {
                values.fill(T::zero());
            } else {
                // SAFETY: the caller vouches for the matrices.
                unsafe { (output.read)(place(product.c), values.as_mut_ptr(), values.len()) };
                drop_imaginary_diagonal(values);
                for value in values.iter_mut().filter(|_| !beta.is_one()) {
                    *value *= beta;
                }
            }
            for layer in layers.clone() {
                let offset = run.start - rows.start + (column - columns.start) * layer_stride;
                // SAFETY: the caller vouches for the layers.
                let sums = unsafe { slice::from_raw_parts(layer.add(offset), run.len()) };
                for (value, sum) in values.iter_mut().zip(sums) {
                    *value += *sum;
                }
            }
            drop_imaginary_diagonal(values);
            // SAFETY: the caller vouches for the matrices.
            unsafe { (output.write)(place(product.d), values.as_ptr(), values.len()) };
        }
    }
}
