// General products of every type and shape are exact, and read only what BLAS lets them.
// env:
// env: ROSEHIP_LIBRARIES=portable
// flags: -std=c++20 -fcx-limited-range -lrocblas -lhipblas
#include "support/matrices.h"

struct Size {
  int m, n, k, count;
};

template <class Input, class Output, class Sum>
void gemm_ex(rocblas_handle handle, Size size, rocblas_operation op_a, rocblas_operation op_b, int scalars, bool has_d) {
  const auto [m, n, k, count] = size;
  auto type = []<class T>(T) { return std::is_integral_v<T> ? sizeof(T) == 1 ? rocblas_datatype_i8_r : rocblas_datatype_i32_r : type_of<T>; };
  Matrices<Input> a(m, k, count, op_a), b(k, n, count, op_b);
  Matrices<Output> c(m, n, count), other(m, n, count);
  Matrices<Output>& d = has_d ? other : c;
  Scalar<Sum> alpha(handle, SCALARS[scalars][0]), beta(handle, SCALARS[scalars][1]);
  a.poison_if(alpha.value == 0.0);
  c.poison_if(beta.value == 0.0);
  d.for_each([&](int member, int row, int column) { d(member, row, column) = c(member, row, column); });
  expect_product(d, k, alpha.value, after(op_a, a.elements()), after(op_b, b.elements()), beta.value);
  const rocblas_datatype in = type(Input()), out = type(Output()), sum = type(Sum());
  const rocblas_gemm_algo algo = rocblas_gemm_algo_standard;
  if (scalars % 2)
    SUCCEEDS(rocblas_gemm_batched_ex(handle, op_a, op_b, m, n, k, alpha.get(), a.table, in, a.ld, b.table, in, b.ld,
                                     beta.get(), c.table, out, c.ld, d.table, out, d.ld, count, sum, algo, 0, 0));
  else
    SUCCEEDS(rocblas_gemm_strided_batched_ex(handle, op_a, op_b, m, n, k, alpha.get(), a.data, in, a.ld, a.stride,
                                             b.data, in, b.ld, b.stride, beta.get(), c.data, out, c.ld, c.stride,
                                             d.data, out, d.ld, d.stride, count, sum, algo, 0, 0));
  EXPECT(d.is_as_expected() && c.is_as_expected(), "types %d %d %d, %d x %d x %d, operations %d %d, scalars %d", in, out,
         sum, m, n, k, op_a, op_b, scalars);
}

template <class Input, class Output = Input, class Sum = Output> void gemm_ex(rocblas_handle handle) {
  for (rocblas_operation op_a : {PLAIN, TRANSPOSE, ADJOINT})
    for (rocblas_operation op_b : {PLAIN, TRANSPOSE, ADJOINT}) gemm_ex<Input, Output, Sum>(handle, {19, 13, 21, 2}, op_a, op_b, 0, false);
  for (int scalars = 0; scalars < 4; ++scalars)
    for (bool has_d : {false, true}) gemm_ex<Input, Output, Sum>(handle, {8, 5, 12, 3}, TRANSPOSE, PLAIN, scalars, has_d);
  gemm_ex<Input, Output, Sum>(handle, {3, 4, 0, 1}, PLAIN, PLAIN, 0, true);
  // A program that asks for sums of halves may get them, and those are exact only while they are small.
  if (std::is_same_v<Sum, Half>) return;
  for (rocblas_operation op_a : {PLAIN, TRANSPOSE})
    for (Size thin : {Size{70, 3, 300, 1}, Size{5, 6, 20'000, 2}}) gemm_ex<Input, Output, Sum>(handle, thin, op_a, PLAIN, 0, false);
}

// They have several tiles and blocks of depth, and enough members to get the large tiles of any GPU.
template <class Input, class Output = Input, class Sum = Output> void large(rocblas_handle handle) {
  gemm_ex<Input, Output, Sum>(handle, {277, 131, 530, 1}, TRANSPOSE, PLAIN, 0, false);
  gemm_ex<Input, Output, Sum>(handle, {131, 131, 9, 16}, PLAIN, ADJOINT, 1, false);
}

template <class T> void gemm_and_gemmt(rocblas_handle handle) {
  const int n = 41, k = 7, count = 2;
  Matrices<T> a(n, k, count), b(k, n, count, ADJOINT), c(n, n, count);
  Scalar<T> alpha(handle, SCALARS[0][0]), beta(handle, SCALARS[0][1]);
  expect_product(c, k, alpha.value, a.elements(), after(ADJOINT, b.elements()), beta.value);
  SUCCEEDS(OF_TYPE(T, gemm_batched_64)(handle, PLAIN, ADJOINT, n, n, k, alpha.get(), TABLE(a), TABLE(b), beta.get(), TABLE(c), count));
  for (rocblas_fill part : {UPPER, LOWER}) {
    expect_product(c, k, alpha.value, a.elements(), after(ADJOINT, b.elements()), beta.value, part);
    SUCCEEDS(OF_TYPE(T, gemmt_strided_batched)(handle, part, PLAIN, ADJOINT, n, k, alpha.get(), STRIDED(a), STRIDED(b), beta.get(),
                                               STRIDED(c), count));
  }
  EXPECT(c.is_as_expected());
}

// Sums of halves would stall at 2,048, and products in TF32 would lose the low bit.
void accuracy() {
  hipblasHandle_t handle;
  SUCCEEDS(hipblasCreate(&handle));
  const int n = 64, k = 4096;
  const float one = 1, zero = 0, odd = 1 + 0x1p-20f;
  Half* halves = managed<Half>(n * k);
  Half* sums = managed<Half>(n * n);
  std::fill_n(halves, n * k, Half(1));
  SUCCEEDS(hipblasGemmEx(handle, HIPBLAS_OP_T, HIPBLAS_OP_N, n, n, k, &one, halves, HIP_R_16F, k, halves, HIP_R_16F, k, &zero,
                         sums, HIP_R_16F, n, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT));
  must(hipDeviceSynchronize());
  EXPECT(std::count(sums, sums + n * n, Half(k)) == n * n);

  float* diagonal = managed<float>(n * n);
  float* square = managed<float>(n * n);
  for (int i = 0; i < n; ++i) diagonal[i * n + i] = odd;
  SUCCEEDS(hipblasSgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n, &one, diagonal, n, diagonal, n, &zero, square, n));
  must(hipDeviceSynchronize());
  EXPECT(square[0] == odd * odd && square[1] == 0);
  for (void* array : std::array<void*, 4>{halves, sums, diagonal, square}) must(hipFree(array));
  SUCCEEDS(hipblasDestroy(handle));
}

int main() {
  in_both_modes([](rocblas_handle handle) {
    gemm_ex<float>(handle);
    gemm_ex<double>(handle);
    gemm_ex<C32>(handle);
    gemm_ex<C64>(handle);
    gemm_ex<Half>(handle);
    gemm_ex<Half, Half, float>(handle);
    gemm_ex<Half, float>(handle);
    gemm_ex<Bfloat, Bfloat, float>(handle);
    gemm_ex<Bfloat, float>(handle);
    gemm_ex<int8_t, int32_t>(handle);
    gemm_and_gemmt<double>(handle);
    gemm_and_gemmt<C32>(handle);
  });
  rocblas_handle handle;
  SUCCEEDS(rocblas_create_handle(&handle));
  large<Half, float>(handle);
  large<C64>(handle);
  accuracy();
  return verdict();
}
