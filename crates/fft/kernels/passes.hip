// The passes of Stockham's algorithm, over a dense array [outer][length][inner].
//
// A pass takes `radix` transforms of length `done`, whose elements lie length / radix apart, and joins them into one.
// It writes to another buffer in such an order that the last pass leaves the result sorted. For four points and two
// passes of radix 2, the first gives (x0 + x2, x0 - x2, x1 + x3, x1 - x3), and the second joins that list's halves.
#include "common.h"

struct Geometry {
    u64 span;  // The elements between the inputs of a butterfly.
    u64 inner;
    u64 done;
};

struct Butterfly {
    u64 first_input, first_output, output_step;
    u64 frequency;  // Within the transforms that it joins.

    __device__ Butterfly(Geometry geometry, u64 radix, u64 outer, u64 column) {
        output_step = geometry.done * geometry.inner;
        const u64 within = column % output_step;
        first_input = outer * geometry.span * radix + column;
        first_output = (outer * geometry.span + column - within) * radix + within;
        frequency = within / geometry.inner;
    }
};

// The powers of the radix's own root of unity.
struct Roots {
    c64 powers[8];
};

template <class T, int Radix>
__device__ void unrolled(u64 count, const T* source, T* target, Geometry geometry, int sign, const Roots& roots) {
    for_each_item(count, [&](u64 item) {
        const Butterfly butterfly(geometry, Radix, item / geometry.span, item % geometry.span);
        T inputs[Radix];
#pragma unroll
        for (int j = 0; j < Radix; ++j) {
            inputs[j] = source[butterfly.first_input + j * geometry.span];
            if (j > 0 && geometry.done > 1)
                inputs[j] = inputs[j] * root_of_unity<T>(j * butterfly.frequency, geometry.done * Radix, sign);
        }
#pragma unroll
        for (int k = 0; k < Radix; ++k) {
            T sum = inputs[0];
#pragma unroll
            for (int j = 1; j < Radix; ++j) {
                const c64 root = roots.powers[j * k % Radix];
                sum += j * k % Radix == 0 ? inputs[j] : inputs[j] * T(root.re, root.im);
            }
            target[butterfly.first_output + k * butterfly.output_step] = sum;
        }
    });
}

// For any radix. A thread makes one output.
template <class T> __device__ void sum(u64 count, const T* source, T* target, Geometry geometry, int sign, u64 radix) {
    for_each_item(count, [&](u64 item) {
        const u64 row = item / geometry.span;
        const u64 k = row % radix;
        const Butterfly butterfly(geometry, radix, row / radix, item % geometry.span);
        const u64 order = geometry.done * radix;
        T total = source[butterfly.first_input];
        u64 power = 0;
        for (u64 j = 1; j < radix; ++j) {
            power += butterfly.frequency + k * geometry.done;
            power -= power >= order ? order : 0;
            total += source[butterfly.first_input + j * geometry.span] * root_of_unity<T>(power, order, sign);
        }
        target[butterfly.first_output + k * butterfly.output_step] = total;
    });
}

#define RADIX(T, RADIX)                                                                                                \
    extern "C" __global__ void radix##RADIX##_##T(u64 count, const T* source, T* target, Geometry geometry, int sign,  \
                                                  Roots roots) {                                                       \
        unrolled<T, RADIX>(count, source, target, geometry, sign, roots);                                              \
    }
#define PASSES(T)                                                                                                      \
    RADIX(T, 2) RADIX(T, 3) RADIX(T, 4) RADIX(T, 5) RADIX(T, 7) RADIX(T, 8)                                            \
    extern "C" __global__ void sum_##T(u64 count, const T* source, T* target, Geometry geometry, int sign, u64 radix) { \
        sum(count, source, target, geometry, sign, radix);                                                             \
    }
FOR_COMPLEX_TYPES(PASSES)
