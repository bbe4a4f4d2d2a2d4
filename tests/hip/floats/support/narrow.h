// The calls that floats of four and of six bits both have.
#pragma once

#include "digest.h"

struct Sources {
  float2 floats;
  double2 doubles;
  __half2 halves;
  __hip_bfloat162 bfloats;

  // A GPU's conversions between floats and doubles may lose the sign of a NaN, so the doubles have none.
  __host__ __device__ explicit Sources(int index)
      : floats(float_sample(index, 1), float_sample(index ^ 0x8100, 2)),
        doubles(fmin(double_sample(index, 3), 1e30), (index % 999 - 500) / 16.0),
        halves(__ushort_as_half(index), __ushort_as_half(index ^ 0x8100)),
        bfloats(__ushort_as_bfloat16(index), __ushort_as_bfloat16(index ^ 0x8100)) {}
};

// On gfx950, AMD's functions leave some bits of a six-bit float's byte undefined. `defined` has the others.
template <class One, class Two, class Four>
__host__ __device__ void types(int index, unsigned defined, unsigned defined_from_bfloats, Results& out) {
  const Sources in(index);
  out << One(in.floats.x).__x << One(in.doubles.x).__x;
  out << (One(in.halves.x).__x & defined) << (One(in.bfloats.x).__x & defined);
  const long long n = integer_sample(index);
  out << One(static_cast<short>(n)).__x << One(static_cast<unsigned short>(n)).__x << One(static_cast<int>(n)).__x;
  out << One(static_cast<unsigned>(n)).__x << One(static_cast<long>(n)).__x << One(static_cast<unsigned long>(n)).__x;
  out << One(n).__x << One(static_cast<unsigned long long>(n)).__x;
  out << Two(in.floats).__x << Two(in.doubles).__x << Two(in.halves).__x;
  out << (Two(in.bfloats).__x & defined_from_bfloats);
  out << Four(float4(in.floats.x, 1, in.floats.y, -2)).__x << Four(double4(in.doubles.x, 1, in.doubles.y, -2)).__x;
  out << Four(in.halves, __half2(1, 2)).__x << (Four(in.bfloats, __hip_bfloat162(1, 2)).__x & defined_from_bfloats);

  One one;
  Two two;
  Four four;
  one.__x = index;
  two.__x = index;
  four.__x = scrambled(index, 4);
  out << one.operator float() << one.operator double();
  out << __half(one.operator __half_raw()) << __hip_bfloat16(one.operator __hip_bfloat16_raw());
  out << two.operator float2() << two.operator double2();
  out << __half2(two.operator __half2_raw()) << __hip_bfloat162(two.operator __hip_bfloat162_raw());
  out << four.operator float4() << four.operator double4();
}
