/* What __half and __hip_bfloat16 have in common: everything but their format and their names. Each of their headers
 * includes this once, having defined
 *
 *   __ROSEHIP_ONE, __ROSEHIP_TWO                 the scalar type and the pair
 *   __ROSEHIP_ONE_RAW, __ROSEHIP_TWO_RAW         their plain structs
 *   __ROSEHIP_FORMAT                             the format, from small_floats.h
 *   __ROSEHIP_NAME(before, after)                a function's name, around the word for the scalar
 *   __ROSEHIP_PAIR_MEMBERS                       the pair's x and y, and what only this pair has
 *   __ROSEHIP_CONVERSIONS, __ROSEHIP_OPERATORS   1, or 0 where the program has turned these off
 *
 * The functions are overloads, not templates, so that their arguments convert. One that some versions of HIP lack is a
 * template with no parameter to deduce, and so yields to the program's own. */

#include <hip/kernel/sixteen_bit_operators.h>

struct __ROSEHIP_ONE : __rosehip::bases::scalar_operators<__ROSEHIP_ONE, __ROSEHIP_FORMAT, __ROSEHIP_OPERATORS> {
  unsigned short __x;

  __ROSEHIP_ONE() = default;
  __ROSEHIP_ANYWHERE constexpr __ROSEHIP_ONE(const __ROSEHIP_ONE_RAW& raw) : __x(raw.x) {}
  __ROSEHIP_ANYWHERE __ROSEHIP_ONE& operator=(const volatile __ROSEHIP_ONE_RAW& raw) { return __x = raw.x, *this; }
  __ROSEHIP_ANYWHERE __ROSEHIP_ONE& operator=(const __ROSEHIP_ONE_RAW& raw) { return __x = raw.x, *this; }
  __ROSEHIP_ANYWHERE __ROSEHIP_ONE& operator=(const volatile __ROSEHIP_ONE_RAW&& raw) { return __x = raw.x, *this; }
  template <class = void> __ROSEHIP_ANYWHERE void operator=(const __ROSEHIP_ONE& other) volatile { __x = other.__x; }

  __ROSEHIP_ANYWHERE operator __ROSEHIP_ONE_RAW() const volatile {
    __ROSEHIP_ONE_RAW raw;
    raw.x = __x;
    return raw;
  }
  __ROSEHIP_ANYWHERE operator __ROSEHIP_ONE_RAW() const {
    __ROSEHIP_ONE_RAW raw;
    raw.x = __x;
    return raw;
  }

#if __ROSEHIP_CONVERSIONS
  template <class Number, __rosehip::require<__rosehip::is_number<Number>::value> = 0>
  __ROSEHIP_ANYWHERE __ROSEHIP_ONE(Number x) : __x(__ROSEHIP_FORMAT::bits(__rosehip::as_real(x))) {}
  template <class Number, __rosehip::require<__rosehip::is_number<Number>::value> = 0>
  __ROSEHIP_ANYWHERE __ROSEHIP_ONE& operator=(Number x) {
    return *this = __ROSEHIP_ONE(x);
  }
  /* From another small float, or anything else that has only a conversion to float to offer. */
  template <class Other, __rosehip::require<!__rosehip::is_number<Other>::value> = 0,
            __rosehip::require<__rosehip::is_scalar_for<const Other&, float>::value &&
                               !__rosehip::is_scalar_for<const Other&, __ROSEHIP_ONE>::value> = 0>
  __ROSEHIP_ANYWHERE explicit __ROSEHIP_ONE(const Other& x) : __ROSEHIP_ONE(static_cast<float>(x)) {}
  template <class Other, __rosehip::require<!__rosehip::is_number<Other>::value> = 0,
            __rosehip::require<__rosehip::is_scalar_for<const Other&, float>::value &&
                               !__rosehip::is_scalar_for<const Other&, __ROSEHIP_ONE>::value> = 0>
  __ROSEHIP_ANYWHERE __ROSEHIP_ONE& operator=(const Other& x) {
    return *this = __ROSEHIP_ONE(x);
  }

  __ROSEHIP_ANYWHERE operator float() const { return static_cast<float>(__ROSEHIP_FORMAT::value(__x)); }
  __ROSEHIP_ANYWHERE operator float() const volatile { return static_cast<float>(__ROSEHIP_FORMAT::value(__x)); }
#endif
};

struct alignas(4) __ROSEHIP_TWO
    : __rosehip::bases::pair_operators<__ROSEHIP_TWO, __ROSEHIP_FORMAT, __ROSEHIP_OPERATORS> {
  __ROSEHIP_PAIR_MEMBERS

  __ROSEHIP_TWO() = default;
  __ROSEHIP_ANYWHERE constexpr __ROSEHIP_TWO(const __ROSEHIP_ONE& low, const __ROSEHIP_ONE& high) : x(low), y(high) {}
  __ROSEHIP_ANYWHERE __ROSEHIP_TWO(const __ROSEHIP_TWO_RAW& raw)
      : __ROSEHIP_TWO(__rosehip::bit_cast<__ROSEHIP_TWO>(raw)) {}
  __ROSEHIP_ANYWHERE operator __ROSEHIP_TWO_RAW() const { return __rosehip::bit_cast<__ROSEHIP_TWO_RAW>(*this); }
};

#define __ROSEHIP_VALUE(x) __ROSEHIP_FORMAT::value((x).__x)
#define __ROSEHIP_FLOAT(x) static_cast<float>(__ROSEHIP_VALUE(x))
#define __ROSEHIP_ROUNDED(x) __rosehip::bit_cast<__ROSEHIP_ONE>(__ROSEHIP_FORMAT::bits(x))

