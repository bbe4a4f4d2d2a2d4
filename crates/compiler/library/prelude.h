// What every part of the device library builds on. The library is plain C++ for the amdgcn target; cpu.cpp and
// nvidia.cpp each supply a few hardware operations and include the rest.
//
// Its code is inlined into kernels and, on the CPU, widened to a lane for each thread. So it computes both sides and
// chooses, where it can, instead of branching.
#pragma once

using i16 = short;
using i32 = int;
using i64 = long long;
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using u128 = unsigned __int128;
using f16 = _Float16;
using f32 = float;
using f64 = double;
using f16x2 = f16 __attribute__((ext_vector_type(2)));
using i16x2 = i16 __attribute__((ext_vector_type(2)));
using u8x4 = u8 __attribute__((ext_vector_type(4)));

#define EXPORT extern "C"
#define PURE __attribute__((const))

// Starts the definition of what takes the place of the intrinsic `llvm.<name>`, or of the instruction or function
// `<name>`. src/library/stand_ins.rs has the rules for these names.
#define LOWER(name, Result, ...) LOWER_AS(PASTE(lowered_, __COUNTER__), name, Result, __VA_ARGS__)
#define LOWER_AS(function, name, Result, ...)            \
  Result function(__VA_ARGS__) __asm__("lowered." name); \
  Result function(__VA_ARGS__)
#define PASTE(a, b) PASTE_EXPANDED(a, b)
#define PASTE_EXPANDED(a, b) a##b

struct GridState;

// The primitives, which each back end implements: see src/primitive.rs.
extern "C" {
PURE u32 __rosehip_thread_id(u32 axis);
PURE u32 __rosehip_block_id(u32 axis);
PURE u32 __rosehip_block_size(u32 axis);
PURE u32 __rosehip_grid_size(u32 axis);
PURE u32 __rosehip_lane_id();
PURE u32 __rosehip_wave_size();
PURE u32 __rosehip_dynamic_shared_bytes();
PURE u32 __rosehip_multiprocessors();
u64 __rosehip_ballot(bool);
u32 __rosehip_shuffle(u32 value, u32 lane);
u32 __rosehip_fetch(u32 value, u32 lane);
u32 __rosehip_read_lane(u32 value, u32 lane);
u32 __rosehip_read_first_lane(u32 value);
void __rosehip_wave_barrier();
void __rosehip_barrier();
void __rosehip_sleep(u32 cycles);
u64 __rosehip_clock();
u64 __rosehip_wall_clock();
PURE bool __rosehip_is_shared(const void*);
PURE bool __rosehip_is_private(const void*);
PURE GridState* __rosehip_grid_state();
u32 __rosehip_printf(const char* format, const void* values, u32 bytes);
u32 __rosehip_print_error(const char* format, const void* values, u32 bytes);
void __rosehip_assert_fail(const char* format, const void* values, u32 bytes);
void* __rosehip_malloc(u64 bytes);
void __rosehip_free(void*);
}

template <class To, class From> static constexpr To bit_cast(From from) { return __builtin_bit_cast(To, from); }

// Unlike `?:`, this evaluates both sides.
template <class Value> static Value choose(bool condition, Value if_true, Value if_false) {
  return condition ? if_true : if_false;
}

// These keep a NaN in their first argument.
template <class Value> static Value at_least(Value value, Value bound) { return choose(value < bound, bound, value); }
template <class Value> static Value at_most(Value value, Value bound) { return choose(value > bound, bound, value); }
template <class Value> static Value clamp(Value value, Value low, Value high) {
  return at_most(at_least(value, low), high);
}

#define abs __builtin_elementwise_abs
#define copysign __builtin_elementwise_copysign
#define floor __builtin_elementwise_floor
#define fma __builtin_elementwise_fma
#define rint __builtin_elementwise_rint
#define sqrt __builtin_elementwise_sqrt
#define trunc __builtin_elementwise_trunc
