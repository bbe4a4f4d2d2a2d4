// Generators that are 131,072 small engines, each on a subsequence of its own, which take the draws in turn.
#pragma once
#include "distributions.h"

constexpr u32 engine_count = 131072;

// Only the first `state_words` of an engine ever change. Each has a row, so that neighbouring threads read neighbours.
template <class Engine, u32 state_words, class WordSource> struct Interleaved {
    using Source = WordSource;

    u32* states;
    // The engine whose turn it is.
    u64 turn;

    __device__ Engine load(u32 index) const {
        u32 words[sizeof(Engine) / sizeof(u32)] = {};
        for (u32 k = 0; k < state_words; ++k) words[k] = states[k * engine_count + index];
        Engine engine;
        __builtin_memcpy(static_cast<void*>(&engine), words, sizeof engine);
        return engine;
    }

    __device__ void save(u32 index, const Engine& engine) const {
        u32 words[state_words];
        __builtin_memcpy(words, &engine, sizeof words);
        for (u32 k = 0; k < state_words; ++k) states[k * engine_count + index] = words[k];
    }

    template <class Distribution> __device__ void fill(const Span& span, const Parameters& parameters) const {
        const u32 thread = thread_in_grid();
        if (thread > span.groups) return;
        const u32 own = (u32(turn) + thread) % engine_count;
        Engine engine = load(own);
        u64 index = thread;
        for (; index < span.groups; index += engine_count)
            span.store(index, draw_from<Distribution>(engine, parameters));
        // The engine that is next in turn makes both edges.
        if (Distribution::outputs > 1 && index == span.groups)
            for (int edge = span.head ? 0 : 1; edge < (span.tail ? 2 : 1); ++edge)
                span.store_edge(edge == 0, draw_from<Distribution>(engine, parameters));
        save(own, engine);
    }

    // Doubles the engines that are ready, or makes the first. Skipping ahead from the seed takes a product with a
    // matrix for each digit of the engine's number. This way engine 5 comes from engine 1 by one skip of four
    // subsequences, and all threads use the same matrix.
    template <class Seed> __device__ void spread(Seed seed, u64 offset, u32 ready) const {
        const u32 thread = thread_in_grid();
        if (thread >= max(ready, 1u)) return;
        if (ready == 0) return save(0, Engine(seed, 0, offset));
        Engine older = load(thread);
        Engine newer = older;
        newer.discard_subsequence(ready);
        // At the end, the engines whose turn has passed are one word further on.
        if (2 * ready == engine_count) {
            if (thread < turn) older.next();
            if (thread + ready < turn) newer.next();
            save(thread, older);
        }
        save(thread + ready, newer);
    }
};

// All seeds come as four words, of which most engines use two.
#define SEEDING_KERNEL(seed)                                                                                           \
    extern "C" __global__ __launch_bounds__(block_threads) void seed_engines(Generator generator, uint4 words,         \
                                                                             u64 offset, u32 ready) {                  \
        generator.spread(seed, offset, ready);                                                                         \
    }

__device__ inline u64 narrow_seed(uint4 words) { return u64(words.y) << 32 | words.x; }
