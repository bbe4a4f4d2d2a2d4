// The products of Bluestein's algorithm, over a dense array [outer][length][inner].
#include "common.h"

// Returns exp(sign pi i index^2 / length).
template <class T> __device__ T chirp_at(u64 index, u64 length, int sign) {
    return root_of_unity<T>(index * index % (2 * length), 2 * length, sign);
}

// The chirp has the shorter of the two lengths.
template <class T>
__device__ void chirp(u64 count, const T* source, T* target, u64 old_length, u64 new_length, u64 inner, int sign) {
    const u64 length = old_length < new_length ? old_length : new_length;
    for_each_item(count, [&](u64 item) {
        const u64 outer = item / (new_length * inner);
        const u64 within = item % (new_length * inner);
        const u64 index = within / inner;
        const u64 place = outer * old_length * inner + within;
        target[item] = index < length ? source[place] * chirp_at<T>(index, length, sign) : T(0);
    });
}

// Writes what the lines are convolved with: the opposite chirp, with its negative indices at the end.
template <class T> __device__ void wrap(u64 count, T* target, u64 length, int sign) {
    for_each_item(count, [&](u64 item) {
        const u64 index = item < count - item ? item : count - item;
        target[item] = index < length ? chirp_at<T>(index, length, -sign) : T(0);
    });
}

// The division normalises the inverse transform that follows.
template <class T> __device__ void filter(u64 count, const T* source, T* target, const T* factors, u64 length, u64 inner) {
    const Real<T> scale = 1 / Real<T>(length);
    for_each_item(count, [&](u64 item) { target[item] = source[item] * (scale * factors[item / inner % length]); });
}

#define CHIRPS(T)                                                                                                      \
    extern "C" __global__ void chirp_##T(u64 count, const T* source, T* target, u64 old_length, u64 new_length,        \
                                         u64 inner, int sign) {                                                        \
        chirp(count, source, target, old_length, new_length, inner, sign);                                             \
    }                                                                                                                  \
    extern "C" __global__ void wrap_##T(u64 count, T* target, u64 length, int sign) {                                  \
        wrap(count, target, length, sign);                                                                             \
    }                                                                                                                  \
    extern "C" __global__ void filter_##T(u64 count, const T* source, T* target, const T* factors, u64 length,         \
                                          u64 inner) {                                                                 \
        filter(count, source, target, factors, length, inner);                                                         \
    }
FOR_COMPLEX_TYPES(CHIRPS)
