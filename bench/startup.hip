// A program that has KERNELS kernels and launches one.
#include <utility>

#include "harness/hip.h"

template <int Number> __global__ void numbered(int* out) { out[threadIdx.x] = Number + threadIdx.x; }

template <int... Numbers> void launch(std::integer_sequence<int, Numbers...>, int chosen, int* out) {
    static void (*const kernels[])(int*) = {numbered<Numbers>...};
    kernels[chosen]<<<1, 64>>>(out);
}

int main(int argc, char**) {
    int *out = device::allocate<int>(64 * sizeof(int)), got[64];
    launch(std::make_integer_sequence<int, KERNELS>(), argc - 1, out);
    device::download(got, out, sizeof got);
    return got[63] != 63;
}
