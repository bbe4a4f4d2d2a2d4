// The instructions that may appear in inline assembly: see src/library/assembly.rs.
#pragma once

#include "block.h"
#include "integer.h"
#include "math.h"

// A program spells out a load or a store to get past the caches, or to move 16 bytes that others must see together.
template <class Stored> static Stored load(const volatile Stored* address) { return *address; }
template <class Stored> static void store(volatile Stored* address, Stored value) { *address = value; }
template <> u128 load(const volatile u128* address) { return hardware::load_whole(address); }
template <> void store(volatile u128* address, u128 value) { hardware::store_whole(address, value); }

#define LOWER_LOAD(name, Stored, Register) \
  LOWER("asm." name, Register, const volatile Stored* address) { return load(address); }
#define LOWER_STORE(name, Stored, Register) \
  LOWER("asm." name, void, volatile Stored* address, Register value) { store<Stored>(address, value); }

// The instructions were renamed in gfx11.
#define LOWER_LOADS(old, present, Stored, Register)    \
  LOWER_LOAD("flat_load_" old, Stored, Register)       \
  LOWER_LOAD("global_load_" old, Stored, Register)     \
  LOWER_LOAD("ds_read_" present, Stored, Register)     \
  LOWER_LOAD("flat_load_" present, Stored, Register)   \
  LOWER_LOAD("global_load_" present, Stored, Register) \
  LOWER_LOAD("ds_load_" present, Stored, Register)
#define LOWER_STORES(old, present, Stored, Register)     \
  LOWER_STORE("flat_store_" old, Stored, Register)       \
  LOWER_STORE("global_store_" old, Stored, Register)     \
  LOWER_STORE("ds_write_" present, Stored, Register)     \
  LOWER_STORE("flat_store_" present, Stored, Register)   \
  LOWER_STORE("global_store_" present, Stored, Register) \
  LOWER_STORE("ds_store_" present, Stored, Register)
LOWER_LOADS("sbyte", "i8", signed char, i32)
LOWER_LOADS("ubyte", "u8", u8, u32)
LOWER_LOADS("sshort", "i16", i16, i32)
LOWER_LOADS("ushort", "u16", u16, u32)
LOWER_LOADS("dword", "b32", u32, u32)
LOWER_LOADS("dwordx2", "b64", u64, u64)
LOWER_LOADS("dwordx4", "b128", u128, u128)
LOWER_STORES("byte", "b8", u8, u32)
LOWER_STORES("short", "b16", u16, u32)
LOWER_STORES("dword", "b32", u32, u32)
LOWER_STORES("dwordx2", "b64", u64, u64)
LOWER_STORES("dwordx4", "b128", u128, u128)

// Programs also name plain instructions, to keep the compiler from choosing others.
LOWER("asm.v_mov_b32", u32, u32 a) { return a; }
LOWER("asm.v_readfirstlane_b32", u32, u32 a) { return __rosehip_read_first_lane(a); }
LOWER("asm.v_cvt_f32_f16", f32, f16 a) { return a; }
LOWER("asm.v_cvt_f16_f32", f16, f32 a) { return a; }

#define LOWER_BINARY(name, Value, result) \
  LOWER("asm." name, Value, Value a, Value b) { return result; }
LOWER_BINARY("v_and_b32", u32, a& b)
LOWER_BINARY("v_or_b32", u32, a | b)
LOWER_BINARY("v_xor_b32", u32, a ^ b)
LOWER_BINARY("v_add_u32", u32, a + b)
LOWER_BINARY("v_add_nc_u32", u32, a + b)
LOWER_BINARY("v_sub_u32", u32, a - b)
LOWER_BINARY("v_sub_nc_u32", u32, a - b)
LOWER_BINARY("v_mul_lo_u32", u32, a* b)
LOWER_BINARY("v_mul_hi_u32", u32, u64(a) * b >> 32)

#define LOWER_ARITHMETIC(prefix, type, Real)                              \
  LOWER_BINARY(prefix "add_" type, Real, a + b)                           \
  LOWER_BINARY(prefix "mul_" type, Real, a* b)                            \
  LOWER_BINARY(prefix "min_" type, Real, __builtin_elementwise_min(a, b)) \
  LOWER_BINARY(prefix "max_" type, Real, __builtin_elementwise_max(a, b))
LOWER_ARITHMETIC("v_", "f16", f16)
LOWER_ARITHMETIC("v_", "f32", f32)
LOWER_ARITHMETIC("v_", "f64", f64)
LOWER_ARITHMETIC("v_pk_", "f16", f16x2)
LOWER_BINARY("v_sub_f32", f32, a - b)
LOWER("asm.v_fma_f32", f32, f32 a, f32 b, f32 c) { return fma(a, b, c); }
LOWER("asm.v_fma_f64", f64, f64 a, f64 b, f64 c) { return fma(a, b, c); }
LOWER("asm.v_pk_fma_f16", f16x2, f16x2 a, f16x2 b, f16x2 c) { return {fma(a.x, b.x, c.x), fma(a.y, b.y, c.y)}; }

LOWER("asm.v_dot2_f32_f16", f32, f16x2 a, f16x2 b, f32 sum) { return dot_halves(a, b, sum, false); }
LOWER("asm.v_dot4_i32_i8", u32, u32 a, u32 b, u32 sum) { return __rosehip_dot_i8(a, b, sum, false); }

// The second result has a bit for each lane whose sum carried.
LOWER("asm.v_mad_u64_u32.0", u64, u32 a, u32 b, u64 sum) { return u64(a) * b + sum; }
LOWER("asm.v_mad_u64_u32.1", u64, u32 a, u32 b, u64 sum) { return __rosehip_ballot(u64(a) * b + sum < sum); }

// Instructions that compute nothing. gfx12 splits a barrier in two, and arriving late is allowed.
LOWER("asm.s_barrier", void) { __rosehip_barrier(); }
LOWER("asm.s_barrier_signal", void, i32) {}
LOWER("asm.s_barrier_wait", void, i32) { __rosehip_barrier(); }
LOWER("asm.s_sleep", void, u32 units) { __rosehip_sleep((units & 127) * 64); }
LOWER("asm.s_trap", void, u32) { __builtin_trap(); }

// This comes before `s_endpgm`, which returns from the kernel. On AMD it ends the lanes that are elsewhere too, which
// lanes that run independently cannot do, and which no program wants.
LOWER("check_that_whole_wave_ends", void) {
  const u32 block_threads = __rosehip_block_size(0) * __rosehip_block_size(1) * __rosehip_block_size(2);
  const u32 threads_before = __ockl_get_local_linear_id() - __rosehip_lane_id();
  if (u32(__builtin_popcountll(__rosehip_ballot(true))) != at_most(block_threads - threads_before, __rosehip_wave_size())) {
    __rosehip_assert_fail("Only part of a wave reached s_endpgm, which ends all of it. Use return instead.\n", nullptr, 0);
  }
}
