// Inner products of vectors of type T, with results of type R.
#include "totals.h"

template <class T, class R, bool CONJUGATES> struct Dot : Sum<Dot<T, R, CONJUGATES>, Wide<R>> {
    __device__ void take(i64, T x, T y) { this->sum += Wide<R>(CONJUGATES ? conjugate(x) : x) * Wide<R>(y); }
    __device__ void store(const Job& job, i64 member) const { static_cast<R*>(job.results)[member] = R(this->sum); }
};

#define PRODUCT(NAME, T, R, CONJUGATES)                                                                                \
    extern "C" __global__ void NAME(Job job, Vectors<const T> x, Vectors<const T> y) {                                 \
        reduce<Dot<T, R, CONJUGATES>>(job, x, y);                                                                      \
    }
#define DOT(T) PRODUCT(dot_##T, T, T, false)
#define DOTC(T) PRODUCT(dotc_##T, T, T, true)
FOR_FOUR_TYPES(DOT)
FOR_COMPLEX_TYPES(DOTC)
DOT(f16)
DOT(bf16)
PRODUCT(dot_f32_in_f64, f32, f64, false)
