// Plane rotations of two vectors.
#include "vectors.h"

// It multiplies a pair of elements by the matrix [xx xy; yx yy].
template <class Diagonal, class Other> struct Rotation {
    Diagonal xx;
    Other xy, yx;
    Diagonal yy;

    template <class T> __device__ void operator()(T& x, T& y) const {
        const Wide<T> old_x = widen(x);
        const Wide<T> old_y = widen(y);
        y = T(yy * old_y + yx * old_x);
        x = T(xx * old_x + xy * old_y);
    }
};

template <class C, class S> __device__ Rotation<C, S> rotation(C c, S s) { return {c, s, -conjugate(s), c}; }

#define ROT(V, T, S)                                                                                                   \
    extern "C" __global__ void rot_##T##_by_##S##_##V(Extent extent, V<T> x, V<T> y, Value<Real<T>> c, Value<S> s) {   \
        extent.for_each_in_batch(rotation(widen(c.get()), widen(s.get())), x, y);                                      \
    }
FOR_SPACINGS(ROT, f32, f32)
FOR_SPACINGS(ROT, f64, f64)
FOR_SPACINGS(ROT, c32, c32)
FOR_SPACINGS(ROT, c32, f32)
FOR_SPACINGS(ROT, c64, c64)
FOR_SPACINGS(ROT, c64, f64)
FOR_SPACINGS(ROT, f16, f16)
FOR_SPACINGS(ROT, bf16, bf16)

// A modified rotation is a flag and then a matrix, by columns. The entries that the flag implies may be unset.
template <class T, class Vector> __device__ void rotm(const Extent& extent, Vector x, Vector y, const T* param) {
    const T flag = param[0];
    if (flag == -2) return;
    Rotation<T, T> modified = {1, 1, -1, 1};
    if (flag != 0) modified.xx = param[1], modified.yy = param[4];
    if (flag <= 0) modified.yx = param[2], modified.xy = param[3];
    extent.for_each_element(modified, x, y);
}

template <class T> struct Known {
    T param[5];
};

#define ROTM(V, T)                                                                                                     \
    extern "C" __global__ void rotm_known_##T##_##V(Extent extent, V<T> x, V<T> y, Known<T> known) {                   \
        rotm(extent, x[0], y[0], known.param);                                                                         \
    }                                                                                                                  \
    extern "C" __global__ void rotm_##T##_##V(Extent extent, V<T> x, V<T> y, Arrays<const T> param) {                  \
        extent.for_each_member([&](i64 member) { rotm(extent, x[member], y[member], param[member]); });                \
    }
FOR_SPACINGS(ROTM, f32)
FOR_SPACINGS(ROTM, f64)
