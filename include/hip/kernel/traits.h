/* The few type traits that the kernel language needs, since run-time compilation has no standard library. */
#pragma once

#include <hip/kernel/qualifiers.h>

namespace __rosehip {

template <bool Truth> struct truth {
  static constexpr bool value = Truth;
};

template <bool Condition, class Type> struct only_if {};
template <class Type> struct only_if<true, Type> {
  using type = Type;
};
template <bool Condition> using require = typename only_if<Condition, int>::type;

template <class Type> struct is_integer : truth<false> {};
template <> struct is_integer<bool> : truth<true> {};
template <> struct is_integer<char> : truth<true> {};
template <> struct is_integer<signed char> : truth<true> {};
template <> struct is_integer<unsigned char> : truth<true> {};
template <> struct is_integer<short> : truth<true> {};
template <> struct is_integer<unsigned short> : truth<true> {};
template <> struct is_integer<int> : truth<true> {};
template <> struct is_integer<unsigned> : truth<true> {};
template <> struct is_integer<long> : truth<true> {};
template <> struct is_integer<unsigned long> : truth<true> {};
template <> struct is_integer<long long> : truth<true> {};
template <> struct is_integer<unsigned long long> : truth<true> {};

template <class Type> Type&& some();
template <class Type> void accept(Type);

/* Whether a Scalar converts to an Element without a cast. */
template <class Scalar, class Element, class = void> struct is_scalar_for : truth<false> {};
template <class Scalar, class Element> struct is_scalar_for<Scalar, Element, decltype(accept<Element>(some<Scalar>()))>
    : truth<true> {};

template <class To, class From> __ROSEHIP_ANYWHERE constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

}  // namespace __rosehip
