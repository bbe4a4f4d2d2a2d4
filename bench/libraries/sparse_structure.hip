// rocSPARSE's products, sums, transposition and sorting against the textbook loops, which have one thread.
//   hipcc -O2 -march=native bench/libraries/sparse_structure.hip -lrocsparse && ROSEHIP_THREADS=1 ./a.out
// Both sides give sorted rows, in arrays that exist already. The loops trust their input, and the library does not.
#include <hip/hip_runtime.h>
#include <rocsparse/rocsparse.h>

#include <climits>
#include <numeric>
#include <random>
#include <utility>

#include "contest.h"

using std::vector;

struct Matrix {
  vector<int> offsets{0}, columns;
  vector<double> values;

  int rows() const { return offsets.size() - 1; }
  int count() const { return offsets.back(); }
  void add_row(vector<int> row) {
    std::sort(row.begin(), row.end());
    columns.insert(columns.end(), row.begin(), std::unique(row.begin(), row.end()));
    offsets.push_back(columns.size());
    values.resize(columns.size(), 0.5);
  }
};

// Each point of a cube is joined to those that are at most `reach` steps away, with one step along each axis at most.
Matrix stencil(int side, int reach) {
  Matrix matrix;
  for (int point = 0; point < side * side * side; point++) {
    vector<int> row;
    for (int way = 0; way < 27; way++) {
      int neighbour = point, steps = 0;
      for (int axis = 0, digits = way, stride = 1; axis < 3; axis++, digits /= 3, stride *= side) {
        const int step = digits % 3 - 1, place = point / stride % side + step;
        steps += place < 0 || place == side ? 4 : abs(step);
        neighbour += step * stride;
      }
      if (steps <= reach) row.push_back(neighbour);
    }
    matrix.add_row(row);
  }
  return matrix;
}

Matrix scattered(int rows, int length) {
  std::mt19937 random(1);
  Matrix matrix;
  for (int i = 0; i < rows; i++) {
    vector<int> row(1 + random() % (2 * length));
    for (int& column : row) column = random() % rows;
    matrix.add_row(row);
  }
  return matrix;
}

// Gustavson's algorithm, which counts first as the library must.
void square(const Matrix& a, Matrix& c) {
  vector<int> last_row(a.rows(), -1);
  vector<double> sums(a.rows());
  const auto for_each_term = [&](int row, auto visit) {
    for (int i = a.offsets[row]; i < a.offsets[row + 1]; i++)
      for (int j = a.offsets[a.columns[i]]; j < a.offsets[a.columns[i] + 1]; j++) visit(a.columns[j], i, j);
  };
  c.offsets.resize(a.rows() + 1);
  for (int row = 0, end = 0; row < a.rows(); c.offsets[++row] = end)
    for_each_term(row, [&](int column, int, int) { end += std::exchange(last_row[column], row) != row; });
  c.columns.resize(c.count());
  c.values.resize(c.count());
  std::fill(last_row.begin(), last_row.end(), -1);
  for (int row = 0, end = 0; row < a.rows(); row++) {
    for_each_term(row, [&](int column, int i, int j) {
      if (std::exchange(last_row[column], row) != row) c.columns[end++] = column;
      sums[column] += a.values[i] * a.values[j];
    });
    std::sort(c.columns.begin() + c.offsets[row], c.columns.begin() + end);
    for (int i = c.offsets[row]; i < end; i++) c.values[i] = std::exchange(sums[c.columns[i]], 0);
  }
}

void transpose(const Matrix& a, Matrix& c) {
  c.offsets.assign(a.rows() + 1, 0);
  c.columns.resize(a.count());
  c.values.resize(a.count());
  for (int column : a.columns) c.offsets[column + 1]++;
  std::partial_sum(c.offsets.begin(), c.offsets.end(), c.offsets.begin());
  vector<int> next = c.offsets;
  for (int row = 0; row < a.rows(); row++) {
    for (int i = a.offsets[row]; i < a.offsets[row + 1]; i++) {
      const int place = next[a.columns[i]]++;
      c.columns[place] = row;
      c.values[place] = a.values[i];
    }
  }
}

