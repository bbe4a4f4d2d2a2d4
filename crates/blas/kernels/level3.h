// The arguments of level 3, as src/level3/engines/kernels.rs lays them out.
#pragma once
#include "arguments.h"

namespace level3 {

constexpr int BLOCK_THREADS = 256;

enum class Part : unsigned { ALL, UPPER, LOWER };
enum class Structure : unsigned { GENERAL, SYMMETRIC, HERMITIAN, TRIANGULAR, UNIT_TRIANGULAR };

__device__ inline bool has(Part part, i64 row, i64 column) {
    return part == Part::ALL || (part == Part::UPPER ? row <= column : row >= column);
}

// A scalar of any type, which the host knew or else is on the device.
struct Coefficient {
    enum class Type : unsigned { F16, F32, F64, C32, C64, I32 };
    enum class Transform : unsigned { NONE, CONJUGATE, ONE_UNLESS_ZERO, MINUS_ONE_UNLESS_ZERO };

    c64 known;
    const void* address;
    Type type;
    Transform transform;

    template <class T> __device__ T get() const {
        const c64 value = address ? transformed(read()) : known;
        if constexpr (sizeof(Real<T>) == sizeof(T)) return T(value.re);
        else return T(value.re, value.im);
    }

  private:
    template <class T> __device__ T as() const { return *static_cast<const T*>(address); }

    __device__ c64 read() const {
        switch (type) {
        case Type::F16: return double(float(as<f16>()));
        case Type::F32: return double(as<f32>());
        case Type::F64: return as<f64>();
        case Type::C32: return {as<c32>().re, as<c32>().im};
        case Type::C64: return as<c64>();
        default: return double(as<i32>());
        }
    }

    __device__ c64 transformed(c64 value) const {
        if (transform == Transform::NONE || value == c64(0)) return value;
        if (transform == Transform::CONJUGATE) return conjugate(value);
        return transform == Transform::ONE_UNLESS_ZERO ? 1.0 : -1.0;
    }
};

// A batch of matrices, of which only a triangle may be in memory.
template <class T> struct Factor {
    Matrices<T> matrices;
    unsigned is_transposed, is_conjugated;
    Structure structure;
    // After any transposing.
    Part stored;

    __device__ bool is_triangular() const { return structure >= Structure::TRIANGULAR; }

    // Where an element would be if it were stored.
    __device__ T& place(Matrix<T> matrix, i64 row, i64 column) const {
        return matrix(is_transposed ? column : row, is_transposed ? row : column);
    }

    template <class Wide> __device__ Wide general_element(Matrix<T> matrix, i64 row, i64 column) const {
        const Wide value = Wide(place(matrix, row, column));
        return is_conjugated ? conjugate(value) : value;
    }

    template <class Wide> __device__ Wide element(Matrix<T> matrix, i64 row, i64 column) const {
        const bool is_mirrored = !has(stored, row, column);
        if (is_mirrored && is_triangular()) return Wide(0);
        if (row == column && structure == Structure::UNIT_TRIANGULAR) return Wide(1);
        const Wide value = general_element<Wide>(matrix, is_mirrored ? column : row, is_mirrored ? row : column);
        if (structure != Structure::HERMITIAN) return value;
        return row == column ? Wide(real_part(value)) : is_mirrored ? conjugate(value) : value;
    }
};

// Gives a block its tiles of so many rows and columns in turn, each as a member of the batch and its first row and column.
template <class Body> __device__ void for_each_tile(i64 rows, i64 columns, i64 m, i64 n, i64 count, Body body) {
    const i64 row_tiles = (m - 1) / rows + 1;
    const i64 member_tiles = row_tiles * ((n - 1) / columns + 1);
    for (i64 tile = blockIdx.x; tile < member_tiles * count; tile += gridDim.x) {
        const i64 member = tile / member_tiles;
        const i64 within = tile - member * member_tiles;
        const i64 column = within / row_tiles;
        body(member, (within - column * row_tiles) * rows, column * columns);
    }
}

} // namespace level3
