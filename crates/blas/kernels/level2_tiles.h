// How waves walk a band.
//
// The band is cut into strips, of rows or of columns, and what each strip holds is cut crosswise into parts. One wave
// takes one such tile, and needs no other wave. It reads a group of columns at a time from top to bottom, with its
// lanes on neighbouring rows. On a GPU those accesses are coalesced, and each lane has several in flight. On a CPU they
// are the loop that a BLAS would have: whole vectors from a few long runs of memory. Only the tiles' sizes differ.
//
// A lower triangle in three strips of rows has these tiles, by strip and part. Those marked with a dot are empty.
//
//     00  .   .
//     10  11  .
//     20  21  22
//
// A complex element takes two lanes, one for each part, so a column is always read as plain reals with no gaps.
#pragma once
#include "level2_band.h"

struct Tile {
    i64 member, strip, part;
    Range rows, columns;

    __device__ Tile transposed() const { return {member, strip, part, columns, rows}; }
};

// src/level2/tiling.rs chooses it. Tiles are numbered by strip, then by part, then by member of the batch.
struct Tiling {
    i64 strips, strip_length, parts, part_length;
    // The tiles of this launch.
    i64 first, end;

    __device__ i64 number() const { return first + i64(blockIdx.x) * blockDim.y + wave_in_block(); }
    __device__ bool has_tile_for_wave() const { return number() < end; }

    __device__ Tile in_strip_of_rows(Band band) const {
        const i64 strip = number() % strips;
        const i64 part = number() / strips % parts;
        const Range rows = {strip * strip_length, min((strip + 1) * strip_length, band.rows)};
        const Range reach = band.columns_of(rows);
        const i64 left = reach.first + part * part_length;
        return {number() / strips / parts, strip, part, rows, {left, min(left + part_length, reach.end)}};
    }

    __device__ Tile in_strip_of_columns(Band band) const { return in_strip_of_rows(band.transposed()).transposed(); }
};

// Which of a group's columns have an element in one row. Away from the band's outermost diagonals they all do.
struct AllColumns {
    static constexpr bool AT_EDGE = false;
    __device__ bool include(int) const { return true; }
};

struct SomeColumns {
    static constexpr bool AT_EDGE = true;
    int first, last;
    __device__ bool include(int k) const { return first <= k && k <= last; }
};

template <class T> constexpr int PARTS = sizeof(T) / sizeof(Real<T>);

template <class T> __device__ const Real<T>* parts_of(const T* elements) {
    return reinterpret_cast<const Real<T>*>(elements);
}
template <class T> __device__ Real<T>* parts_of(T* elements) { return reinterpret_cast<Real<T>*>(elements); }

__device__ inline bool has_imaginary_part() { return threadIdx.x & 1; }

// Two lanes hold a complex number, and this gives each its part of i times that.
template <class Part> __device__ Part turned(Part own) {
    const Part other = from_partner(own, 1);
    return has_imaginary_part() ? other : -other;
}

// No tile is this high, so rows that are further off need not be told apart.
__device__ inline int within_tile(i64 row) { return max(min(row, i64(1) << 28), -(i64(1) << 28)); }

template <int COLUMNS> struct Group {
    static constexpr int WIDTH = COLUMNS;
    i64 first;

    // Calls `visit(place, columns)` for the rows that the group reaches, where `place` counts parts down from the
    // tile's first row. One place always goes to the same lane.
    template <class T, class Visit> __device__ void for_each_row(const Band& band, Range rows, Visit visit) const {
        constexpr int ROWS = WAVE / PARTS<T>;
        const int row = threadIdx.x / PARTS<T>;
        // These are the rows of the first column's outermost diagonals.
        const int highest = within_tile(first - band.above - rows.first);
        const int lowest = within_tile(first + band.below - rows.first);
        const int bottom = min(within_tile(rows.end - rows.first), lowest + WIDTH);
#pragma unroll 1
        for (int top = max(highest, 0) & -ROWS; top < bottom; top += ROWS) {
            const int place = top * PARTS<T> + threadIdx.x;
            if (place >= bottom * PARTS<T>) continue;
            if (top >= highest + WIDTH && min(top + ROWS, bottom) <= lowest) visit(place, AllColumns{});
            else visit(place, SomeColumns{top + row - lowest, top + row - highest});
        }
    }
};

// Columns that make up no whole group go one by one.
template <int WIDTH, class Body> __device__ void for_each_group(Range columns, Body body) {
    i64 j = columns.first;
#pragma unroll 1
    for (; j + WIDTH <= columns.end; j += WIDTH) body(Group<WIDTH>{j});
#pragma unroll 1
    for (; j < columns.end; j++) body(Group<1>{j});
}
