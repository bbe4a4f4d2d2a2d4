// Conversions to and from dense matrices, and pruning.
// flags: -lrocsparse -lhipsparse
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/structures.h"

constexpr double GAP = 99;

// It has a gap after each column, or after each row.
struct Dense {
  int leading;
  vector<Number> expected;
  Numbers full, blank;

  Dense(const Entries& a, bool is_by_rows = false)
      : leading((is_by_rows ? a.columns : a.rows) + 2), expected(spread(is_by_rows ? a.transposed() : a)), full(expected),
        blank(vector<Number>(expected.size(), GAP)) {}

  vector<Number> spread(const Entries& a) const {
    vector<Number> values(leading * a.columns, GAP);
    for (int column = 0; column < a.columns; column++) std::fill_n(values.begin() + column * leading, a.rows, 0);
    for (const Entry& entry : a.list) values[entry.row + entry.column * leading] = entry.value;
    return values;
  }
  bool is_filled() const { return read_numbers(blank, expected.size()) == expected; }
};

void older_functions(const Entries& a) {
  const int m = a.rows, n = a.columns;
  const Dense dense(a), again(a);
  const Csr csr = Csr::room_for(a), csc = Csr::room_for(a.transposed());
  const Integers lengths(vector<int>(std::max(m, n), -7));
  const Total total;
  SUCCEEDS(ROC(nnz, handle, rocsparse_direction_row, m, n, csr.descr, dense.full, dense.leading, lengths, total));
  SUCCEEDS(ROC(dense2csr, handle, m, n, csr.descr, dense.full, dense.leading, lengths, csr.values, csr.offsets, csr.columns));
  SUCCEEDS(HIP(csr2dense, handle, m, n, ARRAYS(csr), dense.blank, dense.leading));
  EXPECT(total.is(a.count()) && csr.holds(a) && dense.is_filled(), "%d by %d", m, n);

  SUCCEEDS(HIP(nnz, handle, HIPSPARSE_DIRECTION_COLUMN, m, n, csc.descr, dense.full, dense.leading, lengths, total));
  // The two libraries take the arrays of compressed columns in different orders.
  if (coin()) {
    SUCCEEDS(HIP(dense2csc, handle, m, n, csc.descr, dense.full, dense.leading, lengths, csc.values, csc.columns, csc.offsets));
    SUCCEEDS(ROC(csc2dense, handle, m, n, ARRAYS(csc), again.blank, again.leading));
  } else {
    SUCCEEDS(ROC(dense2csc, handle, m, n, csc.descr, dense.full, dense.leading, lengths, csc.values, csc.offsets, csc.columns));
    SUCCEEDS(HIP(csc2dense, handle, m, n, csc.descr, csc.values, csc.columns, csc.offsets, again.blank, again.leading));
  }
  EXPECT(total.is(a.count()) && csc.holds(a.transposed()) && again.is_filled());
}

