/* What hiprtc includes ahead of every program. Its sources expect all this with no #include, as on AMD GPUs. */
#pragma once

#include <hip/api/constants.h>
#include <hip/api/enums.h>
#include <hip/hip_runtime.h>

#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_math_constants.h>

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long long ullong;

/* Programs that define these themselves say so. */
#if !defined(__HIP_NO_STD_DEFS__) || !__HIP_NO_STD_DEFS__
#if defined(__HIPRTC_PTRDIFF_T_IS_LONG_LONG__) && __HIPRTC_PTRDIFF_T_IS_LONG_LONG__
typedef long long ptrdiff_t;
#else
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif
typedef long clock_t;
namespace std {
using ::clock_t;
using ::ptrdiff_t;
}  // namespace std
#endif

/* The stand-ins for the standard library that libraries name when they are compiled at run time. */
#define __ROSEHIP_INTEGERS(bits)                                \
  namespace __hip_internal {                                    \
  typedef __INT##bits##_TYPE__ int##bits##_t;                   \
  typedef __UINT##bits##_TYPE__ uint##bits##_t;                 \
  }                                                             \
  typedef __hip_internal::int##bits##_t __hip_int##bits##_t;    \
  typedef __hip_internal::uint##bits##_t __hip_uint##bits##_t;
__ROSEHIP_INTEGERS(8)
__ROSEHIP_INTEGERS(16)
__ROSEHIP_INTEGERS(32)
__ROSEHIP_INTEGERS(64)
#undef __ROSEHIP_INTEGERS

namespace __hip_internal {

template <class Type, Type Value> struct integral_constant {
  using value_type = Type;
  using type = integral_constant;
  static constexpr Type value = Value;
  constexpr operator Type() const { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <bool Condition, class Type = void> struct enable_if : __rosehip::only_if<Condition, Type> {};
template <bool Condition, class Then, class Else> struct conditional : enable_if<true, Then> {};
template <class Then, class Else> struct conditional<false, Then, Else> : enable_if<true, Else> {};

template <class One, class Other> struct is_same : bool_constant<__is_same(One, Other)> {};
template <class Type> struct is_integral : bool_constant<__is_integral(Type)> {};
template <class Type> struct is_floating_point : bool_constant<__is_floating_point(Type)> {};
template <class Type> struct is_arithmetic : bool_constant<__is_arithmetic(Type)> {};
template <class Type> struct is_signed : bool_constant<__is_signed(Type)> {};

}  // namespace __hip_internal
