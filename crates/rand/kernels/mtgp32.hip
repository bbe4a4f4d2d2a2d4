// MTGP32 is 512 Mersenne Twisters. A block of threads runs each, and they take runs of 256 draws in turn.
#define ROCRAND_DETAIL_BM_NOT_IN_STATE
#include <rocrand/rocrand.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// AMD's headers have the seeding function and the twisters' parameters for the host alone, and we seed on the device.
#pragma clang force_cuda_host_device begin
#include <rocrand/rocrand_mtgp32.h>
#pragma clang force_cuda_host_device end
#pragma clang attribute push(__attribute__((device)), apply_to = variable(is_global))
#include <rocrand/rocrand_mtgp32_11213.h>
#pragma clang attribute pop

#include "distributions.h"

constexpr u32 engine_count = 512;
static_assert(sizeof(rocrand_state_mtgp32) == 4312, "src/sequences/mtgp32.rs allocates this much for each");

struct Generator {
    using Source = Words<u32>;

    rocrand_state_mtgp32* engines;

    template <class Distribution> __device__ void fill(const Span& span, const Parameters& parameters) const {
        __shared__ rocrand_state_mtgp32 engine;
        engine.copy(engines + blockIdx.x);
        // If there is an edge, every engine makes one more run, and the run after the last group gives both edges.
        const u64 whole_runs_end = (span.groups + block_threads - 1) / block_threads * block_threads;
        const u64 stride = engine_count * block_threads;
        const u64 end = whole_runs_end + (span.head || span.tail ? stride : 0);
        for (u64 run = blockIdx.x * block_threads; run < end; run += stride) {
            const auto group = draw_from<Distribution>(engine, parameters);
            if (run + threadIdx.x < span.groups)
                span.store(run + threadIdx.x, group);
            else if (run == whole_runs_end && threadIdx.x < 2)
                span.store_edge(threadIdx.x == 0, group);
        }
        engines[blockIdx.x].copy(&engine);
    }
};

extern "C" __global__ __launch_bounds__(block_threads) void seed_engines(Generator generator, u32 seed) {
    const u32 index = thread_in_grid();
    const mtgp32_fast_params& given = mtgp32dc_params_fast_11213[index];
    rocrand_state_mtgp32& engine = generator.engines[index];
    for (u32& word : engine.m_state.status) word = 0;
    rocrand_device::rocrand_mtgp32_init_state(engine.m_state.status, &given, seed + index + 1);
    engine.m_state.offset = 0;
    engine.m_state.id = index;
    engine.pos_tbl = given.pos;
    engine.sh1_tbl = given.sh1;
    engine.sh2_tbl = given.sh2;
    engine.mask = given.mask;
    for (u32 k = 0; k < MTGP_TS; ++k) {
        engine.param_tbl[k] = given.tbl[k];
        engine.temper_tbl[k] = given.tmp_tbl[k];
        engine.single_temper_tbl[k] = given.flt_tmp_tbl[k];
    }
}

DISTRIBUTION_KERNELS
