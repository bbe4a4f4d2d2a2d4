// Products that take the least of the sums of pairs, as in finding shortest paths.
#include "gemm.h"

template <class T> struct MinPlus {
    using Sum = T;
    __device__ static T nothing() { return __builtin_inff(); }
    __device__ static T prepare(T element, T alpha) { return alpha * element; }
    __device__ static T add_term(T sum, T a, T b) { return fmin(sum, a + b); }
    __device__ static T finish(T sum, T alpha, i64 k, T scaled_c) {
        return k == 0 ? scaled_c : fmin(alpha == 0 ? 0 : sum, scaled_c);
    }
};

GEMM_WITH(f16, f16, f16, MinPlus<f32>)
GEMM_WITH(f32, f32, f32, MinPlus<f32>)
GEMM_WITH(f64, f64, f64, MinPlus<f64>)
