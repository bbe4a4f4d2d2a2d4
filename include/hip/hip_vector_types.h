/* Short vectors, from char1 to double4. They have one layout under hipcc, other C++ compilers and C: three elements
 * are aligned as one is, and any other number to the whole vector's size. */
#pragma once

#include <hip/kernel/qualifiers.h>

#ifdef __cplusplus
extern "C++" {

#include <hip/kernel/traits.h>

namespace __rosehip {

/* Base classes have a namespace with no functions, which argument-dependent lookup would mix with the program's own. */
namespace bases {

template <class Element, unsigned Length> struct components;

template <class Element> struct components<Element, 1> {
  Element x;
  components() = default;
  __ROSEHIP_ANYWHERE constexpr components(Element x_) : x(x_) {}
};

template <class Element> struct alignas(2 * sizeof(Element)) components<Element, 2> {
  Element x, y;
  components() = default;
  __ROSEHIP_ANYWHERE constexpr components(Element x_, Element y_ = Element()) : x(x_), y(y_) {}
};

template <class Element> struct components<Element, 3> {
  Element x, y, z;
  components() = default;
  __ROSEHIP_ANYWHERE constexpr components(Element x_, Element y_ = Element(), Element z_ = Element())
      : x(x_), y(y_), z(z_) {}
};

template <class Element> struct alignas(4 * sizeof(Element)) components<Element, 4> {
  Element x, y, z, w;
  components() = default;
  __ROSEHIP_ANYWHERE constexpr components(Element x_, Element y_ = Element(), Element z_ = Element(),
                                          Element w_ = Element())
      : x(x_), y(y_), z(z_), w(w_) {}
};

}  // namespace bases

template <unsigned... Index> struct indices {};
template <unsigned Count, unsigned... Index> struct count_down : count_down<Count - 1, Count - 1, Index...> {};
template <unsigned... Index> struct count_down<0, Index...> {
  using type = indices<Index...>;
};
template <unsigned Count> using first_indices = typename count_down<Count>::type;

}  // namespace __rosehip

template <class Element, unsigned Length> struct HIP_vector_type : __rosehip::bases::components<Element, Length> {
  using value_type = Element;

  HIP_vector_type() = default;

  /* Sets x, and the other components to zero. */
  template <class Scalar, __rosehip::require<__rosehip::is_scalar_for<Scalar, Element>::value> = 0>
  __ROSEHIP_ANYWHERE explicit constexpr HIP_vector_type(Scalar first)
      : __rosehip::bases::components<Element, Length>(static_cast<Element>(first)) {}

  template <class First, class... Rest, __rosehip::require<(Length > 1) && 1 + sizeof...(Rest) == Length> = 0>
  __ROSEHIP_ANYWHERE constexpr HIP_vector_type(First first, Rest... rest)
      : __rosehip::bases::components<Element, Length>(static_cast<Element>(first), static_cast<Element>(rest)...) {}

  __ROSEHIP_ANYWHERE Element& operator[](decltype(sizeof 0) index) { return reinterpret_cast<Element*>(this)[index]; }
  __ROSEHIP_ANYWHERE const Element& operator[](decltype(sizeof 0) index) const {
    return reinterpret_cast<const Element*>(this)[index];
  }

#ifdef __HIP__
  /* Code from before HIP 7 indexes `data`. A union would give it too, but would forbid structured bindings. */
  __ROSEHIP_ANYWHERE HIP_vector_type& __itself() { return *this; }
  __ROSEHIP_ANYWHERE const HIP_vector_type& __itself() const { return *this; }
  __declspec(property(get = __itself)) int data;
#endif
};

namespace __rosehip {

template <class Vector> __ROSEHIP_ANYWHERE constexpr auto pick(const Vector& v, indices<0>) -> decltype(v.x) {
  return v.x;
}
template <class Vector> __ROSEHIP_ANYWHERE constexpr auto pick(const Vector& v, indices<1>) -> decltype(v.y) {
  return v.y;
}
template <class Vector> __ROSEHIP_ANYWHERE constexpr auto pick(const Vector& v, indices<2>) -> decltype(v.z) {
  return v.z;
}
template <class Vector> __ROSEHIP_ANYWHERE constexpr auto pick(const Vector& v, indices<3>) -> decltype(v.w) {
  return v.w;
}

template <class Vector, unsigned... Index>
__ROSEHIP_ANYWHERE constexpr Vector repeat(typename Vector::value_type value, indices<Index...>) {
  return Vector((static_cast<void>(Index), value)...);
}

template <class Operation, class Vector, unsigned... Index>
__ROSEHIP_ANYWHERE constexpr Vector combine(const Vector& a, const Vector& b, indices<Index...>) {
  return Vector(Operation::apply(pick(a, indices<Index>()), pick(b, indices<Index>()))...);
}

template <class Vector> __ROSEHIP_ANYWHERE constexpr bool equal(const Vector&, const Vector&, indices<>) {
  return true;
}
template <class Vector, unsigned First, unsigned... Rest>
__ROSEHIP_ANYWHERE constexpr bool equal(const Vector& a, const Vector& b, indices<First, Rest...>) {
  return pick(a, indices<First>()) == pick(b, indices<First>()) && equal(a, b, indices<Rest...>());
}

}  // namespace __rosehip

/* All operators are templates outside the class, so that a program's own `operator+(float4, float4)` is preferred. */
#define __ROSEHIP_VECTOR HIP_vector_type<Element, Length>
#define __ROSEHIP_FOR_VECTORS(condition) template <class Element, unsigned Length, __rosehip::require<condition> = 0>
#define __ROSEHIP_FOR_VECTOR_AND_SCALAR(condition)        \
  template <class Element, unsigned Length, class Scalar, \
            __rosehip::require<condition && __rosehip::is_scalar_for<Scalar, Element>::value> = 0>
#define __ROSEHIP_REPEAT(value) \
  __rosehip::repeat<__ROSEHIP_VECTOR>(static_cast<Element>(value), __rosehip::first_indices<Length>())
#define __ROSEHIP_ANY_ELEMENT (Length > 0)
#define __ROSEHIP_INTEGERS __rosehip::is_integer<Element>::value

#define __ROSEHIP_WITH_SCALAR(Result, op, condition)                                     \
  __ROSEHIP_FOR_VECTOR_AND_SCALAR(condition)                                             \
  __ROSEHIP_ANYWHERE constexpr Result operator op(const __ROSEHIP_VECTOR& a, Scalar b) { \
    return a op __ROSEHIP_REPEAT(b);                                                     \
  }                                                                                      \
  __ROSEHIP_FOR_VECTOR_AND_SCALAR(condition)                                             \
  __ROSEHIP_ANYWHERE constexpr Result operator op(Scalar a, const __ROSEHIP_VECTOR& b) { \
    return __ROSEHIP_REPEAT(a) op b;                                                     \
  }

#define __ROSEHIP_ELEMENTWISE(name, op, condition)                                                                  \
  namespace __rosehip {                                                                                             \
  struct name {                                                                                                     \
    template <class Element> __ROSEHIP_ANYWHERE static constexpr Element apply(Element a, Element b) {              \
      return static_cast<Element>(a op b);                                                                          \
    }                                                                                                               \
  };                                                                                                                \
  }                                                                                                                 \
  __ROSEHIP_FOR_VECTORS(condition)                                                                                  \
  __ROSEHIP_ANYWHERE constexpr __ROSEHIP_VECTOR operator op(const __ROSEHIP_VECTOR& a, const __ROSEHIP_VECTOR& b) { \
    return __rosehip::combine<__rosehip::name>(a, b, __rosehip::first_indices<Length>());                           \
  }                                                                                                                 \
  __ROSEHIP_FOR_VECTORS(condition)                                                                                  \
  __ROSEHIP_ANYWHERE __ROSEHIP_VECTOR& operator op##=(__ROSEHIP_VECTOR& a, const __ROSEHIP_VECTOR& b) {             \
    return a = __rosehip::combine<__rosehip::name>(a, b, __rosehip::first_indices<Length>());                       \
  }                                                                                                                 \
  __ROSEHIP_WITH_SCALAR(__ROSEHIP_VECTOR, op, condition)

