// Level 3 refuses bad arguments as rocBLAS does and touches nothing, and takes null for what it need not read.
// flags: -std=c++20 -lrocblas -lhipblas
#define ROCBLAS_BETA_FEATURES_API
#include "support/matrices.h"

constexpr int N = 4;
constexpr rocblas_diagonal UNIT = rocblas_diagonal_unit;
constexpr rocblas_status POINTER = rocblas_status_invalid_pointer, SIZE = rocblas_status_invalid_size;
constexpr rocblas_status VALUE = rocblas_status_invalid_value, UNSUPPORTED = rocblas_status_not_implemented;

void refusals(rocblas_handle handle) {
  Matrices<float> matrices(N, N, 3);
  float *a = matrices.table[0], *b = matrices.table[1], *c = matrices.table[2];
  Scalar<float> scalars[] = {{handle, 0}, {handle, 1}, {handle, 2}};
  const float *zero = scalars[0].get(), *one = scalars[1].get(), *two = scalars[2].get();

  EXPECT(rocblas_sgemm(nullptr, PLAIN, PLAIN, -1, N, N, one, a, N, b, N, two, c, N) == rocblas_status_invalid_handle);
  EXPECT(rocblas_sgemm(handle, rocblas_operation(0), PLAIN, -1, N, N, one, a, N, b, N, two, c, N) == VALUE);
  EXPECT(rocblas_sgemm(handle, PLAIN, PLAIN, 0, N, -1, one, a, N, b, N, two, c, N) == SIZE);
  EXPECT(rocblas_sgemm(handle, TRANSPOSE, PLAIN, 1, N, N, one, a, N - 1, b, N, two, nullptr, N) == SIZE);
  EXPECT(rocblas_sgemm_strided_batched(handle, PLAIN, PLAIN, 0, N, N, one, a, N, 0, b, N, 0, two, c, N, 0, -1) == SIZE);
  EXPECT(rocblas_sgemm(handle, PLAIN, PLAIN, N, N, N, one, a, N, nullptr, N, two, c, N) == POINTER);
  EXPECT(rocblas_sgemm(handle, PLAIN, PLAIN, N, N, N, zero, a, N, b, N, two, nullptr, N) == POINTER);
  EXPECT(rocblas_sgemm(handle, PLAIN, PLAIN, N, N, 0, one, a, N, b, N, nullptr, c, N) == POINTER);
  SUCCEEDS(rocblas_sgemm(handle, PLAIN, PLAIN, N, 0, N, nullptr, nullptr, N, nullptr, N, nullptr, nullptr, N));
  SUCCEEDS(rocblas_sgemm(handle, PLAIN, PLAIN, N, N, N, zero, nullptr, N, nullptr, N, one, nullptr, N));
  SUCCEEDS(rocblas_sgemm(handle, PLAIN, PLAIN, N, N, 0, nullptr, nullptr, N, nullptr, N, one, c, N));

  auto gemm_ex = [&](rocblas_datatype input, rocblas_datatype sum, int ldd, uint32_t flags) {
    return rocblas_gemm_ex(handle, PLAIN, PLAIN, N, N, N, one, a, input, N, b, input, N, two, c, type_of<float>, N, c,
                           type_of<float>, ldd, sum, rocblas_gemm_algo_standard, 0, flags);
  };
  EXPECT(gemm_ex(type_of<float>, type_of<float>, N + 1, 0) == SIZE);
  EXPECT(gemm_ex(rocblas_datatype_i8_r, type_of<float>, N, 0) == UNSUPPORTED);
  EXPECT(gemm_ex(type_of<Half>, type_of<Half>, N, 0) == UNSUPPORTED);
  SUCCEEDS(gemm_ex(type_of<float>, type_of<float>, N, rocblas_gemm_flags_check_solution_index));

  EXPECT(rocblas_sgemmt(handle, FULL, PLAIN, PLAIN, -1, N, one, a, N, b, N, two, c, N) == VALUE);
  EXPECT(rocblas_ssymm(handle, rocblas_side_both, UPPER, N, N, one, a, N, b, N, two, c, N) == VALUE);
  EXPECT(rocblas_ssymm(handle, RIGHT, UPPER, 1, N, one, a, N - 1, b, N, two, c, N) == SIZE);
  EXPECT(rocblas_csyrk(handle, UPPER, ADJOINT, 0, 0, nullptr, nullptr, 1, nullptr, nullptr, 1) == VALUE);
  EXPECT(rocblas_cherk(handle, UPPER, TRANSPOSE, 0, 0, nullptr, nullptr, 1, nullptr, nullptr, 1) == VALUE);
  EXPECT(rocblas_ssyr2k(handle, UPPER, ADJOINT, 1, N, one, a, N, b, N - 1, two, c, N) == SIZE);
  EXPECT(rocblas_strmm(handle, LEFT, UPPER, PLAIN, UNIT, N, N, one, a, N, c, N, c, N + 1) == VALUE);
  EXPECT(rocblas_strsm(handle, LEFT, UPPER, PLAIN, UNIT, N, N, zero, a, N, nullptr, N) == POINTER);
  EXPECT(rocblas_trsm_ex(handle, LEFT, UPPER, PLAIN, UNIT, N, N, one, a, N, c, N, nullptr, 0, type_of<Half>) == UNSUPPORTED);
  EXPECT(rocblas_strtri(handle, UPPER, UNIT, N, a, N, c, N - 1) == SIZE);
  EXPECT(rocblas_sgeam(handle, TRANSPOSE, PLAIN, N, N, one, c, N, two, b, N, c, N) == SIZE);
  EXPECT(rocblas_sdgmm(handle, LEFT, N, N, a, N, nullptr, 1, c, N) == POINTER);
  EXPECT(matrices.is_as_expected());
}

void solutions(rocblas_handle handle) {
  int list[2] = {0, 0}, size = 0;
  const rocblas_datatype type = type_of<float>;
  SUCCEEDS(rocblas_gemm_ex_get_solutions_by_type(handle, type, type, type, 0, nullptr, &size));
  EXPECT(size >= 1);
  size = 1;
  SUCCEEDS(rocblas_gemm_ex_get_solutions_by_type(handle, type, type, type, 0, list, &size));
  EXPECT(list[0] != 0 && list[1] == 0);
  EXPECT(rocblas_gemm_ex_get_solutions_by_type(handle, type, type, type, 0, list, nullptr) == POINTER);
}

int main() {
  in_both_modes(refusals);
  in_both_modes(solutions);
  return verdict();
}
