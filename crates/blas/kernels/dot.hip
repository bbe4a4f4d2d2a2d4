// Inner products of vectors of type T, with results of type R.
#include "totals.h"

template <class T, class R, bool CONJUGATES> struct Dot : Sum<Dot<T, R, CONJUGATES>, Wide<R>> {
    __device__ void take(i64, T x, T y) { this->sum += Wide<R>(CONJUGATES ? conjugate(x) : x) * Wide<R>(y); }
    __device__ void store(const Job& job, i64 member) const { static_cast<R*>(job.results)[member] = R(this->sum); }
};

#define DOT(V, NAME, T, R, CONJUGATES)                                                                                 \
    extern "C" __global__ void NAME##_##V(Extent extent, V<const T> x, V<const T> y, Job job) {                        \
        reduce<Dot<T, R, CONJUGATES>>(extent, job, x, y);                                                              \
    }
FOR_SPACINGS(DOT, dot_f32, f32, f32, false)
FOR_SPACINGS(DOT, dot_f64, f64, f64, false)
FOR_SPACINGS(DOT, dot_c32, c32, c32, false)
FOR_SPACINGS(DOT, dot_c64, c64, c64, false)
FOR_SPACINGS(DOT, dot_f16, f16, f16, false)
FOR_SPACINGS(DOT, dot_bf16, bf16, bf16, false)
FOR_SPACINGS(DOT, dot_f32_in_f64, f32, f64, false)
FOR_SPACINGS(DOT, dotc_c32, c32, c32, true)
FOR_SPACINGS(DOT, dotc_c64, c64, c64, true)
