// Corners of C++ give in a kernel what they give on the host, with a different case in each lane.
// flags: -std=c++20
// variant: -O0 -g
#include <algorithm>
#include <array>
#include <bit>
#include <complex>
#include <cstdarg>
#include <numeric>
#include <optional>

#include "support/check.h"

#define ANYWHERE __host__ __device__

template <class Body> void compare(const char* name, Body body) {
  constexpr int count = 70;
  double* results = managed<double>(count);
  for_each(count, [=] __device__(int i) { results[i] = body(i); });
  for (int i = 0; i < count; ++i) {
    const double expected = body(i);
    EXPECT(std::abs(results[i] - expected) <= 1e-12 * std::abs(expected), "%s of %d is %.17g", name, i, results[i]);
  }
}

ANYWHERE double sum_of_list(int count, va_list list) {
  double sum = 0;
  for (int i = 0; i < count; ++i) sum += i % 2 ? va_arg(list, double) : va_arg(list, int);
  return sum;
}
ANYWHERE double sum_of(int count, ...) {
  va_list list;
  va_start(list, count);
  const double sum = sum_of_list(count, list);
  va_end(list);
  return sum;
}

struct Base {
  int base = 1;
  ANYWHERE virtual int first() { return base; }
  ANYWHERE virtual ~Base() {}
};
struct Left : virtual Base {
  int left = 2;
  ANYWHERE int first() override { return base + left; }
};
struct Right : virtual Base {
  int right = 3;
  ANYWHERE virtual int second() { return right; }
};
struct Both : Left, Right {
  ANYWHERE int first() override { return 7 + right; }
  ANYWHERE int second() override { return 10 * left; }
  ANYWHERE int third() { return 99; }
};

struct Fields {
  unsigned small : 3;
  int negative : 7;
  unsigned long long wide : 40;
};
struct __attribute__((packed)) Packed {
  char before;
  double real;
  int whole;
};

int main() {
  compare("variadic", [](int i) { return sum_of(i % 4, 1, 2.5 * i, i); });
  compare("128 bits", [](int i) {
    const __int128 large = __int128(i - 30) << 100, divisor = 1234567 + i;
    return long(large / divisor % 1000003) + double(large >> 90) + long(__int128(i * 1e25) >> 60);
  });
  compare("complex", [](int i) {
    const std::complex<double> a(i, 2), b(3, -i);
    return std::abs(a * b / (a + 1.0)) + std::exp(a / 50.0).real() + std::sqrt(a).imag();
  });
  compare("virtual bases", [](int i) {
    Both both;
    Left left;
    Base* base = i & 1 ? static_cast<Base*>(&both) : &left;
    const auto member = i & 2 ? &Both::second : &Both::third;
    return base->first() + static_cast<Right*>(&both)->second() + (both.*member)();
  });
  compare("new", [](int i) {
    Base* one = i & 1 ? static_cast<Base*>(new Both) : new Left;
    Left* several = new Left[i % 3 + 1];
    const int sum = one->first() + several[i % 3].first();
    delete one;
    delete[] several;
    return sum;
  });
  compare("layouts", [](int i) {
    Fields fields = {unsigned(i) & 7, i - 60, 12345678901ull * i & 0xffffffffff};
    fields.negative -= 3, fields.wide >>= 1;
    Packed packed[3] = {};
    packed[i % 3].real = i, packed[i % 2].whole = 5;
    return fields.small + fields.negative + double(fields.wide) + packed[1].real + packed[0].whole;
  });
  compare("clang's vectors", [](int i) {
    int __attribute__((ext_vector_type(8))) numbers = i;
    numbers[i & 7] = 3;
    numbers = numbers > 4 ? numbers : -numbers;
    return __builtin_reduce_add(numbers) + numbers[i * 3 & 7];
  });
  compare("algorithms", [](int i) {
    std::array<int, 9> numbers = {};
    std::iota(numbers.begin(), numbers.end(), i);
    std::reverse(numbers.begin() + i % 9, numbers.end());
    const std::optional<int> third = i & 1 ? std::optional(numbers[2]) : std::nullopt;
    std::partial_sort(numbers.begin(), numbers.end(), numbers.end(), std::greater());
    return third.value_or(7) + numbers[0] + std::gcd(i, 12) + std::rotl(unsigned(i), i);
  });
  return verdict();
}
