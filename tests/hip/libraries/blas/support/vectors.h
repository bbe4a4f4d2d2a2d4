// What the tests of level 1 share: batches of small whole numbers, with which every sum and product is exact.
#pragma once

#include <hipblas/hipblas.h>
#include <rocblas/rocblas.h>

#include <algorithm>
#include <array>
#include <complex>
#include <numeric>
#include <vector>

#include "../../../language/support/check.h"

#define SUCCEEDS(call) EXPECT(int(call) == 0)

// The tests compute every reference in this type.
using Exact = std::complex<double>;

template <class T> Exact exact(T value) { return double(value); }
template <class Part> Exact exact(rocblas_complex_num<Part> value) { return {value.real(), value.imag()}; }

template <class T> T rounded(Exact value) {
  if constexpr (rocblas_is_complex<T>) return T(value.real(), value.imag());
  else return T(float(value.real()));
}

template <class T> T small_number() { return rounded<T>({int(random_bits() % 7) - 3.0, int(random_bits() % 7) - 3.0}); }

struct Shape {
  int n, incx, incy, count;
};

// The vectors have gaps between them, which must stay as they are.
template <class T> struct Batch {
  int n, increment, count;
  int64_t stride = int64_t(n) * std::abs(increment) + 3;
  T* data = managed<T>(stride * count);
  T** table = managed<T*>(count);
  std::vector<Exact> expected;

  Batch(int n, int increment, int count) : n(n), increment(increment), count(count) {
    for (int64_t i = 0; i < stride * count; ++i) expected.push_back(exact(data[i] = small_number<T>()));
    for (int member = 0; member < count; ++member) table[member] = data + member * stride;
  }
  Batch(const Batch&) = delete;
  ~Batch() { must(hipFree(data)), must(hipFree(table)); }

  int64_t place(int member, int i) const {
    return member * stride + int64_t(increment < 0 ? i + 1 - n : i) * increment;
  }
  Exact& operator()(int member, int i) { return expected[place(member, i)]; }
  void set(int member, int i, T value) { (*this)(member, i) = exact(data[place(member, i)] = value); }

  bool is_as_expected() const {
    must(hipDeviceSynchronize());
    for (size_t i = 0; i < expected.size(); ++i)
      if (exact(data[i]) != exact(rounded<T>(expected[i]))) return false;
    return true;
  }
};

template <class Step> void for_each_element(Shape shape, Step step) {
  for (int member = 0; member < shape.count; ++member)
    for (int i = 0; i < shape.n; ++i) step(member, i);
}

// Scalars or results, where the pointer mode wants them.
template <class T> struct Numbers {
  std::vector<T> on_host;
  T* on_device = nullptr;

  Numbers(rocblas_handle handle, std::vector<T> values) : on_host(values) {
    rocblas_pointer_mode mode;
    SUCCEEDS(rocblas_get_pointer_mode(handle, &mode));
    if (mode == rocblas_pointer_mode_host) return;
    must(hipMalloc(&on_device, values.size() * sizeof(T)));
    SUCCEEDS(rocblas_set_vector(values.size(), sizeof(T), values.data(), 1, on_device, 1));
  }
  Numbers(const Numbers&) = delete;
  ~Numbers() { must(hipFree(on_device)); }

  T* get() { return on_device ? on_device : on_host.data(); }

  // Results on the host need no wait.
  T operator[](int i) {
    if (on_device) SUCCEEDS(rocblas_get_vector(1, sizeof(T), on_device + i, 1, &on_host[i], 1));
    return on_host[i];
  }
};

// Runs a test with a handle in each pointer mode.
template <class Test> void in_both_modes(Test test) {
  rocblas_handle handle;
  SUCCEEDS(rocblas_create_handle(&handle));
  for (rocblas_pointer_mode mode : {rocblas_pointer_mode_host, rocblas_pointer_mode_device}) {
    SUCCEEDS(rocblas_set_pointer_mode(handle, mode));
    test(handle);
  }
  SUCCEEDS(rocblas_destroy_handle(handle));
}

using Half = _Float16;
using Bfloat = rocblas_bfloat16;
using C32 = rocblas_float_complex;
using C64 = rocblas_double_complex;

template <class T> constexpr rocblas_datatype type_of = rocblas_datatype_invalid;
template <> constexpr inline rocblas_datatype type_of<Half> = rocblas_datatype_f16_r;
template <> constexpr inline rocblas_datatype type_of<Bfloat> = rocblas_datatype_bf16_r;
template <> constexpr inline rocblas_datatype type_of<float> = rocblas_datatype_f32_r;
template <> constexpr inline rocblas_datatype type_of<double> = rocblas_datatype_f64_r;
template <> constexpr inline rocblas_datatype type_of<C32> = rocblas_datatype_f32_c;
template <> constexpr inline rocblas_datatype type_of<C64> = rocblas_datatype_f64_c;

template <class T> constexpr rocblas_datatype execution_of = sizeof(T) == 2 ? type_of<float> : type_of<T>;
