// What the tests of the sparse solvers share: dense models of matrices, and their sparse forms in any precision.
#pragma once
#include <hipsparse/hipsparse.h>
#include <rocsparse/rocsparse.h>

#include <algorithm>
#include <complex>
#include <vector>

#include "../../../language/support/check.h"

#define SUCCEEDS(...) EXPECT(int(__VA_ARGS__) == 0, "in precision %d", int(precision))

using Number = std::complex<double>;

enum Precision { S, D, C, Z };
// That of everything that a test makes and calls.
inline Precision precision = D;
inline bool is_complex() { return precision >= C; }
inline bool is_double() { return precision == D || precision == Z; }
inline bool is_near(Number a, Number b) { return std::abs(a - b) <= (is_double() ? 1e-12 : 1e-4) * (1 + std::abs(b)); }

#define IN_PRECISION(S_NAME, D_NAME, C_NAME, Z_NAME, ...) \
  (precision == S   ? S_NAME(__VA_ARGS__)                 \
   : precision == D ? D_NAME(__VA_ARGS__)                 \
   : precision == C ? C_NAME(__VA_ARGS__)                 \
                    : Z_NAME(__VA_ARGS__))
#define HIP(NAME, ...) IN_PRECISION(hipsparseS##NAME, hipsparseD##NAME, hipsparseC##NAME, hipsparseZ##NAME, __VA_ARGS__)
#define ROC(NAME, ...) \
  IN_PRECISION(rocsparse_s##NAME, rocsparse_d##NAME, rocsparse_c##NAME, rocsparse_z##NAME, __VA_ARGS__)

inline double random_real() { return int(random_bits() % 2048) / 1024.0 - 1; }
inline Number random_number() { return {random_real(), is_complex() ? random_real() : 0}; }
inline bool coin() { return random_bits() & 1; }

// Managed memory that passes for a pointer of any type.
struct Memory {
  char* bytes;

  explicit Memory(size_t size) : bytes(managed<char>(size + !size)) {}
  Memory(const Memory&) = delete;
  ~Memory() { (void)hipFree(bytes); }
  template <class T>
  operator T*() const {
    return reinterpret_cast<T*>(bytes);
  }
};

struct Numbers : Memory {
  explicit Numbers(size_t count) : Memory(count * (is_complex() ? 2 : 1) * (is_double() ? 8 : 4)) {}
  explicit Numbers(const std::vector<Number>& numbers) : Numbers(numbers.size()) {
    for (size_t i = 0; i < numbers.size(); i++) set(i, numbers[i]);
  }

  Number get(size_t i) const { return is_complex() ? Number(part(2 * i), part(2 * i + 1)) : part(i); }
  void set(size_t i, Number value) {
    set_part(is_complex() ? 2 * i : i, value.real());
    if (is_complex()) set_part(2 * i + 1, value.imag());
  }

 private:
  double part(size_t i) const { return is_double() ? static_cast<double*>(*this)[i] : static_cast<float*>(*this)[i]; }
  void set_part(size_t i, double value) {
    if (is_double()) static_cast<double*>(*this)[i] = value;
    else static_cast<float*>(*this)[i] = value;
  }
};

struct Integers : Memory {
  explicit Integers(const std::vector<int>& numbers, bool is_wide = false)
      : Memory(numbers.size() * (is_wide ? 8 : 4)) {
    if (is_wide) std::copy(numbers.begin(), numbers.end(), static_cast<int64_t*>(*this));
    else std::copy(numbers.begin(), numbers.end(), static_cast<int*>(*this));
  }
};

struct Model {
  int rows, columns;
  std::vector<Number> values;

  Model(int rows, int columns) : rows(rows), columns(columns), values(rows * columns) {}
  Number& operator()(int row, int column) { return values[row * columns + column]; }
  Number operator()(int row, int column) const { return values[row * columns + column]; }
};

// About a quarter of its blocks are present, and its diagonal dominates.
inline Model random_matrix(int block_rows, int block = 1) {
  Model a(block_rows * block, block_rows * block);
  for (int top = 0; top < a.rows; top += block)
    for (int left = 0; left < a.rows; left += block)
      if (top == left || random_bits() % 4 == 0)
        for (int i = 0; i < block * block; i++) a(top + i / block, left + i % block) = random_number();
  for (int i = 0; i < a.rows; i++) a(i, i) += double(a.rows) * (is_complex() && coin() ? Number(0, 1) : 1);
  return a;
}

struct Layout {
  int base = 0, block = 1;
  bool is_by_columns = false, is_shuffled = false;
};

// The blocks of a model that are not all zero, in BSR, which is CSR if they have one value each.
struct Compressed {
  std::vector<int> offsets, rows, columns;
  std::vector<Number> values;
  // Where each value lies in the model.
  std::vector<int> places;

  Compressed(const Model& a, Layout layout) : offsets{layout.base} {
    const int size = layout.block;
    std::vector<int> order(a.rows / size);
    for (size_t i = 0; i < order.size(); i++) order[i] = i;
    for (int row = 0; row < a.rows / size; row++) {
      if (layout.is_shuffled) std::shuffle(order.begin(), order.end(), random_bits);
      for (int column : order) {
        std::vector<int> block;
        for (int major = 0; major < size; major++)
          for (int minor = 0; minor < size; minor++)
            block.push_back((row * a.columns + column) * size +
                            (layout.is_by_columns ? minor * a.columns + major : major * a.columns + minor));
        if (std::all_of(block.begin(), block.end(), [&](int place) { return a.values[place] == 0.0; })) continue;
        rows.push_back(row + layout.base);
        columns.push_back(column + layout.base);
        places.insert(places.end(), block.begin(), block.end());
      }
      offsets.push_back(columns.size() + layout.base);
    }
    for (int place : places) values.push_back(a.values[place]);
  }
};

// A matrix on the device, with all that the older functions take beside it. Both libraries accept its handles.
struct System {
  Compressed host;
  int m, nnz;
  Numbers values;
  Integers offsets, columns;
  Memory buffer{4096};
  rocsparse_direction direction;
  rocsparse_handle handle;
  rocsparse_mat_descr descr;
  rocsparse_mat_info info;

  explicit System(const Model& a, Layout layout = {})
      : host(a, layout),
        m(a.rows / layout.block),
        nnz(host.columns.size()),
        values(host.values),
        offsets(host.offsets),
        columns(host.columns),
        direction(layout.is_by_columns ? rocsparse_direction_column : rocsparse_direction_row) {
    SUCCEEDS(rocsparse_create_handle(&handle));
    SUCCEEDS(rocsparse_create_mat_descr(&descr));
    SUCCEEDS(rocsparse_create_mat_info(&info));
    SUCCEEDS(rocsparse_set_mat_index_base(descr, rocsparse_index_base(layout.base)));
  }
  ~System() {
    SUCCEEDS(rocsparse_destroy_mat_info(info));
    SUCCEEDS(rocsparse_destroy_mat_descr(descr));
    SUCCEEDS(rocsparse_destroy_handle(handle));
  }

  // Waits, and returns the values as they are now.
  Model model(int order) const {
    must(hipDeviceSynchronize());
    Model a(order, order);
    for (size_t i = 0; i < host.places.size(); i++) a.values[host.places[i]] = values.get(i);
    return a;
  }
};

// The arguments that describe a system's matrix.
#define ARRAYS(SYSTEM) SYSTEM.descr, SYSTEM.values, SYSTEM.offsets, SYSTEM.columns

constexpr rocsparse_solve_policy AUTO = rocsparse_solve_policy_auto;
constexpr rocsparse_analysis_policy FORCE = rocsparse_analysis_policy_force;
