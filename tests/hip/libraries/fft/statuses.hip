// Bad arguments. The first two groups get the same statuses from AMD's libraries in ROCm 7.2.4.
// flags: -lhipfft -lrocfft
// output: hipfftXtSetCallback is not supported
// output: rocfft_execution_info_set_store_callback is not supported
// output: hipfftXtSetGPUs is not supported
#include <hipfft/hipfftXt.h>
#include <rocfft/rocfft.h>

#include <cmath>
#include <cstring>

#include "../../programs/support/must.h"

#define HIPFFT(call, status) MUST((call) == HIPFFT_##status)
#define ROCFFT(call, status) MUST((call) == rocfft_status_##status)

constexpr size_t BYTES = 1024;
static float2 *in, *out;
static int four[] = {4, 4, 4, 4}, negative[] = {-1};
static const size_t lengths[] = {4, 4, 4, 4};

static hipfftResult size_of(int rank, int* n, int* embedding, int stride, int distance, int batch) {
  size_t bytes;
  return hipfftEstimateMany(rank, n, embedding, stride, distance, embedding, 1, 4, HIPFFT_C2C, batch, &bytes);
}

static void hipfft_as_on_rocm() {
  size_t bytes;
  HIPFFT(hipfftEstimate1d(-1, HIPFFT_C2C, 1, &bytes), INVALID_SIZE);
  HIPFFT(hipfftEstimate1d(4, HIPFFT_C2C, -1, &bytes), INVALID_SIZE);
  HIPFFT(hipfftEstimate1d(4, hipfftType(1), 1, &bytes), NOT_IMPLEMENTED);
  HIPFFT(hipfftEstimate1d(-4, hipfftType(1), 1, &bytes), INVALID_SIZE);
  HIPFFT(hipfftEstimate1d(4, HIPFFT_C2C, 0, nullptr), SUCCESS);
  HIPFFT(hipfftEstimate3d(4, -4, 4, HIPFFT_C2C, &bytes), INVALID_SIZE);
  HIPFFT(size_of(-1, four, nullptr, 1, 4, 1), INVALID_VALUE);
  HIPFFT(size_of(4, four, nullptr, 1, 4, 1), PARSE_ERROR);
  HIPFFT(size_of(1, negative, nullptr, 1, 4, 1), INVALID_VALUE);
  HIPFFT(size_of(1, four, nullptr, -1, 4, 1), INVALID_VALUE);
  HIPFFT(size_of(1, four, nullptr, 1, -4, 1), INVALID_VALUE);
  HIPFFT(size_of(1, four, negative, 1, 4, 1), INVALID_SIZE);
  HIPFFT(size_of(1, four, nullptr, 1, 4, -1), INVALID_SIZE);
  HIPFFT(hipfftEstimateMany(1, four, four, 1, 4, nullptr, 1, 4, HIPFFT_C2C, 1, &bytes), INVALID_VALUE);
  HIPFFT(hipfftEstimateMany(1, four, four, 1, 4, four, 1, 4, HIPFFT_C2C, 1, nullptr), INVALID_VALUE);

  hipfftHandle plan;
  HIPFFT(hipfftCreate(&plan), SUCCESS);
  HIPFFT(hipfftExtPlanScaleFactor(plan, NAN), INVALID_VALUE);
  HIPFFT(hipfftExecC2C(plan, in, out, HIPFFT_FORWARD), EXEC_FAILED);
  HIPFFT(hipfftXtExec(plan, in, out, HIPFFT_FORWARD), INTERNAL_ERROR);
  long long length = 4;
  const auto typed = [&](hipDataType from, hipDataType to, hipDataType execution) {
    return hipfftXtMakePlanMany(plan, 1, &length, nullptr, 1, 4, from, nullptr, 1, 4, to, 1, &bytes, execution);
  };
  HIPFFT(typed(HIP_R_32F, HIP_R_32F, HIP_C_32F), INVALID_VALUE);
  HIPFFT(typed(HIP_C_32F, HIP_C_32F, HIP_C_64F), INVALID_VALUE);
  HIPFFT(typed(HIP_C_16BF, HIP_C_16BF, HIP_C_16BF), NOT_IMPLEMENTED);

  // Its strides differ, so it cannot run in place.
  HIPFFT(hipfftMakePlanMany(plan, 1, four, four, 1, 4, four, 2, 8, HIPFFT_C2C, 1, &bytes), SUCCESS);
  HIPFFT(hipfftExecC2C(plan, out, out, HIPFFT_FORWARD), EXEC_FAILED);
  HIPFFT(hipfftExecC2C(plan, nullptr, out, HIPFFT_FORWARD), EXEC_FAILED);
  HIPFFT(hipfftExecC2C(plan, in, nullptr, HIPFFT_FORWARD), EXEC_FAILED);
  HIPFFT(hipfftExecC2C(plan, in, out, 0), EXEC_FAILED);
  HIPFFT(hipfftXtExec(plan, in, out, 0), INTERNAL_ERROR);
  HIPFFT(hipfftXtClearCallback(plan, HIPFFT_CB_LD_COMPLEX), SUCCESS);
  HIPFFT(hipfftXtClearCallback(plan, HIPFFT_CB_LD_REAL), INVALID_VALUE);
  HIPFFT(hipfftXtSetCallbackSharedSize(plan, HIPFFT_CB_LD_COMPLEX, 4), INVALID_VALUE);
  HIPFFT(hipfftDestroy(plan), SUCCESS);
  HIPFFT(hipfftDestroy(nullptr), SUCCESS);
  HIPFFT(hipfftSetAutoAllocation(nullptr, 0), SUCCESS);

  HIPFFT(hipfftPlan1d(&plan, 4, HIPFFT_R2C, 1), SUCCESS);
  HIPFFT(hipfftExecC2R(plan, in, (float*)out), EXEC_FAILED);
  HIPFFT(hipfftDestroy(plan), SUCCESS);

  int version;
  MUST(hipfftGetVersion(&version) == HIPFFT_SUCCESS && version == 10036);
  MUST(hipfftGetProperty(HIPFFT_PATCH_LEVEL, &version) == HIPFFT_SUCCESS && version == 36);
  HIPFFT(hipfftGetProperty(hipfftLibraryPropertyType(3), &version), INVALID_VALUE);
  HIPFFT(hipfftGetVersion(nullptr), INVALID_VALUE);
}

