// Copies between the program's arrays and dense complex ones.
#include "common.h"

constexpr int AXES = 4;
constexpr int BATCH = 3;

struct Indices {
    u64 along[AXES];
};

struct Array {
    char* real;
    char* imaginary;  // It is null if the elements are real.
    u64 lengths[AXES];
    u64 byte_strides[AXES];
    u64 is_half;

    // The first axis has `first_length` elements, which is more than the array holds if it is half of a spectrum.
    __device__ Indices indices_of(u64 item, u64 first_length) const {
        const u64 row = item / first_length;
        const u64 plane = row / lengths[1];
        return {item % first_length, row % lengths[1], plane % lengths[2], plane / lengths[2]};
    }

    __device__ u64 offset_of(const Indices& indices) const {
        u64 offset = 0;
        for (int axis = 0; axis < AXES; ++axis) offset += indices.along[axis] * byte_strides[axis];
        return offset;
    }

    template <class T> __device__ T get(const Indices& indices) const {
        const u64 offset = offset_of(indices);
        using Part = Real<T>;
        const auto part = [&](char* plane) {
            return is_half ? Part(float(*(f16*)(plane + offset))) : *(Part*)(plane + offset);
        };
        return {part(real), imaginary ? part(imaginary) : 0};
    }

    template <class T> __device__ void set(const Indices& indices, T value) const {
        const u64 offset = offset_of(indices);
        const auto set_part = [&](char* plane, auto part) {
            if (is_half) *(f16*)(plane + offset) = f16(float(part));
            else *(decltype(part)*)(plane + offset) = part;
        };
        set_part(real, value.re);
        if (imaginary) set_part(imaginary, value.im);
    }
};

// An element that half of a spectrum leaves out is the conjugate of the one at the opposite frequency.
template <class T> __device__ void load(u64 count, const Array& array, u64 first_length, T* target) {
    for_each_item(count, [&](u64 item) {
        Indices indices = array.indices_of(item, first_length);
        const bool is_left_out = indices.along[0] >= array.lengths[0];
        for (int axis = 0; axis < BATCH; ++axis) {
            const u64 length = axis == 0 ? first_length : array.lengths[axis];
            if (is_left_out && indices.along[axis] != 0) indices.along[axis] = length - indices.along[axis];
        }
        const T value = array.get<T>(indices);
        target[item] = is_left_out ? conjugate(value) : value;
    });
}

template <class T> __device__ void store(u64 count, const T* source, u64 first_length, f64 scale, const Array& array) {
    for_each_item(count, [&](u64 item) {
        const Indices indices = array.indices_of(item, array.lengths[0]);
        array.set(indices, Real<T>(scale) * source[item / array.lengths[0] * first_length + indices.along[0]]);
    });
}

template <class T> __device__ void rescale(u64 count, const Array& array, f64 scale) {
    for_each_item(count, [&](u64 item) {
        const Indices indices = array.indices_of(item, array.lengths[0]);
        array.set(indices, Real<T>(scale) * array.get<T>(indices));
    });
}

#define LAYOUT(T)                                                                                                      \
    extern "C" __global__ void load_##T(u64 count, Array array, u64 first_length, T* target) {                         \
        load(count, array, first_length, target);                                                                      \
    }                                                                                                                  \
    extern "C" __global__ void store_##T(u64 count, const T* source, u64 first_length, f64 scale, Array array) {       \
        store(count, source, first_length, scale, array);                                                              \
    }                                                                                                                  \
    extern "C" __global__ void rescale_##T(u64 count, Array array, f64 scale) { rescale<T>(count, array, scale); }
FOR_COMPLEX_TYPES(LAYOUT)
