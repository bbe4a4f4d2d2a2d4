// A level 3 problem, and how hipBLAS, OpenBLAS and cuBLAS each solve it.
#pragma once

#include <dlfcn.h>
#include <hipblas/hipblas.h>

#include <string>

#include "contest.h"

enum Routine { GEMM, SYRK, TRSM };

// The result of a product of halves is a float.
struct Type {
  char letter;
  hipDataType input, output;
  int input_bytes, output_bytes, parts;

  bool is_double() const { return output_bytes / parts == 8; }
};

constexpr Type S{'s', HIP_R_32F, HIP_R_32F, 4, 4, 1}, D{'d', HIP_R_64F, HIP_R_64F, 8, 8, 1};
constexpr Type C{'c', HIP_C_32F, HIP_C_32F, 8, 8, 2}, Z{'z', HIP_C_64F, HIP_C_64F, 16, 16, 2};
constexpr Type HALF{'s', HIP_R_16F, HIP_R_32F, 2, 4, 1};

// Matrices have no gaps. SYRK and TRSM take doubles and a lower triangle, which for TRSM is on the left.
struct Problem {
  std::string name;
  Type type;
  int m, n, k, count = 1;
  bool is_a_transposed = false, is_b_transposed = false;
  Routine routine = GEMM;
  char *a, *b, *c;

  int lda() const { return is_a_transposed ? k : m; }
  int ldb() const { return is_b_transposed ? n : k; }
  long a_length() const { return long(m) * k; }
  long b_length() const { return long(k) * n; }
  long c_length() const { return long(m) * n; }
  double operations() const { return (routine == GEMM ? 2.0 : 1.0) * type.parts * type.parts * c_length() * k * count; }

  // Each is followed by a zero, for an imaginary part.
  const void* one() const {
    static const double doubles[2] = {1};
    static const float floats[2] = {1};
    return type.is_double() ? (const void*)doubles : floats;
  }
  static constexpr double ZERO[2] = {};
};

inline void synchronize() { MUST(hipDeviceSynchronize() == hipSuccess); }

inline Contender with_hipblas(hipblasHandle_t handle, const Problem& p) {
  const auto op_a = p.is_a_transposed ? HIPBLAS_OP_T : HIPBLAS_OP_N;
  const auto op_b = p.is_b_transposed ? HIPBLAS_OP_T : HIPBLAS_OP_N;
  const auto lower = HIPBLAS_FILL_MODE_LOWER;
  auto call = [=] {
    const double *one = (const double*)p.one(), *a = (double*)p.a;
    if (p.routine == SYRK) return hipblasDsyrk(handle, lower, op_a, p.n, p.k, one, a, p.lda(), p.ZERO, (double*)p.c, p.m);
    if (p.routine == TRSM)
      return hipblasDtrsm(handle, HIPBLAS_SIDE_LEFT, lower, op_a, HIPBLAS_DIAG_UNIT, p.m, p.n, one, a, p.m, (double*)p.c, p.m);
    return hipblasGemmStridedBatchedEx(handle, op_a, op_b, p.m, p.n, p.k, one, p.a, p.type.input, p.lda(), p.a_length(), p.b,
                                       p.type.input, p.ldb(), p.b_length(), p.ZERO, p.c, p.type.output, p.m, p.c_length(), p.count,
                                       p.type.is_double() ? HIPBLAS_COMPUTE_64F : HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
  };
  return {[=] { MUST(call() == HIPBLAS_STATUS_SUCCESS); }, synchronize};
}

// Every argument of these Fortran functions is an address. A batch is a loop.
inline Contender with_openblas(void* library, const Problem& p) {
  const std::string name = std::string("scipy_") + p.type.letter + (p.routine == GEMM ? "gemm_" : p.routine == SYRK ? "syrk_" : "trsm_");
  const auto function = (void (*)(const void*, ...))dlsym(library, name.c_str());
  MUST(function);
  return {[=] {
    const char *op_a = p.is_a_transposed ? "T" : "N", *op_b = p.is_b_transposed ? "T" : "N";
    const int lda = p.lda(), ldb = p.ldb(), bytes = p.type.output_bytes;
    if (p.routine == SYRK) return function("L", op_a, &p.n, &p.k, p.one(), p.a, &lda, p.ZERO, p.c, &p.m);
    if (p.routine == TRSM) return function("L", "L", op_a, "U", &p.m, &p.n, p.one(), p.a, &p.m, p.c, &p.m);
    for (int i = 0; i < p.count; ++i)
      function(op_a, op_b, &p.m, &p.n, &p.k, p.one(), p.a + i * p.a_length() * bytes, &lda, p.b + i * p.b_length() * bytes, &ldb,
               p.ZERO, p.c + i * p.c_length() * bytes, &p.m);
  }};
}

// Its arguments are all whole numbers and addresses, and hipDataType has CUDA's values.
inline auto nvidias(const char* name) {
  for (const char* file : {"libcuda.so.1", "libcublas.so.13", "libcublas.so.12"})
    if (void* library = dlopen(file, RTLD_NOW); library && dlsym(library, name)) return (int (*)(...))dlsym(library, name);
  fprintf(stderr, "cannot find %s: is cuBLAS on LD_LIBRARY_PATH?\n", name);
  exit(1);
}

inline Contender with_cublas(const Problem& p) {
  enum { LOWER = 0, LEFT = 0, UNIT = 1, COMPUTE_32F = 68, COMPUTE_64F = 70, ANY_ALGORITHM = -1 };
  static void* handle;
  if (!handle) MUST(nvidias("cublasCreate_v2")(&handle) == 0);
  const char* product = p.count == 1 ? "cublasGemmEx" : "cublasGemmStridedBatchedEx";
  const auto function = nvidias(p.routine == GEMM ? product : p.routine == SYRK ? "cublasDsyrk_v2" : "cublasDtrsm_v2");
  const int op_a = p.is_a_transposed, op_b = p.is_b_transposed, compute = p.type.is_double() ? COMPUTE_64F : COMPUTE_32F;
  auto call = [=] {
    if (p.routine == SYRK) return function(handle, LOWER, op_a, p.n, p.k, p.one(), p.a, p.lda(), p.ZERO, p.c, p.m);
    if (p.routine == TRSM) return function(handle, LEFT, LOWER, op_a, UNIT, p.m, p.n, p.one(), p.a, p.m, p.c, p.m);
    if (p.count == 1)
      return function(handle, op_a, op_b, p.m, p.n, p.k, p.one(), p.a, p.type.input, p.lda(), p.b, p.type.input, p.ldb(), p.ZERO,
                      p.c, p.type.output, p.m, compute, ANY_ALGORITHM);
    return function(handle, op_a, op_b, p.m, p.n, p.k, p.one(), p.a, p.type.input, p.lda(), p.a_length(), p.b, p.type.input, p.ldb(),
                    p.b_length(), p.ZERO, p.c, p.type.output, p.m, p.c_length(), p.count, compute, ANY_ALGORITHM);
  };
  return {[=] { MUST(call() == 0); }, [wait = nvidias("cuCtxSynchronize")] { MUST(wait() == 0); }};
}
