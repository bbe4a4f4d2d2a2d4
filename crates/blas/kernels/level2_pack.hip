// Copies vectors into contiguous ones. An alpha of zero means that the operation must not read them.
#include "level2_band.h"

#define PACK(T, Scale)                                                                                                 \
    extern "C" __global__ void pack_##T(Factor<Scale> alpha, i64 n, Vectors<const T> from, T* to, i64 count) {         \
        if (alpha.get() == Scale(0)) return;                                                                           \
        for_each_output(n, count, [&](i64 member, i64 i) { to[member * n + i] = from[member][i]; });                   \
    }
#define PACK_PLAIN(T) PACK(T, T)
FOR_FOUR_TYPES(PACK_PLAIN)
PACK(f16, f32)
PACK(bf16, f32)
