/* The operators of short vectors that stand outside the class. A scalar counts as a vector that repeats it.
 *
 * As on AMD, they are declared constexpr, but no use of one is a constant expression. */
#pragma once

#include <hip/kernel/vectors/vector_type.h>

#define __ROSEHIP_VECTOR HIP_vector_type<Element, Length>

#define __ROSEHIP_OF_VECTORS(symbol)                                                                         \
  template <class Element, unsigned Length>                                                                  \
  __ROSEHIP_VECTOR_FUNCTION constexpr __ROSEHIP_VECTOR operator symbol(const __ROSEHIP_VECTOR& a,            \
                                                                       const __ROSEHIP_VECTOR& b) noexcept { \
    return __ROSEHIP_VECTOR(a) symbol##= b;                                                                  \
  }

#define __ROSEHIP_SCALAR_ON_THE_RIGHT(symbol)                                                                          \
  template <class Element, unsigned Length, class Scalar>                                                              \
  __ROSEHIP_VECTOR_FUNCTION constexpr __ROSEHIP_VECTOR operator symbol(const __ROSEHIP_VECTOR& a, Scalar b) noexcept { \
    return __ROSEHIP_VECTOR(a) symbol##= make_vector_type<Element, Length>(b);                                         \
  }

#define __ROSEHIP_SCALAR_ON_EITHER_SIDE(symbol)                                                                        \
  __ROSEHIP_SCALAR_ON_THE_RIGHT(symbol)                                                                                \
  template <class Element, unsigned Length, class Scalar>                                                              \
  __ROSEHIP_VECTOR_FUNCTION constexpr __ROSEHIP_VECTOR operator symbol(Scalar a, const __ROSEHIP_VECTOR& b) noexcept { \
    return make_vector_type<Element, Length>(a) symbol##= b;                                                           \
  }

#define __ROSEHIP_EVERY_FORM(symbol) \
  __ROSEHIP_OF_VECTORS(symbol)       \
  __ROSEHIP_SCALAR_ON_EITHER_SIDE(symbol)

__ROSEHIP_EVERY_FORM(+)
__ROSEHIP_EVERY_FORM(-)
__ROSEHIP_EVERY_FORM(%)
__ROSEHIP_EVERY_FORM(&)
__ROSEHIP_EVERY_FORM(|)
__ROSEHIP_EVERY_FORM(^)
__ROSEHIP_EVERY_FORM(>>)

/* The product and the quotient of two vectors are friends of the class. */
__ROSEHIP_SCALAR_ON_EITHER_SIDE(*)
__ROSEHIP_SCALAR_ON_EITHER_SIDE(/)

/* ROCm 7.2 refuses `1 << vector`. */
__ROSEHIP_OF_VECTORS(<<)
__ROSEHIP_SCALAR_ON_THE_RIGHT(<<)

template <class Element, unsigned Length>
#if __cplusplus >= 201402L && !defined(__HIPCC_RTC__)
constexpr
#endif
    __ROSEHIP_VECTOR_FUNCTION bool
    operator==(const __ROSEHIP_VECTOR& a, const __ROSEHIP_VECTOR& b) noexcept {
  bool are_equal = true;
  for (unsigned index = 0; index < Length; ++index) are_equal &= a[index] == b[index];
  return are_equal;
}

template <class Element, unsigned Length>
__ROSEHIP_VECTOR_FUNCTION constexpr bool operator!=(const __ROSEHIP_VECTOR& a, const __ROSEHIP_VECTOR& b) noexcept {
  return !(a == b);
}

#define __ROSEHIP_COMPARISON_WITH_SCALAR(symbol)                                                           \
  template <class Element, unsigned Length, class Scalar>                                                  \
  __ROSEHIP_VECTOR_FUNCTION constexpr bool operator symbol(const __ROSEHIP_VECTOR& a, Scalar b) noexcept { \
    return a symbol make_vector_type<Element, Length>(b);                                                  \
  }                                                                                                        \
  template <class Element, unsigned Length, class Scalar>                                                  \
  __ROSEHIP_VECTOR_FUNCTION constexpr bool operator symbol(Scalar a, const __ROSEHIP_VECTOR& b) noexcept { \
    return make_vector_type<Element, Length>(a) symbol b;                                                  \
  }

__ROSEHIP_COMPARISON_WITH_SCALAR(==)
__ROSEHIP_COMPARISON_WITH_SCALAR(!=)

#undef __ROSEHIP_COMPARISON_WITH_SCALAR
#undef __ROSEHIP_EVERY_FORM
#undef __ROSEHIP_SCALAR_ON_EITHER_SIDE
#undef __ROSEHIP_SCALAR_ON_THE_RIGHT
#undef __ROSEHIP_OF_VECTORS
#undef __ROSEHIP_VECTOR