void add(const Matrix& a, const Matrix& b, Matrix& c) {
  const auto merge = [&](int row, auto visit) {
    int i = a.offsets[row], j = b.offsets[row];
    while (i < a.offsets[row + 1] || j < b.offsets[row + 1]) {
      const int left = i < a.offsets[row + 1] ? a.columns[i] : INT_MAX, right = j < b.offsets[row + 1] ? b.columns[j] : INT_MAX;
      visit(std::min(left, right), (left <= right ? a.values[i] : 0) + (right <= left ? b.values[j] : 0));
      i += left <= right;
      j += right <= left;
    }
  };
  c.offsets.resize(a.rows() + 1);
  for (int row = 0, end = 0; row < a.rows(); c.offsets[++row] = end) merge(row, [&](int, double) { end++; });
  c.columns.resize(c.count());
  c.values.resize(c.count());
  for (int row = 0, end = 0; row < a.rows(); row++)
    merge(row, [&](int column, double value) { c.columns[end] = column, c.values[end++] = value; });
}

template <class T> struct Copy {
  T* elements;
  size_t bytes;

  Copy(const vector<T>& values) : bytes(values.size() * sizeof(T)) {
    MUST(hipMalloc(&elements, bytes) == hipSuccess);
    MUST(hipMemcpy(elements, values.data(), bytes, hipMemcpyDefault) == hipSuccess);
  }
  ~Copy() { MUST(hipFree(elements) == hipSuccess); }
  operator T*() const { return elements; }
  void set(const T* from) { MUST(hipMemcpyAsync(elements, from, bytes, hipMemcpyDefault) == hipSuccess); }
  bool holds(const vector<T>& expected) const {
    vector<T> found(expected.size());
    MUST(hipMemcpy(found.data(), elements, bytes, hipMemcpyDefault) == hipSuccess);
    return found == expected;
  }
};

struct OnDevice {
  Copy<int> offsets, columns;
  Copy<double> values;

  OnDevice(const Matrix& matrix) : offsets(matrix.offsets), columns(matrix.columns), values(matrix.values) {}
};

void compare(const char* name, std::function<void()> library, std::function<void()> loop) {
  vector<Contender> contenders{{library, [] { MUST(hipDeviceSynchronize() == hipSuccess); }}, {loop}};
  race(contenders, 5);
  printf("  %-10s %8.2f ms, %5.2f times the loop's speed\n", name, contenders[0].seconds * 1e3, contenders[1].seconds / contenders[0].seconds);
}

// The library starts from arrays of zeros, and must end with what the loop finds.
void compare(const char* name, std::function<void(OnDevice&)> library, std::function<void(Matrix&)> loop) {
  Matrix expected;
  loop(expected);
  OnDevice found(Matrix{vector<int>(expected.rows() + 1), vector<int>(expected.count()), vector<double>(expected.count())});
  compare(name, [&] { library(found); }, [&] { loop(expected); });
  MUST(found.offsets.holds(expected.offsets) && found.columns.holds(expected.columns) && found.values.holds(expected.values));
}

