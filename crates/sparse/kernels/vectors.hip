// Operations on a sparse vector x and a dense one y. src/products/vectors.rs has the layout of Places.
#include "products.h"

struct Places {
    i64 count, size;
    Indices indices;

    // Calls `body` with each place in x and the matching one in y.
    template <class Body> __device__ void for_each(Body body) const {
        ::for_each(count, [&](i64 i) {
            const i64 index = indices[i];
            insist(is_within(index, size));
            body(i, index);
        });
    }
};

#define MOVES(T)                                                                                                       \
    KERNEL gather_##T(Places places, T* x, T* y, i32 clears) {                                                         \
        places.for_each([&](i64 i, i64 index) {                                                                        \
            x[i] = y[index];                                                                                           \
            if (clears) y[index] = T(0);                                                                               \
        });                                                                                                            \
    }                                                                                                                  \
    KERNEL scatter_##T(Places places, const T* x, T* y) {                                                              \
        places.for_each([&](i64 i, i64 index) { y[index] = x[i]; });                                                   \
    }
// These only move bits, so each serves every type of its size and alignment.
FOR_FOUR_TYPES(MOVES)
MOVES(i8)
MOVES(f16)

#define ARITHMETIC(T)                                                                                                  \
    KERNEL axpy_##T(Places places, Stored<T> x, Stored<T> y, Value<T> given) {                                         \
        const T alpha = given.get();                                                                                   \
        if (alpha != T(0)) places.for_each([&](i64 i, i64 index) { y.set(index, y[index] + alpha * x[i]); });          \
    }                                                                                                                  \
    KERNEL scale_##T(i64 size, Stored<T> y, Value<T> given) {                                                          \
        const T beta = given.get();                                                                                    \
        if (beta != T(1)) for_each(size, [&](i64 i) { y.set(i, beta == T(0) ? T(0) : beta * y[i]); });                 \
    }                                                                                                                  \
    KERNEL rotate_##T(Places places, T* x, T* y, Value<T> cosine, Value<T> sine) {                                     \
        const T c = cosine.get(), s = sine.get();                                                                      \
        places.for_each([&](i64 i, i64 index) {                                                                        \
            const T old_x = x[i], old_y = y[index];                                                                    \
            x[i] = c * old_x + s * old_y;                                                                              \
            y[index] = c * old_y - s * old_x;                                                                          \
        });                                                                                                            \
    }
FOR_FOUR_TYPES(ARITHMETIC)

// Each block stores its threads' sum.
template <class T> __device__ void store_sum(T sum, T* sums) {
    __shared__ T of_waves[BLOCK_THREADS / LANES];
    sum = sum_of_lanes(sum, LANES);
    if (threadIdx.x % LANES == 0) of_waves[threadIdx.x / LANES] = sum;
    __syncthreads();
    if (threadIdx.x != 0) return;
    for (int wave = 1; wave < BLOCK_THREADS / LANES; ++wave) sum += of_waves[wave];
    sums[blockIdx.x] = sum;
}

#define DOT(T)                                                                                                         \
    KERNEL dot_##T(Places places, Stored<T> x, Stored<T> y, i32 is_conjugated, T* sums) {                              \
        T sum = T(0);                                                                                                  \
        places.for_each([&](i64 i, i64 index) { sum += conjugate_if(is_conjugated, x[i]) * y[index]; });               \
        store_sum(sum, sums);                                                                                          \
    }                                                                                                                  \
    KERNEL total_##T(i64 count, const T* parts, T* result) {                                                           \
        T sum = T(0);                                                                                                  \
        for_each(count, [&](i64 i) { sum += parts[i]; });                                                              \
        store_sum(sum, result);                                                                                        \
    }
FOR_COMPUTE_TYPES(DOT)

template <class From> __device__ From read_as(Value<char> scalar) {
    return __builtin_bit_cast(Value<From>, scalar).get();
}

// Gives a scalar another type. A real one drops the imaginary part.
template <class T> __device__ void convert(Value<char> scalar, Type type, T* result) {
    c64 number = type == F32 ? read_as<f32>(scalar) : type == F64 ? read_as<f64>(scalar) : 0;
    if (type == I32) number = read_as<i32>(scalar);
    if (type == C32) number = c64(read_as<c32>(scalar).re, read_as<c32>(scalar).im);
    if (type == C64) number = read_as<c64>(scalar);
    if constexpr (__is_same(T, Real<T>)) *result = T(number.re);
    else *result = T(number.re, number.im);
}

#define CONVERT(T)                                                                                                     \
    KERNEL convert_##T(Value<char> scalar, Type type, T* result) {                                                     \
        if (threadIdx.x == 0) convert(scalar, type, result);                                                           \
    }
FOR_COMPUTE_TYPES(CONVERT)
