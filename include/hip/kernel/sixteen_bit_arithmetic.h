/* Arithmetic and comparisons, on the host and on devices. A part of sixteen_bit_types.h. */

/* On a device a pair is one vector operation, which NVIDIA's GPUs have. */
#ifdef __HIP_DEVICE_COMPILE__
#define __ROSEHIP_LANES(v) __rosehip::bit_cast<__ROSEHIP_FORMAT::number __attribute__((ext_vector_type(2)))>(v)
#define __ROSEHIP_PAIRWISE(vector_result, ...) __rosehip::bit_cast<__ROSEHIP_TWO>(vector_result)
#define __ROSEHIP_FUSED(x, y, z) __builtin_elementwise_fma(x, y, z)
#else
#define __ROSEHIP_PAIRWISE(vector_result, ...) __ROSEHIP_TWO(__VA_ARGS__)
#define __ROSEHIP_FUSED(x, y, z) (static_cast<double>(x) * static_cast<double>(y) + static_cast<double>(z))
#endif

namespace __rosehip {
__ROSEHIP_ANYWHERE __ROSEHIP_ONE saturated(__ROSEHIP_ONE x) {
  return __ROSEHIP_FLOAT(x) < 0 ? __ROSEHIP_ROUNDED(0.0f) : __ROSEHIP_FLOAT(x) > 1 ? __ROSEHIP_ROUNDED(1.0f) : x;
}
__ROSEHIP_ANYWHERE __ROSEHIP_TWO saturated(__ROSEHIP_TWO v) { return {saturated(v.x), saturated(v.y)}; }
}  // namespace __rosehip

#define __ROSEHIP_BINARY(name, pair_name, op)                                                            \
  __ROSEHIP_ANYWHERE __ROSEHIP_ONE name(__ROSEHIP_ONE a, __ROSEHIP_ONE b) {                              \
    return __ROSEHIP_ROUNDED(__ROSEHIP_VALUE(a) op __ROSEHIP_VALUE(b));                                  \
  }                                                                                                      \
  __ROSEHIP_ANYWHERE __ROSEHIP_TWO pair_name(__ROSEHIP_TWO a, __ROSEHIP_TWO b) {                         \
    return __ROSEHIP_PAIRWISE(__ROSEHIP_LANES(a) op __ROSEHIP_LANES(b), name(a.x, b.x), name(a.y, b.y)); \
  }
#define __ROSEHIP_SATURATING(Type, name)                                       \
  template <class = void> __ROSEHIP_ANYWHERE Type name##_sat(Type a, Type b) { \
    return __rosehip::saturated(name(a, b));                                   \
  }
/* An `_rn` form is never fused with another operation. Only clang would do that. */
#ifdef __clang__
#define __ROSEHIP_NO_FUSING _Pragma("clang fp contract(off)")
#else
#define __ROSEHIP_NO_FUSING
#endif
#define __ROSEHIP_UNFUSED(name, op)                                                                       \
  template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_ONE name##_rn(__ROSEHIP_ONE a, __ROSEHIP_ONE b) {  \
    __ROSEHIP_NO_FUSING                                                                                   \
    return __ROSEHIP_ROUNDED(__ROSEHIP_VALUE(a) op __ROSEHIP_VALUE(b));                                   \
  }                                                                                                       \
  template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_TWO name##2_rn(__ROSEHIP_TWO a, __ROSEHIP_TWO b) { \
    return {name##_rn(a.x, b.x), name##_rn(a.y, b.y)};                                                    \
  }
