// Philox and Threefry, which make each block of words by enciphering its number. One block fills one group.
#pragma once
#include "distributions.h"

// A word's place in the sequence.
struct Place {
    u64 block;
    u64 word;
};

// It takes copies, since a choice between two arguments' addresses would become a gather.
__device__ inline Place choose(bool condition, Place yes, Place no) {
    return {condition ? yes.block : no.block, condition ? yes.word : no.word};
}

template <class Engine, int block_words, class WordSource> struct CounterBased {
    using Source = WordSource;
    using Word = Source::Word;
    // rocRAND's grid has this many threads, and its first one can be out of step with the others.
    static constexpr u64 rocrand_threads = 262144;

    u64 seed;
    Place head;
    // Where group 0 would start for rocRAND's first thread, and for the others.
    Place first_thread;
    Place other_threads;

    struct Cipher : Engine {
        __device__ Cipher(u64 seed, u64 block, Word* words) : Engine(seed, 0, 0) {
            this->discard_state(block);
            this->discard(0);
            __builtin_memcpy(words, &this->m_state.result, block_words * sizeof(Word));
        }
    };

    __device__ Group<Word, block_words> words_at(u64 block, u32 first_word) const {
        Group<Word, block_words> words;
        Cipher(seed, block, words.values);
        if (first_word == 0) return words;
        Word both[2 * block_words];
        __builtin_memcpy(both, words.values, sizeof words);
        Cipher(seed, block + 1, both + block_words);
        // Constant indices keep the words in registers.
        for (int shift = 1; shift < block_words; ++shift)
            for (int k = 0; k < block_words; ++k)
                if (first_word == shift) words.values[k] = both[shift + k];
        return words;
    }

    // After the whole groups come two more items, which are the tail and the head.
    template <class Distribution> __device__ void fill(const Span& span, const Parameters& parameters) const {
        constexpr int draws = block_words / Distribution::inputs;
        for (u64 item = thread_in_grid(); item < span.groups + 2; item += u64(gridDim.x) * block_threads) {
            const bool is_head = item > span.groups;
            const Place start = choose(item % rocrand_threads == 0, first_thread, other_threads);
            const auto [block, word] = choose(is_head, head, {start.block + item, start.word});
            const auto words = words_at(block, word);
            Group<typename Distribution::Output, draws * Distribution::outputs> group;
            for (int draw = 0; draw < draws; ++draw) {
                const auto drawn = Distribution::draw(parameters, words.values + draw * Distribution::inputs);
                for (int k = 0; k < Distribution::outputs; ++k)
                    group.values[draw * Distribution::outputs + k] = drawn.values[k];
            }
            if (item < span.groups)
                span.store(item, group);
            else
                span.store_edge(is_head, group);
        }
    }
};
