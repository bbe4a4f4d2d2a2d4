// Products that add up the lesser of each pair.
#include "gemm.h"

template <class T> struct PlusMin {
    using Sum = T;
    __device__ static T nothing() { return 0; }
    __device__ static T prepare(T element, T alpha) { return alpha * element; }
    __device__ static T add_term(T sum, T a, T b) { return sum + fmin(a, b); }
    __device__ static T finish(T sum, T, i64, T scaled_c) { return sum + scaled_c; }
};

GEMM_WITH(f16, f16, f16, PlusMin<f32>)
GEMM_WITH(f32, f32, f32, PlusMin<f32>)
GEMM_WITH(f64, f64, f64, PlusMin<f64>)
