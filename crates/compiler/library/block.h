// Coordinates, and the barriers of a block, a grid and several grids.
#pragma once

#include "runtime.h"

LOWER("amdgcn.workitem.id.x", u32) { return __rosehip_thread_id(0); }
LOWER("amdgcn.workitem.id.y", u32) { return __rosehip_thread_id(1); }
LOWER("amdgcn.workitem.id.z", u32) { return __rosehip_thread_id(2); }
LOWER("amdgcn.workgroup.id.x", u32) { return __rosehip_block_id(0); }
LOWER("amdgcn.workgroup.id.y", u32) { return __rosehip_block_id(1); }
LOWER("amdgcn.workgroup.id.z", u32) { return __rosehip_block_id(2); }

// A primitive's axis must be a constant, and a program's need not be.
template <u32 (*query)(u32)> static u64 along(u32 axis, u32 beyond_the_last) {
  return choose(axis == 0, query(0), choose(axis == 1, query(1), choose(axis == 2, query(2), beyond_the_last)));
}

EXPORT u64 __ockl_get_local_id(u32 axis) { return along<__rosehip_thread_id>(axis, 0); }
EXPORT u64 __ockl_get_group_id(u32 axis) { return along<__rosehip_block_id>(axis, 0); }
EXPORT u64 __ockl_get_local_size(u32 axis) { return along<__rosehip_block_size>(axis, 1); }
EXPORT u64 __ockl_get_num_groups(u32 axis) { return along<__rosehip_grid_size>(axis, 1); }
EXPORT u64 __ockl_get_global_size(u32 axis) { return __ockl_get_num_groups(axis) * __ockl_get_local_size(axis); }
EXPORT u64 __ockl_get_global_id(u32 axis) {
  return __ockl_get_group_id(axis) * __ockl_get_local_size(axis) + __ockl_get_local_id(axis);
}
EXPORT u64 __ockl_get_local_linear_id() {
  return (__rosehip_thread_id(2) * __rosehip_block_size(1) + __rosehip_thread_id(1)) * __rosehip_block_size(0) +
         __rosehip_thread_id(0);
}

EXPORT u32 __rosehip_multiprocessor() { return hardware::multiprocessor(); }

