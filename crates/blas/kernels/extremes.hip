// The place of the first element with the largest or the smallest magnitude.
#include "totals.h"

// Every thread starts from the vector's first element. So, as in the reference BLAS, a NaN wins only if it comes first.
template <class T, bool SEEKS_LARGEST> struct Extreme {
    static constexpr i64 NOWHERE = -1;
    i64 index = NOWHERE;
    Real<T> size = 0;

    __device__ bool loses_to(Real<T> other) const { return SEEKS_LARGEST ? other > size : other < size; }

    __device__ void start(T first) { *this = {0, magnitude(first)}; }

    __device__ void take(i64 i, T x) {
        const Real<T> candidate = magnitude(x);
        const bool loses = loses_to(candidate);
        index = loses ? i : index;
        size = loses ? candidate : size;
    }

    __device__ void merge(Extreme other) {
        if (other.index == NOWHERE) return;
        if (index == NOWHERE || loses_to(other.size) || (other.size == size && other.index < index)) *this = other;
    }

    __device__ Extreme from_lane(int distance) const { return {shuffle(index, distance), shuffle(size, distance)}; }

    // BLAS counts from one.
    __device__ void store(const Job& job, i64 member) const {
        if (job.result_bytes == sizeof(i64)) static_cast<i64*>(job.results)[member] = index + 1;
        else static_cast<i32*>(job.results)[member] = i32(index + 1);
    }
};

template <class T> using Largest = Extreme<T, true>;
template <class T> using Smallest = Extreme<T, false>;

#define EXTREMES(T) FOR_SPACINGS(REDUCTION, iamax, T, Largest) FOR_SPACINGS(REDUCTION, iamin, T, Smallest)
FOR_FOUR_TYPES(EXTREMES)
