// The sorts are stable, and take a permutation along.
// flags: -lrocsparse -lhipsparse
// env: ROSEHIP_THREADS=3
// env: ROSEHIP_LIBRARIES=portable
#include "support/structures.h"

const Memory buffer(4096);

// Gives each entry its place as its value, counting from 5, since a permutation need not start as the identity.
Entries numbered(Entries a) {
  for (int i = 0; i < a.count(); i++) a.list[i].value = i + 5;
  return a;
}

vector<int> numbers_of(const Entries& a) {
  return a.each([](Entry entry) { return int(entry.value.real()); });
}

void compressed(const Entries& a) {
  const Entries expected = a.sorted();
  const Csr rows(a), columns(a);
  const Integers permutation(numbers_of(a));
  SUCCEEDS(hipsparseXcsrsort(handle, a.rows, a.columns, a.count(), rows.descr, rows.offsets, rows.columns, permutation, buffer));
  SUCCEEDS(rocsparse_cscsort(handle, a.columns, a.rows, a.count(), columns.descr, columns.offsets, columns.columns, nullptr, buffer));
  EXPECT(read(rows.columns, a.count()) == expected.column_indices(rows.base) && read(permutation, a.count()) == numbers_of(expected));
  EXPECT(read(columns.columns, a.count()) == expected.column_indices(columns.base));
}

void coordinates(Entries a) {
  std::shuffle(a.list.begin(), a.list.end(), random_bits);
  const int base = coin(), count = a.count();
  const Integers rows(a.row_indices(base)), columns(a.column_indices(base)), permutation(numbers_of(a));
  SUCCEEDS(hipsparseXcoosortByColumn(handle, a.rows, a.columns, count, rows, columns, permutation, buffer));
  const Entries transpose = a.transposed();
  EXPECT(read(columns, count) == transpose.row_indices(base) && read(rows, count) == transpose.column_indices(base));
  EXPECT(read(permutation, count) == numbers_of(transpose));
  SUCCEEDS(rocsparse_coosort_by_row(handle, a.rows, a.columns, count, rows, columns, nullptr, buffer));
  const Entries sorted = a.sorted();
  EXPECT(read(rows, count) == sorted.row_indices(base) && read(columns, count) == sorted.column_indices(base));
}

void there_and_back(const Entries& a, csru2csrInfo_t info) {
  const Csr csr(a);
  SUCCEEDS(HIP(csru2csr, handle, csr.m, csr.n, csr.nnz, ARRAYS(csr), info, buffer));
  EXPECT(csr.holds(a.sorted()));
  SUCCEEDS(HIP(csr2csru, handle, csr.m, csr.n, csr.nnz, ARRAYS(csr), info, buffer));
  EXPECT(csr.holds(a));
}

void permutations() {
  const Integers narrow(vector<int>(3)), wide(vector<int>(3, -1), true), given({3, 1, 2});
  SUCCEEDS(hipsparseCreateIdentityPermutation(handle, 3, narrow));
  SUCCEEDS(rocsparse_set_identity_permutation(handle, 3, wide, rocsparse_indextype_i64));
  EXPECT(read(narrow, 3) == vector({0, 1, 2}) && read(wide, 3, true) == vector({0, 1, 2}));
  SUCCEEDS(rocsparse_inverse_permutation(handle, 3, given, narrow, rocsparse_index_base_one));
  EXPECT(read(narrow, 3) == vector({2, 3, 1}));
}

int main() {
  permutations();
  csru2csrInfo_t info;
  SUCCEEDS(hipsparseCreateCsru2csrInfo(&info));
  auto shapes = SHAPES;
  shapes.insert(shapes.end(), {{30000, 100}, {50, INT32_MAX - 1}});
  for (auto [rows, columns] : shapes) {
    precision = PRECISIONS[(precision + 1) % 4];
    const Entries a = numbered(untidy_entries(rows, columns));
    compressed(a);
    coordinates(a);
    there_and_back(a, info);
  }
  SUCCEEDS(hipsparseDestroyCsru2csrInfo(info));
  return verdict();
}
