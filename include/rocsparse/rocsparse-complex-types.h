/* rocSPARSE's complex numbers. They are a class under hipcc, and otherwise only data. */
#ifndef ROCSPARSE_COMPLEX_TYPES_H
#define ROCSPARSE_COMPLEX_TYPES_H

#if !defined(__HIPCC__) || !defined(__cplusplus) || __cplusplus < 201402L

typedef struct {
  float x, y;
} rocsparse_float_complex;

typedef struct {
  double x, y;
} rocsparse_double_complex;

#else

#include <cmath>
#include <complex>
#include <ostream>
#include <sstream>

#include <hip/hip_runtime.h>

#include "rocsparse-export.h"

#define __ROSEHIP_FUNCTION __host__ __device__

template <class T> class rocsparse_complex_num;

namespace std {
template <class T> __ROSEHIP_FUNCTION inline T real(const rocsparse_complex_num<T>& z) { return z.x; }
template <class T> __ROSEHIP_FUNCTION inline T imag(const rocsparse_complex_num<T>& z) { return z.y; }
template <class T> __ROSEHIP_FUNCTION inline T abs(const rocsparse_complex_num<T>& z) { return hypot(real(z), imag(z)); }
template <class T> __ROSEHIP_FUNCTION inline rocsparse_complex_num<T> conj(const rocsparse_complex_num<T>& z) {
  return {real(z), -imag(z)};
}
template <class T>
__ROSEHIP_FUNCTION inline rocsparse_complex_num<T> fma(rocsparse_complex_num<T> a, rocsparse_complex_num<T> b,
                                                       rocsparse_complex_num<T> c) {
  return a * b + c;
}
}  // namespace std

template <class T> class rocsparse_complex_num {
  using Self = rocsparse_complex_num;

  T x;
  T y;

  template <class U> friend __ROSEHIP_FUNCTION U std::real(const rocsparse_complex_num<U>&);
  template <class U> friend __ROSEHIP_FUNCTION U std::imag(const rocsparse_complex_num<U>&);

 public:
  __ROSEHIP_FUNCTION rocsparse_complex_num() = default;
  __ROSEHIP_FUNCTION rocsparse_complex_num(T re) : x(re), y(0) {}
  __ROSEHIP_FUNCTION rocsparse_complex_num(T re, T im) : x(re), y(im) {}
  __ROSEHIP_FUNCTION rocsparse_complex_num(const std::complex<T>& z) : x(z.real()), y(z.imag()) {}
  template <class U>
  __ROSEHIP_FUNCTION rocsparse_complex_num(const rocsparse_complex_num<U>& z) : x(std::real(z)), y(std::imag(z)) {}

  __ROSEHIP_FUNCTION operator std::complex<T>() const { return std::complex<T>(x, y); }

  __ROSEHIP_FUNCTION Self operator-() const { return Self(-x, -y); }
  __ROSEHIP_FUNCTION Self operator+(const Self& z) const { return Self(x + z.x, y + z.y); }
  __ROSEHIP_FUNCTION Self operator-(const Self& z) const { return Self(x - z.x, y - z.y); }
  __ROSEHIP_FUNCTION Self operator*(const Self& z) const { return Self(x * z.x - y * z.y, y * z.x + x * z.y); }
  __ROSEHIP_FUNCTION Self operator/(const Self& z) const {
    const T norm = z.x * z.x + z.y * z.y;
    return *this * Self(z.x / norm, -z.y / norm);
  }
  __ROSEHIP_FUNCTION Self& operator+=(const Self& z) { return *this = *this + z; }
  __ROSEHIP_FUNCTION Self& operator-=(const Self& z) { return *this = *this - z; }
  __ROSEHIP_FUNCTION Self& operator*=(const Self& z) { return *this = *this * z; }
  __ROSEHIP_FUNCTION Self& operator/=(const Self& z) { return *this = *this / z; }
  __ROSEHIP_FUNCTION bool operator==(const Self& z) const { return x == z.x && y == z.y; }
  __ROSEHIP_FUNCTION bool operator!=(const Self& z) const { return !(*this == z); }

  friend std::ostream& operator<<(std::ostream& stream, const Self& z) { return stream << std::complex<T>(z.x, z.y); }
};

using rocsparse_float_complex = rocsparse_complex_num<float>;
using rocsparse_double_complex = rocsparse_complex_num<double>;

#undef __ROSEHIP_FUNCTION

#endif

#endif
