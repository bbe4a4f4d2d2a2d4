// Handles, modes, copies and the workspace, and the statuses that bad arguments get from them and from level 1.
// flags: -lhipblas -lrocblas
#include <rocblas/internal/rocblas_device_malloc.hpp>
#include <string>

#include "support/vectors.h"

void bad_arguments(rocblas_handle handle) {
  Batch<float> x(4, 1, 1);
  float zero = 0, one = 1, result = 7;
  const rocblas_datatype f32 = type_of<float>, f64 = type_of<double>;
  EXPECT(rocblas_saxpy(nullptr, 0, &one, x.data, 1, x.data, 1) == rocblas_status_invalid_handle);
  EXPECT(hipblasSaxpy(nullptr, 4, &one, x.data, 1, x.data, 1) == HIPBLAS_STATUS_NOT_INITIALIZED);
  EXPECT(rocblas_saxpy(handle, -1, nullptr, nullptr, 1, nullptr, 1) == rocblas_status_success);
  EXPECT(rocblas_saxpy(handle, 4, &zero, nullptr, 1, nullptr, 1) == rocblas_status_success);
  EXPECT(rocblas_saxpy(handle, 4, &one, nullptr, 1, x.data, 1) == rocblas_status_invalid_pointer);
  EXPECT(hipblasSaxpy(handle, 4, nullptr, x.data, 1, x.data, 1) == HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT(rocblas_sscal(handle, 4, &one, nullptr, 1) == rocblas_status_invalid_pointer);
  EXPECT(rocblas_scal_ex(handle, 4, &one, f32, nullptr, f32, 1, f32) == rocblas_status_success);
  EXPECT(rocblas_scal_ex(handle, 4, &zero, f32, x.data, f32, 1, f64) == rocblas_status_not_implemented);
  EXPECT(rocblas_scal_ex(handle, 4, &zero, f32, x.data, f32, 1, rocblas_datatype_invalid) ==
         rocblas_status_not_implemented);
  EXPECT(hipblasScalEx(handle, 4, &zero, HIP_R_32F, x.data, HIP_R_64I, 1, HIP_R_32F) == HIPBLAS_STATUS_INVALID_ENUM);
  EXPECT(rocblas_sdot(handle, 4, x.data, 1, nullptr, 1, &result) == rocblas_status_invalid_pointer);
  EXPECT(rocblas_sdot_batched(handle, 4, nullptr, 1, nullptr, 1, 0, nullptr) == rocblas_status_success);
  EXPECT(rocblas_sasum_batched(handle, 4, nullptr, 1, 0, nullptr) == rocblas_status_invalid_pointer);
  EXPECT(rocblas_sasum_batched_64(handle, 4, x.table, 1, INT64_MAX, &result) == rocblas_status_invalid_size);
  EXPECT(rocblas_srotg(handle, &one, &result, &zero, nullptr) == rocblas_status_invalid_pointer);
  EXPECT(hipblasSgetrf(handle, 2, x.data, 2, nullptr, nullptr) == HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT(x.is_as_expected() && one == 1 && result == 7);
}

void modes(rocblas_handle handle) {
  hipblasAtomicsMode_t atomics;
  SUCCEEDS(hipblasGetAtomicsMode(handle, &atomics));
  EXPECT(atomics == HIPBLAS_ATOMICS_NOT_ALLOWED);
  SUCCEEDS(rocblas_set_atomics_mode(handle, rocblas_atomics_allowed));
  SUCCEEDS(hipblasGetAtomicsMode(handle, &atomics));
  EXPECT(atomics == HIPBLAS_ATOMICS_ALLOWED);
  EXPECT(hipblasSetMathMode(handle, HIPBLAS_TF32_TENSOR_OP_MATH) == HIPBLAS_STATUS_NOT_SUPPORTED);

  hipEvent_t start, stop;
  must(hipEventCreate(&start));
  must(hipEventCreate(&stop));
  ROCBLAS_INVOKE_START_STOP_EVENTS(handle, start, stop, SUCCEEDS(rocblas_scopy(handle, 0, nullptr, 1, nullptr, 1)));
  float milliseconds;
  must(hipEventSynchronize(stop));
  must(hipEventElapsedTime(&milliseconds, start, stop));
  must(hipEventDestroy(start));
  must(hipEventDestroy(stop));
}

void copies() {
  const short matrix[] = {1, 2, 0, 3, 4, 0};
  short* on_device;
  must(hipMalloc(&on_device, 8 * sizeof(short)));
  short back[4] = {};
  SUCCEEDS(hipblasSetMatrix(2, 2, sizeof(short), matrix, 3, on_device, 4));
  SUCCEEDS(rocblas_get_matrix_async_64(2, 2, sizeof(short), on_device, 4, back, 2, nullptr));
  must(hipDeviceSynchronize());
  EXPECT(back[0] == 1 && back[1] == 2 && back[2] == 3 && back[3] == 4);
  SUCCEEDS(hipblasGetVector(2, sizeof(short), on_device + 1, 4, back, 2));
  EXPECT(back[0] == 2 && back[1] == 2 && back[2] == 4 && back[3] == 4);

  EXPECT(rocblas_set_vector(0, 0, nullptr, 0, nullptr, 0) == rocblas_status_success);
  EXPECT(rocblas_set_vector(2, 2, matrix, -1, on_device, 1) == rocblas_status_invalid_size);
  EXPECT(rocblas_set_vector_64(2, 4, matrix, INT64_MAX, on_device, 1) == rocblas_status_invalid_size);
  EXPECT(rocblas_set_matrix(3, 1, 2, matrix, 2, on_device, 3) == rocblas_status_invalid_size);
  EXPECT(rocblas_get_matrix(1, 1, 2, on_device, 1, nullptr, 1) == rocblas_status_invalid_pointer);
  EXPECT(rocblas_pointer_to_mode(on_device) == rocblas_pointer_mode_device);
  EXPECT(rocblas_pointer_to_mode(back) == rocblas_pointer_mode_host);
  must(hipFree(on_device));
}

void size_query(rocblas_handle handle) {
  Batch<float> x(4, 1, 1);
  const float zero = 0;
  size_t bytes;
  EXPECT(rocblas_stop_device_memory_size_query(handle, &bytes) == rocblas_status_size_query_mismatch);
  SUCCEEDS(rocblas_start_device_memory_size_query(handle));
  EXPECT(rocblas_is_device_memory_size_query(handle));
  EXPECT(rocblas_sscal(handle, 4, &zero, x.data, 1) == rocblas_status_size_unchanged && x.is_as_expected());
  // Some of these sizes go in registers, and some on the stack.
  EXPECT(rocblas_set_optimal_device_memory_size(handle, 1, 64, 0, 65, 1, 1, 1, 640) == rocblas_status_size_increased);
  EXPECT(rocblas_set_optimal_device_memory_size(handle, 100) == rocblas_status_size_unchanged);
  SUCCEEDS(rocblas_stop_device_memory_size_query(handle, &bytes));
  EXPECT(bytes == 17 * 64);
}

void loans(rocblas_handle handle) {
  rocblas_device_malloc pieces(handle, 100, 0, 8);
  EXPECT(bool(pieces) && pieces[1] == nullptr && pieces[3] == nullptr);
  EXPECT(static_cast<char*>(pieces[2]) - static_cast<char*>(pieces[0]) == 128);
  must(hipMemset(pieces[2], 0, 8));
}

void own_workspace(rocblas_handle handle) {
  void* memory;
  must(hipMalloc(&memory, 256));
  SUCCEEDS(rocblas_set_workspace(handle, memory, 256));
  size_t bytes;
  SUCCEEDS(rocblas_get_device_memory_size(handle, &bytes));
  EXPECT(bytes == 256 && !rocblas_is_managing_device_memory(handle));
  rocblas_device_malloc too_much(handle, 257);
  EXPECT(!too_much);
  SUCCEEDS(hipblasSetWorkspace(handle, nullptr, 0));
  EXPECT(rocblas_is_managing_device_memory(handle));
  must(hipFree(memory));
}

void texts() {
  EXPECT(std::string(hipblasStatusToString(HIPBLAS_STATUS_INVALID_ENUM)) == "HIPBLAS_STATUS_INVALID_ENUM");
  EXPECT(std::string(rocblas_status_to_string(rocblas_status_invalid_size)) == "rocblas_status_invalid_size");
  size_t size;
  char version[100];
  SUCCEEDS(rocblas_get_version_string_size(&size));
  EXPECT(rocblas_get_version_string(version, size - 1) == rocblas_status_invalid_size);
  SUCCEEDS(rocblas_get_version_string(version, size));
  int major, minor;
  EXPECT(sscanf(version, "%d.%d.", &major, &minor) == 2 && major == ROCBLAS_VERSION_MAJOR &&
         minor == ROCBLAS_VERSION_MINOR);
}

void numbers_of_the_headers() {
  const C64 z(3, -4);
  EXPECT(std::abs(z) == 5 && asum(z) == 7 && z * std::conj(z) == 25 && 2 * z - 1 == C64(5, -8));
  EXPECT(C64(4, 2) / C64(0, 2) == C64(1, -2) && 4 / C64(2, 2) == C64(1, -1) && C64(6, 2) / C64(2, 0) == C64(3, 1));
  const float tie = 1 + 3 * 0x1p-8f;
  EXPECT(Bfloat(tie).data == 0x3f82 && Bfloat(tie, Bfloat::rocblas_round_near_zero).data == 0x3f81);
  EXPECT(std::isnan(Bfloat(as<float>(0x7f800001))) && float(Bfloat(2) * Bfloat(3)) == 6);
}

int main() {
  rocblas_initialize();
  rocblas_handle handle;
  SUCCEEDS(rocblas_create_handle(&handle));
  for (auto test : {bad_arguments, modes, size_query, loans, own_workspace}) test(handle);
  SUCCEEDS(rocblas_destroy_handle(handle));
  EXPECT(rocblas_destroy_handle(handle) == rocblas_status_invalid_handle);
  copies();
  texts();
  numbers_of_the_headers();
  return verdict();
}