struct Layout {
  rocfft_array_type from, to;
  size_t stride_count = 1, in_stride = 1, out_stride = 1;
};

static rocfft_status create(rocfft_result_placement placement, rocfft_transform_type type, Layout layout) {
  rocfft_plan_description description;
  ROCFFT(rocfft_plan_description_create(&description), success);
  ROCFFT(rocfft_plan_description_set_data_layout(description, layout.from, layout.to, nullptr, nullptr, 1, &layout.in_stride, 0, 1,
                                                 &layout.out_stride, 0), success);
  rocfft_plan plan;
  const rocfft_status status = rocfft_plan_create(&plan, placement, type, rocfft_precision_single, layout.stride_count, lengths, 1, description);
  ROCFFT(rocfft_plan_destroy(plan), success);
  ROCFFT(rocfft_plan_description_destroy(description), success);
  return status;
}

constexpr auto IN_PLACE = rocfft_placement_inplace, APART = rocfft_placement_notinplace;
constexpr auto COMPLEX = rocfft_transform_type_complex_forward, REAL = rocfft_transform_type_real_forward;
constexpr auto SINGLE = rocfft_precision_single;
constexpr auto INTERLEAVED = rocfft_array_type_complex_interleaved;

static void rocfft_as_on_rocm() {
  rocfft_plan plan;
  ROCFFT(rocfft_plan_create(&plan, APART, COMPLEX, SINGLE, 4, lengths, 1, nullptr), invalid_dimensions);
  ROCFFT(rocfft_plan_create(&plan, APART, COMPLEX, rocfft_precision(3), 1, lengths, 1, nullptr), failure);
  ROCFFT(create(IN_PLACE, COMPLEX, {INTERLEAVED, rocfft_array_type_complex_planar}), invalid_array_type);
  ROCFFT(create(APART, COMPLEX, {rocfft_array_type_real, INTERLEAVED}), invalid_array_type);
  ROCFFT(create(APART, REAL, {rocfft_array_type_real, INTERLEAVED}), invalid_array_type);
  ROCFFT(create(IN_PLACE, REAL, {rocfft_array_type_real, rocfft_array_type_hermitian_planar}), invalid_array_type);
  ROCFFT(create(IN_PLACE, COMPLEX, {INTERLEAVED, INTERLEAVED, 1, 1, 2}), failure);
  size_t bytes;
  ROCFFT(rocfft_execute(nullptr, nullptr, nullptr, nullptr), failure);
  ROCFFT(rocfft_plan_get_work_buffer_size(nullptr, &bytes), failure);

  const size_t cube[] = {4, 4, 4};
  ROCFFT(rocfft_plan_create(&plan, APART, rocfft_transform_type_real_inverse, SINGLE, 3, cube, 1, nullptr), success);
  ROCFFT(rocfft_plan_get_work_buffer_size(plan, &bytes), success);
  rocfft_execution_info info;
  ROCFFT(rocfft_execution_info_create(&info), success);
  ROCFFT(rocfft_execution_info_set_work_buffer(info, nullptr, bytes), invalid_work_buffer);
  if (bytes > 0) {
    ROCFFT(rocfft_execution_info_set_work_buffer(info, in, bytes - 1), success);
    ROCFFT(rocfft_execute(plan, (void**)&in, (void**)&out, info), invalid_work_buffer);
  }
  ROCFFT(rocfft_execution_info_set_load_callback(info, nullptr, nullptr, 8), invalid_arg_value);
  ROCFFT(rocfft_execution_info_destroy(info), success);
  ROCFFT(rocfft_plan_destroy(plan), success);

  char version[32];
  ROCFFT(rocfft_get_version_string(nullptr, 32), failure);
  ROCFFT(rocfft_get_version_string(version, 7), invalid_arg_value);
  MUST(rocfft_get_version_string(version, 32) == rocfft_status_success && strncmp(version, "1.0.36.", 7) == 0);
}

