// Conversions between the sparse formats give exactly the entries that they should.
// flags: -lrocsparse -lhipsparse
// env: ROSEHIP_THREADS=3
// env: ROSEHIP_LIBRARIES=portable
#include "support/structures.h"

const Memory buffer(4096);

void coordinates(const Entries& a) {
  const Csr csr(a);
  const Integers rows(vector<int>(csr.nnz, -7)), offsets(vector<int>(csr.m + 1, -7));
  SUCCEEDS(hipsparseXcsr2coo(handle, csr.offsets, csr.nnz, csr.m, rows, hipsparseIndexBase_t(csr.base)));
  EXPECT(read(rows, csr.nnz) == a.row_indices(csr.base));
  SUCCEEDS(rocsparse_coo2csr(handle, rows, csr.nnz, csr.m, offsets, rocsparse_index_base(csr.base)));
  EXPECT(read(offsets, csr.m + 1) == a.offsets(csr.base));
}

void transposition(const Entries& a) {
  const Entries expected = a.transposed();
  const Csr csr(a);
  const auto base = hipsparseIndexBase_t(csr.base);
  const Csr plain = Csr::room_for(expected, base), typed = Csr::room_for(expected, base), pattern = Csr::room_for(expected, base);
  SUCCEEDS(HIP(csr2csc, handle, csr.m, csr.n, csr.nnz, csr.values, csr.offsets, csr.columns, plain.values, plain.columns,
               plain.offsets, HIPSPARSE_ACTION_NUMERIC, base));
  SUCCEEDS(hipsparseCsr2cscEx2(handle, csr.m, csr.n, csr.nnz, csr.values, csr.offsets, csr.columns, typed.values, typed.offsets,
                               typed.columns, value_type(), HIPSPARSE_ACTION_NUMERIC, base, HIPSPARSE_CSR2CSC_ALG1, buffer));
  SUCCEEDS(ROC(csr2csc, handle, csr.m, csr.n, csr.nnz, nullptr, csr.offsets, csr.columns, nullptr, pattern.columns,
               pattern.offsets, rocsparse_action_symbolic, rocsparse_index_base(base), buffer));
  EXPECT(plain.holds(expected) && typed.holds(expected), "%d by %d", csr.m, csr.n);
  EXPECT(read(pattern.columns, csr.nnz) == expected.column_indices(base));
}

// Every place in every block that holds an entry.
Entries padded(const Entries& a, int height, int width) {
  Sums sums;
  for (const Entry& entry : a.list)
    for (int i = 0; i < height * width; i++) sums[{entry.row / height * height + i / width, entry.column / width * width + i % width}];
  sums.add(1, a);
  return sums.entries((a.rows + height - 1) / height * height, (a.columns + width - 1) / width * width);
}

// The arrays that a matrix has as blocks.
struct Blocks {
  int height, width;
  Entries entries, pattern;
  vector<Number> values;
  Csr device;
  Numbers device_values;

  Blocks(const Entries& a, int height, int width, bool is_by_rows)
      : height(height), width(width), entries(padded(a, height, width)), pattern(corners()),
        device(Csr::room_for(pattern)), device_values(vector<Number>(entries.count(), NAN)) {
    Sums sums;
    sums.add(1, entries);
    for (const Entry& block : pattern.list)
      for (int i = 0; i < height * width; i++)
        values.push_back(sums[{block.row * height + (is_by_rows ? i / width : i % height),
                               block.column * width + (is_by_rows ? i % width : i / height)}]);
  }

  Entries corners() const {
    const Entries first = entries.where([&](Entry entry) { return entry.row % height == 0 && entry.column % width == 0; });
    return {entries.rows / height, entries.columns / width, first.each([&](Entry entry) { return Entry{entry.row / height, entry.column / width}; })};
  }
  bool are_filled() const {
    return read(device.offsets, device.m + 1) == pattern.offsets(device.base) &&
           read(device.columns, device.nnz) == pattern.column_indices(device.base) &&
           read_numbers(device_values, values.size()) == values;
  }
};
#define BLOCKS(B) B.device.descr, B.device_values, B.device.offsets, B.device.columns