void generic_functions(const Entries& a, hipsparseFormat_t format) {
  const bool is_by_rows = coin(), is_wide = coin(), is_coo = format == HIPSPARSE_FORMAT_COO;
  const Dense dense(a, is_by_rows);
  const Entries expected = format == HIPSPARSE_FORMAT_CSC ? a.transposed() : a;
  const Csr arrays = Csr::room_for(expected, coin(), {is_wide, is_wide && (is_coo || coin())});
  const Integers rows(vector<int>(a.count()), is_wide);
  const auto outer = index_type(is_wide), inner = index_type(arrays.is_wide.indices);
  const auto base = hipsparseIndexBase_t(arrays.base);
  const auto order = is_by_rows ? HIPSPARSE_ORDER_ROW : HIPSPARSE_ORDER_COL;
  hipsparseDnMatDescr_t full, blank;
  hipsparseSpMatDescr_t sparse;
  SUCCEEDS(hipsparseCreateDnMat(&full, a.rows, a.columns, dense.leading, dense.full, value_type(), order));
  SUCCEEDS(hipsparseCreateDnMat(&blank, a.rows, a.columns, dense.leading, dense.blank, value_type(), order));
  const auto create = format == HIPSPARSE_FORMAT_CSC ? hipsparseCreateCsc : hipsparseCreateCsr;
  SUCCEEDS(is_coo ? hipsparseCreateCoo(&sparse, a.rows, a.columns, 0, nullptr, nullptr, nullptr, outer, base, value_type())
                  : create(&sparse, a.rows, a.columns, 0, arrays.offsets, nullptr, nullptr, outer, inner, base, value_type()));

  size_t bytes;
  SUCCEEDS(hipsparseDenseToSparse_bufferSize(handle, full, sparse, HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT, &bytes));
  const Memory buffer(bytes);
  SUCCEEDS(hipsparseDenseToSparse_analysis(handle, full, sparse, HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
  EXPECT(count_of(sparse) == a.count());
  const auto set_pointers = format == HIPSPARSE_FORMAT_CSC ? hipsparseCscSetPointers : hipsparseCsrSetPointers;
  SUCCEEDS(is_coo ? hipsparseCooSetPointers(sparse, rows, arrays.columns, arrays.values)
                  : set_pointers(sparse, arrays.offsets, arrays.columns, arrays.values));
  SUCCEEDS(hipsparseDenseToSparse_convert(handle, full, sparse, HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
  SUCCEEDS(hipsparseSparseToDense(handle, sparse, blank, HIPSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer));
  EXPECT(is_coo ? read(rows, a.count(), is_wide) == a.row_indices(base) : arrays.holds(expected), "format %d", format);
  EXPECT(dense.is_filled(), "format %d, %d by %d", format, a.rows, a.columns);
}

Entries above(const Entries& a, double threshold) {
  return a.where([&](Entry entry) { return std::abs(entry.value) > threshold; });
}

void compression(const Entries& a) {
  const hipDoubleComplex tolerance{5, 100};
  const Entries expected = above(a, 5);
  const Csr from(a), to = Csr::room_for(expected, from.base);
  const Integers lengths{vector<int>(a.rows)};
  const Total total;
  SUCCEEDS(hipsparseZnnz_compress(handle, a.rows, from.descr, from.values, from.offsets, lengths, total, tolerance));
  SUCCEEDS(hipsparseZcsr2csr_compress(handle, a.rows, a.columns, from.descr, from.values, from.columns, from.offsets, from.nnz,
                                      lengths, to.values, to.columns, to.offsets, tolerance));
  EXPECT(total.is(expected.count()) && to.holds(expected));
}

// The magnitude that a quarter of the values do not exceed.
double first_quartile(const Entries& a, int zeros) {
  vector<double> magnitudes = a.each([](Entry entry) { return std::abs(entry.value); });
  magnitudes.resize(a.count() + zeros);
  std::sort(magnitudes.begin(), magnitudes.end());
  return magnitudes.empty() ? 0 : magnitudes[(magnitudes.size() + 3) / 4 - 1];
}

void pruning(const Entries& a) {
  const int m = a.rows, n = a.columns;
  const Csr from(a);
  const Dense dense(a);
  const Numbers threshold(vector<Number>{3});
  const Memory buffer(4096);
  const Total total;
  rocsparse_mat_info info;
  SUCCEEDS(rocsparse_create_mat_info(&info));
  const auto expect = [&](double threshold, auto prune) {
    const Entries expected = above(a, threshold);
    const Csr to = Csr::room_for(expected);
    prune(to);
    EXPECT(total.is(expected.count()) && to.holds(expected), "%d by %d above %g", m, n, threshold);
  };
#define REAL(NAME, ...) SUCCEEDS(precision == S ? rocsparse_s##NAME(handle, m, n, __VA_ARGS__, buffer) : rocsparse_d##NAME(handle, m, n, __VA_ARGS__, buffer))
  expect(3, [&](const Csr& to) {
    REAL(prune_csr2csr_nnz, from.nnz, ARRAYS(from), threshold, to.descr, to.offsets, total);
    REAL(prune_csr2csr, from.nnz, ARRAYS(from), threshold, ARRAYS(to));
  });
  expect(3, [&](const Csr& to) {
    REAL(prune_dense2csr_nnz, dense.full, dense.leading, threshold, to.descr, to.offsets, total);
    REAL(prune_dense2csr, dense.full, dense.leading, threshold, ARRAYS(to));
  });
  expect(first_quartile(a, 0), [&](const Csr& to) {
    REAL(prune_csr2csr_nnz_by_percentage, from.nnz, ARRAYS(from), 25, to.descr, to.offsets, total, info);
    REAL(prune_csr2csr_by_percentage, from.nnz, ARRAYS(from), 25, ARRAYS(to), info);
  });
  expect(first_quartile(a, m * n - a.count()), [&](const Csr& to) {
    REAL(prune_dense2csr_nnz_by_percentage, dense.full, dense.leading, 25, to.descr, to.offsets, total, info);
    REAL(prune_dense2csr_by_percentage, dense.full, dense.leading, 25, ARRAYS(to), info);
  });
  SUCCEEDS(rocsparse_destroy_mat_info(info));
}

int main() {
  for (Precision chosen : PRECISIONS) {
    precision = chosen;
    for (auto [rows, columns] : SHAPES) {
      choose_pointer_mode();
      const Entries a = tidy_entries(rows, columns);
      older_functions(a);
      for (auto format : {HIPSPARSE_FORMAT_CSR, HIPSPARSE_FORMAT_CSC, HIPSPARSE_FORMAT_COO})
        if (a.count() > 0) generic_functions(a, format);
      if (precision == Z) compression(untidy_entries(rows, columns));
      if (!is_complex()) pruning(a);
    }
  }
  // The running sum of so many rows has several tiles.
  older_functions(tidy_entries(20000, 3));
  // Few enough of these are zero that the percentile is not.
  precision = D;
  Entries crowded{6, 7};
  for (int i = 0; i < 42; i++) crowded.list.push_back({i / 7, i % 7, double(i % 2 ? i + 1 : -i - 1)});
  pruning(crowded);
  return verdict();
}
