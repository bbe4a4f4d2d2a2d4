// MT19937 is 8,192 of Matsumoto and Nishimura's Mersenne Twisters, 2^1000 words apart. AMD's headers have no engine
// for it. In each round all the twisters renew their words, and the draws then use those up.
#include "distributions.h"

constexpr u32 twister_count = 8192;
constexpr u32 state_words = 624;
constexpr u32 middle_word = 397;

// The word that comes 624 places after `oldest`.
__device__ u32 recurrence(u32 oldest, u32 second, u32 middle) {
    const u32 joined = (oldest & 0x80000000) | (second & 0x7fffffff);
    return middle ^ joined >> 1 ^ (joined & 1 ? 0x9908b0df : 0);
}

__device__ u32 temper(u32 word) {
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680;
    word ^= word << 15 & 0xefc60000;
    return word ^ word >> 18;
}

// rocRAND shares a twister among eight lanes, which each hold one odd word and eleven runs of seven.
constexpr u32 lanes = 8;
__device__ const u32 odd_words[lanes] = {0, 113, 170, 283, 340, 397, 510, 567};
__device__ const u32 run_starts[11] = {1, 57, 114, 171, 227, 284, 341, 398, 454, 511, 568};

__device__ u32 word_of_lane(u32 lane, u32 nth) {
    return nth == 0 ? odd_words[lane] : run_starts[(nth - 1) / 7] + 7 * lane + (nth - 1) % 7;
}

struct States {
    u32* words;

    // The twisters are interleaved in tiles, so that a wave that twists walks through memory in order.
    __device__ u32& at(u32 twister, u32 word) const {
        constexpr u32 tile = 64;
        return words[(twister / tile * state_words + word) * tile + twister % tile];
    }
};

struct Generator {
    using Source = Words<u32>;

    States states;
    // This launch makes `count` draws. The first is the round's `first_slot`, and the output's `first_group`.
    u32 first_slot;
    u32 count;
    u64 first_group;

    template <class Distribution> __device__ void fill(const Span& span, const Parameters& parameters) const {
        if (thread_in_grid() >= count) return;
        const u32 slot = first_slot + thread_in_grid();
        const u32 pass = slot / (twister_count * lanes);
        u32 words[Distribution::inputs];
        for (u32 k = 0; k < Distribution::inputs; ++k) {
            const u32 word = word_of_lane(slot % lanes, pass * Distribution::inputs + k);
            words[k] = temper(states.at(slot / lanes % twister_count, word));
        }
        const auto group = Distribution::draw(parameters, words);
        const u64 index = first_group + thread_in_grid();
        if (index < span.groups) return span.store(index, group);
        // One more draw gives both edges. The tail takes its values from the last backwards.
        auto reversed = group;
        for (int k = 0; k < Distribution::outputs; ++k)
            reversed.values[k] = group.values[Distribution::outputs - 1 - k];
        span.store_edge(true, group);
        span.store_edge(false, reversed);
    }
};

extern "C" __global__ __launch_bounds__(block_threads) void twist_all(States states) {
    const u32 twister = thread_in_grid();
    u32 oldest = states.at(twister, 0);
    for (u32 k = 0; k < state_words; ++k) {
        const u32 second = states.at(twister, (k + 1) % state_words);
        states.at(twister, k) = recurrence(oldest, second, states.at(twister, (k + middle_word) % state_words));
        oldest = second;
    }
}

extern "C" __global__ __launch_bounds__(1) void seed_first(States states, u32 seed) {
    for (u32 k = 0; k < state_words; ++k) {
        states.at(0, k) = seed;
        seed = 1812433253 * (seed ^ seed >> 30) + k + 1;
    }
}

// Jumping ahead, after Haramoto and others (2008). The recurrence is linear, so the state J words on is a sum of
// nearby states: if t^J is t^3 + 1 modulo the characteristic polynomial, then word k + J is word k + 3 xor word k.
// A block runs a twister for 19,937 words, which takes two windows of shared memory, and each thread adds up three
// words of the new state.
constexpr u32 jump_threads = 224;
constexpr u32 window_terms = 45 * jump_threads;
constexpr u32 window_words = state_words + window_terms + jump_threads;
constexpr u32 windows = 2;
static_assert(jump_threads <= state_words - middle_word, "so many words of the recurrence are independent");

// Bit k is the coefficient of t^k.
struct Polynomial {
    u32 words[windows * window_terms / 32];
};

// Doubles the twisters that are ready, with a block for each.
extern "C" __global__ __launch_bounds__(jump_threads) void seed_more(States states, Polynomial jump) {
    __shared__ u32 window[window_words];
    const int thread = threadIdx.x;
    u32 sums[3] = {};
    for (u32 part = 0; part < windows; ++part) {
        for (u32 k = thread; k < state_words; k += jump_threads)
            window[k] = part == 0 ? states.at(blockIdx.x, k) : window[window_terms + k];
        __syncthreads();
        for (u32 done = 0; done + state_words < window_words; done += jump_threads) {
            u32* const oldest = window + done + thread;
            oldest[state_words] = recurrence(oldest[0], oldest[1], oldest[middle_word]);
            __syncthreads();
        }
        for (int first = 0; first < window_terms; first += 32) {
            for (u32 terms = jump.words[(part * window_terms + first) / 32]; terms != 0; terms &= terms - 1) {
                const u32* const term = window + first + __builtin_ctz(terms) + thread;
                for (u32 k = 0; k < 3; ++k) sums[k] ^= term[k * jump_threads];
            }
        }
        __syncthreads();
    }
    for (u32 k = 0; k < 3; ++k)
        if (thread + k * jump_threads < state_words)
            states.at(gridDim.x + blockIdx.x, thread + k * jump_threads) = sums[k];
}

DISTRIBUTION_KERNELS