void blocks(Entries a) {
  std::shuffle(a.list.begin(), a.list.end(), random_bits);
  std::stable_sort(a.list.begin(), a.list.end(), [](Entry left, Entry right) { return left.row < right.row; });
  const Csr csr(a);
  const bool is_by_rows = coin();
  const auto order = is_by_rows ? rocsparse_direction_row : rocsparse_direction_column;
  const Total total;

  const Blocks square(a, 3, 3, is_by_rows);
  SUCCEEDS(rocsparse_csr2bsr_nnz(handle, order, csr.m, csr.n, csr.descr, csr.offsets, csr.columns, 3, square.device.descr, square.device.offsets, total));
  SUCCEEDS(ROC(csr2bsr, handle, order, csr.m, csr.n, ARRAYS(csr), 3, BLOCKS(square)));
  EXPECT(total.is(square.device.nnz) && square.are_filled(), "%d by %d", csr.m, csr.n);

  const Blocks tall(square.entries, 5, 2, is_by_rows);
  const Csr& from = square.device;
  SUCCEEDS(rocsparse_gebsr2gebsr_nnz(handle, order, from.m, from.n, from.nnz, from.descr, from.offsets, from.columns, 3, 3,
                                     tall.device.descr, tall.device.offsets, 5, 2, total, buffer));
  SUCCEEDS(ROC(gebsr2gebsr, handle, order, from.m, from.n, from.nnz, BLOCKS(square), 3, 3, BLOCKS(tall), 5, 2, buffer));
  EXPECT(total.is(tall.device.nnz) && tall.are_filled());

  const Csr expanded = Csr::room_for(tall.entries);
  SUCCEEDS(ROC(gebsr2csr, handle, order, tall.device.m, tall.device.n, BLOCKS(tall), 5, 2, ARRAYS(expanded)));
  EXPECT(expanded.holds(tall.entries));

  // A block moves whole, so it reads as its transpose in the other order.
  const Blocks wide(tall.entries.transposed(), 2, 5, !is_by_rows);
  const Csr &source = tall.device, target = Csr::room_for(wide.pattern, source.base);
  SUCCEEDS(ROC(gebsr2gebsc, handle, source.m, source.n, source.nnz, tall.device_values, source.offsets, source.columns, 5, 2,
               wide.device_values, target.columns, target.offsets, rocsparse_action_numeric, rocsparse_index_base(source.base), buffer));
  EXPECT(read(target.columns, target.nnz) == wide.pattern.column_indices(source.base));
  EXPECT(read_numbers(wide.device_values, wide.values.size()) == wide.values);
}

void hybrid(const Entries& a) {
  const Csr csr(a);
  hipsparseHybMat_t hyb;
  SUCCEEDS(hipsparseCreateHybMat(&hyb));
  for (auto partition : {HIPSPARSE_HYB_PARTITION_AUTO, HIPSPARSE_HYB_PARTITION_USER}) {
    const Csr back = Csr::room_for(a, csr.base);
    SUCCEEDS(HIP(csr2hyb, handle, csr.m, csr.n, ARRAYS(csr), hyb, 0, partition));
    SUCCEEDS(HIP(hyb2csr, handle, back.descr, hyb, back.values, back.offsets, back.columns));
    EXPECT(back.holds(a));
  }
  SUCCEEDS(hipsparseDestroyHybMat(hyb));
}

void ell(const Entries& a) {
  const Csr csr(a), back = Csr::room_for(a);
  const Descriptor descr(coin());
  const vector<int> offsets = a.offsets(0);
  int width = 0;
  for (int row = 0; row < a.rows; row++) width = std::max(width, offsets[row + 1] - offsets[row]);
  const Total total;
  SUCCEEDS(rocsparse_csr2ell_width(handle, csr.m, csr.descr, csr.offsets, descr, total));
  EXPECT(total.is(width));
  const Integers columns(vector<int>(csr.m * width));
  const Numbers values(csr.m * width);
  SUCCEEDS(ROC(csr2ell, handle, csr.m, ARRAYS(csr), descr, width, values, columns));
  const vector<int> padded = read(columns, csr.m * width);
  EXPECT(std::count(padded.begin(), padded.end(), -1) == csr.m * width - csr.nnz);
  SUCCEEDS(rocsparse_ell2csr_nnz(handle, csr.m, csr.n, descr, width, columns, back.descr, back.offsets, total));
  SUCCEEDS(ROC(ell2csr, handle, csr.m, csr.n, descr, width, values, columns, ARRAYS(back)));
  EXPECT(total.is(csr.nnz) && back.holds(a));
}

void padding() {
  precision = D;
  const Csr blocks(Entries{2, 2, {{0, 0}, {1, 0}, {1, 1}}});
  const Numbers values(vector<Number>(27, 0));
  SUCCEEDS(rocsparse_dbsrpad_value(handle, 4, 2, 3, 3, 5.0, blocks.descr, values, blocks.offsets, blocks.columns));
  vector<Number> expected(27);
  expected[18 + 4] = expected[18 + 8] = 5;
  EXPECT(read_numbers(values, 27) == expected);
}

int main() {
  for (Precision chosen : PRECISIONS) {
    precision = chosen;
    for (auto [rows, columns] : SHAPES) {
      choose_pointer_mode();
      coordinates(untidy_entries(rows, columns));
      transposition(untidy_entries(rows, columns));
      blocks(tidy_entries(rows, columns));
      hybrid(untidy_entries(rows, columns));
      ell(untidy_entries(rows, columns));
    }
  }
  padding();
  // These are large enough to be shared out, in every phase.
  const Entries large = untidy_entries(40000, 70000);
  coordinates(large);
  transposition(large);
  hybrid(large);
  blocks(tidy_entries(2000, 40));
  return verdict();
}
