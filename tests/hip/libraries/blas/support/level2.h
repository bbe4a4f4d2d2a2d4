// What the tests of level 2 share: batches of matrices in each of BLAS's formats, and of vectors.
//
// Elements are small whole numbers, so every result is exact in any order. All that BLAS must not read is NaN, and all
// that it must not write is compared afterwards.
#pragma once

#include <rocblas/rocblas.h>

#include <complex>
#include <string>
#include <vector>

#include "../../../language/support/check.h"

using Exact = std::complex<double>;
using C32 = rocblas_float_complex;
using C64 = rocblas_double_complex;

constexpr int COUNT = 2;
const Exact POISON = {NAN, NAN};

template <class T> Exact exact(T value) {
  if constexpr (rocblas_is_complex<T>) return {value.real(), value.imag()};
  else if constexpr (std::is_same_v<T, rocblas_half>) return double(as<_Float16>(value));
  else return double(value);
}

template <class T> T rounded(Exact value) {
  if constexpr (rocblas_is_complex<T>) return T(value.real(), value.imag());
  else if constexpr (std::is_same_v<T, rocblas_half>) return as<T>(_Float16(value.real()));
  else return T(float(value.real()));
}

template <class T> Exact small_number() {
  const auto bits = random_bits();
  return {int(bits % 7) - 3.0, rocblas_is_complex<T> ? int(bits / 7 % 7) - 3.0 : 0};
}

