// The products that take a matrix as separate arrays, and the operations on sparse vectors.
// flags: -lrocsparse
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/formats.h"

using Z = rocsparse_double_complex;

// These functions have only indices of 32 bits.
struct Older : Matrix {
  OnDevice offsets{outer, NARROW, base}, indices{inner, NARROW, base};
  rocsparse_mat_descr properties;

  Older(rocsparse_format format, int rows, int columns) : Matrix(format, C64, rows, columns) {
    SUCCEEDS(rocsparse_create_mat_descr(&properties));
    SUCCEEDS(rocsparse_set_mat_index_base(properties, rocsparse_index_base(base)));
  }
  ~Older() { SUCCEEDS(rocsparse_destroy_mat_descr(properties)); }
};

const Exact ALPHA(2, -1), BETA(-1, 3);
const Z alpha = ALPHA, beta = BETA;

// `call` is given x and y.
template <class Call> void check(const char* name, const Older& a, rocsparse_operation operation, Call call) {
  const Exacts x = small_numbers(a.depth(operation), C64), y = small_numbers(a.height(operation), C64);
  OnDevice device_x(x, C64), device_y(y, C64);
  SUCCEEDS(call(device_x, device_y));
  EXPECT(device_y.read() == product(a.entries, operation, ALPHA, x, BETA, y), "%s, operation %d", name, operation);
}

void test_scalar_formats(Handle& handle, rocsparse_operation op) {
  const int m = 37, n = 21;
  Older csr(rocsparse_format_csr, m, n), coo(rocsparse_format_coo, m, n), ell(rocsparse_format_ell, m, n);
  const Z* values = *csr.device_values;
  check("csrmv", csr, op, [&](Z* x, Z* y) {
    return rocsparse_zcsrmv(handle, op, m, n, csr.count, &alpha, csr.properties, values, csr.offsets, csr.indices, nullptr,
                            x, &beta, y);
  });
  check("csrmm", csr, op, [&](Z* x, Z* y) {
    return rocsparse_zcsrmm(handle, op, TRANSPOSE, m, 1, n, csr.count, &alpha, csr.properties, values, csr.offsets,
                            csr.indices, x, 1, &beta, y, csr.height(op));
  });
  check("gemmi", csr, PLAIN, [&](Z* x, Z* y) {
    return rocsparse_zgemmi(handle, PLAIN, TRANSPOSE, 1, m, n, csr.count, &alpha, x, 1, csr.properties, values, csr.offsets,
                            csr.indices, &beta, y, 1);
  });
  check("coomv", coo, op, [&](Z* x, Z* y) {
    return rocsparse_zcoomv(handle, op, m, n, coo.count, &alpha, coo.properties, *coo.device_values, coo.offsets,
                            coo.indices, x, &beta, y);
  });
  check("ellmv", ell, op, [&](Z* x, Z* y) {
    return rocsparse_zellmv(handle, op, m, n, &alpha, ell.properties, *ell.device_values, ell.indices, ell.width, x, &beta, y);
  });
  rocsparse_hyb_mat hyb;
  SUCCEEDS(rocsparse_create_hyb_mat(&hyb));
  SUCCEEDS(rocsparse_zcsr2hyb(handle, m, n, csr.properties, values, csr.offsets, csr.indices, hyb, 0,
                              rocsparse_hyb_partition_auto));
  check("hybmv", csr, op, [&](Z* x, Z* y) { return rocsparse_zhybmv(handle, op, &alpha, csr.properties, hyb, x, &beta, y); });
  SUCCEEDS(rocsparse_destroy_hyb_mat(hyb));
}

void test_symmetric(Handle& handle, rocsparse_operation op) {
  Older a(rocsparse_format_csr, 30, 30);
  SUCCEEDS(rocsparse_set_mat_type(a.properties, rocsparse_matrix_type_symmetric));
  for (const Entry& entry : std::vector(a.entries))
    if (entry.row != entry.column) a.entries.push_back({entry.column, entry.row, entry.value});
  check("symmetric csrmv", a, op, [&](Z* x, Z* y) {
    return rocsparse_zcsrmv(handle, op, 30, 30, a.count, &alpha, a.properties, *a.device_values, a.offsets, a.indices,
                            nullptr, x, &beta, y);
  });
}

void test_blocks(Handle& handle) {
  const int mb = 9, nb = 14;
  Older a(rocsparse_format_bsr, mb, nb);
  const Z* values = *a.device_values;
  check("bsrmv", a, PLAIN, [&](Z* x, Z* y) {
    return rocsparse_zbsrmv(handle, a.direction, PLAIN, mb, nb, a.count, &alpha, a.properties, values, a.offsets, a.indices,
                            a.block, nullptr, x, &beta, y);
  });
  check("bsrmm", a, PLAIN, [&](Z* x, Z* y) {
    return rocsparse_zbsrmm(handle, a.direction, PLAIN, PLAIN, mb, 1, nb, a.count, &alpha, a.properties, values, a.offsets,
                            a.indices, a.block, x, nb * a.block, &beta, y, mb * a.block);
  });
}

