//! The C functions of `librocrand` and `libhiprand`.
