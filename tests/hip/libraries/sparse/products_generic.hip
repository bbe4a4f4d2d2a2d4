// SpMV, SpMM and SDDMM, on random problems in every format, type, index width, base, layout and pointer mode.
// flags: -lrocsparse
// env: ROSEHIP_THREADS=3
// env: ROSEHIP_LIBRARIES=portable
// no-output: left entries out
#include "support/formats.h"

struct Types {
  rocsparse_datatype a, x, y;
};

constexpr auto CSR = rocsparse_format_csr, CSC = rocsparse_format_csc, COO = rocsparse_format_coo,
               PAIRS = rocsparse_format_coo_aos, BSR = rocsparse_format_bsr, ELL = rocsparse_format_ell,
               BLOCKED_ELL = rocsparse_format_bell, SLICED_ELL = rocsparse_format_sell;

Types uniform() {
  const auto type = one_of({F32, F64, C32, C64});
  return {type, type, type};
}

Types widened() { return one_of<Types>({{I8, I8, I32}, {I8, I8, F32}, {F16, F16, F32}, {BF16, BF16, F32}}); }
Types narrower_matrix() { return one_of<Types>({{F32, F64, F64}, {C32, C64, C64}, {F32, C32, C32}, {F64, C64, C64}}); }

int size() { return one_of({0, 1, 1, 7, 7, 33, 33, 150, 150}); }

rocsparse_operation operation_for(rocsparse_format format) {
  return format == BSR || format == BLOCKED_ELL ? PLAIN : one_of({PLAIN, PLAIN, TRANSPOSE, ADJOINT});
}

struct Scalars {
  Exact alpha, beta;
  OnDevice stored_alpha, stored_beta;

  explicit Scalars(rocsparse_datatype type)
      : alpha(small_numbers(1, type)[0]), beta(below(3) ? small_numbers(1, type)[0] : 0), stored_alpha({alpha}, type),
        stored_beta({beta}, type) {}

  // If beta is zero, the old values must not be read.
  Exacts old_values(size_t count) const {
    const auto type = stored_beta.type;
    return beta == 0.0 && type != I32 ? Exacts(count, NAN) : small_numbers(count, type);
  }
};

void test_spmv(Handle& handle, rocsparse_format format, Types types, int rows, int columns, rocsparse_operation operation) {
  Matrix a(format, types.a, rows, columns);
  Scalars scalars(types.y);
  const Exacts x = small_numbers(a.depth(operation), types.x), y = scalars.old_values(a.height(operation));
  OnDevice device_x(x, types.x), device_y(y, types.y);
  rocsparse_dnvec_descr x_descr, y_descr;
  SUCCEEDS(rocsparse_create_dnvec_descr(&x_descr, x.size(), device_x, types.x));
  SUCCEEDS(rocsparse_create_dnvec_descr(&y_descr, y.size(), device_y, types.y));

  rocsparse_spmv_descr options;
  SUCCEEDS(rocsparse_create_spmv_descr(&options));
  const auto set = [&](rocsparse_spmv_input input, auto value) {
    SUCCEEDS(rocsparse_spmv_set_input(handle, options, input, &value, sizeof value, nullptr));
  };
  // The scalars may have a type of their own.
  const auto scalar_type = below(4) ? types.y : C64;
  OnDevice alpha({scalars.alpha}, scalar_type), beta({scalars.beta}, scalar_type);
  set(rocsparse_spmv_input_alg, rocsparse_spmv_alg_default);
  set(rocsparse_spmv_input_operation, operation);
  set(rocsparse_spmv_input_scalar_datatype, scalar_type);
  set(rocsparse_spmv_input_compute_datatype, types.y);
  for (auto stage : {rocsparse_v2_spmv_stage_analysis, rocsparse_v2_spmv_stage_compute}) {
    size_t bytes = 0;
    SUCCEEDS(rocsparse_v2_spmv_buffer_size(handle, options, a.descr, x_descr, y_descr, stage, &bytes, nullptr));
    SUCCEEDS(rocsparse_v2_spmv(handle, options, handle.place_of(alpha), a.descr, x_descr, handle.place_of(beta), y_descr,
                               stage, bytes, OnDevice(Exacts(bytes), I8), nullptr));
  }
  EXPECT(device_y.read() == product(a.entries, operation, scalars.alpha, x, scalars.beta, y),
         "SpMV: format %d, types %d %d, %d x %d, operation %d", format, types.a, types.y, rows, columns, operation);
  SUCCEEDS(rocsparse_destroy_spmv_descr(options));
  for (auto descr : {x_descr, y_descr}) SUCCEEDS(rocsparse_destroy_dnvec_descr(descr));
}

