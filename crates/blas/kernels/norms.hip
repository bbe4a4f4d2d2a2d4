// The sum of magnitudes, and the Euclidean norm.
#include "totals.h"

template <class T> struct Asum : Sum<Asum<T>, Real<T>> {
    __device__ void take(i64, T x) { this->sum += magnitude(x); }
    __device__ void store(const Job& job, i64 member) const { static_cast<Real<T>*>(job.results)[member] = this->sum; }
};

template <class T> __device__ T square(T value) { return value * value; }
template <class Part> __device__ Part square(Complex<Part> value) { return square(value.re) + square(value.im); }

// As in rocBLAS, the squares are not scaled.
template <class T> struct Nrm2 : Sum<Nrm2<T>, Wide<Real<T>>> {
    __device__ void take(i64, T x) { this->sum += square(widen(x)); }
    __device__ void store(const Job& job, i64 member) const {
        static_cast<Real<T>*>(job.results)[member] = Real<T>(sqrt(this->sum));
    }
};

#define ASUM(T) FOR_SPACINGS(REDUCTION, asum, T, Asum)
#define NRM2(T) FOR_SPACINGS(REDUCTION, nrm2, T, Nrm2)
FOR_FOUR_TYPES(ASUM)
FOR_FOUR_TYPES(NRM2)
NRM2(f16)
NRM2(bf16)