void measure(const char* name, const Matrix& a) {
  const int m = a.rows(), nnz = a.count();
  printf("%s: %d rows, %d entries\n", name, m, nnz);
  rocsparse_handle handle;
  rocsparse_mat_descr descr;
  rocsparse_mat_info info;
  MUST(rocsparse_create_handle(&handle) == 0 && rocsparse_create_mat_descr(&descr) == 0 && rocsparse_create_mat_info(&info) == 0);
  Matrix b;
  transpose(a, b);
  const OnDevice x(a), y(b);
  const auto plain = rocsparse_operation_none;
  const auto base = rocsparse_index_base_zero;
  const double one = 1;
  size_t bytes;
  int count;
#define PATTERN(MATRIX) descr, nnz, MATRIX.offsets, MATRIX.columns
#define WHOLE(MATRIX) descr, nnz, MATRIX.values, MATRIX.offsets, MATRIX.columns
  MUST(rocsparse_dcsrgemm_buffer_size(handle, plain, plain, m, m, m, &one, PATTERN(x), PATTERN(x), 0, 0, 0, 0, 0, info, &bytes) == 0);
  const Copy<char> buffer(vector<char>(bytes + 64 * size_t(nnz)));

  compare("csrgemm", [&](OnDevice& c) {
    MUST(rocsparse_csrgemm_nnz(handle, plain, plain, m, m, m, PATTERN(x), PATTERN(x), 0, 0, 0, 0, descr, c.offsets, &count, info, buffer) == 0);
    MUST(rocsparse_dcsrgemm(handle, plain, plain, m, m, m, &one, WHOLE(x), WHOLE(x), 0, 0, 0, 0, 0, 0, descr, c.values, c.offsets, c.columns, info, buffer) == 0);
  }, [&](Matrix& c) { square(a, c); });
  compare("csrgeam", [&](OnDevice& c) {
    MUST(rocsparse_csrgeam_nnz(handle, m, m, PATTERN(x), PATTERN(y), descr, c.offsets, &count) == 0);
    MUST(rocsparse_dcsrgeam(handle, m, m, &one, WHOLE(x), &one, WHOLE(y), descr, c.values, c.offsets, c.columns) == 0);
  }, [&](Matrix& c) { add(a, b, c); });
  compare("csr2csc", [&](OnDevice& c) {
    MUST(rocsparse_dcsr2csc(handle, m, m, nnz, x.values, x.offsets, x.columns, c.values, c.columns, c.offsets, rocsparse_action_numeric, base, buffer) == 0);
  }, [&](Matrix& c) { transpose(a, c); });

  vector<int> rows(nnz), offsets(m + 1), shuffled = a.columns, order(nnz);
  Copy<int> device_rows(rows), device_offsets(offsets), columns(shuffled), permutation(order);
  compare("csr2coo", [&] { MUST(rocsparse_csr2coo(handle, x.offsets, nnz, m, device_rows, base) == 0); }, [&] {
    for (int row = 0; row < m; row++) std::fill(rows.begin() + a.offsets[row], rows.begin() + a.offsets[row + 1], row);
  });
  compare("coo2csr", [&] { MUST(rocsparse_coo2csr(handle, device_rows, nnz, m, device_offsets, base) == 0); }, [&] {
    for (int row = 0, entry = 0; row < m; offsets[++row] = entry)
      while (entry < nnz && rows[entry] == row) entry++;
  });
  MUST(device_offsets.holds(a.offsets) && offsets == a.offsets);

  std::mt19937 random(2);
  for (int row = 0; row < m; row++) std::shuffle(shuffled.begin() + a.offsets[row], shuffled.begin() + a.offsets[row + 1], random);
  const Copy<int> unsorted(shuffled), sorted_rows(rows);
  compare("csrsort", [&] {
    columns.set(unsorted);
    MUST(rocsparse_create_identity_permutation(handle, nnz, permutation) == 0);
    MUST(rocsparse_csrsort(handle, m, m, nnz, descr, x.offsets, columns, permutation, buffer) == 0);
  }, [&] {
    std::iota(order.begin(), order.end(), 0);
    for (int row = 0; row < m; row++)
      std::sort(order.begin() + a.offsets[row], order.begin() + a.offsets[row + 1], [&](int i, int j) { return shuffled[i] < shuffled[j]; });
  });
  MUST(permutation.holds(order));
  compare("coosort", [&] {
    columns.set(unsorted);
    device_rows.set(sorted_rows);
    MUST(rocsparse_create_identity_permutation(handle, nnz, permutation) == 0);
    MUST(rocsparse_coosort_by_column(handle, m, m, nnz, device_rows, columns, permutation, buffer) == 0);
  }, [&] {
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return shuffled[i] < shuffled[j]; });
  });
  MUST(permutation.holds(order));
}

int main() {
  measure("7-point stencil", stencil(64, 1));
  measure("27-point stencil", stencil(32, 3));
  measure("Scattered entries", scattered(100000, 8));
}
