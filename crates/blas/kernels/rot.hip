// Plane rotations of two vectors.
#include "vectors.h"

// Multiplies each pair of elements by the matrix [xx xy; yx yy].
template <class T, class Diagonal, class Off>
__device__ void transform(i64 n, i64 member, Vectors<T> x, Vectors<T> y, Diagonal xx, Off xy, Off yx, Diagonal yy) {
    const auto multiply = [&](T& x, T& y) {
        const auto old_x = widen(x);
        const auto old_y = widen(y);
        y = T(yy * old_y + yx * old_x);
        x = T(xx * old_x + xy * old_y);
    };
    for_each_element(n, member, multiply, x, y);
}

template <class T, class C, class S> __device__ void rot(i64 n, i64 count, Vectors<T> x, Vectors<T> y, C c, S s) {
    for_each_member(count, [&](i64 member) { transform(n, member, x, y, c, s, -conjugate(s), c); });
}

#define ROT(T, S)                                                                                                      \
    extern "C" __global__ void rot_##T##_by_##S(i64 n, i64 count, Vectors<T> x, Vectors<T> y, Value<Real<T>> c,        \
                                                Value<S> s) {                                                          \
        rot(n, count, x, y, widen(c.get()), widen(s.get()));                                                           \
    }
ROT(f32, f32)
ROT(f64, f64)
ROT(c32, c32)
ROT(c32, f32)
ROT(c64, c64)
ROT(c64, f64)
ROT(f16, f16)
ROT(bf16, bf16)

// A modified rotation. Its flag says which entries are given, and the others may be unset.
template <class T> struct Modified {
    T flag, xx, yx, xy, yy;
};

template <class T> __device__ void rotm(i64 n, i64 member, Vectors<T> x, Vectors<T> y, Modified<T> h) {
    if (h.flag == -2) return;
    const bool has_diagonal = h.flag != 0;
    const bool has_others = h.flag <= 0;
    transform(n, member, x, y, has_diagonal ? h.xx : 1, has_others ? h.xy : 1, has_others ? h.yx : -1,
              has_diagonal ? h.yy : 1);
}

template <class T> __device__ Modified<T> read_modified(const T* param) {
    Modified<T> h = {param[0]};
    if (h.flag == -2) return h;
    if (h.flag != 0) h.xx = param[1], h.yy = param[4];
    if (h.flag <= 0) h.yx = param[2], h.xy = param[3];
    return h;
}

#define ROTM(T)                                                                                                        \
    extern "C" __global__ void rotm_known_##T(i64 n, i64 count, Vectors<T> x, Vectors<T> y, Modified<T> h) {           \
        for_each_member(count, [&](i64 member) { rotm(n, member, x, y, h); });                                         \
    }                                                                                                                  \
    extern "C" __global__ void rotm_##T(i64 n, i64 count, Vectors<T> x, Vectors<T> y, Arrays<const T> param) {         \
        for_each_member(count, [&](i64 member) { rotm(n, member, x, y, read_modified(param[member])); });              \
    }
FOR_REAL_TYPES(ROTM)
