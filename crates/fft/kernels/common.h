// What the kernels of Fourier transforms share.
#pragma once
#include "elements.h"

using u64 = unsigned long long;

// The grid wraps round.
template <class Body> __device__ void for_each_item(u64 count, Body body) {
    for (u64 item = u64(blockIdx.x) * blockDim.x + threadIdx.x; item < count; item += u64(gridDim.x) * blockDim.x)
        body(item);
}

__device__ inline void half_turns(float angle, float& sine, float& cosine) { sincospif(angle, &sine, &cosine); }
__device__ inline void half_turns(double angle, double& sine, double& cosine) { sincospi(angle, &sine, &cosine); }

// Returns exp(sign 2 pi i power / order), for a power below the order. Whole quarter turns are taken out first, exactly,
// so that rounding the angle costs little.
template <class T> __device__ T root_of_unity(u64 power, u64 order, int sign) {
    using Part = Real<T>;
    const int quarters = int(4 * float(power) / float(order) + 0.5f);
    const i64 rest = i64(4 * power - quarters * order);
    Part sine, cosine;
    half_turns(Part(rest) / Part(2 * order), sine, cosine);
    const T turned = quarters & 1 ? T(-sine, cosine) : T(cosine, sine);
    const T root = quarters & 2 ? -turned : turned;
    return {root.re, sign * root.im};
}