// The fields of AMD's dispatch packet and implicit arguments that clang's builtins load, by their offsets.
#define LOWER_FIELDS(axis, dispatch_size, dispatch_threads, implicit_blocks, implicit_size, implicit_remainder) \
  LOWER("amdgcn.dispatch.ptr+" #dispatch_size, u16) { return __rosehip_block_size(axis); }                      \
  LOWER("amdgcn.dispatch.ptr+" #dispatch_threads, u32) { return __ockl_get_global_size(axis); }                 \
  LOWER("amdgcn.implicitarg.ptr+" #implicit_blocks, u32) { return __rosehip_grid_size(axis); }                  \
  LOWER("amdgcn.implicitarg.ptr+" #implicit_size, u16) { return __rosehip_block_size(axis); }                   \
  LOWER("amdgcn.implicitarg.ptr+" #implicit_remainder, u16) { return 0; }
LOWER_FIELDS(0, 4, 12, 0, 12, 18)
LOWER_FIELDS(1, 6, 16, 4, 14, 20)
LOWER_FIELDS(2, 8, 20, 8, 16, 22)
// AMD's runtime gives every launch three dimensions.
LOWER("amdgcn.dispatch.ptr+2", u16) { return 3; }
LOWER("amdgcn.implicitarg.ptr+64", u16) { return 3; }
LOWER("amdgcn.implicitarg.ptr+120", u32) { return __rosehip_dynamic_shared_bytes(); }

LOWER("amdgcn.is.shared", bool, void* address) { return __rosehip_is_shared(address); }
LOWER("amdgcn.is.private", bool, void* address) { return __rosehip_is_private(address); }

LOWER("amdgcn.s.barrier", void) { __rosehip_barrier(); }

// Programs wait for their memory accesses to complete as a cheap fence.
LOWER("amdgcn.s.waitcnt", void, u32) { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent"); }

// And they drop a cache to see what others have written.
LOWER("amdgcn.buffer.wbinvl1", void) { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent"); }
LOWER("amdgcn.buffer.wbinvl1.vol", void) { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent"); }
LOWER("amdgcn.s.dcache.inv", void) { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent"); }

// Hints to AMD's instruction scheduler.
LOWER("amdgcn.s.nop", void, u16) {}
LOWER("amdgcn.s.setprio", void, u16) {}
LOWER("amdgcn.sched.barrier", void, u32) {}
LOWER("amdgcn.sched.group.barrier", void, u32, u32, u32) {}
LOWER("amdgcn.iglp.opt", void, u32) {}

// The total only ever grows, and each thread takes the difference. That saves the third barrier that clearing it would
// need.
EXPORT u32 __rosehip_sum_over_block(u32* total, u32 value) {
  const u32 before = *total;
  __rosehip_barrier();
  if (value != 0) __scoped_atomic_fetch_add(total, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __rosehip_barrier();
  return *total - before;
}

// The manifest does not count this, so each back end keeps it apart from the program's shared memory.
static __attribute__((address_space(3), loader_uninitialized)) i32 block_total __asm__("library.block_total");

// Every thread sets the total, since the first may have returned.
#define BLOCK_REDUCTION(name, identity)                                                         \
  EXPORT i32 __ockl_wgred_##name##_i32(i32 value) {                                             \
    __rosehip_barrier();                                                                        \
    block_total = identity;                                                                     \
    __rosehip_barrier();                                                                        \
    __scoped_atomic_fetch_##name(&block_total, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP); \
    __rosehip_barrier();                                                                        \
    return block_total;                                                                         \
  }
BLOCK_REDUCTION(add, 0)
BLOCK_REDUCTION(and, ~0)
BLOCK_REDUCTION(or, 0)

EXPORT void __ockl_atomic_add_noret_f32(f32* address, f32 value) {
  __scoped_atomic_fetch_add(address, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

// These two mirror crates/abi/src/kernel.rs.
struct Barrier {
  u32 arrived, generation;
};
struct GridState {
  Barrier barrier;
  Barrier* multi_grid_barrier;
  u32 grid_rank, grid_count;
  u64 threads_before, thread_count;
};

// Waits for `parties` callers. The last to arrive runs `before_release` while the others still wait.
template <int Scope, class Action> static void meet(Barrier& barrier, u32 parties, Action before_release) {
  const u32 generation = __scoped_atomic_load_n(&barrier.generation, __ATOMIC_RELAXED, Scope);
  if (__scoped_atomic_fetch_add(&barrier.arrived, 1, __ATOMIC_ACQ_REL, Scope) == parties - 1) {
    __scoped_atomic_store_n(&barrier.arrived, 0, __ATOMIC_RELAXED, Scope);
    before_release();
    __scoped_atomic_store_n(&barrier.generation, generation + 1, __ATOMIC_RELEASE, Scope);
  } else {
    while (__scoped_atomic_load_n(&barrier.generation, __ATOMIC_RELAXED, Scope) == generation) {
    }
    __scoped_atomic_thread_fence(__ATOMIC_ACQUIRE, Scope);
  }
}

static void refuse_ordinary_launch() {
  __rosehip_assert_fail("A kernel that synchronises its grid needs a cooperative launch.\n", nullptr, 0);
}

template <class Action> static void meet_grid(Action before_release) {
  __rosehip_barrier();
  if (__ockl_get_local_linear_id() == 0) {
    if (GridState* grid = __rosehip_grid_state()) {
      const u32 blocks = __rosehip_grid_size(0) * __rosehip_grid_size(1) * __rosehip_grid_size(2);
      meet<__MEMORY_SCOPE_DEVICE>(grid->barrier, blocks, [&] { before_release(*grid); });
    } else {
      refuse_ordinary_launch();
    }
  }
  __rosehip_barrier();
}

EXPORT i32 __ockl_grid_is_valid() { return __rosehip_grid_state() != nullptr; }
EXPORT void __ockl_grid_sync() {
  meet_grid([](GridState&) {});
}

// AMD's global wave sync is a barrier for some number of waves. A launch has one, which needs no setting up here.
EXPORT void __ockl_gws_init(u32, u32) {}
EXPORT void __ockl_gws_barrier(u32 waves_less_one, u32) {
  GridState* grid = __rosehip_grid_state();
  if (grid == nullptr) return refuse_ordinary_launch();
  __rosehip_wave_barrier();
  if (__rosehip_lane_id() == __rosehip_read_first_lane(__rosehip_lane_id())) {
    meet<__MEMORY_SCOPE_DEVICE>(grid->barrier, waves_less_one + 1, [] {});
  }
  __rosehip_wave_barrier();
}

EXPORT i32 __ockl_multi_grid_is_valid() {
  return __ockl_grid_is_valid() && __rosehip_grid_state()->multi_grid_barrier != nullptr;
}
EXPORT void __ockl_multi_grid_sync() {
  meet_grid([](GridState& grid) {
    if (grid.multi_grid_barrier) meet<__MEMORY_SCOPE_SYSTEM>(*grid.multi_grid_barrier, grid.grid_count, [] {});
  });
}

// Any other launch counts as the only grid of its group.
EXPORT u32 __ockl_multi_grid_num_grids() {
  return __ockl_multi_grid_is_valid() ? __rosehip_grid_state()->grid_count : 1;
}
EXPORT u32 __ockl_multi_grid_grid_rank() {
  return __ockl_multi_grid_is_valid() ? __rosehip_grid_state()->grid_rank : 0;
}
EXPORT u32 __ockl_multi_grid_size() {
  if (__ockl_multi_grid_is_valid()) return __rosehip_grid_state()->thread_count;
  return __ockl_get_global_size(0) * __ockl_get_global_size(1) * __ockl_get_global_size(2);
}
EXPORT u32 __ockl_multi_grid_thread_rank() {
  const u32 block = (__rosehip_block_id(2) * __rosehip_grid_size(1) + __rosehip_block_id(1)) * __rosehip_grid_size(0) +
                    __rosehip_block_id(0);
  const u32 block_threads = __rosehip_block_size(0) * __rosehip_block_size(1) * __rosehip_block_size(2);
  const u32 before = __ockl_multi_grid_is_valid() ? __rosehip_grid_state()->threads_before : 0;
  return before + block * block_threads + __ockl_get_local_linear_id();
}
