// What the tests of conversions, sums and products share: matrices as lists of entries, and their arrays on the device.
//
// The values are small whole numbers, so every result is exact in every precision.
#pragma once
#include <map>
#include <numeric>

#include "systems.h"

using std::vector;

struct Entry {
  int row, column;
  Number value;

  bool operator==(const Entry& other) const { return row == other.row && column == other.column && value == other.value; }
};

// The entries are grouped by row.
struct Entries {
  int rows, columns;
  vector<Entry> list;

  int count() const { return list.size(); }
  bool operator==(const Entries& other) const { return rows == other.rows && list == other.list; }
  template <class Field> auto each(Field field) const {
    vector<decltype(field(Entry()))> fields;
    for (const Entry& entry : list) fields.push_back(field(entry));
    return fields;
  }
  vector<int> row_indices(int base) const { return each([&](Entry entry) { return entry.row + base; }); }
  vector<int> column_indices(int base) const { return each([&](Entry entry) { return entry.column + base; }); }
  vector<Number> values() const { return each([](Entry entry) { return entry.value; }); }
  vector<int> offsets(int base) const {
    vector<int> offsets(rows + 1);
    offsets[0] = base;
    for (const Entry& entry : list) offsets[entry.row + 1]++;
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    return offsets;
  }
  // Sorts the entries, and keeps the order of those that repeat.
  Entries sorted() const {
    Entries copy = *this;
    const auto is_before = [](Entry a, Entry b) { return std::pair(a.row, a.column) < std::pair(b.row, b.column); };
    std::stable_sort(copy.list.begin(), copy.list.end(), is_before);
    return copy;
  }
  Entries transposed() const {
    return Entries{columns, rows, each([](Entry entry) { return Entry{entry.column, entry.row, entry.value}; })}.sorted();
  }
  template <class Test> Entries where(Test is_kept) const {
    Entries kept{rows, columns};
    std::copy_if(list.begin(), list.end(), std::back_inserter(kept.list), is_kept);
    return kept;
  }
};

// Adds up terms that fall in the same place.
struct Sums : std::map<std::pair<int, int>, Number> {
  void add(Number factor, const Entries& a) {
    for (const Entry& entry : a.list) (*this)[{entry.row, entry.column}] += factor * entry.value;
  }
  Entries entries(int rows, int columns) const {
    Entries a{rows, columns};
    for (const auto& [place, value] : *this) a.list.push_back({place.first, place.second, value});
    return a;
  }
};

// Its real part is never zero.
inline Number whole_number() {
  return {double(1 + random_bits() % 8) * (coin() ? 1 : -1), is_complex() ? double(random_bits() % 5) - 2 : 0};
}

// About a quarter of the rows are empty, and one is long. The columns are in no order, and may repeat.
inline Entries untidy_entries(int rows, int columns, int length = 4) {
  Entries a{rows, columns};
  for (int row = 0; row < rows && columns > 0; row++) {
    const int count = row == rows / 2 ? 20 * length : random_bits() % 4 == 0 ? 0 : random_bits() % (2 * length);
    for (int i = 0; i < count; i++) a.list.push_back({row, int(random_bits() % columns), whole_number()});
  }
  return a;
}

// The columns are sorted and distinct, and no value is zero.
inline Entries tidy_entries(int rows, int columns, int length = 4) {
  Sums sums;
  for (const Entry& entry : untidy_entries(rows, columns, length).list) sums[{entry.row, entry.column}] = entry.value;
  return sums.entries(rows, columns);
}

inline vector<int> read(const Memory& memory, int count, bool is_wide = false) {
  must(hipDeviceSynchronize());
  if (is_wide) return {static_cast<int64_t*>(memory), static_cast<int64_t*>(memory) + count};
  return {static_cast<int*>(memory), static_cast<int*>(memory) + count};
}

inline vector<Number> read_numbers(const Numbers& numbers, int count) {
  must(hipDeviceSynchronize());
  vector<Number> values;
  for (int i = 0; i < count; i++) values.push_back(numbers.get(i));
  return values;
}

// A handle or descriptor that passes for either library's.
template <class Roc, class Hip> struct Either {
  Roc roc;

  operator Roc() const { return roc; }
  operator Hip() const { return reinterpret_cast<Hip>(roc); }
};

