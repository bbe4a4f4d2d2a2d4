// What the tests of eigenvalues and singular values share: matrices that are built from a known spectrum.
#pragma once

#include <rocsolver/rocsolver.h>

#include <complex>
#include <numeric>
#include <vector>

#include "../../../language/support/check.h"

#define SUCCEEDS(call) EXPECT(int(call) == 0)

// The function of each precision, such as ROC(T, syev, heev).
#define ROC(T, real, complex) \
  by_precision<T>(rocsolver_s##real, rocsolver_d##real, rocsolver_c##complex, rocsolver_z##complex)

template <class T>
using RealOf = std::conditional_t<sizeof(T) == (rocblas_is_complex<T> ? 8 : 4), float, double>;
template <class T>
constexpr double TOLERANCE = 200 * std::numeric_limits<RealOf<T>>::epsilon();

template <class T>
auto by_precision(auto s, auto d, auto c, auto z) {
  return std::get<2 * rocblas_is_complex<T> + (sizeof(RealOf<T>) == 8)>(std::tuple(s, d, c, z));
}

// Calls the test with a number of each type.
inline void in_each_precision(auto test) {
  test(float()), test(double()), test(rocblas_float_complex()), test(rocblas_double_complex());
}

using Number = std::complex<double>;

// A matrix on the host.
struct Dense {
  int rows, columns;
  std::vector<Number> elements = std::vector<Number>(rows * columns);

  Number& operator()(int row, int column) { return elements[row + column * rows]; }
  Number operator()(int row, int column) const { return elements[row + column * rows]; }

  static Dense of(int rows, int columns, auto element) {
    Dense matrix{rows, columns};
    for (int column = 0; column < columns; ++column)
      for (int row = 0; row < rows; ++row) matrix(row, column) = element(row, column);
    return matrix;
  }

  Dense block(int first_row, int first_column, int height, int width) const {
    return of(height, width, [&](int row, int column) { return (*this)(first_row + row, first_column + column); });
  }
  Dense corner(int height, int width) const { return block(0, 0, height, width); }
  Dense adjoint() const {
    return of(columns, rows, [&](int row, int column) { return conj((*this)(column, row)); });
  }

  // The other triangle is filled with the given value.
  Dense triangle(rocblas_fill fill, Number other) const {
    return of(rows, columns, [&](int row, int column) {
      return (fill == rocblas_fill_upper ? row <= column : row >= column) ? (*this)(row, column) : other;
    });
  }

  Dense operator*(const Dense& right) const {
    return of(rows, right.columns, [&](int row, int column) {
      Number sum = 0;
      for (int i = 0; i < columns; ++i) sum += (*this)(row, i) * right(i, column);
      return sum;
    });
  }
};

// The column of `count` numbers from `first` on, in steps of `step`.
inline Dense progression(int count, double first, double step) {
  return Dense::of(count, 1, [=](int row, int) { return first + row * step; });
}

inline Dense diagonal(const Dense& values) {
  return Dense::of(values.rows, values.rows, [&](int row, int column) { return row == column ? values(row, 0) : 0; });
}

inline Dense identity(int n) { return diagonal(progression(n, 1, 0)); }

// A product of random reflections.
template <class T>
Dense unitary(int n) {
  std::normal_distribution<double> normal;
  Dense product = identity(n);
  for (int round = 0; round < 3 && n > 0; ++round) {
    const Dense v = Dense::of(
        n, 1, [&](int, int) { return Number(normal(random_bits), rocblas_is_complex<T> ? normal(random_bits) : 0); });
    const Dense image = product * v;
    const Number scale = 2.0 / (v.adjoint() * v)(0, 0);
    product = Dense::of(n, n, [&](int i, int j) { return product(i, j) - scale * image(i, 0) * conj(v(j, 0)); });
  }
  return product;
}

template <class T>
Dense with_eigenvalues(const Dense& values) {
  const Dense q = unitary<T>(values.rows);
  return q * diagonal(values) * q.adjoint();
}

template <class T>
Dense with_singular_values(int m, int n, const Dense& values) {
  return unitary<T>(m).corner(m, values.rows) * diagonal(values) * unitary<T>(n).corner(values.rows, n);
}

// The error may be a small multiple of the rounding of `scale`. A NaN is close to nothing.
template <class T>
bool are_close(const Dense& found, const Dense& expected, double scale = 1) {
  bool are_all_close = found.rows == expected.rows && found.columns == expected.columns;
  for (size_t i = 0; are_all_close && i < found.elements.size(); ++i)
    are_all_close = abs(found.elements[i] - expected.elements[i]) <= TOLERANCE<T> * std::max(scale, 1.0);
  return are_all_close;
}

template <class T>
bool is_orthonormal(const Dense& columns) {
  return are_close<T>(columns.adjoint() * columns, identity(columns.columns));
}

// A batch of matrices on the device. Its columns and its members have gaps between them, which must stay as they are.
template <class T>
struct OnDevice {
  static constexpr int MARK = 77;
  int rows, columns, count;
  int ld = rows + 2;
  int64_t stride = int64_t(ld) * columns + 3;
  T *data, **table;

  OnDevice(int rows, int columns = 1, int count = 1) : rows(rows), columns(columns), count(count) {
    const std::vector<T> marks(stride * count, T(MARK));
    must(hipMalloc(&data, marks.size() * sizeof(T)));
    must(hipMemcpy(data, marks.data(), marks.size() * sizeof(T), hipMemcpyDefault));
    std::vector<T*> pointers;
    for (int member = 0; member < count; ++member) pointers.push_back(data + member * stride);
    must(hipMalloc(&table, count * sizeof(T*)));
    must(hipMemcpy(table, pointers.data(), count * sizeof(T*), hipMemcpyDefault));
  }
  OnDevice(const Dense& matrix) : OnDevice(matrix.rows, matrix.columns) { set(matrix); }
  OnDevice(const OnDevice&) = delete;
  ~OnDevice() { must(hipFree(data)), must(hipFree(table)); }

  void set(const Dense& matrix, int member = 0) {
    std::vector<T> values;
    for (Number value : matrix.elements)
      if constexpr (rocblas_is_complex<T>) values.emplace_back(value.real(), value.imag());
      else values.push_back(value.real());
    const size_t width = rows * sizeof(T);
    if (!values.empty())
      must(hipMemcpy2D(data + member * stride, ld * sizeof(T), values.data(), width, width, columns, hipMemcpyDefault));
  }

  Dense get(int member = 0) const {
    std::vector<T> values(stride);
    must(hipDeviceSynchronize());
    must(hipMemcpy(values.data(), data + member * stride, stride * sizeof(T), hipMemcpyDefault));
    for (int i = 0; i < stride; ++i)
      EXPECT((i % ld < rows && i / ld < columns) || values[i] == T(MARK), "element %d of %d by %d", i, rows, columns);
    return Dense::of(rows, columns, [&](int row, int column) {
      const T value = values[row + column * ld];
      if constexpr (rocblas_is_complex<T>) return Number(value.real(), value.imag());
      else return Number(value);
    });
  }

  // One element of a single vector, such as the `info` of a member.
  double operator[](int index) const { return get()(index, 0).real(); }
};