#define __ROSEHIP_ARITHMETIC(name, op)                                                                          \
  __ROSEHIP_ELEMENTWISE(name, op, __ROSEHIP_ANY_ELEMENT)                                                        \
  __ROSEHIP_FOR_VECTOR_AND_SCALAR(__ROSEHIP_ANY_ELEMENT)                                                        \
  __ROSEHIP_ANYWHERE __ROSEHIP_VECTOR& operator op##=(__ROSEHIP_VECTOR& a, Scalar b) {                          \
    return a = __rosehip::combine<__rosehip::name>(a, __ROSEHIP_REPEAT(b), __rosehip::first_indices<Length>()); \
  }

#define __ROSEHIP_STEP(op, step)                                                                               \
  __ROSEHIP_FOR_VECTORS(__ROSEHIP_ANY_ELEMENT)                                                                 \
  __ROSEHIP_ANYWHERE __ROSEHIP_VECTOR& operator op(__ROSEHIP_VECTOR& a) { return a step __ROSEHIP_REPEAT(1); } \
  __ROSEHIP_FOR_VECTORS(__ROSEHIP_ANY_ELEMENT)                                                                 \
  __ROSEHIP_ANYWHERE __ROSEHIP_VECTOR operator op(__ROSEHIP_VECTOR& a, int) {                                  \
    const __ROSEHIP_VECTOR before = a;                                                                         \
    op a;                                                                                                      \
    return before;                                                                                             \
  }

__ROSEHIP_ARITHMETIC(sum, +)
__ROSEHIP_ARITHMETIC(difference, -)
__ROSEHIP_ARITHMETIC(product, *)
__ROSEHIP_ARITHMETIC(quotient, /)
__ROSEHIP_ELEMENTWISE(modulo, %, __ROSEHIP_INTEGERS)
__ROSEHIP_ELEMENTWISE(both_bits, &, __ROSEHIP_INTEGERS)
__ROSEHIP_ELEMENTWISE(either_bits, |, __ROSEHIP_INTEGERS)
__ROSEHIP_ELEMENTWISE(differing_bits, ^, __ROSEHIP_INTEGERS)
__ROSEHIP_ELEMENTWISE(left_shift, <<, __ROSEHIP_INTEGERS)
__ROSEHIP_ELEMENTWISE(right_shift, >>, __ROSEHIP_INTEGERS)
__ROSEHIP_STEP(++, +=)
__ROSEHIP_STEP(--, -=)