// A batch of matrices with gaps, which is given and read as it is after its operation.
struct Dense {
  int64_t rows, columns, count;
  rocsparse_operation operation;
  rocsparse_order order = rocsparse_order(below(2));
  bool is_by_rows = (order == rocsparse_order_row) == (operation == PLAIN);
  int64_t leading = (is_by_rows ? columns : rows) + 1 + below(2), stride = leading * (is_by_rows ? rows : columns);
  Exacts values;
  OnDevice device;
  rocsparse_dnmat_descr descr;

  Dense(int64_t rows, int64_t columns, int64_t count, rocsparse_operation operation, rocsparse_datatype type)
      : rows(rows), columns(columns), count(count), operation(operation), values(small_numbers(stride * count, type)),
        device(values, type) {
    const bool is_plain = operation == PLAIN;
    SUCCEEDS(rocsparse_create_dnmat_descr(&descr, is_plain ? rows : columns, is_plain ? columns : rows, leading, device,
                                          type, order));
    SUCCEEDS(rocsparse_dnmat_set_strided_batch(descr, count, stride));
  }
  ~Dense() { SUCCEEDS(rocsparse_destroy_dnmat_descr(descr)); }

  Exact& at(int member, int64_t row, int64_t column) {
    return values[member * stride + (is_by_rows ? row * leading + column : row + column * leading)];
  }
  Exacts column(int member, int64_t j) {
    Exacts elements;
    for (int64_t i = 0; i < rows; ++i) elements.push_back(operation == ADJOINT ? conj(at(member, i, j)) : at(member, i, j));
    return elements;
  }
};

void test_spmm(Handle& handle, rocsparse_format format, Types types) {
  const auto operation = operation_for(format);
  Matrix a(format, types.a, size(), size());
  Scalars scalars(types.y);
  const int columns = one_of({0, 1, 3, 6, 37}), count = one_of({1, 1, 2});
  Dense b(a.depth(operation), columns, count, one_of({PLAIN, TRANSPOSE, ADJOINT}), types.x);
  Dense c(a.height(operation), columns, count, PLAIN, types.y);
  size_t bytes = 0;
  for (auto stage : {rocsparse_spmm_stage_buffer_size, rocsparse_spmm_stage_preprocess, rocsparse_spmm_stage_compute})
    SUCCEEDS(rocsparse_spmm(handle, operation, b.operation, handle.place_of(scalars.stored_alpha), a.descr, b.descr,
                            handle.place_of(scalars.stored_beta), c.descr, types.y, rocsparse_spmm_alg_default, stage,
                            &bytes, OnDevice(Exacts(bytes), I8)));
  for (int member = 0; member < count; ++member)
    for (int j = 0; j < columns; ++j) {
      const Exacts y = product(a.entries, operation, scalars.alpha, b.column(member, j), scalars.beta, c.column(member, j));
      for (int64_t i = 0; i < c.rows; ++i) c.at(member, i, j) = y[i];
    }
  EXPECT(c.device.read() == c.values, "SpMM: format %d, types %d %d, %d columns, operations %d %d", format, types.a,
         types.y, columns, operation, b.operation);
}

