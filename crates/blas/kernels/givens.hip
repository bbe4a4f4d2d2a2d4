// Makes rotations from numbers in the device's memory, one in each thread. src/level1/givens.rs explains the steps, and
// takes the same ones for numbers on the host.
#include "vectors.h"

template <class T> __device__ void rotg(T& a, T& b, T& c, T& s) {
    const T first = a;
    const T second = b;
    const bool first_is_larger = fabs(first) > fabs(second);
    const T r = copysign(hypot(first, second), first_is_larger ? first : second);
    if (r == 0) {
        c = 1, s = 0, a = 0, b = 0;
        return;
    }
    const T cosine = first / r;
    const T sine = second / r;
    c = cosine, s = sine, a = r;
    b = first_is_larger ? sine : cosine != 0 ? 1 / cosine : 1;
}

template <class T> __device__ void rotg(Complex<T>& a, Complex<T>& b, T& c, Complex<T>& s) {
    const Complex<T> first = a;
    const Complex<T> second = b;
    const T size = hypot(first.re, first.im);
    if (size == 0) {
        c = 0, s = 1, a = second;
        return;
    }
    const T norm = hypot(size, hypot(second.re, second.im));
    const Complex<T> phase = {first.re / size, first.im / size};
    c = size / norm;
    s = phase * Complex<T>(second.re / norm, -second.im / norm);
    a = phase * norm;
}

// Brings a weight into range, and returns the factor that its row of the matrix takes in exchange.
template <class T> __device__ T rescale(T& weight) {
    constexpr T step = 4096;
    T factor = 1;
    if (weight == 0 || !isfinite(weight)) return factor;
    while (fabs(weight) <= 1 / (step * step)) weight *= step * step, factor /= step;
    while (fabs(weight) >= step * step) weight /= step * step, factor *= step;
    return factor;
}

template <class T> __device__ void rotmg(T& d1_place, T& d2_place, T& x1_place, T y1, T* param) {
    T d1 = d1_place, d2 = d2_place, x1 = x1_place;
    const T p1 = d1 * x1;
    const T p2 = d2 * y1;
    if (!(d1 < 0) && p2 == 0) {
        param[0] = -2;
        return;
    }
    T flag = -1, xx = 0, yx = 0, xy = 0, yy = 0;
    const bool first_is_larger = fabs(p1 * x1) > fabs(p2 * y1);
    if (d1 < 0 || (!first_is_larger && p2 * y1 < 0)) {
        d1 = d2 = x1 = 0;
    } else if (first_is_larger) {
        flag = 0, xx = 1, yx = -y1 / x1, xy = p2 / p1, yy = 1;
        const T u = 1 - xy * yx;
        if (u > 0) d1 /= u, d2 /= u, x1 *= u;
        else flag = -1, xx = yx = xy = yy = d1 = d2 = x1 = 0;
    } else {
        flag = 1, xx = p1 / p2, yx = -1, xy = 1, yy = x1 / y1;
        const T u = 1 + xx * yy;
        const T old_d1 = d1;
        d1 = d2 / u, d2 = old_d1 / u, x1 = y1 * u;
    }
    const T upper = rescale(d1);
    const T lower = rescale(d2);
    if (upper != 1 || lower != 1) flag = -1;
    d1_place = d1, d2_place = d2, x1_place = x1 * upper;
    param[0] = flag;
    if (flag != 0) param[1] = xx * upper, param[4] = yy * lower;
    if (flag <= 0) param[2] = yx * lower, param[3] = xy * upper;
}

// The elements of the extent are the members of the batch.
#define ROTG(T)                                                                                                        \
    extern "C" __global__ void rotg_##T(Extent extent, Arrays<T> a, Arrays<T> b, Arrays<Real<T>> c, Arrays<T> s) {     \
        extent.for_each_index([&](i64 i) { rotg(*a[i], *b[i], *c[i], *s[i]); });                                       \
    }
FOR_FOUR_TYPES(ROTG)

#define ROTMG(T)                                                                                                       \
    extern "C" __global__ void rotmg_##T(Extent extent, Arrays<T> d1, Arrays<T> d2, Arrays<T> x1, Arrays<const T> y1,  \
                                         Arrays<T> param) {                                                            \
        extent.for_each_index([&](i64 i) { rotmg(*d1[i], *d2[i], *x1[i], *y1[i], param[i]); });                        \
    }
FOR_REAL_TYPES(ROTMG)
