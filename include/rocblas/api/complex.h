/* The class behind rocblas_float_complex and rocblas_double_complex. */
#pragma once

#include <complex>
#include <math.h>
#include <ostream>
#include <type_traits>

#include <hip/hip_runtime.h>

#include "../internal/rocblas-export.h"

#define __ROSEHIP_FUNCTION __host__ __device__
/* For an operand that is a real number of any type. */
#define __ROSEHIP_WITH_REAL template <class U, std::enable_if_t<std::is_convertible<U, T>::value, int> = 0>

template <class T> class ROCBLAS_EXPORT rocblas_complex_num {
  using Self = rocblas_complex_num;

  /* They are private, as in AMD's class. */
  T x;
  T y;

  __ROSEHIP_FUNCTION static constexpr T magnitude(T part) { return part < 0 ? -part : part; }

 public:
  using value_type = T;

  __ROSEHIP_FUNCTION rocblas_complex_num() = default;
  __ROSEHIP_FUNCTION rocblas_complex_num(T re) : x(re), y(0) {}
  __ROSEHIP_FUNCTION constexpr rocblas_complex_num(T re, T im) : x(re), y(im) {}
  __ROSEHIP_FUNCTION constexpr rocblas_complex_num(const std::complex<T>& z) : x(z.real()), y(z.imag()) {}
  template <class U, std::enable_if_t<std::is_constructible<T, U>::value, int> = 0>
  __ROSEHIP_FUNCTION constexpr explicit rocblas_complex_num(const rocblas_complex_num<U>& z)
      : x(z.real()), y(z.imag()) {}

  __ROSEHIP_FUNCTION constexpr operator std::complex<T>() const { return std::complex<T>(x, y); }
  __ROSEHIP_FUNCTION constexpr explicit operator bool() const { return x != 0 || y != 0; }

  __ROSEHIP_FUNCTION constexpr T real() const { return x; }
  __ROSEHIP_FUNCTION constexpr T imag() const { return y; }
  __ROSEHIP_FUNCTION constexpr void real(T re) { x = re; }
  __ROSEHIP_FUNCTION constexpr void imag(T im) { y = im; }

  __ROSEHIP_FUNCTION Self operator+() const { return *this; }
  __ROSEHIP_FUNCTION Self operator-() const { return Self(-x, -y); }
  __ROSEHIP_FUNCTION Self& operator++() { return *this += 1; }
  __ROSEHIP_FUNCTION Self& operator--() { return *this -= 1; }
  __ROSEHIP_FUNCTION Self operator++(int) { return Self(x++, y); }
  __ROSEHIP_FUNCTION Self operator--(int) { return Self(x--, y); }

  __ROSEHIP_FUNCTION Self operator+(const Self& z) const { return Self(x + z.x, y + z.y); }
  __ROSEHIP_FUNCTION Self operator-(const Self& z) const { return Self(x - z.x, y - z.y); }
  __ROSEHIP_FUNCTION Self operator*(const Self& z) const { return Self(x * z.x - y * z.y, y * z.x + x * z.y); }
  /* Smith's algorithm, which divides by the larger part so that no square overflows. */
  __ROSEHIP_FUNCTION Self operator/(const Self& z) const {
    const bool is_mostly_real = magnitude(z.x) > magnitude(z.y);
    const T larger = is_mostly_real ? z.x : z.y;
    const T smaller = is_mostly_real ? z.y : z.x;
    const T ratio = smaller / larger;
    Self quotient = is_mostly_real ? Self(x + y * ratio, y - x * ratio) : Self(y + x * ratio, y * ratio - x);
    return quotient *= 1 / (larger + smaller * ratio);
  }
  __ROSEHIP_FUNCTION Self& operator+=(const Self& z) { return *this = *this + z; }
  __ROSEHIP_FUNCTION Self& operator-=(const Self& z) { return *this = *this - z; }
  __ROSEHIP_FUNCTION Self& operator*=(const Self& z) { return *this = *this * z; }
  __ROSEHIP_FUNCTION Self& operator/=(const Self& z) { return *this = *this / z; }
  __ROSEHIP_FUNCTION constexpr bool operator==(const Self& z) const { return x == z.x && y == z.y; }
  __ROSEHIP_FUNCTION constexpr bool operator!=(const Self& z) const { return x != z.x || y != z.y; }

  __ROSEHIP_WITH_REAL __ROSEHIP_FUNCTION Self& operator+=(const U& r) { return *this = Self(x + T(r), y); }
  __ROSEHIP_WITH_REAL __ROSEHIP_FUNCTION Self& operator-=(const U& r) { return *this = Self(x - T(r), y); }
  __ROSEHIP_WITH_REAL __ROSEHIP_FUNCTION Self& operator*=(const U& r) { return *this = Self(x * T(r), y * T(r)); }
  __ROSEHIP_WITH_REAL __ROSEHIP_FUNCTION Self& operator/=(const U& r) { return *this = Self(x / T(r), y / T(r)); }
  __ROSEHIP_WITH_REAL __ROSEHIP_FUNCTION constexpr bool operator==(const U& r) const { return *this == Self(T(r), 0); }
  __ROSEHIP_WITH_REAL __ROSEHIP_FUNCTION constexpr bool operator!=(const U& r) const { return *this != Self(T(r), 0); }

  __ROSEHIP_WITH_REAL friend __ROSEHIP_FUNCTION Self operator+(const U& r, const Self& z) { return {T(r) + z.x, z.y}; }
  __ROSEHIP_WITH_REAL friend __ROSEHIP_FUNCTION Self operator-(const U& r, const Self& z) { return {T(r) - z.x, -z.y}; }
  __ROSEHIP_WITH_REAL friend __ROSEHIP_FUNCTION Self operator*(const U& r, const Self& z) { return Self(z) *= r; }
  __ROSEHIP_WITH_REAL friend __ROSEHIP_FUNCTION Self operator/(const U& r, const Self& z) { return Self(T(r)) / z; }
  __ROSEHIP_WITH_REAL friend __ROSEHIP_FUNCTION constexpr bool operator==(const U& r, const Self& z) {
    return z.operator==(r);
  }
  __ROSEHIP_WITH_REAL friend __ROSEHIP_FUNCTION constexpr bool operator!=(const U& r, const Self& z) {
    return z.operator!=(r);
  }

  friend __ROSEHIP_FUNCTION T asum(const Self& z) { return magnitude(z.x) + magnitude(z.y); }
  friend std::ostream& operator<<(std::ostream& stream, const Self& z) {
    return stream << '(' << z.x << ',' << z.y << ')';
  }
};

namespace std {
template <class T> __ROSEHIP_FUNCTION constexpr T real(const rocblas_complex_num<T>& z) { return z.real(); }
template <class T> __ROSEHIP_FUNCTION constexpr T imag(const rocblas_complex_num<T>& z) { return z.imag(); }
template <class T> __ROSEHIP_FUNCTION constexpr rocblas_complex_num<T> conj(const rocblas_complex_num<T>& z) {
  return {z.real(), -z.imag()};
}
template <class T> __ROSEHIP_FUNCTION inline T norm(const rocblas_complex_num<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <class T> __ROSEHIP_FUNCTION inline T abs(const rocblas_complex_num<T>& z) {
  return std::hypot(z.real(), z.imag());
}
}  // namespace std

#undef __ROSEHIP_WITH_REAL
#undef __ROSEHIP_FUNCTION