// Both blocks of 2 x 3 hold 1 to 6. The second row of blocks is the only one in the mask, and ends after its first block.
void test_oblong_and_masked(Handle& handle) {
  OnDevice values({1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6}, F64), x({1, 10, 100, 2, 20, 200}, F64), y({7, 7, 7, 7}, F64);
  OnDevice offsets({0, 1, 2}, NARROW, 0), indices({1, 0, 2}, NARROW, 0), mask({1}, NARROW, 0);
  const double one = 1;
  rocsparse_mat_descr descr;
  SUCCEEDS(rocsparse_create_mat_descr(&descr));
  SUCCEEDS(rocsparse_dgebsrmv(handle, rocsparse_direction_column, PLAIN, 2, 2, 2, &one, descr, values, offsets, indices, 2,
                              3, x, &one, y));
  EXPECT(y.read() == Exacts({1069, 1291, 538, 649}));
  SUCCEEDS(rocsparse_dbsrxmv(handle, rocsparse_direction_row, PLAIN, 1, 2, 3, 3, &one, descr, values, mask, offsets,
                             static_cast<int*>(offsets) + 1, indices, 2, x, &one, y));
  EXPECT(y.read() == Exacts({1069, 1291, 538 + 65, 649 + 21}));
  SUCCEEDS(rocsparse_dgemvi(handle, PLAIN, 4, 3, &one, values, 4, 2, x, static_cast<int*>(indices) + 1, &one, y,
                            rocsparse_index_base_zero, nullptr));
  EXPECT(y.read() == Exacts({1069 + 31, 1291 + 42, 603 + 53, 670 + 64}));
  SUCCEEDS(rocsparse_destroy_mat_descr(descr));
}

void test_vectors(Handle& handle, rocsparse_datatype type, rocsparse_datatype compute, int count) {
  const int base = below(2), size = 2 * count + 1;
  const auto width = one_of({NARROW, WIDE});
  Whole places(size);
  std::iota(places.begin(), places.end(), 0);
  std::shuffle(places.begin(), places.end(), random_bits);
  places.resize(count);
  Exacts x = small_numbers(count, type), y = small_numbers(size, type);
  OnDevice indices(places, width, base), device_x(x, type), device_y(y, type), result({99}, compute);
  OnDevice two({2}, compute), three({3}, compute);
  rocsparse_spvec_descr sparse;
  rocsparse_dnvec_descr dense;
  SUCCEEDS(rocsparse_create_spvec_descr(&sparse, size, count, indices, device_x, width, rocsparse_index_base(base), type));
  SUCCEEDS(rocsparse_create_dnvec_descr(&dense, size, device_y, type));
  const auto agree = [&] { return device_x.read() == x && device_y.read() == y; };

  size_t bytes;
  SUCCEEDS(rocsparse_spvv(handle, ADJOINT, sparse, dense, handle.place_of(result), compute, &bytes, nullptr));
  SUCCEEDS(rocsparse_spvv(handle, ADJOINT, sparse, dense, handle.place_of(result), compute, &bytes, OnDevice(Exacts(bytes), I8)));
  Exact dot = 0;
  for (int i = 0; i < count; ++i) dot += conj(x[i]) * y[places[i]];
  EXPECT((handle.has_device_pointers ? result.read() : result.numbers_on_host())[0] == dot, "type %d", type);

  if (type == compute) {
    SUCCEEDS(rocsparse_rot(handle, handle.place_of(two), handle.place_of(three), sparse, dense));
    for (int i = 0; i < count; ++i)
      std::tie(x[i], y[places[i]]) = std::pair(2.0 * x[i] + 3.0 * y[places[i]], 2.0 * y[places[i]] - 3.0 * x[i]);
    EXPECT(agree(), "type %d", type);
  }
  if (type != I8) {
    SUCCEEDS(rocsparse_axpby(handle, handle.place_of(two), sparse, handle.place_of(three), dense));
    for (Exact& element : y) element *= 3;
    for (int i = 0; i < count; ++i) y[places[i]] += 2.0 * x[i];
    EXPECT(agree(), "type %d", type);
  }
  const bool gathers = count % 2;
  SUCCEEDS(gathers ? rocsparse_gather(handle, dense, sparse) : rocsparse_scatter(handle, sparse, dense));
  for (int i = 0; i < count; ++i) gathers ? x[i] = y[places[i]] : y[places[i]] = x[i];
  EXPECT(agree(), "type %d", type);
  SUCCEEDS(rocsparse_destroy_spvec_descr(sparse));
  SUCCEEDS(rocsparse_destroy_dnvec_descr(dense));
}

void test_older_vectors(Handle& handle) {
  OnDevice x({1, 2}, F64), y({10, 20, 30}, F64), indices({2, 0}, NARROW, 1);
  const auto base = rocsparse_index_base_one;
  const double two = 2, one = 1;
  double dot;
  SUCCEEDS(rocsparse_daxpyi(handle, 2, &two, x, indices, y, base));
  SUCCEEDS(rocsparse_ddoti(handle, 2, x, indices, y, &dot, base));
  EXPECT(y.read() == Exacts({14, 20, 32}) && dot == 60);
  SUCCEEDS(rocsparse_droti(handle, 2, x, indices, y, &two, &one, base));
  EXPECT(x.read() == Exacts({34, 18}) && y.read() == Exacts({26, 20, 63}));
  SUCCEEDS(rocsparse_dgthrz(handle, 2, y, x, indices, base));
  EXPECT(x.read() == Exacts({63, 26}) && y.read() == Exacts({0, 20, 0}));
  SUCCEEDS(rocsparse_dsctr(handle, 1, x, indices, y, base));
  EXPECT(y.read() == Exacts({0, 20, 63}));
}

int main() {
  Handle handle;
  for (auto operation : {PLAIN, TRANSPOSE, ADJOINT}) {
    test_scalar_formats(handle, operation);
    test_symmetric(handle, operation);
    test_blocks(handle);
  }
  test_oblong_and_masked(handle);
  test_older_vectors(handle);
  for (auto [type, compute] : {std::pair(F32, F32), {C64, C64}, {F16, F32}, {BF16, F32}, {I8, I32}})
    for (int count : {0, 5, 9000}) {
      handle.choose_pointer_mode();
      test_vectors(handle, type, compute, count);
    }
  return verdict();
}
