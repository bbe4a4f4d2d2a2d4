// The types of numbers that the libraries' kernels compute with, under the names that src/element.rs gives them.
#pragma once
#include <hip/hip_runtime.h>

template <class Part> struct Complex {
    Part re, im;

    Complex() = default;
    __device__ constexpr Complex(Part re, Part im = 0) : re(re), im(im) {}

    __device__ friend Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
    __device__ friend Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
    __device__ friend Complex operator-(Complex a) { return {-a.re, -a.im}; }
    __device__ friend Complex operator*(Complex a, Complex b) {
        return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    }
    __device__ friend Complex operator*(Part a, Complex b) { return {a * b.re, a * b.im}; }
    __device__ friend Complex operator*(Complex a, Part b) { return b * a; }
    // Smith's algorithm, which does not overflow where the quotient does not.
    __device__ friend Complex operator/(Complex a, Complex b) {
        if (fabs(b.re) >= fabs(b.im)) {
            const Part ratio = b.im / b.re, divisor = b.re + b.im * ratio;
            return {(a.re + a.im * ratio) / divisor, (a.im - a.re * ratio) / divisor};
        }
        const Part ratio = b.re / b.im, divisor = b.im + b.re * ratio;
        return {(a.re * ratio + a.im) / divisor, (a.im * ratio - a.re) / divisor};
    }
    __device__ friend bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }
    __device__ friend bool operator!=(Complex a, Complex b) { return !(a == b); }
    __device__ Complex& operator+=(Complex other) { return *this = *this + other; }
    __device__ Complex& operator-=(Complex other) { return *this = *this - other; }
};

using f32 = float;
using f64 = double;
using c32 = Complex<float>;
using c64 = Complex<double>;
using f16 = _Float16;
using bf16 = __bf16;
using i8 = signed char;
using i32 = int;
using i64 = long long;

template <class T> __device__ T conjugate(T value) { return value; }
template <class Part> __device__ Complex<Part> conjugate(Complex<Part> value) { return {value.re, -value.im}; }

template <class T> __device__ T real_part(T value) { return value; }
template <class Part> __device__ Part real_part(Complex<Part> value) { return value.re; }

template <class T> using Real = decltype(real_part(T()));

// Kernels are templates, and a macro gives each instance a C name that ends in its type's.
#define FOR_REAL_TYPES(KERNEL) KERNEL(f32) KERNEL(f64)
#define FOR_COMPLEX_TYPES(KERNEL) KERNEL(c32) KERNEL(c64)
#define FOR_FOUR_TYPES(KERNEL) FOR_REAL_TYPES(KERNEL) FOR_COMPLEX_TYPES(KERNEL)
