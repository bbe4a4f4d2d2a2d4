// How each distribution turns an engine's words into values, by the functions of AMD's device headers.
//
// One draw takes `inputs` words and gives `outputs` values. Those numbers decide where each value lands in the output,
// so they are rocRAND's, and src/distribution.rs must agree with them.
#pragma once

// The engines then leave out the spare value that their own normal distribution keeps.
#define ROCRAND_DETAIL_BM_NOT_IN_STATE
#include <rocrand/rocrand_discrete.h>
#include <rocrand/rocrand_normal.h>

#include <type_traits>

#include "request.h"

namespace amd = rocrand_device::detail;

enum class Meaning {
    // Every bit is random.
    bits,
    // The same, but they come two at a time, which is too few for a pair of normal doubles.
    bit_pairs,
    // A number from 1 to the modulus of a multiple recursive generator.
    residue,
    // A coordinate of a quasi-random point, which must give exactly one value.
    coordinate,
};

template <class Unsigned, Meaning meaning_of_word = Meaning::bits, class ResidueEngine = void> struct Words {
    using Word = Unsigned;
    using Engine = ResidueEngine;
    static constexpr Meaning meaning = meaning_of_word;
    static constexpr bool are_residues = meaning == Meaning::residue;
    static constexpr bool are_coordinates = meaning == Meaning::coordinate;
    static constexpr bool are_wide = sizeof(Word) == 8;

    __device__ static Word bits(Word word) {
        if constexpr (are_residues) return amd::mrg_uniform_distribution_uint<Engine>(word);
        return word;
    }
};

template <class Source, class T> struct Bits {
    using Word = Source::Word;
    using Output = T;
    static constexpr int inputs = 1;
    static constexpr int outputs = Source::are_coordinates ? 1 : sizeof(Word) / sizeof(T);

    __device__ static Group<T, outputs> draw(const Parameters&, const Word* words) {
        const Word bits = Source::bits(words[0]);
        if constexpr (Source::are_coordinates)
            return {T(bits >> 8 * (sizeof(Word) - sizeof(T)))};
        else
            return __builtin_bit_cast(Group<T, outputs>, bits);
    }
};

template <class Source, class T> struct Uniform {
    using Word = Source::Word;
    using Output = T;
    static constexpr bool joins_words =
        sizeof(T) > sizeof(Word) && !Source::are_residues && !Source::are_coordinates;
    static constexpr int inputs = joins_words ? 2 : 1;
    static constexpr int outputs = sizeof(T) == 2 ? Bits<Source, u16>::outputs : 1;

    __device__ static Group<T, outputs> draw(const Parameters& parameters, const Word* words) {
        if constexpr (sizeof(T) == 2) {
            const auto bits = Bits<Source, u16>::draw(parameters, words);
            Group<T, outputs> group;
            for (int k = 0; k < outputs; ++k) group.values[k] = amd::uniform_distribution_half(bits.values[k]);
            return group;
        } else if constexpr (Source::are_residues) {
            return {T(amd::mrg_uniform_distribution_double<typename Source::Engine>(words[0]))};
        } else if constexpr (sizeof(T) == 4) {
            return {amd::uniform_distribution(words[0])};
        } else if constexpr (joins_words) {
            return {amd::uniform_distribution_double(words[0], words[1])};
        } else {
            return {amd::uniform_distribution_double(words[0])};
        }
    }
};

