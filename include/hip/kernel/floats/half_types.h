/* __half and __half2 under hipcc, where they wrap the compiler's _Float16. */
#pragma once

#include <hip/amd_detail/host_defines.h>
#include <hip/kernel/floats/formats.h>

typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));

struct __half_raw {
  union {
    _Float16 data;
    unsigned short x;
  };
};

struct __half2_raw {
  __extension__ union {
    struct {
      __half_raw x, y;
    };
    _Float16_2 data;
  };
};

namespace __hip_internal {
template <> struct is_floating_point<_Float16> : true_type {};
}  // namespace __hip_internal

template <bool Condition, class Type = void>
using Enable_if_t = typename __hip_internal::enable_if<Condition, Type>::type;

namespace __rosehip {
__ROSEHIP_PORTABLE bool holds_for_all(bool verdict) { return verdict; }
__ROSEHIP_PORTABLE bool holds_for_all(short __attribute__((ext_vector_type(2))) verdicts) {
  return verdicts.x != 0 && verdicts.y != 0;
}
}  // namespace __rosehip

#define __ROSEHIP_COPIES(Self)                               \
  __ROSEHIP_PORTABLE Self() = default;                       \
  __ROSEHIP_PORTABLE Self(const Self&) = default;            \
  __ROSEHIP_PORTABLE Self(Self&&) = default;                 \
  __ROSEHIP_PORTABLE ~Self() = default;                      \
  __ROSEHIP_PORTABLE Self& operator=(const Self&) = default; \
  __ROSEHIP_PORTABLE Self& operator=(Self&&) = default;

#define __ROSEHIP_ARITHMETIC(Self, op)                                                                  \
  __ROSEHIP_PORTABLE Self& operator op##=(const Self& other) { return data op## = other.data, *this; }  \
  friend __ROSEHIP_PORTABLE Self operator op(const Self& a, const Self& b) { return Self(a) op## = b; }
#define __ROSEHIP_STEP(Self, op, step)                                                         \
  __ROSEHIP_PORTABLE Self& operator op() { return data step static_cast<_Float16>(1), *this; } \
  __ROSEHIP_PORTABLE Self operator op(int) {                                                   \
    const Self before = *this;                                                                 \
    return op(*this), before;                                                                  \
  }
#define __ROSEHIP_RELATION(Self, op, verdict)                                                  \
  friend __ROSEHIP_PORTABLE bool operator op(const Self& a, const Self& b) { return verdict; }

/* As in AMD's header, `a >= b` is `!(a < b)`. That holds for NaN, and for a pair if it holds for either member. */
#ifdef __HIP_NO_HALF_OPERATORS__
#define __ROSEHIP_OPERATORS(Self)
#else
#define __ROSEHIP_OPERATORS(Self)                                                       \
  __ROSEHIP_ARITHMETIC(Self, +)                                                         \
  __ROSEHIP_ARITHMETIC(Self, -)                                                         \
  __ROSEHIP_ARITHMETIC(Self, *)                                                         \
  __ROSEHIP_ARITHMETIC(Self, /)                                                         \
  __ROSEHIP_STEP(Self, ++, +=)                                                          \
  __ROSEHIP_STEP(Self, --, -=)                                                          \
  __ROSEHIP_PORTABLE Self operator+() const { return *this; }                           \
  __ROSEHIP_PORTABLE Self operator-() const { return __builtin_bit_cast(Self, -data); } \
  __ROSEHIP_RELATION(Self, ==, __rosehip::holds_for_all(a.data == b.data))              \
  __ROSEHIP_RELATION(Self, <, __rosehip::holds_for_all(a.data < b.data))                \
  __ROSEHIP_RELATION(Self, !=, !(a == b))                                               \
  __ROSEHIP_RELATION(Self, >, b < a)                                                    \
  __ROSEHIP_RELATION(Self, <=, !(b < a))                                                \
  __ROSEHIP_RELATION(Self, >=, !(a < b))
#endif

#define __ROSEHIP_FOR_EVERY(kind) template <class Number, Enable_if_t<__hip_internal::is_##kind<Number>{}>* = nullptr>

struct __half {
 protected:
  union {
    _Float16 data;
    unsigned short __x;
  };

 public:
  __ROSEHIP_COPIES(__half)

  __ROSEHIP_PORTABLE constexpr __half(const __half_raw& raw) : data(raw.data) {}
  __ROSEHIP_PORTABLE operator __half_raw() const { return {{data}}; }
  __ROSEHIP_PORTABLE operator __half_raw() const volatile { return {{data}}; }

  __ROSEHIP_PORTABLE __half& operator=(const __half_raw& raw) { return __x = raw.x, *this; }
  __ROSEHIP_PORTABLE volatile __half& operator=(const __half_raw& raw) volatile { return __x = raw.x, *this; }
  /* AMD's header has these four for the host only. */
  __half& operator=(__half_raw&& raw) { return __x = raw.x, *this; }
  volatile __half& operator=(__half_raw&& raw) volatile { return __x = raw.x, *this; }
  volatile __half& operator=(const volatile __half_raw& raw) volatile { return __x = raw.x, *this; }
  volatile __half& operator=(volatile __half_raw&& raw) volatile { return __x = raw.x, *this; }

#ifndef __HIP_NO_HALF_CONVERSIONS__
  __ROSEHIP_PORTABLE __half(_Float16 x) : data(x) {}
  __ROSEHIP_FOR_EVERY(floating_point) __ROSEHIP_PORTABLE __half(Number x) : data(__rosehip::rounded<_Float16>(x)) {}
  __ROSEHIP_FOR_EVERY(integral) __ROSEHIP_PORTABLE __half(Number x) : data(static_cast<_Float16>(x)) {}
  __ROSEHIP_FOR_EVERY(floating_point) __ROSEHIP_PORTABLE __half& operator=(Number x) { return *this = __half(x); }
  __ROSEHIP_FOR_EVERY(integral) __ROSEHIP_DEVICE __half& operator=(Number x) { return *this = __half(x); }
  __ROSEHIP_FOR_EVERY(floating_point) __ROSEHIP_PORTABLE operator Number() const { return static_cast<Number>(data); }
  __ROSEHIP_FOR_EVERY(integral) __ROSEHIP_PORTABLE operator Number() const { return static_cast<Number>(data); }
#endif

  __ROSEHIP_OPERATORS(__half)
};

struct __half2 {
  __extension__ union {
    struct {
      __half x, y;
    };
    _Float16_2 data;
  };

  __ROSEHIP_COPIES(__half2)

  __ROSEHIP_PORTABLE constexpr __half2(const __half& low, const __half& high) : x(low), y(high) {}
  __ROSEHIP_PORTABLE __half2(_Float16_2 both) : data(both) {}
  __ROSEHIP_PORTABLE operator _Float16_2() const { return data; }

  __ROSEHIP_PORTABLE __half2(const __half2_raw& raw) : data(raw.data) {}
  __ROSEHIP_PORTABLE __half2& operator=(const __half2_raw& raw) { return data = raw.data, *this; }
  __ROSEHIP_PORTABLE operator __half2_raw() const { return __rosehip::bit_cast<__half2_raw>(data); }

  __ROSEHIP_OPERATORS(__half2)
};

#undef __ROSEHIP_FOR_EVERY
#undef __ROSEHIP_OPERATORS
#undef __ROSEHIP_RELATION
#undef __ROSEHIP_STEP
#undef __ROSEHIP_ARITHMETIC
#undef __ROSEHIP_COPIES

#ifndef HIP_NO_HALF
using half = __half;
using half2 = __half2;
#endif