// Here the types are those of the factors, of the sparse result, and of the scalars.
void test_sddmm(Handle& handle, rocsparse_format format, Types types) {
  Matrix c(format, types.x, size(), size());
  Scalars scalars(types.y);
  const int depth = one_of({0, 1, 9, 140});
  Dense a(c.rows, depth, 1, one_of({PLAIN, TRANSPOSE}), types.a), b(depth, c.columns, 1, one_of({PLAIN, TRANSPOSE}), types.a);
  SUCCEEDS(rocsparse_sddmm(handle, a.operation, b.operation, handle.place_of(scalars.stored_alpha), a.descr, b.descr,
                           handle.place_of(scalars.stored_beta), c.descr, types.y, rocsparse_sddmm_alg_default,
                           OnDevice(Exacts(4), I8)));
  for (size_t i = 0; i < c.entries.size(); ++i) {
    Exact sum = 0;
    for (int k = 0; k < depth; ++k) sum += a.at(0, c.entries[i].row, k) * b.at(0, k, c.entries[i].column);
    c.values[c.places[i]] = scalars.alpha * sum + scalars.beta * c.entries[i].value;
  }
  EXPECT(c.device_values->read() == OnDevice(c.values, types.x).numbers_on_host(), "SDDMM: format %d, types %d %d, depth %d",
         format, types.a, types.x, depth);
}

// The members share their offsets. Each has its own indices and values, and in SDDMM its own first factor.
void test_sparse_batches(Handle& handle) {
  OnDevice offsets({0, 1, 2}, NARROW, 0), indices({0, 1, 1, 0}, NARROW, 0), values({1, 2, 3, 4}, F64), one({1}, F64);
  rocsparse_spmat_descr sparse;
  SUCCEEDS(rocsparse_create_csr_descr(&sparse, 2, 2, 2, offsets, indices, values, NARROW, NARROW, rocsparse_index_base_zero, F64));
  SUCCEEDS(rocsparse_csr_set_strided_batch(sparse, 2, 0, 2));
  Dense b(2, 2, 1, PLAIN, F64), c(2, 2, 2, PLAIN, F64);
  void* unit = handle.place_of(one);
  size_t bytes = 4;
  OnDevice buffer(Exacts(bytes), I8);
  SUCCEEDS(rocsparse_spmm(handle, PLAIN, PLAIN, unit, sparse, b.descr, unit, c.descr, F64, rocsparse_spmm_alg_default,
                          rocsparse_spmm_stage_compute, &bytes, buffer));
  SUCCEEDS(rocsparse_sddmm(handle, PLAIN, PLAIN, unit, c.descr, b.descr, unit, sparse, F64, rocsparse_sddmm_alg_default, buffer));
  Exacts sampled{1, 2, 3, 4};
  for (int entry = 0; entry < 4; ++entry) {
    const int member = entry / 2, row = entry % 2, column = row ^ member;
    for (int j : {0, 1}) c.at(member, row, j) += (entry + 1.0) * b.at(0, column, j);
    for (int k : {0, 1}) sampled[entry] += c.at(member, row, k) * b.at(0, k, column);
  }
  EXPECT(c.device.read() == c.values && values.read() == sampled);
  SUCCEEDS(rocsparse_destroy_spmat_descr(sparse));
}

int main() {
  Handle handle;
  for (int round = 0; round < 24; ++round) {
    handle.choose_pointer_mode();
    for (auto format : {CSR, CSC, COO, PAIRS, BSR, ELL, SLICED_ELL}) {
      const Types types = round % 4 == 0 ? widened() : round % 4 == 1 ? narrower_matrix() : uniform();
      test_spmv(handle, format, types, size(), size(), operation_for(format));
    }
    // Some rows here span several of a GPU's tiles, and some tiles hold nothing but empty rows.
    test_spmv(handle, CSR, uniform(), one_of({40, 200}), 5000, PLAIN);
    test_spmv(handle, CSR, uniform(), 5000, one_of({1, 50}), PLAIN);
    for (auto format : {CSR, CSC, COO, BSR, BLOCKED_ELL}) test_spmm(handle, format, round % 4 ? uniform() : widened());
    for (auto format : {CSR, CSC, COO, PAIRS, ELL}) {
      const auto halves = one_of<Types>({{F16, F16, F16}, {F16, F16, F32}, {F16, F32, F32}, {BF16, BF16, F32}});
      test_sddmm(handle, format, round % 4 ? uniform() : halves);
    }
  }
  test_sparse_batches(handle);
  return verdict();
}
