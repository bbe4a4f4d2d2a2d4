// What a Fortran BLAS on top of hipBLAS needs. Every argument comes by reference, and every array lies on the host.
#pragma once

#include <hipblas/hipblas.h>

#include <cstdio>
#include <cstdlib>

using Int = const int&;
using Letter = const char&;

inline void must(int status, const char* what) {
  if (status == 0) return;
  std::fprintf(stderr, "%s returned %d\n", what, status);
  std::exit(1);
}

inline hipblasHandle_t handle() {
  static hipblasHandle_t shared = nullptr;
  if (!shared) must(hipblasCreate(&shared), "hipblasCreate");
  return shared;
}

#define CALL(name, ...) must(hipblas##name(handle(), __VA_ARGS__), #name)

// A copy on the device, for one call. Inputs are copied back too, so that the testers see if one was changed.
template <class T> class Staged {
  T* on_host;
  T* on_device = nullptr;
  size_t bytes;

 public:
  Staged(T* on_host, int count) : on_host(on_host), bytes(count > 0 ? count * sizeof(T) : 0) {
    // hipBLAS refuses a null array in some calls that would not read it.
    must(hipMalloc(reinterpret_cast<void**>(&on_device), bytes ? bytes : 1), "hipMalloc");
    must(hipMemcpy(on_device, on_host, bytes, hipMemcpyHostToDevice), "hipMemcpy");
  }
  Staged(const Staged&) = delete;
  ~Staged() {
    must(hipMemcpy(on_host, on_device, bytes, hipMemcpyDeviceToHost), "hipMemcpy");
    must(hipFree(on_device), "hipFree");
  }

  operator T*() const { return on_device; }
};

// Each stands for the array, and for its increment or leading dimension if it has one.
#define VECTOR(x, n) Staged(x, (n) > 0 ? 1 + ((n) - 1) * std::abs(inc##x) : 0), inc##x
#define MATRIX(a, columns) Staged(a, ld##a * (columns)), ld##a
#define PACKED(a) Staged(a, n * (n + 1) / 2)

inline hipblasOperation_t operation(char letter) {
  return letter == 'N' ? HIPBLAS_OP_N : letter == 'T' ? HIPBLAS_OP_T : HIPBLAS_OP_C;
}
inline hipblasFillMode_t fill(char letter) { return letter == 'U' ? HIPBLAS_FILL_MODE_UPPER : HIPBLAS_FILL_MODE_LOWER; }
inline hipblasDiagType_t diagonal(char letter) { return letter == 'U' ? HIPBLAS_DIAG_UNIT : HIPBLAS_DIAG_NON_UNIT; }
inline hipblasSideMode_t side(char letter) { return letter == 'L' ? HIPBLAS_SIDE_LEFT : HIPBLAS_SIDE_RIGHT; }

// Each calls a macro with the function's name in Fortran and in hipBLAS, its type of element, and its real type.
#define REAL(ROUTINE, name) ROUTINE(s##name##_, S##name, float, float) ROUTINE(d##name##_, D##name, double, double)
#define COMPLEX(ROUTINE, name) \
  ROUTINE(c##name##_, C##name, hipComplex, float) ROUTINE(z##name##_, Z##name, hipDoubleComplex, double)
#define ALL(ROUTINE, name) REAL(ROUTINE, name) COMPLEX(ROUTINE, name)
