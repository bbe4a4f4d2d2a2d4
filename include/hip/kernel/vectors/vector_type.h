/* The template of every short vector, with the operators that are its members.
 *
 * Which operators are members, friends or templates follows AMD's header, as that decides whether a program's own
 * `operator+=(float4&, float4)` is preferred or ambiguous. */
#pragma once

#include <hip/kernel/vectors/components.h>

template <class Element, unsigned Length> struct HIP_vector_type;

namespace __rosehip {

template <unsigned... Index> struct indices {};
template <unsigned Count, unsigned... Index> struct count_down : count_down<Count - 1, Count - 1, Index...> {};
template <unsigned... Index> struct count_down<0, Index...> {
  using type = indices<Index...>;
};
template <unsigned Count> using first_indices = typename count_down<Count>::type;

template <class Element, unsigned... Index>
__ROSEHIP_VECTOR_FUNCTION constexpr HIP_vector_type<Element, sizeof...(Index)> repeat(Element value,
                                                                                      indices<Index...>) {
  return HIP_vector_type<Element, sizeof...(Index)>((static_cast<void>(Index), value)...);
}

}  // namespace __rosehip

/* Sets every component to the value. */
template <class Element, unsigned Length>
__ROSEHIP_VECTOR_FUNCTION constexpr HIP_vector_type<Element, Length> make_vector_type(Element value) {
  return __rosehip::repeat(value, __rosehip::first_indices<Length>());
}

/* Runs an assignment such as `a += b` or `a = -b` on the components. With clang's vectors, signed elements wrap. */
#ifdef __HIP_USE_NATIVE_VECTOR__
#define __ROSEHIP_ASSIGN(target, assignment, source) get_native_vector(target) assignment get_native_vector(source)
#else
#define __ROSEHIP_ASSIGN(target, assignment, source) \
  for (unsigned index = 0; index < Length; ++index) (target)[index] assignment (source)[index]
#endif

#define __ROSEHIP_UPDATE(update)                                                                      \
  __ROSEHIP_VECTOR_FUNCTION HIP_vector_type& operator update(const HIP_vector_type& other) noexcept { \
    __ROSEHIP_ASSIGN(*this, update, other);                                                           \
    return *this;                                                                                     \
  }

#define __ROSEHIP_IF_SCALAR \
  template <class Scalar, __rosehip::require<__rosehip::is_scalar_for<Scalar, Element>::value> = 0>

#define __ROSEHIP_UPDATE_BY_VECTOR_OR_SCALAR(update)                                                       \
  __ROSEHIP_UPDATE(update)                                                                                 \
  __ROSEHIP_IF_SCALAR __ROSEHIP_VECTOR_FUNCTION HIP_vector_type& operator update(Scalar scalar) noexcept { \
    return *this update make_vector_type<Element, Length>(scalar);                                         \
  }

#define __ROSEHIP_STEP(step, update)                                      \
  __ROSEHIP_VECTOR_FUNCTION HIP_vector_type& operator step() noexcept {   \
    return *this update make_vector_type<Element, Length>(1);             \
  }                                                                       \
  __ROSEHIP_VECTOR_FUNCTION HIP_vector_type operator step(int) noexcept { \
    const HIP_vector_type before = *this;                                 \
    step *this;                                                           \
    return before;                                                        \
  }

#define __ROSEHIP_UNARY(sign)                                                \
  __ROSEHIP_VECTOR_FUNCTION HIP_vector_type operator sign() const noexcept { \
    HIP_vector_type result;                                                  \
    __ROSEHIP_ASSIGN(result, = sign, *this);                                 \
    return result;                                                           \
  }

template <class Element, unsigned Length> struct HIP_vector_type : HIP_vector_base<Element, Length> {
  using typename HIP_vector_base<Element, Length>::Native_vec_;

  __HOST_DEVICE__ HIP_vector_type() = default;

  /* Sets x, and the other components to zero. */
  __ROSEHIP_IF_SCALAR __ROSEHIP_VECTOR_FUNCTION explicit constexpr HIP_vector_type(Scalar first) noexcept
      : HIP_vector_base<Element, Length>(static_cast<Element>(first)) {}

  template <class... Scalars, __rosehip::require<(Length > 1) && sizeof...(Scalars) == Length> = 0>
  __ROSEHIP_VECTOR_FUNCTION constexpr HIP_vector_type(Scalars... scalars) noexcept
      : HIP_vector_base<Element, Length>(static_cast<Element>(scalars)...) {}

  __ROSEHIP_VECTOR_FUNCTION Element& operator[](__SIZE_TYPE__ index) noexcept {
    return reinterpret_cast<Element*>(this)[index];
  }
  __ROSEHIP_VECTOR_FUNCTION const Element& operator[](__SIZE_TYPE__ index) const noexcept {
    return reinterpret_cast<const Element*>(this)[index];
  }

  __ROSEHIP_UPDATE_BY_VECTOR_OR_SCALAR(+=)
  __ROSEHIP_UPDATE_BY_VECTOR_OR_SCALAR(-=)
  __ROSEHIP_UPDATE_BY_VECTOR_OR_SCALAR(*=)
  __ROSEHIP_UPDATE_BY_VECTOR_OR_SCALAR(/=)
  __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE(%=)
  __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE(&=)
  __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE(|=)
  __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE(^=)
  __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE(<<=)
  __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE(>>=)
  __ROSEHIP_STEP(++, +=)
  __ROSEHIP_STEP(--, -=)
  __ROSEHIP_IF_SIGNED __ROSEHIP_UNARY(-)
  __ROSEHIP_IF_INTEGER __ROSEHIP_UNARY(~)

  friend __ROSEHIP_VECTOR_FUNCTION constexpr HIP_vector_type operator*(HIP_vector_type a,
                                                                       const HIP_vector_type& b) noexcept {
    return a *= b;
  }
  friend __ROSEHIP_VECTOR_FUNCTION constexpr HIP_vector_type operator/(HIP_vector_type a,
                                                                       const HIP_vector_type& b) noexcept {
    return a /= b;
  }
};

#undef __ROSEHIP_UNARY
#undef __ROSEHIP_STEP
#undef __ROSEHIP_UPDATE_BY_VECTOR_OR_SCALAR
#undef __ROSEHIP_IF_SCALAR
#undef __ROSEHIP_UPDATE
#undef __ROSEHIP_ASSIGN
#undef __ROSEHIP_IF_SIGNED
#undef __ROSEHIP_IF_INTEGER