// Picks the one of a function's precisions that takes T. Those that do not exist are null.
template <class T, class S, class D, class C, class Z> auto precision(S s, D d, C c, Z z) {
  if constexpr (std::is_same_v<T, float>) return s;
  else if constexpr (std::is_same_v<T, double>) return d;
  else if constexpr (std::is_same_v<T, C32>) return c;
  else return z;
}
#define BY_PRECISION(real, complex)                                                \
  precision<T>(rocblas_s##real##_strided_batched, rocblas_d##real##_strided_batched, \
               rocblas_c##complex##_strided_batched, rocblas_z##complex##_strided_batched)

// Memory on the device, and what it should hold.
template <class T> struct Buffer {
  int64_t stride;
  std::vector<T> expected;
  T* data;

  explicit Buffer(int64_t length) : stride(length + 3), expected(stride * COUNT - 3, rounded<T>(POISON)) {
    must(hipMalloc(&data, expected.size() * sizeof(T)));
  }
  Buffer(const Buffer&) = delete;
  ~Buffer() { must(hipFree(data)); }

  void upload() { must(hipMemcpy(data, expected.data(), expected.size() * sizeof(T), hipMemcpyHostToDevice)); }

  bool is_as_expected() const {
    std::vector<T> found(expected.size());
    must(hipMemcpy(found.data(), data, found.size() * sizeof(T), hipMemcpyDeviceToHost));
    const auto same = [](double a, double b) { return a == b || (a != a && b != b); };
    for (size_t i = 0; i < found.size(); ++i) {
      const Exact a = exact(found[i]), b = exact(expected[i]);
      if (!same(a.real(), b.real()) || !same(a.imag(), b.imag())) return false;
    }
    return true;
  }
};

template <class T> struct Vectors : Buffer<T> {
  int n, increment;

  Vectors(int n, int increment) : Buffer<T>((n - 1) * std::abs(increment) + 1), n(n), increment(increment) {}

  T& at(int member, int i) { return this->expected[member * this->stride + (increment < 0 ? i + 1 - n : i) * increment]; }

  void randomize() {
    for (int member = 0; member < COUNT; ++member)
      for (int i = 0; i < n; ++i) at(member, i) = rounded<T>(small_number<T>());
    this->upload();
  }
};

enum class Format { FULL, BANDED, PACKED };

// The elements from `below` under the diagonal to `above` over it, where the reference BLAS puts them.
struct Layout {
  Format format;
  int m, n, below, above;

  static Layout triangle(Format format, rocblas_fill uplo, int n, int k) {
    const int reach = format == Format::BANDED ? k : n;
    return {format, n, n, uplo == rocblas_fill_lower ? reach : 0, uplo == rocblas_fill_upper ? reach : 0};
  }

  int lda() const { return format == Format::BANDED ? below + above + 2 : m + 1; }
  int64_t length() const { return format == Format::PACKED ? int64_t(n) * (n + 1) / 2 : int64_t(lda()) * n; }

  int64_t place(int64_t i, int64_t j) const {
    if (format == Format::FULL) return i + j * lda();
    if (format == Format::BANDED) return above + i - j + j * lda();
    return below == 0 ? i + j * (j + 1) / 2 : i + j * (2 * n - j - 1) / 2;
  }

  template <class Visit> void for_each(Visit visit) const {
    for (int member = 0; member < COUNT; ++member)
      for (int j = 0; j < n; ++j)
        for (int i = std::max(0, j - above); i < std::min(m, j + below + 1); ++i) visit(member, i, j);
  }

  std::string describe() const {
    const char* const formats[] = {"full", "banded", "packed"};
    return std::string(formats[int(format)]) + " " + std::to_string(m) + " x " + std::to_string(n) + ", " +
           std::to_string(below) + " below and " + std::to_string(above) + " above";
  }
};

template <class T> struct Matrices : Buffer<T> {
  Layout layout;

  // `element(i, j)` gives each one's value.
  template <class Element> Matrices(Layout layout, Element element) : Buffer<T>(layout.length()), layout(layout) {
    layout.for_each([&](int member, int i, int j) { at(member, i, j) = rounded<T>(element(i, j)); });
    this->upload();
  }
  explicit Matrices(Layout layout) : Matrices(layout, [](int, int) { return small_number<T>(); }) {}

  T& at(int member, int i, int j) { return this->expected[member * this->stride + layout.place(i, j)]; }
};

// The imaginary parts of a Hermitian diagonal need not be set.
template <class T> Exact hermitian_element(int i, int j) {
  return i == j ? Exact(small_number<T>().real(), NAN) : small_number<T>();
}

// A handle with a pointer mode, and a variant for each case that says which increments and scalars it takes.
struct Session {
  rocblas_handle handle;
  int variant = 0;

  Session() { EXPECT(rocblas_create_handle(&handle) == rocblas_status_success); }
  ~Session() { rocblas_destroy_handle(handle); }

  // The periods have no common factor, so the cases go through every combination.
  void next() {
    ++variant;
    rocblas_set_pointer_mode(handle, on_device() ? rocblas_pointer_mode_device : rocblas_pointer_mode_host);
  }
  bool on_device() const { return variant % 7 < 3; }
  int incx() const { return variant % 5 == 0 ? -2 : variant % 5 == 1 ? 3 : 1; }
  int incy() const { return variant % 11 < 2 ? -1 : variant % 11 < 4 ? 2 : 1; }
  bool has_zero_beta() const { return variant % 13 < 4; }
};

// A scalar, where the pointer mode wants it.
template <class T> struct Scalar {
  T on_host;
  T* pointer = &on_host;

  Scalar(const Session& session, Exact value) : on_host(rounded<T>(value)) {
    if (!session.on_device()) return;
    must(hipMalloc(&pointer, sizeof(T)));
    must(hipMemcpy(pointer, &on_host, sizeof(T), hipMemcpyHostToDevice));
  }
  Scalar(const Scalar&) = delete;
  ~Scalar() {
    if (pointer != &on_host) must(hipFree(pointer));
  }

  Exact value() const { return exact(on_host); }
};

struct Size {
  Format format;
  int n, k;
};

// They reach each kernel, with one tile and with several, and with rows and columns left over.
const Size TRIANGLES[] = {{Format::FULL, 1, 0},      {Format::FULL, 13, 0},     {Format::FULL, 301, 0},
                          {Format::PACKED, 32, 0},   {Format::PACKED, 290, 0},  {Format::BANDED, 70, 0},
                          {Format::BANDED, 9, 20},   {Format::BANDED, 333, 3},  {Format::BANDED, 1100, 41},
                          {Format::BANDED, 600, 270}};
const rocblas_fill FILLS[] = {rocblas_fill_upper, rocblas_fill_lower};
const rocblas_operation OPERATIONS[] = {rocblas_operation_none, rocblas_operation_transpose,
                                        rocblas_operation_conjugate_transpose};

// Sums of `op(A) x`, by the definition.
template <class T> struct Sums {
  std::vector<Exact> sums[COUNT];

  explicit Sums(int n) {
    for (auto& vector : sums) vector.resize(n);
  }

  void add(rocblas_operation operation, int member, int i, int j, Exact element, Vectors<T>& x) {
    if (operation != rocblas_operation_none) std::swap(i, j);
    if (operation == rocblas_operation_conjugate_transpose) element = std::conj(element);
    sums[member][i] += element * exact(x.at(member, j));
  }

  // With a beta of zero, y does not count.
  template <class Y> void expect_in(Vectors<Y>& y, Exact alpha, Exact beta) {
    for (int member = 0; member < COUNT; ++member)
      for (int i = 0; i < y.n; ++i)
        y.at(member, i) = rounded<Y>(alpha * sums[member][i] + (beta == 0.0 ? 0 : beta * exact(y.at(member, i))));
  }
};
