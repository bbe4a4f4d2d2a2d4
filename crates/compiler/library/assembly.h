// The instructions that may appear in inline assembly: see src/library/assembly.rs.
#pragma once

#include "integer.h"
#include "math.h"

// A program spells out a load or a store to get past the caches.
#define LOWER_ACCESSES(space)                       \
  LOWER_LOAD(space "_load_sbyte", signed char, i32) \
  LOWER_LOAD(space "_load_ubyte", u8, u32)          \
  LOWER_LOAD(space "_load_sshort", i16, i32)        \
  LOWER_LOAD(space "_load_ushort", u16, u32)        \
  LOWER_LOAD(space "_load_dword", u32, u32)         \
  LOWER_LOAD(space "_load_dwordx2", u64, u64)       \
  LOWER_STORE(space "_store_byte", u8, u32)         \
  LOWER_STORE(space "_store_short", u16, u32)       \
  LOWER_STORE(space "_store_dword", u32, u32)       \
  LOWER_STORE(space "_store_dwordx2", u64, u64)
#define LOWER_LOAD(name, Stored, Register) \
  LOWER("asm." name, Register, const volatile Stored* address) { return *address; }
#define LOWER_STORE(name, Stored, Register) \
  LOWER("asm." name, void, volatile Stored* address, Register value) { *address = value; }
LOWER_ACCESSES("flat")
LOWER_ACCESSES("global")

LOWER("asm.s_barrier", void) { __rosehip_barrier(); }
LOWER("asm.v_dot2_f32_f16", f32, f16x2 a, f16x2 b, f32 sum) { return dot_halves(a, b, sum, false); }
LOWER("asm.v_dot4_i32_i8", u32, u32 a, u32 b, u32 sum) { return __rosehip_dot_i8(a, b, sum, false); }

// The second result has a bit for each lane whose sum carried.
LOWER("asm.v_mad_u64_u32.0", u64, u32 a, u32 b, u64 sum) { return u64(a) * b + sum; }
LOWER("asm.v_mad_u64_u32.1", u64, u32 a, u32 b, u64 sum) { return __rosehip_ballot(u64(a) * b + sum < sum); }
