// Between its shuffles a wave runs in slices, and each thread's values survive that.
// arch: gfx1030 gfx90a
// variant: -g
// env: ROSEHIP_TIER=cheap
// env: ROSEHIP_TIER=optimised ROSEHIP_ISA=baseline
#include "support/compare.h"

using u32 = unsigned;

// It is long enough to become a region.
__host__ __device__ inline __attribute__((always_inline)) u32 stir(u32 value, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    value = value * value + (value >> 7) + round;
    value = (value ^ value >> 13) * 0x5bd1e995 + (value << 3);
  }
  return value;
}

// A point at which each lane gets its own value back.
template <class T> __host__ __device__ T meet(T value) {
#ifdef __HIP_DEVICE_COMPILE__
  return __shfl(value, __lane_id());
#else
  return value;
#endif
}

__host__ __device__ u32 descend(int depth, u32 seed) {
  u32 table[5];
  for (int i = 0; i < 5; ++i) table[i] = seed * (i + 3);
  return depth ? descend(depth - 1, table[seed % 5]) * 3 + table[depth % 5] : seed;
}

int main() {
  for (dim3 block : {dim3(128), dim3(20, 4)}) {
    compare("variables that change places", block, BODY {
      const int at = y * width + x;
      u32 a = in[at], b = in[at + 1], c = at;
      for (int trip = 0; trip < width % 7; ++trip) {
        const u32 stirred = stir(a + c, width % 3 + 1);
        a = b;
        b = c;
        c = meet(stirred);
      }
      out[at] = a + 3 * b + 5 * c;
    });
    compare("lanes that leave a loop at different trips", block, BODY {
      const int at = y * width + x;
      u32 now = in[at], before = 0;
      int trip = 0;
      do {
        before = now;
        now = stir(now, width % 3 + 1);
      } while (meet(now) % 5 != 0 && ++trip < 9);
      out[at] = stir(before + trip, width % 2 + 1) ^ now;
    });
    compare("a region with several exits", block, BODY {
      const int at = y * width + x;
      u32 value = stir(in[at], width % 3 + 1);
      if (value % 7 == 0) return;
      const bool is_odd = value & 64;
      value = stir(value, width % 2 + 1);
      if (value % 3 == 0) {
        out[at] = meet(value);
      } else if (value % 3 == 1) {
        out[at] = meet(stir(value, width % 2 + 2) + is_odd) + 1;
      }
    });
    compare("a private array in two regions", block, BODY {
      const int at = y * width + x;
      u32 table[8];
      for (int i = 0; i < 8; ++i) table[i] = stir(in[at + i], width % 2 + 1);
      const u32 chosen = meet(table[in[at] % 8]);
      out[at] = stir(table[chosen % 8], width % 3 + 1) + descend(width % 2 + 2, chosen);
    });
    compare("uniform and strided values from a region", block, BODY {
      const int at = y * width + x;
      const u32* row = in + at;
      u32 value = 0;
      int count = 0;
      for (; in[count] % 4 != 0; ++count, row += 3) value = stir(value + *row, 2);
      value = meet(value);
      out[at] = stir(value + row[1] + count, width % 3 + 1);
    });
  }
  return verdict();
}