#define __ROSEHIP_ARITHMETIC(name, op)      \
  __ROSEHIP_BINARY(name, name##2, op)       \
  __ROSEHIP_UNFUSED(name, op)               \
  __ROSEHIP_SATURATING(__ROSEHIP_ONE, name) \
  __ROSEHIP_SATURATING(__ROSEHIP_TWO, name##2)
__ROSEHIP_ARITHMETIC(__hadd, +)
__ROSEHIP_ARITHMETIC(__hsub, -)
__ROSEHIP_ARITHMETIC(__hmul, *)
__ROSEHIP_BINARY(__hdiv, __h2div, /)
#undef __ROSEHIP_ARITHMETIC
#undef __ROSEHIP_UNFUSED
#undef __ROSEHIP_NO_FUSING
#undef __ROSEHIP_SATURATING
#undef __ROSEHIP_BINARY

__ROSEHIP_ANYWHERE __ROSEHIP_ONE __hfma(__ROSEHIP_ONE a, __ROSEHIP_ONE b, __ROSEHIP_ONE c) {
  return __ROSEHIP_ROUNDED(__ROSEHIP_FUSED(__ROSEHIP_VALUE(a), __ROSEHIP_VALUE(b), __ROSEHIP_VALUE(c)));
}
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __hfma2(__ROSEHIP_TWO a, __ROSEHIP_TWO b, __ROSEHIP_TWO c) {
  return __ROSEHIP_PAIRWISE(__ROSEHIP_FUSED(__ROSEHIP_LANES(a), __ROSEHIP_LANES(b), __ROSEHIP_LANES(c)),
                            __hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y));
}
template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_ONE __hfma_sat(__ROSEHIP_ONE a, __ROSEHIP_ONE b, __ROSEHIP_ONE c) {
  return __rosehip::saturated(__hfma(a, b, c));
}
template <class = void>
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __hfma2_sat(__ROSEHIP_TWO a, __ROSEHIP_TWO b, __ROSEHIP_TWO c) {
  return __rosehip::saturated(__hfma2(a, b, c));
}

#undef __ROSEHIP_FUSED
#undef __ROSEHIP_PAIRWISE
#undef __ROSEHIP_LANES

__ROSEHIP_ANYWHERE __ROSEHIP_ONE __hneg(__ROSEHIP_ONE x) { return x.__x ^= 0x8000, x; }
__ROSEHIP_ANYWHERE __ROSEHIP_ONE __habs(__ROSEHIP_ONE x) { return x.__x &= 0x7fff, x; }
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __hneg2(__ROSEHIP_TWO v) { return {__hneg(v.x), __hneg(v.y)}; }
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __habs2(__ROSEHIP_TWO v) { return {__habs(v.x), __habs(v.y)}; }

/* A test of a pair gives 1 or 0 in each half. Its `b` form tells whether both halves pass. */
#define __ROSEHIP_VERDICTS(low, high) __ROSEHIP_NAME(__floats2, 2_rn)((low) ? 1.0f : 0.0f, (high) ? 1.0f : 0.0f)
__ROSEHIP_ANYWHERE bool __hisnan(__ROSEHIP_ONE x) { return __habs(x).__x > __ROSEHIP_FORMAT::infinity; }
__ROSEHIP_ANYWHERE bool __hisinf(__ROSEHIP_ONE x) { return __habs(x).__x == __ROSEHIP_FORMAT::infinity; }
__ROSEHIP_ANYWHERE __ROSEHIP_TWO __hisnan2(__ROSEHIP_TWO v) { return __ROSEHIP_VERDICTS(__hisnan(v.x), __hisnan(v.y)); }
template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_TWO __hisinf2(__ROSEHIP_TWO v) {
  return __ROSEHIP_VERDICTS(__hisinf(v.x), __hisinf(v.y));
}

#define __ROSEHIP_COMPARISON(name, verdict)                                         \
  __ROSEHIP_ANYWHERE bool __h##name(__ROSEHIP_ONE left, __ROSEHIP_ONE right) {      \
    const float a = __ROSEHIP_FLOAT(left), b = __ROSEHIP_FLOAT(right);              \
    return verdict;                                                                 \
  }                                                                                 \
  __ROSEHIP_ANYWHERE __ROSEHIP_TWO __h##name##2(__ROSEHIP_TWO a, __ROSEHIP_TWO b) { \
    return __ROSEHIP_VERDICTS(__h##name(a.x, b.x), __h##name(a.y, b.y));            \
  }                                                                                 \
  __ROSEHIP_ANYWHERE bool __hb##name##2(__ROSEHIP_TWO a, __ROSEHIP_TWO b) {         \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                              \
  }
/* Those that end in u hold when either side is NaN, and the others do not. */
__ROSEHIP_COMPARISON(eq, a == b)
__ROSEHIP_COMPARISON(ne, __builtin_islessgreater(a, b))
__ROSEHIP_COMPARISON(lt, a < b)
__ROSEHIP_COMPARISON(le, a <= b)
__ROSEHIP_COMPARISON(gt, a > b)
__ROSEHIP_COMPARISON(ge, a >= b)
__ROSEHIP_COMPARISON(equ, !__builtin_islessgreater(a, b))
__ROSEHIP_COMPARISON(neu, a != b)
__ROSEHIP_COMPARISON(ltu, !(a >= b))
__ROSEHIP_COMPARISON(leu, !(a > b))
__ROSEHIP_COMPARISON(gtu, !(a <= b))
__ROSEHIP_COMPARISON(geu, !(a < b))
#undef __ROSEHIP_COMPARISON
#undef __ROSEHIP_VERDICTS

#define __ROSEHIP_EXTREME(name, function)                                                                 \
  __ROSEHIP_ANYWHERE __ROSEHIP_ONE name(__ROSEHIP_ONE a, __ROSEHIP_ONE b) {                               \
    return __ROSEHIP_ROUNDED(function(__ROSEHIP_FLOAT(a), __ROSEHIP_FLOAT(b)));                           \
  }                                                                                                       \
  template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_ONE name##_nan(__ROSEHIP_ONE a, __ROSEHIP_ONE b) { \
    return __hisnan(a) ? a : __hisnan(b) ? b : name(a, b);                                                \
  }                                                                                                       \
  template <class = void> __ROSEHIP_ANYWHERE __ROSEHIP_TWO name##2(__ROSEHIP_TWO a, __ROSEHIP_TWO b) {    \
    return {name(a.x, b.x), name(a.y, b.y)};                                                              \
  }
__ROSEHIP_EXTREME(__hmin, __builtin_fminf)
__ROSEHIP_EXTREME(__hmax, __builtin_fmaxf)
#undef __ROSEHIP_EXTREME
