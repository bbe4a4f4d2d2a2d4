// Short vectors and complex numbers give what the same operations on their elements give, on the host and the device.
// flags: -std=c++17
// arch: gfx1030 gfx90a
#include <hip/hip_complex.h>
#include <hip/hip_math_constants.h>

#include <climits>

#include "support/check.h"

// Returns the line of the first check that fails.
#define REQUIRE(...) \
  if (!(__VA_ARGS__)) return __LINE__

template <class Element, unsigned Length> __host__ __device__ int arithmetic(Element seven) {
  using Vector = HIP_vector_type<Element, Length>;
  Vector a, b;
  for (unsigned i = 0; i < Length; ++i) {
    a[i] = seven + 3 * i;
    b[i] = 4 - i;
  }

#define REQUIRE_ELEMENTWISE(symbol)                                       \
  for (unsigned i = 0; i < Length; ++i) {                                 \
    REQUIRE((a symbol b)[i] == Element(a[i] symbol b[i]));                \
    REQUIRE((Vector(a) symbol##= b)[i] == Element(a[i] symbol b[i]));     \
    REQUIRE((a symbol 2.5)[i] == Element(a[i] symbol Element(2.5)));      \
  }
  REQUIRE_ELEMENTWISE(+)
  REQUIRE_ELEMENTWISE(-)
  REQUIRE_ELEMENTWISE(*)
  REQUIRE_ELEMENTWISE(/)
  if constexpr (std::is_integral_v<Element>) {
    REQUIRE_ELEMENTWISE(%)
    REQUIRE_ELEMENTWISE(&)
    REQUIRE_ELEMENTWISE(|)
    REQUIRE_ELEMENTWISE(^)
    REQUIRE_ELEMENTWISE(<<)
    REQUIRE_ELEMENTWISE(>>)
    REQUIRE((~a)[Length - 1] == Element(~a[Length - 1]));
    REQUIRE((64 >> b).x == 4 && (30 % a).x == 2);
  }
  if constexpr (std::is_signed_v<Element>) REQUIRE(-a == 0 - a);
  REQUIRE((20 - a).x == 13 && (28 / a).x == 4);

  Vector stepped = a;
  REQUIRE(stepped++ == a && stepped == a + 1 && --stepped == a);
  stepped[Length - 1] += 1;
  REQUIRE(stepped != a && (make_vector_type<Element, Length>(seven)) == 7);
  REQUIRE(Vector(seven).x == 7 && (Vector(seven) == 7) == (Length == 1));

  get_native_vector(a) += get_native_vector(b);
  REQUIRE(a == 11 + 2 * (4 - b));
  return 0;
}

template <class Element> __host__ __device__ int every_length(Element seven) {
  if (const int line = arithmetic<Element, 1>(seven)) return line;
  if (const int line = arithmetic<Element, 2>(seven)) return line;
  if (const int line = arithmetic<Element, 3>(seven)) return line;
  return arithmetic<Element, 4>(seven);
}

// The arguments keep the compiler from working out the answers.
__host__ __device__ int edges(int greatest, float zero, float nan) {
  REQUIRE((make_int2(greatest, 0) + 1).x < greatest);
  REQUIRE(as<unsigned>((-make_float4(zero, 0, 0, 0)).x) == 0x80000000);
  REQUIRE(as<unsigned>((-make_float3(0, 0, nan)).z) == (as<unsigned>(nan) ^ 0x80000000));
  REQUIRE(make_float2(zero, 1) == make_float2(-zero, 1) && make_float2(nan, 1) != make_float2(nan, 1));
  const auto [x, y, z] = make_int3(1, 2, greatest);
  REQUIRE(x == 1 && y == 2 && z == greatest);

  const hipComplex a = make_hipComplex(3 + zero, 4), b = make_hipComplex(1, -2);
  REQUIRE(hipCmulf(a, b) == make_float2(11, -2) && hipCdivf(a, b) == make_float2(-1, 2));
  REQUIRE(hipCfmaf(a, b, a) == make_float2(14, 2) && hipCabsf(a) == 5);
  REQUIRE(hipCabs(make_hipDoubleComplex(1e200 + zero, 0)) == INFINITY);
  return 0;
}

__host__ __device__ int everything(int seven, int greatest, float zero, float nan) {
  if (const int line = every_length<unsigned char>(seven)) return line;
  if (const int line = every_length<int>(seven)) return line;
  if (const int line = every_length<unsigned long long>(seven)) return line;
  if (const int line = every_length<float>(seven)) return line;
  return edges(greatest, zero, nan);
}

__device__ int constants() {
  REQUIRE(as<unsigned>(HIP_NAN_F) == 0x7fffffff && as<unsigned long long>(HIP_NAN) == 0xfff8ull << 48);
  REQUIRE(as<unsigned>(HIP_NEG_ZERO_F) == 0x80000000 && as<unsigned long long>(HIP_NEG_ZERO) == 1ull << 63);
  REQUIRE(as<unsigned>(HIP_MIN_DENORM_F) == 1 && as<unsigned long long>(HIP_MIN_DENORM) == 1);
  REQUIRE(HIP_INF_F == INFINITY && HIP_INF == INFINITY && HIP_MAX_NORMAL_F == __FLT_MAX__);
  return 0;
}

// A program's own operators are preferred to those of the header.
__host__ __device__ int operator+(short2, short2) { return 42; }

int main() {
  int* lines = managed<int>(2);
  const float zero = 0, nan = NAN;
  for_each(1, [=] __device__(int index) {
    lines[0] = everything(7 + index, INT_MAX - index, zero, nan);
    lines[1] = constants();
  });
  EXPECT(lines[0] == 0 && lines[1] == 0, "on the device, line %d or %d", lines[0], lines[1]);
  const int line = everything(7, INT_MAX, zero, nan);
  EXPECT(line == 0, "on the host, line %d", line);
  EXPECT(short2() + short2() == 42);
  return verdict();
}
