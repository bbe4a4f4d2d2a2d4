// Swaps rows, with a thread for each column. It is a kernel since only the pivots say how many rows there are.
#include "elements.h"

// Rows and pivots count from one.
template <class T> __device__ void swap_rows(i64 n, T* a, i64 lda, i64 first, i64 last, const int* pivots, i64 step) {
    const i64 column = blockIdx.x * i64(blockDim.x) + threadIdx.x;
    if (column >= n)
        return;
    T* const elements = a + column * lda;
    for (i64 done = 0; done <= last - first; done++) {
        const i64 row = step > 0 ? first + done : last - done;
        const i64 other = pivots[first - 1 + (row - first) * (step > 0 ? step : -step)];
        if (other != row) {
            const T kept = elements[row - 1];
            elements[row - 1] = elements[other - 1];
            elements[other - 1] = kept;
        }
    }
}

#define SWAP_ROWS(T)                                                                                                   \
    extern "C" __global__ void laswp_##T(i64 n, T* a, i64 lda, i64 first, i64 last, const int* pivots, i64 step) {     \
        swap_rows(n, a, lda, first, last, pivots, step);                                                               \
    }
FOR_FOUR_TYPES(SWAP_ROWS)
