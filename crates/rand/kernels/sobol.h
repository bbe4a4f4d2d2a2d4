// Sobol's quasi-random points. The output has a row of `span.groups` coordinates for each dimension.
#pragma once
#include "distributions.h"

template <class Engine, class Word> struct Sobol {
    using Source = Words<Word, Meaning::coordinate>;
    // A thread's first point costs an operation for each bit of a word, and its later ones only two.
    static constexpr u64 block_points = 64 * block_threads;

    const Word* vectors;
    u64 first_point;
    u64 is_scrambled;

    template <class Distribution> __device__ void fill(const Span& span, const Parameters& parameters) const {
        const u32 dimension = blockIdx.y;
        const u64 start = blockIdx.x * block_points + threadIdx.x;
        const u64 end = min(span.groups, (blockIdx.x + 1) * block_points);
        if (start >= end) return;
        // ROCm 7.2's library takes these from the table of vectors, and not from its table of scramble constants.
        const Word scramble = is_scrambled ? vectors[dimension] : 0;
        Engine engine(vectors + dimension * 8 * sizeof(Word), first_point + start);
        for (u64 point = start; point < end; point += block_threads) {
            const Word coordinate = engine.current() ^ scramble;
            span.store(dimension * span.groups + point, Distribution::draw(parameters, &coordinate));
            // The quick step is wrong where the sequence starts again.
            if (Word(first_point + point + block_threads) < block_threads)
                engine.discard(block_threads);
            else
                engine.discard_stride(block_threads);
        }
    }
};
