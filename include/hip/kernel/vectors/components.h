/* The components of a short vector, and the view of them as one value that the compiler has operators for.
 *
 * Three elements are aligned as one is, and any other number to the whole vector's size. A compiler's vector of three
 * is padded to four, so for that length the view is a struct. */
#pragma once

#include <hip/kernel/traits.h>

template <class Element, unsigned Length> struct HIP_vector_base;

template <class Element> struct HIP_vector_base<Element, 1> {
  using value_type = Element;
  using Native_vec_ = __NATIVE_VECTOR__(1, Element);

  Element x;

  __HOST_DEVICE__ HIP_vector_base() = default;
  __ROSEHIP_VECTOR_FUNCTION explicit constexpr HIP_vector_base(Element x_) : x(x_) {}
};

template <class Element> struct alignas(2 * sizeof(Element)) HIP_vector_base<Element, 2> {
  using value_type = Element;
  using Native_vec_ = __NATIVE_VECTOR__(2, Element);

  Element x, y;

  __HOST_DEVICE__ HIP_vector_base() = default;
  __ROSEHIP_VECTOR_FUNCTION constexpr HIP_vector_base(Element x_, Element y_ = Element()) : x(x_), y(y_) {}
};

#define __ROSEHIP_UPDATE_THREE(update)                                                        \
  __ROSEHIP_VECTOR_FUNCTION Native_vec_& operator update(const Native_vec_& other) noexcept { \
    d[0] update other.d[0];                                                                   \
    d[1] update other.d[1];                                                                   \
    d[2] update other.d[2];                                                                   \
    return *this;                                                                             \
  }

/* These go before a member that only some vectors have. */
#define __ROSEHIP_IF_INTEGER template <class Same = Element, __rosehip::require<__rosehip::is_integer<Same>::value> = 0>
#define __ROSEHIP_IF_SIGNED template <class Same = Element, __rosehip::require<(Same(-1) < Same(0))> = 0>

template <class Element> struct HIP_vector_base<Element, 3> {
  using value_type = Element;

  struct __attribute__((may_alias)) Native_vec_ {
    using Vec3_cmp = int __attribute__((vector_size(4 * sizeof(int))));

    Element d[3];

    __HOST_DEVICE__ Native_vec_() = default;
    __ROSEHIP_VECTOR_FUNCTION explicit constexpr Native_vec_(Element all) noexcept : d{all, all, all} {}
    __ROSEHIP_VECTOR_FUNCTION constexpr Native_vec_(Element x_, Element y_, Element z_) noexcept : d{x_, y_, z_} {}

    __ROSEHIP_VECTOR_FUNCTION Element& operator[](unsigned index) noexcept { return d[index]; }
    __ROSEHIP_VECTOR_FUNCTION Element operator[](unsigned index) const noexcept { return d[index]; }

    __ROSEHIP_UPDATE_THREE(+=)
    __ROSEHIP_UPDATE_THREE(-=)
    __ROSEHIP_UPDATE_THREE(*=)
    __ROSEHIP_UPDATE_THREE(/=)
    __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE_THREE(%=)
    __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE_THREE(&=)
    __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE_THREE(|=)
    __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE_THREE(^=)
    __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE_THREE(<<=)
    __ROSEHIP_IF_INTEGER __ROSEHIP_UPDATE_THREE(>>=)

    __ROSEHIP_IF_SIGNED __ROSEHIP_VECTOR_FUNCTION Native_vec_ operator-() const noexcept {
      return Native_vec_(-d[0], -d[1], -d[2]);
    }
    __ROSEHIP_IF_INTEGER __ROSEHIP_VECTOR_FUNCTION Native_vec_ operator~() const noexcept {
      return Native_vec_(~d[0], ~d[1], ~d[2]);
    }

    /* An equal element gives 1, where a compiler's vector gives -1. */
    __ROSEHIP_VECTOR_FUNCTION Vec3_cmp operator==(const Native_vec_& other) const noexcept {
      return Vec3_cmp{d[0] == other.d[0], d[1] == other.d[1], d[2] == other.d[2], 0};
    }
  };

  Element x, y, z;

  __HOST_DEVICE__ HIP_vector_base() = default;
  __ROSEHIP_VECTOR_FUNCTION constexpr HIP_vector_base(Element x_, Element y_ = Element(), Element z_ = Element())
      : x(x_), y(y_), z(z_) {}
};

#undef __ROSEHIP_UPDATE_THREE

template <class Element> struct alignas(4 * sizeof(Element)) HIP_vector_base<Element, 4> {
  using value_type = Element;
  using Native_vec_ = __NATIVE_VECTOR__(4, Element);

  Element x, y, z, w;

  __HOST_DEVICE__ HIP_vector_base() = default;
  __ROSEHIP_VECTOR_FUNCTION constexpr HIP_vector_base(Element x_, Element y_ = Element(), Element z_ = Element(),
                                                      Element w_ = Element())
      : x(x_), y(y_), z(z_), w(w_) {}
};

template <class Element, unsigned Length>
__ROSEHIP_VECTOR_FUNCTION typename HIP_vector_base<Element, Length>::Native_vec_& get_native_vector(
    HIP_vector_base<Element, Length>& vector) {
  return reinterpret_cast<typename HIP_vector_base<Element, Length>::Native_vec_&>(vector);
}

template <class Element, unsigned Length>
__ROSEHIP_VECTOR_FUNCTION const typename HIP_vector_base<Element, Length>::Native_vec_& get_native_vector(
    const HIP_vector_base<Element, Length>& vector) {
  return reinterpret_cast<const typename HIP_vector_base<Element, Length>::Native_vec_&>(vector);
}