static void where_rocm_crashes_or_hangs() {
  hipfftHandle plan;
  size_t bytes;
  HIPFFT(hipfftCreate(nullptr), INVALID_VALUE);
  HIPFFT(hipfftEstimate1d(0, HIPFFT_C2C, 1, &bytes), INVALID_SIZE);
  HIPFFT(hipfftEstimate3d(1 << 30, 1 << 30, 1 << 30, HIPFFT_Z2Z, &bytes), PARSE_ERROR);
  HIPFFT(size_of(0, four, nullptr, 1, 4, 1), INVALID_VALUE);
  HIPFFT(size_of(1, nullptr, nullptr, 1, 4, 1), INVALID_VALUE);
  long long length = 4, huge = 1LL << 62;
  HIPFFT(hipfftGetSizeMany64(nullptr, 1, &length, &length, huge, huge, &length, 1, 4, HIPFFT_C2C, 2, &bytes), PARSE_ERROR);
  HIPFFT(hipfftPlan1d(&plan, 4, HIPFFT_C2C, 0), SUCCESS);
  HIPFFT(hipfftExecC2C(plan, in, out, HIPFFT_FORWARD), SUCCESS);
  HIPFFT(hipfftDestroy(plan), SUCCESS);
  HIPFFT(hipfftExecC2C(plan, in, out, HIPFFT_FORWARD), INVALID_PLAN);
  HIPFFT(hipfftDestroy(plan), INVALID_PLAN);
  HIPFFT(hipfftSetStream(nullptr, nullptr), INVALID_PLAN);

  rocfft_plan other;
  const size_t zero = 0;
  ROCFFT(rocfft_plan_create(&other, APART, COMPLEX, SINGLE, 0, lengths, 1, nullptr), invalid_dimensions);
  ROCFFT(rocfft_plan_create(&other, APART, COMPLEX, SINGLE, 1, &zero, 1, nullptr), invalid_dimensions);
  ROCFFT(create(APART, COMPLEX, {INTERLEAVED, INTERLEAVED, 2}), invalid_strides);
  ROCFFT(rocfft_execution_info_set_stream(nullptr, nullptr), invalid_arg_value);
}

// A transform that was refused its callback must not run without it.
static void what_is_not_supported() {
  void* callback = in;
  hipfftHandle plan;
  HIPFFT(hipfftPlan1d(&plan, 4, HIPFFT_C2C, 1), SUCCESS);
  HIPFFT(hipfftXtSetCallback(plan, &callback, HIPFFT_CB_LD_COMPLEX, nullptr), NOT_SUPPORTED);
  HIPFFT(hipfftExecC2C(plan, in, out, HIPFFT_FORWARD), EXEC_FAILED);
  HIPFFT(hipfftXtClearCallback(plan, HIPFFT_CB_LD_COMPLEX), SUCCESS);
  HIPFFT(hipfftExecC2C(plan, in, in, HIPFFT_FORWARD), SUCCESS);
  int devices[] = {0, 1};
  HIPFFT(hipfftXtSetGPUs(plan, 2, devices), NOT_SUPPORTED);
  HIPFFT(hipfftDestroy(plan), SUCCESS);

  rocfft_plan other;
  rocfft_execution_info info;
  ROCFFT(rocfft_plan_create(&other, APART, COMPLEX, SINGLE, 1, lengths, 1, nullptr), success);
  ROCFFT(rocfft_execution_info_create(&info), success);
  ROCFFT(rocfft_execution_info_set_store_callback(info, &callback, nullptr, 0), failure);
  ROCFFT(rocfft_execute(other, (void**)&in, (void**)&out, info), failure);
  ROCFFT(rocfft_execution_info_destroy(info), success);
  ROCFFT(rocfft_plan_destroy(other), success);
}

int main() {
  OK(hipMalloc(&in, BYTES));
  OK(hipMalloc(&out, BYTES));
  OK(hipMemset(in, 0, BYTES));
  OK(hipMemset(out, 7, BYTES));
  ROCFFT(rocfft_setup(), success);
  hipfft_as_on_rocm();
  rocfft_as_on_rocm();
  where_rocm_crashes_or_hangs();
  what_is_not_supported();

  char after[BYTES];
  OK(hipMemcpy(after, out, BYTES, hipMemcpyDeviceToHost));
  for (char byte : after) MUST(byte == 7);
  OK(hipFree(in));
  OK(hipFree(out));
  puts("ok");
}
