/* The short vectors by name, and the functions that make them. In C they are plain structs, aligned as elements. */
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H

#include <hip/amd_detail/host_defines.h>

#ifdef __HIPCC_RTC__
#define __HOST_DEVICE__ __device__
#else
#define __HOST_DEVICE__ __host__ __device__
#endif

#if __has_attribute(ext_vector_type)
#define __HIP_USE_NATIVE_VECTOR__ 1
#define __NATIVE_VECTOR__(length, Element) Element __attribute__((ext_vector_type(length)))
#else
#define __NATIVE_VECTOR__(length, Element) Element[length]
#endif

/* How the functions of vectors and complex numbers are declared. hiprtc has them for the device alone. */
#if !defined(__HIP__)
#define __ROSEHIP_VECTOR_FUNCTION __inline__
#elif defined(__HIPCC_RTC__)
#define __ROSEHIP_VECTOR_FUNCTION __attribute__((device, always_inline, nodebug)) inline
#else
#define __ROSEHIP_VECTOR_FUNCTION __attribute__((host, device, always_inline, nodebug)) inline
#endif

#ifdef __cplusplus

#include <hip/kernel/vectors/operators.h>

#ifdef __HIPCC_RTC__
#undef __HIP_USE_NATIVE_VECTOR__
#undef __NATIVE_VECTOR__
#else
/* Programs get these from AMD's header, and count on that. */
#include <array>
#include <iosfwd>
#include <type_traits>
#endif

#define __ROSEHIP_VECTOR_TYPE(name, Element, length, ...) using name = HIP_vector_type<Element, length>;

#else

#define __ROSEHIP_VECTOR_TYPE(name, Element, length, ...) \
  typedef struct {                                        \
    Element __VA_ARGS__;                                  \
  } name;

#endif

#define __ROSEHIP_MAKER(name, parameters, ...)                   \
  static __ROSEHIP_VECTOR_FUNCTION name make_##name parameters { \
    const name vector = __ROSEHIP_COMPONENTS(name, __VA_ARGS__); \
    return vector;                                               \
  }
#ifdef __cplusplus
#define __ROSEHIP_COMPONENTS(name, ...) name(__VA_ARGS__)
#else
#define __ROSEHIP_COMPONENTS(name, ...) {__VA_ARGS__}
#endif

#define __ROSEHIP_VECTOR_FAMILY(name, Element, Argument)                  \
  __ROSEHIP_VECTOR_TYPE(name##1, Element, 1, x)                           \
  __ROSEHIP_VECTOR_TYPE(name##2, Element, 2, x, y)                        \
  __ROSEHIP_VECTOR_TYPE(name##3, Element, 3, x, y, z)                     \
  __ROSEHIP_VECTOR_TYPE(name##4, Element, 4, x, y, z, w)                  \
  __ROSEHIP_MAKER(name##1, (Argument x), x)                               \
  __ROSEHIP_MAKER(name##2, (Argument x, Argument y), x, y)                \
  __ROSEHIP_MAKER(name##3, (Argument x, Argument y, Argument z), x, y, z) \
  __ROSEHIP_MAKER(name##4, (Argument x, Argument y, Argument z, Argument w), x, y, z, w)

__ROSEHIP_VECTOR_FAMILY(char, char, signed char)
__ROSEHIP_VECTOR_FAMILY(uchar, unsigned char, unsigned char)
__ROSEHIP_VECTOR_FAMILY(short, short, short)
__ROSEHIP_VECTOR_FAMILY(ushort, unsigned short, unsigned short)
__ROSEHIP_VECTOR_FAMILY(int, int, int)
__ROSEHIP_VECTOR_FAMILY(uint, unsigned int, unsigned int)
__ROSEHIP_VECTOR_FAMILY(long, long, long)
__ROSEHIP_VECTOR_FAMILY(ulong, unsigned long, unsigned long)
__ROSEHIP_VECTOR_FAMILY(longlong, long long, long long)
__ROSEHIP_VECTOR_FAMILY(ulonglong, unsigned long long, unsigned long long)
__ROSEHIP_VECTOR_FAMILY(float, float, float)
__ROSEHIP_VECTOR_FAMILY(double, double, double)

#undef __ROSEHIP_VECTOR_FAMILY
#undef __ROSEHIP_COMPONENTS
#undef __ROSEHIP_MAKER
#undef __ROSEHIP_VECTOR_TYPE

#endif
