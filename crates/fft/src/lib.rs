//! The C functions of `librocfft` and `libhipfft`.