inline Either<rocsparse_handle, hipsparseHandle_t> handle = [] {
  rocsparse_handle created;
  SUCCEEDS(rocsparse_create_handle(&created));
  return Either<rocsparse_handle, hipsparseHandle_t>{created};
}();

struct Descriptor : Either<rocsparse_mat_descr, hipsparseMatDescr_t> {
  explicit Descriptor(int base) {
    SUCCEEDS(rocsparse_create_mat_descr(&roc));
    SUCCEEDS(rocsparse_set_mat_index_base(roc, rocsparse_index_base(base)));
  }
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() { SUCCEEDS(rocsparse_destroy_mat_descr(roc)); }
};

struct Widths {
  bool offsets = false, indices = false;
};

// Compressed rows on the device.
struct Csr {
  int m, n, nnz, base;
  Widths is_wide;
  Descriptor descr;
  Integers offsets, columns;
  Numbers values;

  explicit Csr(const Entries& a, int base = coin(), Widths is_wide = {})
      : m(a.rows), n(a.columns), nnz(a.count()), base(base), is_wide(is_wide), descr(base),
        offsets(a.offsets(base), is_wide.offsets), columns(a.column_indices(base), is_wide.indices), values(a.values()) {}

  // Has exactly the room for a result, and none of its content.
  static Csr room_for(const Entries& a, int base = coin(), Widths is_wide = {}) { return Csr(a, base, is_wide, nullptr); }

  bool holds(const Entries& a) const {
    return read(offsets, m + 1, is_wide.offsets) == a.offsets(base) &&
           read(columns, nnz, is_wide.indices) == a.column_indices(base) && read_numbers(values, nnz) == a.values();
  }

 private:
  Csr(const Entries& a, int base, Widths is_wide, std::nullptr_t)
      : m(a.rows), n(a.columns), nnz(a.count()), base(base), is_wide(is_wide), descr(base),
        offsets(vector<int>(m + 1, -7), is_wide.offsets), columns(vector<int>(nnz, -7), is_wide.indices),
        values(vector<Number>(nnz, NAN)) {}
};

// A matrix as the older functions take it.
#define PATTERN(A) A.descr, A.nnz, A.offsets, A.columns
#define WHOLE(A) A.descr, A.nnz, A.values, A.offsets, A.columns

inline hipDataType value_type() { return vector{HIP_R_32F, HIP_R_64F, HIP_C_32F, HIP_C_64F}[precision]; }
inline hipsparseIndexType_t index_type(bool is_wide) { return is_wide ? HIPSPARSE_INDEX_64I : HIPSPARSE_INDEX_32I; }

// Without its entries, the descriptor is that of a result that is not yet counted.
inline hipsparseSpMatDescr_t describe(const Csr& a, bool has_entries = true) {
  hipsparseSpMatDescr_t descr;
  SUCCEEDS(hipsparseCreateCsr(&descr, a.m, a.n, has_entries ? a.nnz : 0, a.offsets, has_entries ? a.columns.bytes : nullptr,
                              has_entries ? a.values.bytes : nullptr, index_type(a.is_wide.offsets),
                              index_type(a.is_wide.indices), hipsparseIndexBase_t(a.base), value_type()));
  return descr;
}

inline int count_of(hipsparseSpMatDescr_t descr) {
  int64_t rows, columns, count;
  SUCCEEDS(hipsparseSpMatGetSize(descr, &rows, &columns, &count));
  return count;
}

// Chooses a pointer mode at random. Managed memory suits both, once the device is idle.
inline void choose_pointer_mode() {
  must(hipDeviceSynchronize());
  SUCCEEDS(rocsparse_set_pointer_mode(handle, coin() ? rocsparse_pointer_mode_device : rocsparse_pointer_mode_host));
}

struct Total : Integers {
  Total() : Integers({-7}) {}
  bool is(int expected) const { return read(*this, 1)[0] == expected; }
};

// Every kind of empty matrix, and some that are not.
inline const vector<std::pair<int, int>> SHAPES{{0, 0}, {0, 5}, {5, 0}, {1, 1}, {37, 23}, {20, 150}};
constexpr Precision PRECISIONS[] = {S, D, C, Z};
