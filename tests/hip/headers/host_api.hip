// The values that the host's inline functions and traits give, as AMD's headers give them.
// flags: -DUSE_PROF_API=1
#include <hip/hip_runtime.h>

#include <cstring>

#include "../streams/support/gate.h"

namespace traits {
using namespace __hip_internal;

struct Explicit {
  explicit Explicit(int);
};
struct Implicit {
  Implicit(int);
};

static_assert(is_integral<bool>::value && is_integral<wchar_t>::value && is_integral<unsigned long long>::value);
static_assert(!is_integral<const int>::value && !is_integral<char16_t>::value && !is_integral<float>::value);
static_assert(is_floating_point<long double>::value && !is_floating_point<int>::value);
static_assert(is_arithmetic<char>::value && is_arithmetic<double>::value && !is_arithmetic<long double>::value);
static_assert(is_signed<float>::value && is_signed<long>::value && !is_signed<bool>::value);
static_assert(!is_signed<Explicit>::value && is_void<const void>::value && !is_void<void*>::value);
static_assert(is_convertible<int, Implicit>::value && !is_convertible<int, Explicit>::value);
static_assert(is_convertible<void, void>::value && !is_convertible<int, void>::value);
static_assert(!is_convertible<int*, int[2]>::value);
static_assert(is_same<add_lvalue_reference<void>::type, void>::value);
static_assert(is_same<add_lvalue_reference<int>::type, int&>::value && is_same<decltype(declval<int>()), int&&>::value);
static_assert(is_same<conditional<false, int, char>::type, char>::value && is_same<enable_if<true>::type, void>::value);
static_assert(is_same<conditional<true, int, char>::type, remove_cv<const volatile int>::type>::value);
static_assert(is_same<make_index_sequence<3>, index_sequence<0, 1, 2>>::value && alignment_of<double>::value == 8);
static_assert(is_same<__hip_uint64_t, unsigned long long>::value);

}  // namespace traits

template <class Element> static bool has_format(int x, int y, int z, int w, hipChannelFormatKind kind) {
  const hipChannelFormatDesc format = hipCreateChannelDesc<Element>();
  return format.x == x && format.y == y && format.z == z && format.w == w && format.f == kind;
}

static void only_what_a_texture_can_hold_has_channels() {
  EXPECT(has_format<char>(8, 0, 0, 0, hipChannelFormatKindSigned));
  EXPECT(has_format<signed char>(8, 0, 0, 0, hipChannelFormatKindSigned));
  EXPECT(has_format<char1>(8, 0, 0, 0, hipChannelFormatKindSigned));
  EXPECT(has_format<ushort2>(16, 16, 0, 0, hipChannelFormatKindUnsigned));
  EXPECT(has_format<int4>(32, 32, 32, 32, hipChannelFormatKindSigned));
  EXPECT(has_format<float4>(32, 32, 32, 32, hipChannelFormatKindFloat));
  EXPECT(has_format<float3>(0, 0, 0, 0, hipChannelFormatKindNone));
  EXPECT(has_format<uchar3>(0, 0, 0, 0, hipChannelFormatKindNone));
  EXPECT(has_format<double>(0, 0, 0, 0, hipChannelFormatKindNone));
  EXPECT(has_format<long2>(0, 0, 0, 0, hipChannelFormatKindNone));
  const hipChannelFormatDesc halves = hipCreateChannelDescHalf2();
  EXPECT(halves.x == 16 && halves.y == 16 && halves.z == 0 && halves.f == hipChannelFormatKindFloat);
}

__global__ void nothing() {}

static void the_best_block_size_keeps_within_its_limit() {
  const auto no_shared_memory = [](int) { return 0; };
  int blocks = -1;
  int threads = -1;
  OK(hipOccupancyMaxPotentialBlockSizeVariableSMem(&blocks, &threads, nothing, no_shared_memory, 20));
  EXPECT(blocks > 0 && threads == 20);
  OK(hipOccupancyMaxPotentialBlockSizeVariableSMem(&blocks, &threads, nothing, no_shared_memory, -1));
  EXPECT(blocks == 0 && threads == 0);
  OK(hipOccupancyMaxPotentialBlockSizeWithFlags(&blocks, &threads, nothing, 0, 64, 0xff));
  EXPECT(blocks > 0 && threads > 0 && threads <= 64);
}

static void functions_have_the_numbers_of_amds_tools() {
  static_assert(HIP_API_ID_hipArray3DCreate == 3 && HIP_API_ID_hipLaunchKernel == 107 && HIP_API_ID_LAST == 449);
  static_assert(HIP_API_ID_hipGetDeviceProperties == HIP_API_ID_hipGetDevicePropertiesR0600);
  EXPECT(std::strcmp(hip_api_name(HIP_API_ID_hipMalloc), "hipMalloc") == 0);
  EXPECT(hipApiIdByName("hipFree") == HIP_API_ID_hipFree);
  EXPECT(hipApiIdByName("hipBindTexture") == HIP_API_ID_NONE && hipApiIdByName("malloc") == HIP_API_ID_NONE);
  for (unsigned number = 0; number <= HIP_API_ID_LAST + 1; ++number)
    EXPECT(std::strcmp(hipApiName(number), hip_api_name(number)) == 0, "%u", number);
}

int main() {
  only_what_a_texture_can_hold_has_channels();
  the_best_block_size_keeps_within_its_limit();
  functions_have_the_numbers_of_amds_tools();
  return verdict();
}
