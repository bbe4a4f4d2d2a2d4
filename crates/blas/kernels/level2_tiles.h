// How waves walk a band.
//
// The band is cut into strips, of rows or of columns, and what each strip holds is cut crosswise into parts. One wave
// takes one such tile, and needs no other wave. It reads a group of columns at a time from top to bottom, with its lanes
// on neighbouring rows. On a GPU those accesses are coalesced, and each lane has several in flight. On a CPU they are
// the loop that a BLAS would have: whole vectors from a few long runs of memory. Only the tiles' sizes differ.
//
// A complex element takes two lanes, one for each part, so a column is always read as plain reals with no gaps.
#pragma once
#include "level2_band.h"

struct Tile {
    i64 member, strip, part;
    Range rows, columns;
};

// src/level2/tiling.rs chooses it.
struct Tiling {
    i64 strips, strip_length, parts, part_length;

    template <class Body> __device__ void for_each_in_strips_of_rows(Band band, i64 count, Body body) const {
        const i64 waves = i64(gridDim.x) * blockDim.y;
        for (i64 index = i64(blockIdx.x) * blockDim.y + wave_in_block(); index < count * parts * strips; index += waves) {
            const i64 strip = index % strips;
            const i64 part = index / strips % parts;
            const Range rows = {strip * strip_length, min((strip + 1) * strip_length, band.rows)};
            const Range reach = band.columns_of(rows);
            const i64 first = reach.first + part * part_length;
            body(Tile{index / strips / parts, strip, part, rows, {first, min(first + part_length, reach.end)}});
        }
    }

    template <class Body> __device__ void for_each_in_strips_of_columns(Band band, i64 count, Body body) const {
        for_each_in_strips_of_rows(band.transposed(), count, [&](Tile tile) {
            body(Tile{tile.member, tile.strip, tile.part, tile.columns, tile.rows});
        });
    }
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

template <class T> __device__ const Real<T>* parts_of(const T* elements) { return reinterpret_cast<const Real<T>*>(elements); }
template <class T> __device__ Real<T>* parts_of(T* elements) { return reinterpret_cast<Real<T>*>(elements); }

__device__ inline bool has_imaginary_part() { return threadIdx.x & 1; }

// Two lanes hold a complex number, and this gives each its part of i times that.
template <class Part> __device__ Part turned(Part own) {
    const Part other = from_partner(own, 1);
    return has_imaginary_part() ? other : -other;
}

template <int COLUMNS> struct Group {
    static constexpr int WIDTH = COLUMNS;
    i64 first;

    // Calls `visit(place, columns)` for the rows that the group reaches, where `place` counts parts down a column. In a
    // tile, one place always goes to the same lane.
    template <class T, class Visit> __device__ void for_each_row(const Band& band, Range rows, Visit visit) const {
        constexpr i64 ROWS = WAVE / PARTS<T>;
        constexpr i64 FAR = 2 * WAVE;
        const int row = threadIdx.x / PARTS<T>;
        const i64 skipped = max(first - band.above - rows.first, i64(0)) & -ROWS;
        const i64 bottom = min(rows.end, first + WIDTH + band.below);
        for (i64 top = rows.first + skipped; top < bottom; top += ROWS) {
            const int height = min(bottom - top, ROWS);
            const int room_above = min(top - first + band.above, FAR);
            const int room_below = min(first - top + band.below, FAR);
            const i64 place = top * PARTS<T> + threadIdx.x;
            if (int(threadIdx.x) >= height * PARTS<T>) continue;
            if (room_above >= WIDTH && room_below >= height) visit(place, AllColumns{});
            else visit(place, SomeColumns{row - room_below, row + room_above});
        }
    }
};

// Columns that make up no whole group go one by one.
template <int WIDTH, class Body> __device__ void for_each_group(Range columns, Body body) {
    i64 j = columns.first;
    for (; j + WIDTH <= columns.end; j += WIDTH) body(Group<WIDTH>{j});
    for (; j < columns.end; j++) body(Group<1>{j});
}
