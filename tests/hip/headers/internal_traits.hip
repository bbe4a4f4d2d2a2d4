// The traits that stand in for the standard library's answer as those of HIP 7.2 do, also where the two differ.
#include <hip/hip_runtime.h>

#include <cstdio>

using namespace __hip_internal;

template <class One, class Other> constexpr bool same = std::is_same_v<One, Other>;

static_assert(is_integral<wchar_t>::value && !is_integral<const int>::value && !is_integral<char16_t>::value);
static_assert(is_floating_point<long double>::value && !is_arithmetic<long double>::value);
static_assert(is_arithmetic<bool>::value && !is_arithmetic<int*>::value && !is_integral<__int128>::value);
static_assert(is_signed<float>::value && !is_signed<unsigned>::value && !is_signed<int*>::value);
static_assert(is_void<const void>::value && !is_void<void*>::value);
static_assert(is_convertible<int, double>::value && is_convertible<void, const void>::value);
static_assert(!is_convertible<int*, int>::value && !is_convertible<int, void>::value);
static_assert(!is_convertible<int (&)[2], int[2]>::value && is_convertible<int[2], const int*>::value);
static_assert(std::is_base_of_v<true_type, is_integral<int>> && std::is_base_of_v<false_type, is_integral<float>>);

static_assert(same<conditional<true, int, long>::type, int> && same<conditional<false, int, long>::type, long>);
static_assert(same<enable_if<true>::type, void> && same<remove_cv<const volatile int>::type, int>);
static_assert(same<add_lvalue_reference<int>::type, int&> && same<add_rvalue_reference<void>::type, void>);
static_assert(same<make_index_sequence<3>, index_sequence<0, 1, 2>>);
static_assert(same<__hip_uint64_t, unsigned long long> && same<__hip_int8_t, signed char>);

int main() { std::puts("ok"); }
