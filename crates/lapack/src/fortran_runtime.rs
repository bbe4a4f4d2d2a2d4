//! What LAPACK would otherwise take from libgfortran, and its handler of errors.

use std::slice;

/// LAPACK's own would print and stop the program. Routines return after calling it, with a negative `info`.
#[unsafe(no_mangle)]
extern "C" fn xerbla_() {}

/// Fortran's `//`. The result is cut short, or padded with spaces.
#[unsafe(no_mangle)]
unsafe extern "C" fn _gfortran_concat_string(
    length: usize,
    result: *mut u8,
    left_length: usize,
    left: *const u8,
    right_length: usize,
    right: *const u8,
) {
    // SAFETY: compiled Fortran passes each string with its length.
    unsafe {
        let mut letters =
            slice::from_raw_parts(left, left_length).iter().chain(slice::from_raw_parts(right, right_length));
        for index in 0..length {
            result.add(index).write(letters.next().copied().unwrap_or(b' '));
        }
    }
}