__ROSEHIP_FOR_VECTORS((Element(-1) < Element(0)))
__ROSEHIP_ANYWHERE constexpr __ROSEHIP_VECTOR operator-(const __ROSEHIP_VECTOR& a) {
  return __ROSEHIP_REPEAT(-0.0) - a;
}
__ROSEHIP_FOR_VECTORS(__ROSEHIP_INTEGERS)
__ROSEHIP_ANYWHERE constexpr __ROSEHIP_VECTOR operator~(const __ROSEHIP_VECTOR& a) { return __ROSEHIP_REPEAT(-1) ^ a; }

__ROSEHIP_FOR_VECTORS(__ROSEHIP_ANY_ELEMENT)
__ROSEHIP_ANYWHERE constexpr bool operator==(const __ROSEHIP_VECTOR& a, const __ROSEHIP_VECTOR& b) {
  return __rosehip::equal(a, b, __rosehip::first_indices<Length>());
}
__ROSEHIP_FOR_VECTORS(__ROSEHIP_ANY_ELEMENT)
__ROSEHIP_ANYWHERE constexpr bool operator!=(const __ROSEHIP_VECTOR& a, const __ROSEHIP_VECTOR& b) { return !(a == b); }
__ROSEHIP_WITH_SCALAR(bool, ==, __ROSEHIP_ANY_ELEMENT)
__ROSEHIP_WITH_SCALAR(bool, !=, __ROSEHIP_ANY_ELEMENT)

#undef __ROSEHIP_STEP
#undef __ROSEHIP_ARITHMETIC
#undef __ROSEHIP_ELEMENTWISE
#undef __ROSEHIP_WITH_SCALAR
#undef __ROSEHIP_INTEGERS
#undef __ROSEHIP_ANY_ELEMENT
#undef __ROSEHIP_REPEAT
#undef __ROSEHIP_FOR_VECTOR_AND_SCALAR
#undef __ROSEHIP_FOR_VECTORS
#undef __ROSEHIP_VECTOR

#define __ROSEHIP_VECTOR_TYPE(name, Element, length, alignment, ...) typedef HIP_vector_type<Element, length> name;
#define __ROSEHIP_MAKER(name, parameters, ...) \
  __ROSEHIP_ANYWHERE constexpr name make_##name parameters { return name(__VA_ARGS__); }

#else

#define __ROSEHIP_VECTOR_TYPE(name, Element, length, alignment, ...)          \
  typedef struct __attribute__((aligned(alignment * sizeof(Element)))) name { \
    Element __VA_ARGS__;                                                      \
  } name;
#define __ROSEHIP_MAKER(name, parameters, ...)    \
  static __inline__ name make_##name parameters { \
    const name vector = {__VA_ARGS__};            \
    return vector;                                \
  }

#endif

#define __ROSEHIP_VECTOR_FAMILY(name, Element)                         \
  __ROSEHIP_VECTOR_TYPE(name##1, Element, 1, 1, x)                     \
  __ROSEHIP_VECTOR_TYPE(name##2, Element, 2, 2, x, y)                  \
  __ROSEHIP_VECTOR_TYPE(name##3, Element, 3, 1, x, y, z)               \
  __ROSEHIP_VECTOR_TYPE(name##4, Element, 4, 4, x, y, z, w)            \
  __ROSEHIP_MAKER(name##1, (Element x), x)                             \
  __ROSEHIP_MAKER(name##2, (Element x, Element y), x, y)               \
  __ROSEHIP_MAKER(name##3, (Element x, Element y, Element z), x, y, z) \
  __ROSEHIP_MAKER(name##4, (Element x, Element y, Element z, Element w), x, y, z, w)

__ROSEHIP_VECTOR_FAMILY(char, char)
__ROSEHIP_VECTOR_FAMILY(uchar, unsigned char)
__ROSEHIP_VECTOR_FAMILY(short, short)
__ROSEHIP_VECTOR_FAMILY(ushort, unsigned short)
__ROSEHIP_VECTOR_FAMILY(int, int)
__ROSEHIP_VECTOR_FAMILY(uint, unsigned int)
__ROSEHIP_VECTOR_FAMILY(long, long)
__ROSEHIP_VECTOR_FAMILY(ulong, unsigned long)
__ROSEHIP_VECTOR_FAMILY(longlong, long long)
__ROSEHIP_VECTOR_FAMILY(ulonglong, unsigned long long)
__ROSEHIP_VECTOR_FAMILY(float, float)
__ROSEHIP_VECTOR_FAMILY(double, double)

#undef __ROSEHIP_VECTOR_FAMILY
#undef __ROSEHIP_MAKER
#undef __ROSEHIP_VECTOR_TYPE

#ifdef __cplusplus
}
#endif