__ROSEHIP_ANYWHERE short __ROSEHIP_NAME(__, _as_short)(__ROSEHIP_ONE x) { return static_cast<short>(x.__x); }
__ROSEHIP_ANYWHERE unsigned short __ROSEHIP_NAME(__, _as_ushort)(__ROSEHIP_ONE x) { return x.__x; }
__ROSEHIP_ANYWHERE __ROSEHIP_ONE __ROSEHIP_NAME(__short_as_, )(short x) {
  return __rosehip::bit_cast<__ROSEHIP_ONE>(x);
}
__ROSEHIP_ANYWHERE __ROSEHIP_ONE __ROSEHIP_NAME(__ushort_as_, )(unsigned short x) {
  return __rosehip::bit_cast<__ROSEHIP_ONE>(x);
}

__ROSEHIP_ANYWHERE float __ROSEHIP_NAME(__, 2float)(__ROSEHIP_ONE x) { return __ROSEHIP_FLOAT(x); }
__ROSEHIP_ANYWHERE __ROSEHIP_ONE __ROSEHIP_NAME(__float2, )(float x) { return __ROSEHIP_ROUNDED(x); }
template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_ONE __ROSEHIP_NAME(__double2, )(double x) {
  return __ROSEHIP_ROUNDED(x);
}

#define __ROSEHIP_DIRECTED(word, From, mode)                                                                          \
  template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_ONE __ROSEHIP_NAME(__##word##2, _##mode)(From x) {             \
    return __ROSEHIP_NAME(__ushort_as_, )(__ROSEHIP_FORMAT::round(__rosehip::as_real(x), __rosehip::rounding::mode)); \
  }
#define __ROSEHIP_FROM(word, From)                                                                    \
  template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_ONE __ROSEHIP_NAME(__##word##2, _rn)(From x) { \
    return __ROSEHIP_ROUNDED(__rosehip::as_real(x));                                                  \
  }                                                                                                   \
  __ROSEHIP_DIRECTED(word, From, rz)                                                                  \
  __ROSEHIP_DIRECTED(word, From, ru)                                                                  \
  __ROSEHIP_DIRECTED(word, From, rd)
__ROSEHIP_FROM(float, float)
__ROSEHIP_FROM(short, short)
__ROSEHIP_FROM(ushort, unsigned short)
__ROSEHIP_FROM(int, int)
__ROSEHIP_FROM(uint, unsigned)
__ROSEHIP_FROM(ll, long long)
__ROSEHIP_FROM(ull, unsigned long long)
#undef __ROSEHIP_FROM
#undef __ROSEHIP_DIRECTED

template <class = void>
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __ROSEHIP_NAME(make_, 2)(__ROSEHIP_ONE low, __ROSEHIP_ONE high) {
  return {low, high};
}
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __ROSEHIP_NAME(__halves2, 2)(__ROSEHIP_ONE low, __ROSEHIP_ONE high) {
  return {low, high};
}
template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_TWO __ROSEHIP_NAME(__floats2, 2_rn)(float low, float high) {
  return {__ROSEHIP_ROUNDED(low), __ROSEHIP_ROUNDED(high)};
}
template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_TWO __ROSEHIP_NAME(__float2, 2_rn)(float x) {
  return __ROSEHIP_NAME(__floats2, 2_rn)(x, x);
}
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __ROSEHIP_NAME(__float22, 2_rn)(float2 v) {
  return __ROSEHIP_NAME(__floats2, 2_rn)(v.x, v.y);
}
__ROSEHIP_ANYWHERE float __low2float(__ROSEHIP_TWO v) { return __ROSEHIP_FLOAT(v.x); }
__ROSEHIP_ANYWHERE float __high2float(__ROSEHIP_TWO v) { return __ROSEHIP_FLOAT(v.y); }
__ROSEHIP_ANYWHERE float2 __ROSEHIP_NAME(__, 22float2)(__ROSEHIP_TWO v) {
  return float2(__low2float(v), __high2float(v));
}
__ROSEHIP_ANYWHERE __ROSEHIP_ONE __ROSEHIP_NAME(__low2, )(__ROSEHIP_TWO v) { return v.x; }
__ROSEHIP_ANYWHERE __ROSEHIP_ONE __ROSEHIP_NAME(__high2, )(__ROSEHIP_TWO v) { return v.y; }
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __ROSEHIP_NAME(__low2, 2)(__ROSEHIP_TWO v) { return {v.x, v.x}; }
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __ROSEHIP_NAME(__high2, 2)(__ROSEHIP_TWO v) { return {v.y, v.y}; }
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __ROSEHIP_NAME(__lows2, 2)(__ROSEHIP_TWO a, __ROSEHIP_TWO b) { return {a.x, b.x}; }
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __ROSEHIP_NAME(__highs2, 2)(__ROSEHIP_TWO a, __ROSEHIP_TWO b) { return {a.y, b.y}; }
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __lowhigh2highlow(__ROSEHIP_TWO v) { return {v.y, v.x}; }

#include <hip/kernel/sixteen_bit_arithmetic.h>
#ifdef __HIP__
#include <hip/kernel/sixteen_bit_device.h>
#endif

#undef __ROSEHIP_ROUNDED
#undef __ROSEHIP_FLOAT
#undef __ROSEHIP_VALUE
#undef __ROSEHIP_OPERATORS
#undef __ROSEHIP_CONVERSIONS
#undef __ROSEHIP_PAIR_MEMBERS
#undef __ROSEHIP_NAME
#undef __ROSEHIP_FORMAT
#undef __ROSEHIP_TWO_RAW
#undef __ROSEHIP_TWO
#undef __ROSEHIP_ONE_RAW
#undef __ROSEHIP_ONE