// Values come in pairs from the Box-Muller transform, or singly from the inverse of the distribution function.
template <class Source, class T> struct Normal {
    using Word = Source::Word;
    using Output = T;
    static constexpr bool inverts =
        Source::are_coordinates || (Source::meaning == Meaning::bit_pairs && sizeof(T) == 8);
    static constexpr int inputs = inverts || sizeof(T) == 2 ? 1
                                  : Source::are_residues    ? 2
                                                            : 2 * sizeof(T) / sizeof(Word);
    static constexpr int outputs = inverts ? 1 : 2;

    __device__ static Group<T, outputs> draw(const Parameters& parameters, const Word* words) {
        if constexpr (inverts && sizeof(T) == 8) {
            return {shape(parameters, amd::normal_distribution_double(words[0]))};
        } else if constexpr (inverts) {
            return {shape(parameters, T(amd::normal_distribution(words[0])))};
        } else if constexpr (sizeof(T) == 2) {
            const __half2 pair = amd::normal_distribution_half2(Source::bits(words[0]));
            return {shape(parameters, __low2half(pair)), shape(parameters, __high2half(pair))};
        } else {
            const auto pair = box_muller(words);
            return {shape(parameters, pair.x), shape(parameters, pair.y)};
        }
    }

    __device__ static auto box_muller(const Word* words) {
        if constexpr (Source::are_residues && sizeof(T) == 4)
            return amd::mrg_normal_distribution2<typename Source::Engine>(words[0], words[1]);
        else if constexpr (Source::are_residues)
            return amd::mrg_normal_distribution_double2<typename Source::Engine>(words[0], words[1]);
        else if constexpr (Source::are_wide && sizeof(T) == 4)
            return amd::normal_distribution2(words[0]);
        else if constexpr (Source::are_wide)
            return amd::normal_distribution_double2(make_ulonglong2(words[0], words[1]));
        else if constexpr (sizeof(T) == 4)
            return amd::normal_distribution2(words[0], words[1]);
        else
            return amd::normal_distribution_double2(make_uint4(words[0], words[1], words[2], words[3]));
    }

    __device__ static T shape(const Parameters& parameters, T standard) {
        if constexpr (sizeof(T) == 2) {
            const T value = __hfma(standard, T(f32(parameters.deviation)), T(f32(parameters.mean)));
            return parameters.is_log_normal ? hexp(value) : value;
        } else {
            const T value = fma(standard, T(parameters.deviation), T(parameters.mean));
            return parameters.is_log_normal ? exp(value) : value;
        }
    }
};

template <class Source, class T> struct Poisson {
    using Word = Source::Word;
    using Output = T;
    static constexpr int inputs = 1;
    static constexpr int outputs = 1;

    __device__ static Group<T, 1> draw(const Parameters& parameters, const Word* words) {
        const Word bits = Source::bits(words[0]);
        // A large mean has no table, and the normal distribution stands in.
        if (parameters.table_size == 0)
            return {T(round(parameters.deviation * amd::normal_distribution_double(bits) + parameters.mean))};
        const rocrand_discrete_distribution_st table = {parameters.table_size, parameters.table_offset,
                                                        parameters.aliases, parameters.thresholds,
                                                        parameters.thresholds};
        return {Source::are_coordinates ? amd::discrete_cdf(bits, table) : amd::discrete_alias(bits, table)};
    }
};

// One draw from an engine that gives a word at a time.
template <class Distribution, class Engine> __device__ auto draw_from(Engine& engine, const Parameters& parameters) {
    typename Distribution::Word words[Distribution::inputs];
    for (auto& word : words) word = engine.next();
    return Distribution::draw(parameters, words);
}

// A generator is a structure of kernel arguments, with a type `Source` and a function `fill<Distribution>`.
#define DISTRIBUTION_KERNEL(name, Distribution, T)                                                                     \
    extern "C" __global__ __launch_bounds__(block_threads) void name(Generator generator, Span span,                   \
                                                                     Parameters parameters) {                          \
        generator.fill<Distribution<Generator::Source, T>>(span, parameters);                                          \
    }

// The kernels of the type that is named `Generator`. One with wide words adds `bits_u64`.
#define DISTRIBUTION_KERNELS                                                                                           \
    DISTRIBUTION_KERNEL(bits_u8, Bits, u8)                                                                             \
    DISTRIBUTION_KERNEL(bits_u16, Bits, u16)                                                                           \
    DISTRIBUTION_KERNEL(bits_u32, Bits, u32)                                                                           \
    DISTRIBUTION_KERNEL(uniform_f16, Uniform, __half)                                                                  \
    DISTRIBUTION_KERNEL(uniform_f32, Uniform, f32)                                                                     \
    DISTRIBUTION_KERNEL(uniform_f64, Uniform, f64)                                                                     \
    DISTRIBUTION_KERNEL(normal_f16, Normal, __half)                                                                    \
    DISTRIBUTION_KERNEL(normal_f32, Normal, f32)                                                                       \
    DISTRIBUTION_KERNEL(normal_f64, Normal, f64)                                                                       \
    DISTRIBUTION_KERNEL(poisson_u32, Poisson, u32)
