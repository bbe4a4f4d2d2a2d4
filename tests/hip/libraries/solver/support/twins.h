// What the tests of rocSOLVER share. Each array has a twin, which Debian's LAPACK works on with netlib's own BLAS.
#pragma once

#include <rocsolver/rocsolver.h>

#include "../../blas/support/matrices.h"

// With these, that LAPACK needs nothing of Fortran's library.
extern "C" void xerbla_(const char* name, const int* place) { EXPECT(false, "argument %d of %.6s", *place, name); }
extern "C" void _gfortran_concat_string(size_t, char* result, size_t, const char* left, size_t, const char* right) {
  result[0] = *left, result[1] = *right;
}

#define DECLARE_PAIR(real, complex) extern "C" void s##real##_(...), d##real##_(...), c##complex##_(...), z##complex##_(...);
#define DECLARE(name) DECLARE_PAIR(name, name)

// The function in T's precision. A pair has one name for real numbers and another for complex ones.
#define ROC_PAIR(real, complex) of_type<T>(rocsolver_s##real, rocsolver_d##real, rocsolver_c##complex, rocsolver_z##complex)
#define ROC(name) ROC_PAIR(name, name)
#define LAPACK_PAIR(real, complex) Fortran{of_type<T>(s##real##_, d##real##_, c##complex##_, z##complex##_)}
#define LAPACK(name) LAPACK_PAIR(name, name)

// It passes every argument by address, and then the lengths of the letters.
struct Fortran {
  void (*routine)(...);

  static const void* address(const auto& value) {
    if constexpr (std::is_pointer_v<std::decay_t<decltype(value)>>) return value;
    else return &value;
  }
  void operator()(const auto&... arguments) const { routine(address(arguments)..., 1L, 1L, 1L, 1L); }
};

inline char letter(rocblas_operation operation) { return "NTC"[operation - PLAIN]; }
inline char letter(rocblas_fill fill) { return fill == UPPER ? 'U' : 'L'; }
inline char letter(rocblas_side side) { return side == LEFT ? 'L' : 'R'; }

template <class T> constexpr rocblas_operation ADJOINT_OF = rocblas_is_complex<T> ? ADJOINT : TRANSPOSE;
template <class T> constexpr double TOLERANCE = std::is_integral_v<T> ? 0 : sizeof(std::abs(T())) == 4 ? 5e-4 : 1e-10;

// The columns and the members have gaps between them, which are compared too.
template <class T> struct Twins {
  int rows, columns, count;
  int ld = rows + 3;
  int64_t stride = int64_t(ld) * columns + 5;
  T* data = managed<T>(stride * count);
  T** table = managed<T*>(count);
  std::vector<T> twins;

  Twins(int rows, int columns = 1, int count = 1) : rows(rows), columns(columns), count(count), twins(stride * count) {
    const auto random = [] { return int(random_bits() % 2001) / 1000.0 - 1; };
    for (T& value : twins) value = rounded<T>({random(), random()});
    for (int member = 0; member < count; ++member) table[member] = data + member * stride;
    adopt();
  }
  Twins(const Twins&) = delete;
  ~Twins() { must(hipFree(data)), must(hipFree(table)); }

  T* twin(int member = 0) { return twins.data() + member * stride; }
  T& at(int member, int row, int column) { return twin(member)[row + column * ld]; }

  // Gives the device what the twins hold.
  void adopt() {
    must(hipDeviceSynchronize());
    std::copy(twins.begin(), twins.end(), data);
  }

  // One large element in each column makes it well conditioned, and leaves no doubt about its pivots.
  void make_dominant(bool is_shuffled = false) {
    for (int member = 0; member < count; ++member) {
      std::vector<int> places(rows);
      std::iota(places.begin(), places.end(), 0);
      for (int row = 0; row < rows && is_shuffled; ++row) std::swap(places[row], places[random_bits() % (row + 1)]);
      for (int i = 0; i < std::min(rows, columns); ++i) at(member, places[i], i) = T(4 * std::sqrt(rows + columns));
    }
    adopt();
  }

  // Errors are measured against the largest element of their column. Afterwards both sides are the same again.
  bool agrees() {
    must(hipDeviceSynchronize());
    bool is_close = true;
    for (int64_t first = 0; first < stride * count; first += ld) {
      const int64_t end = std::min(first + ld, stride * count);
      double largest = 0;
      for (int64_t i = first; i < end; ++i) largest = std::max(largest, std::abs(exact(twins[i])));
      for (int64_t i = first; i < end; ++i) is_close &= std::abs(exact(data[i]) - exact(twins[i])) <= TOLERANCE<T> * largest;
    }
    adopt();
    return is_close;
  }
};

inline rocblas_handle handle;

// A workspace and its length, for LAPACK.
constexpr int WORK_LENGTH = 1 << 15;
inline C64 work[WORK_LENGTH];
#define WORK work, WORK_LENGTH
