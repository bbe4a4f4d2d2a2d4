// Solves op(A) x = b in place by substitution, with one block for each triangle. The host gives it small triangles or
// narrow bands, and does the rest of a large one with products.
//
// Each step finds a wave's worth of unknowns. All the block's waves take the terms of the unknowns that are already
// found, and fetch the step's own small triangle. Then the first wave substitutes, with one unknown in each lane.
#include "level2_band.h"

// src/level2/solve.rs keeps to this.
constexpr int MAX_WAVES = 16;

template <class T> struct System {
    // The band holds the diagonal unless that is of ones.
    StoredMatrices<const T> a;
    Vectors<T> x;
    i64 count;
    int is_conjugated, is_forward;
};

template <bool TRANSPOSED, class T> struct Step {
    const System<T>& system;
    StoredMatrix<const T> a;
    Vector<T> x;
    // This is the band of op(A), and `rows` are the step's.
    Band band;
    Range rows;

    __device__ i64 row() const { return rows.first + threadIdx.x; }
    __device__ int size() const { return rows.end - rows.first; }

    // Whether op(A) has elements so far below its diagonal. No distance that a step asks about is large.
    __device__ bool has_diagonal(int distance) const {
        return -int(min(band.above, i64(INT_MAX))) <= distance && distance <= int(min(band.below, i64(INT_MAX)));
    }

    // This wave's share of the sum over the known elements of x.
    __device__ T known_terms(int wave) const {
        const Range reach = band.columns_of(rows);
        const Range known = system.is_forward ? Range{reach.first, rows.first} : Range{rows.end, reach.end};
        const i64 i = row();
        T sum = T(0);
        if (i >= rows.end) return sum;
#pragma unroll 4
        for (i64 j = known.first + wave; j < known.end; j += blockDim.y) {
            const bool is_held = has_diagonal(int(rows.first - j) + int(threadIdx.x));
            const T element = !is_held ? T(0) : TRANSPOSED ? a.column(i)[j] : a.column(j)[i];
            const T term = conjugate_if(system.is_conjugated, element) * x[j];
            sum = is_held ? sum + term : sum;
        }
        return sum;
    }

    // It goes by the columns of A as that is stored.
    __device__ void fetch(T (&triangle)[WAVE][WAVE + 1], int wave) const {
        const int lane = threadIdx.x;
        for (int k = wave; k < size(); k += blockDim.y)
            if (lane < size() && has_diagonal(TRANSPOSED ? k - lane : lane - k))
                triangle[k][lane] = conjugate_if(system.is_conjugated, a.column(rows.first + k)[row()]);
    }

    __device__ T substitute(const T (&triangle)[WAVE][WAVE + 1], T rest) const {
        const int lane = threadIdx.x;
        for (int done = 0; done < size(); done++) {
            const int k = system.is_forward ? done : size() - 1 - done;
            T found = from_lane(rest, k);
            if (has_diagonal(0)) found = found / triangle[k][k];
            if (lane < size() && has_diagonal(lane - k))
                rest -= (TRANSPOSED ? triangle[lane][k] : triangle[k][lane]) * found;
            if (lane == k) rest = found;
        }
        return rest;
    }
};

template <bool TRANSPOSED, class T> __device__ void solve(const System<T>& system) {
    // The padding keeps the elements of a row in different banks.
    __shared__ T triangle[WAVE][WAVE + 1];
    __shared__ T sums[MAX_WAVES][WAVE];
    const Band band = TRANSPOSED ? system.a.band.transposed() : system.a.band;
    const i64 steps = (band.rows + WAVE - 1) / WAVE;
    const int wave = wave_in_block();
    for (i64 member = blockIdx.x; member < system.count; member += gridDim.x) {
        for (i64 done = 0; done < steps; done++) {
            const i64 first = (system.is_forward ? done : steps - 1 - done) * WAVE;
            const Range rows = {first, min(first + WAVE, band.rows)};
            const Step<TRANSPOSED, T> step = {system, system.a[member], system.x[member], band, rows};
            step.fetch(triangle, wave);
            sums[wave][threadIdx.x] = step.known_terms(wave);
            __syncthreads();
            if (wave == 0) {
                const bool has_row = step.row() < rows.end;
                T rest = has_row ? step.x[step.row()] : T(0);
                for (unsigned other = 0; other < blockDim.y; other++) rest -= sums[other][threadIdx.x];
                const T found = step.substitute(triangle, rest);
                if (has_row) step.x[step.row()] = found;
            }
            __syncthreads();
        }
    }
}

#define SOLVE(NAME, TRANSPOSED, T)                                                                                     \
    extern "C" __global__ __launch_bounds__(MAX_WAVES * WAVE) void NAME##_##T(System<T> system) {                      \
        solve<TRANSPOSED>(system);                                                                                     \
    }
#define SOLVES(T) SOLVE(plain, false, T) SOLVE(transposed, true, T)
FOR_FOUR_TYPES(SOLVES)
