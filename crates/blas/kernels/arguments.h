// The arguments of an operation, as src/arguments.rs lays them out.
#pragma once
#include "elements.h"

// A vector or a matrix for each member of a batch.
template <class T> struct Arrays {
    void* address;
    i64 is_table, stride, offset;

    __device__ T* operator[](i64 member) const {
        return (is_table ? static_cast<T* const*>(address)[member] : static_cast<T*>(address) + member * stride) + offset;
    }
};

template <class T> struct Vector {
    T* first;
    i64 increment;

    __device__ T& operator[](i64 i) const { return first[i * increment]; }
};

template <class T> struct Vectors {
    Arrays<T> arrays;
    i64 increment;

    __device__ Vector<T> operator[](i64 member) const { return {arrays[member], increment}; }
};

template <class T> struct Matrix {
    T* first;
    i64 leading_dimension;

    __device__ T& operator()(i64 row, i64 column) const { return first[row + column * leading_dimension]; }
};

template <class T> struct Matrices {
    Arrays<T> arrays;
    i64 leading_dimension;

    __device__ Matrix<T> operator[](i64 member) const { return {arrays[member], leading_dimension}; }
};

// A scalar that the host knew, or else its address.
template <class T> struct Value {
    const T* address;
    union {
        T known;
        char room[16];
    };

    __device__ T get() const {
        if (address) return *address;
        return known;
    }
};
