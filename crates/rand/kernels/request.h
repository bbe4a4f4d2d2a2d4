// What one call asks of a generator. src/request.rs has the same structures.
#pragma once
#include "elements.h"

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;

constexpr u32 block_threads = 256;

struct Parameters {
    f64 mean;
    f64 deviation;
    // A Poisson distribution's table. The thresholds are cumulative for a quasi-random generator, which has no aliases.
    f64* thresholds;
    u32* aliases;
    u32 table_size;
    u32 table_offset;
    u64 is_log_normal;
};

// The values that a thread makes together, and stores with one instruction.
template <class T, int size> struct alignas(sizeof(T) * size) Group {
    T values[size];
};

// The output: `head` values up to the first aligned address, then whole groups, then `tail` values.
struct Span {
    void* data;
    u64 head;
    u64 groups;
    u64 tail;

    template <class T, int size> __device__ void store(u64 index, const Group<T, size>& group) const {
        reinterpret_cast<Group<T, size>*>(static_cast<T*>(data) + head)[index] = group;
    }

    // The head or the tail takes the first values of the group.
    template <class T, int size> __device__ void store_edge(bool is_head, const Group<T, size>& group) const {
        T* const start = static_cast<T*>(data) + (is_head ? 0 : head + groups * size);
        const u32 count = is_head ? head : tail;
        for (u32 k = 0; k + 1 < size; ++k)
            if (k < count) start[k] = group.values[k];
    }
};

__device__ inline u32 thread_in_grid() { return blockIdx.x * block_threads + threadIdx.x; }
