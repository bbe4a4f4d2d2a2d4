// The rest of AMD's builtins give what its instruction set manual says, also under -ffast-math.
// arch: gfx1100
// variant: -ffast-math
#include "support/check.h"

using Halves = _Float16 __attribute__((ext_vector_type(2)));

__device__ int spaces(const void* address) {
  const auto generic = (const __attribute__((address_space(0))) void*)address;
  return __builtin_amdgcn_is_shared(generic) * 2 + __builtin_amdgcn_is_private(generic);
}

// `z` is zero, but the compiler cannot know it.
#define CASES(F)                                                                                                \
  F(__builtin_amdgcn_wavefrontsize(), 32)                                                                       \
  F(__builtin_amdgcn_read_exec_lo(), 0xffffffff)                                                                \
  F(__builtin_amdgcn_inverse_ballot_w32(0x21 + z), lane == 0 || lane == 5)                                      \
  F(__builtin_amdgcn_fcmpf(lane, 2.5f, 4), 7)                                                                   \
  F(__builtin_amdgcn_mov_dpp8(lane, 0 | 1 << 3 | 7 << 6), lane / 8 * 8 + (lane % 8 == 1) + 7 * (lane % 8 == 2)) \
  F(__builtin_amdgcn_permlane16(0, lane, 0x89abcdef, 0x01234567, false, false), lane ^ 15)                      \
  F(__builtin_amdgcn_permlanex16(0, lane, 0x76543210, 0xfedcba98, false, false), lane ^ 16)                     \
  F(__builtin_amdgcn_permlane64(lane), lane)                                                                    \
  F(__builtin_amdgcn_ds_swizzle(lane, 0xc020), (lane + 1) % 32)                                                 \
  F(__builtin_amdgcn_wave_reduce_min_i32(3 - lane, 0), -28)                                                     \
  F(__builtin_amdgcn_alignbit(0xa + z, 0x12345678, 4), 0xa1234567)                                              \
  F(__builtin_amdgcn_alignbyte(0xab + z, 0x12345678, 5), 0xab123456)                                            \
  F(__builtin_amdgcn_ubfe(0xf0000000 + z, 30, 8), 3)                                                            \
  F(__builtin_amdgcn_lerp(0xff010102 + z, 0xfe020204, 0x00000100), 0xfe010203)                                  \
  F(__builtin_amdgcn_msad_u8(0x0509 + z, 0x0700, 1), 3)                                                         \
  F(__builtin_amdgcn_sad_u16(0x00010200 + z, 0x00030100, 1), 259)                                               \
  F(__builtin_amdgcn_sudot4(true, 0xff02 + z, false, 0xff03, 1, false), -248)                                   \
  F(__builtin_amdgcn_udot8(0xf2 + z, 0xf3, ~0u - 100, true), 0xffffffff)                                        \
  F(__builtin_amdgcn_fdot2(Halves{1, 2}, Halves{3, _Float16(z + 4)}, 0.5f, false), 11.5)                        \
  F(__builtin_amdgcn_fdot2(Halves{1, 3}, Halves{3, _Float16(z + 3)}, 2, true), 14)                              \
  F(as<unsigned>(__builtin_amdgcn_cvt_pkrtz(1e6f + z, 1.9999f)), 0x3fff7bff)                                    \
  F(__builtin_amdgcn_fmed3f(lane, 20, 3), std::clamp(lane, 3, 20))                                              \
  F(__builtin_amdgcn_classf(as<float>(0x80000001 + z), 1 << lane % 10), lane % 10 == 4)                         \
  F(__builtin_amdgcn_fract(z - 1.25), 0.75)                                                                     \
  F(__builtin_amdgcn_frexp_mantf(z - 24.0f) + __builtin_amdgcn_frexp_exp(z + 24.0), 4.25)                       \
  F(__builtin_amdgcn_ldexpf(3, lane), std::ldexp(3, lane))                                                      \
  F(__builtin_amdgcn_rcpf(z + 4) + __builtin_amdgcn_rsqf(z + 16) + __builtin_amdgcn_sqrtf(z + 9), 3.5)          \
  F(__builtin_amdgcn_exp2f(z + 3) + __builtin_amdgcn_logf(z + 32), 13)                                          \
  F(__builtin_amdgcn_sinf(z + 7.25f) - __builtin_amdgcn_cosf(z - 0.5f), 2)                                      \
  F(expf(lane / 8.0f) + logf(lane + 1) + sinf(lane / 8.0f),                                                     \
    std::exp(lane / 8.0) + std::log(lane + 1) + std::sin(lane / 8.0))                                           \
  F(__smid() == __builtin_amdgcn_readfirstlane(__smid()) && __smid() < 1024, 1)                                  \
  F(__ockl_wfall_i32(lane) * 100 + __ockl_wfany_i32(lane) * 10 + __ockl_mul24_i32(0xffffff + z, 3), 7)          \
  F(spaces(&in_shared) * 100 + spaces(&in_private) * 10 + spaces(results), 210)

#define ONE(...) +1
constexpr int cases = 0 CASES(ONE);

__global__ void probe(double (*results)[cases], int z) {
  __shared__ int in_shared;
  int in_private = 0;
  const int lane = threadIdx.x;
  double* result = results[lane];
  __builtin_amdgcn_sched_barrier(0);
  __builtin_amdgcn_s_waitcnt(0);
#define COMPUTE(on_device, expected) *result++ = on_device;
  CASES(COMPUTE)
}

int main() {
  auto* results = managed<double[cases]>(32);
  probe<<<1, 32>>>(results, 0);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  for (int lane = 0; lane < 32; ++lane) {
    const double* result = results[lane];
#define COMPARE(on_device, expected)                                                                  \
  EXPECT(std::abs(*result - (expected)) < 1e-4, "%s in lane %d is %.12g", #on_device, lane, *result); \
  ++result;
    CASES(COMPARE)
  }
  return verdict();
}
