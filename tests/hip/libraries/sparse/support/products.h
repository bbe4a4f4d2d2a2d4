// What the tests of products share. Their numbers are small and whole, so every sum is exact in any order.
#pragma once

#include <rocsparse/rocsparse.h>

#include <algorithm>
#include <complex>
#include <vector>

#include "../../../language/support/check.h"

#define SUCCEEDS(...) EXPECT(int(__VA_ARGS__) == 0)

using Exact = std::complex<double>;
using Exacts = std::vector<Exact>;
using Whole = std::vector<int64_t>;

constexpr auto F16 = rocsparse_datatype_f16_r, BF16 = rocsparse_datatype_bf16_r, F32 = rocsparse_datatype_f32_r,
               F64 = rocsparse_datatype_f64_r, C32 = rocsparse_datatype_f32_c, C64 = rocsparse_datatype_f64_c,
               I8 = rocsparse_datatype_i8_r, I32 = rocsparse_datatype_i32_r;
constexpr auto NARROW = rocsparse_indextype_i32, WIDE = rocsparse_indextype_i64;
constexpr auto PLAIN = rocsparse_operation_none, TRANSPOSE = rocsparse_operation_transpose,
               ADJOINT = rocsparse_operation_conjugate_transpose;

inline int below(int limit) { return random_bits() % limit; }
template <class T> T one_of(std::initializer_list<T> choices) { return choices.begin()[below(choices.size())]; }

inline bool is_complex(rocsparse_datatype type) { return type == C32 || type == C64; }

inline Exacts small_numbers(size_t count, rocsparse_datatype type) {
  Exacts numbers(count);
  for (Exact& number : numbers) number = Exact(below(7) - 3, is_complex(type) ? below(7) - 3 : 0);
  return numbers;
}

// Calls `body` with a number that has the type of the parts.
template <class Body> void with_part(rocsparse_datatype type, Body body) {
  if (type == F16) body(_Float16());
  else if (type == BF16) body(__bf16());
  else if (type == I8) body(int8_t());
  else if (type == I32) body(int32_t());
  else if (type == F32 || type == C32) body(float());
  else body(double());
}

// It has no spare bytes, so that the checker sees any access beyond it.
struct OnDevice {
  std::vector<char> on_host;
  rocsparse_datatype type = I32;
  void* address = nullptr;

  OnDevice(const Exacts& numbers, rocsparse_datatype type) : type(type) {
    with_part(type, [&](auto part) {
      for (Exact number : numbers) {
        append(decltype(part)(number.real()));
        if (is_complex(type)) append(decltype(part)(number.imag()));
      }
    });
    upload();
  }
  // A negative index is padding, whatever the base.
  OnDevice(const Whole& indices, rocsparse_indextype width, int base) {
    for (int64_t index : indices) {
      index += index < 0 ? 0 : base;
      width == WIDE ? append(index) : append(int32_t(index));
    }
    upload();
  }
  OnDevice(const OnDevice&) = delete;
  ~OnDevice() { must(hipFree(address)); }

  template <class T> operator T*() const { return static_cast<T*>(address); }

  Exacts read() {
    must(hipDeviceSynchronize());
    if (address) must(hipMemcpy(on_host.data(), address, on_host.size(), hipMemcpyDeviceToHost));
    return numbers_on_host();
  }

  Exacts numbers_on_host() const {
    Exacts numbers;
    with_part(type, [&](auto part) {
      const auto* parts = reinterpret_cast<const decltype(part)*>(on_host.data());
      for (size_t i = 0; i < on_host.size() / sizeof part; i += 1 + is_complex(type))
        numbers.emplace_back(double(parts[i]), is_complex(type) ? double(parts[i + 1]) : 0);
    });
    return numbers;
  }

 private:
  template <class T> void append(T value) {
    on_host.resize(on_host.size() + sizeof value);
    std::memcpy(&on_host[on_host.size() - sizeof value], &value, sizeof value);
  }
  void upload() {
    if (on_host.empty()) return;
    must(hipMalloc(&address, on_host.size()));
    must(hipMemcpy(address, on_host.data(), on_host.size(), hipMemcpyHostToDevice));
  }
};

struct Handle {
  rocsparse_handle raw;
  bool has_device_pointers = false;

  Handle() { SUCCEEDS(rocsparse_create_handle(&raw)); }
  ~Handle() { SUCCEEDS(rocsparse_destroy_handle(raw)); }
  operator rocsparse_handle() const { return raw; }

  void choose_pointer_mode() {
    has_device_pointers = below(2);
    SUCCEEDS(rocsparse_set_pointer_mode(raw, rocsparse_pointer_mode(has_device_pointers)));
  }
  void* place_of(OnDevice& scalar) const { return has_device_pointers ? scalar.address : scalar.on_host.data(); }
};

struct Entry {
  int64_t row, column;
  Exact value;
};

// alpha op(A) B + beta C, for one column.
inline Exacts product(const std::vector<Entry>& a, rocsparse_operation operation, Exact alpha, const Exacts& x, Exact beta,
                      Exacts y) {
  for (Exact& element : y) element = beta == 0.0 ? 0 : beta * element;
  for (auto [row, column, value] : a) {
    if (operation != PLAIN) std::swap(row, column);
    y[row] += alpha * (operation == ADJOINT ? conj(value) : value) * x[column];
  }
  return y;
}
