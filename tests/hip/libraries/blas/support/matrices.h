// What the tests of level 3 share: batches of matrices of small whole numbers, and the plainest product of them.
#pragma once

#include <functional>

#include "vectors.h"

constexpr rocblas_operation PLAIN = rocblas_operation_none, TRANSPOSE = rocblas_operation_transpose;
constexpr rocblas_operation ADJOINT = rocblas_operation_conjugate_transpose;
constexpr rocblas_fill UPPER = rocblas_fill_upper, LOWER = rocblas_fill_lower, FULL = rocblas_fill_full;
constexpr rocblas_side LEFT = rocblas_side_left, RIGHT = rocblas_side_right;

// An element by its member of the batch, its row and its column.
using Elements = std::function<Exact(int, int, int)>;

inline bool has(rocblas_fill part, int row, int column) {
  return part == FULL || (part == UPPER ? row <= column : row >= column);
}

// The columns and the matrices have gaps between them, which must stay as they are.
template <class T> struct Matrices {
  int rows, columns, count;
  int ld = rows + 4;
  int64_t stride = int64_t(ld) * columns + 8;
  T* data = managed<T>(stride * count);
  T** table = managed<T*>(count);
  std::vector<Exact> expected;

  // The size is that after the operation.
  Matrices(int m, int n, int count, rocblas_operation operation = PLAIN)
      : rows(operation == PLAIN ? m : n), columns(operation == PLAIN ? n : m), count(count) {
    for (int64_t i = 0; i < stride * count; ++i) expected.push_back(exact(data[i] = small_number<T>()));
    for (int member = 0; member < count; ++member) table[member] = data + member * stride;
  }
  Matrices(const Matrices&) = delete;
  ~Matrices() { must(hipFree(data)), must(hipFree(table)); }

  int64_t place(int member, int row, int column) const { return member * stride + row + int64_t(column) * ld; }
  Exact& operator()(int member, int row, int column) { return expected[place(member, row, column)]; }
  void set(int member, int row, int column, Exact value) {
    (*this)(member, row, column) = exact(data[place(member, row, column)] = rounded<T>(value));
  }

  template <class Step> void for_each(Step step) {
    for (int member = 0; member < count; ++member)
      for (int column = 0; column < columns; ++column)
        for (int row = 0; row < rows; ++row) step(member, row, column);
  }

  // A NaN spreads to the result if it is read.
  template <class Where> void poison(Where where) {
    if constexpr (!std::is_integral_v<T>)
      for_each([&](int member, int row, int column) {
        if (where(row, column)) set(member, row, column, {NAN, NAN});
      });
  }
  void poison_if(bool condition) { poison([=](int, int) { return condition; }); }

  // The values as they are now.
  Elements elements() const {
    return [this, values = expected](int member, int row, int column) { return values[place(member, row, column)]; };
  }

  bool is_as_expected() const {
    must(hipDeviceSynchronize());
    for (size_t i = 0; i < expected.size(); ++i) {
      const Exact found = exact(data[i]);
      if (std::isnan(expected[i].real()) ? !std::isnan(found.real()) : found != exact(rounded<T>(expected[i]))) return false;
    }
    return true;
  }
};

inline Elements after(rocblas_operation operation, Elements matrix) {
  if (operation == PLAIN) return matrix;
  return [=](int member, int row, int column) {
    return operation == ADJOINT ? std::conj(matrix(member, column, row)) : matrix(member, column, row);
  };
}

// `C = alpha A B + beta C` on a part of what is expected of C.
template <class T>
void expect_product(Matrices<T>& c, int k, Exact alpha, Elements a, Elements b, Exact beta, rocblas_fill part = FULL) {
  if (alpha == 0.0) k = 0;
  std::vector<Exact> rows(size_t(c.rows) * k), column_of_b(k);
  c.for_each([&](int member, int row, int column) {
    for (int i = 0; i < k && column == 0; ++i) rows[size_t(row) * k + i] = a(member, row, i);
    for (int i = 0; i < k && row == 0; ++i) column_of_b[i] = b(member, i, column);
    if (!has(part, row, column)) return;
    const Exact sum = std::inner_product(column_of_b.begin(), column_of_b.end(), rows.begin() + size_t(row) * k, Exact());
    c(member, row, column) = alpha * sum + (beta == 0.0 ? 0.0 : beta * c(member, row, column));
  });
}

// A scalar where the pointer mode wants it. A real one drops the imaginary part.
template <class T> struct Scalar : Numbers<T> {
  Exact value;
  Scalar(rocblas_handle handle, Exact wanted) : Numbers<T>(handle, {rounded<T>(wanted)}), value(exact(rounded<T>(wanted))) {}
};

// Pairs of alpha and beta: the usual case first, and then those in which BLAS reads less.
constexpr std::array<std::array<Exact, 2>, 4> SCALARS = {
    {{Exact(2, -1), Exact(-1, 2)}, {Exact(-1, 1), 0.0}, {0.0, Exact(2, 1)}, {0.0, 0.0}}};

template <class T> using Part = std::conditional_t<sizeof(T) == sizeof(C64), double, float>;

// The rocBLAS function with the letter for T.
#define OF_TYPE(T, name) of_type<T>(rocblas_s##name, rocblas_d##name, rocblas_c##name, rocblas_z##name)
#define OF_COMPLEX_TYPE(T, name) of_type<T>(nullptr, nullptr, rocblas_c##name, rocblas_z##name)
template <class T> auto of_type(auto s, auto d, auto c, auto z) {
  if constexpr (std::is_same_v<T, float>) return s;
  else if constexpr (std::is_same_v<T, double>) return d;
  else if constexpr (std::is_same_v<T, C32>) return c;
  else return z;
}

// The arguments for a batch, with a stride and as a table.
#define STRIDED(batch) batch.data, batch.ld, batch.stride
#define TABLE(batch) batch.table, batch.ld
