// Sums and products of two sparse matrices, whose columns may be unsorted and may repeat.
// flags: -lrocsparse -lhipsparse
// env: ROSEHIP_THREADS=3
// env: ROSEHIP_LIBRARIES=portable
#include "support/structures.h"

const Memory buffer(4096);
constexpr auto PLAIN = rocsparse_operation_none;
constexpr auto AS_IT_IS = HIPSPARSE_OPERATION_NON_TRANSPOSE;

struct Scalar : Numbers {
  Number value;

  explicit Scalar(Number value = whole_number()) : Numbers(vector{value}), value(value) {}
};

// alpha A B + beta D.
Entries multiply(Number alpha, const Entries& a, const Entries& b, Number beta = 0, const Entries& d = {}) {
  Sums sums;
  const vector<int> offsets = b.offsets(0);
  for (const Entry& left : a.list)
    for (int i = offsets[left.column]; i < offsets[left.column + 1]; i++)
      sums[{left.row, b.list[i].column}] += alpha * left.value * b.list[i].value;
  sums.add(beta, d);
  return sums.entries(a.rows, b.columns);
}

void sum(const Entries& a, const Entries& b) {
  const Scalar alpha, beta;
  Sums sums;
  sums.add(alpha.value, a);
  sums.add(beta.value, b);
  const Entries expected = sums.entries(a.rows, a.columns);
  const Csr x(a), y(b), z = Csr::room_for(expected);
  const Total total;
  SUCCEEDS(hipsparseXcsrgeam2Nnz(handle, x.m, x.n, PATTERN(x), PATTERN(y), z.descr, z.offsets, total, buffer));
  SUCCEEDS(ROC(csrgeam, handle, x.m, x.n, alpha, WHOLE(x), beta, WHOLE(y), ARRAYS(z)));
  EXPECT(total.is(z.nnz) && z.holds(expected), "%d by %d", x.m, x.n);
}

// As hypre calls it, and then as Kokkos Kernels does.
void product(const Entries& a, const Entries& b, const Entries& d, bool has_product, bool has_addend) {
  const Scalar given_alpha, given_beta;
  struct Optional {
    char* bytes;
    operator float*() const { return (float*)bytes; }
    operator double*() const { return (double*)bytes; }
    operator rocsparse_float_complex*() const { return (rocsparse_float_complex*)bytes; }
    operator rocsparse_double_complex*() const { return (rocsparse_double_complex*)bytes; }
  } alpha{has_product ? given_alpha.bytes : nullptr}, beta{has_addend ? given_beta.bytes : nullptr};
  const Entries expected = multiply(given_alpha.value, has_product ? a : Entries{a.rows}, b, given_beta.value, has_addend ? d : Entries{});
  const Csr x(a), y(b), w(d), whole = Csr::room_for(expected), staged = Csr::room_for(expected);
  const int m = x.m, n = y.n, k = x.n;
  const Total total;
  rocsparse_mat_info info;
  size_t bytes;
  SUCCEEDS(rocsparse_create_mat_info(&info));
  SUCCEEDS(ROC(csrgemm_buffer_size, handle, PLAIN, PLAIN, m, n, k, alpha, PATTERN(x), PATTERN(y), beta, PATTERN(w), info, &bytes));
  for (const Csr* z : {&whole, &staged})
    SUCCEEDS(rocsparse_csrgemm_nnz(handle, PLAIN, PLAIN, m, n, k, PATTERN(x), PATTERN(y), PATTERN(w), z->descr, z->offsets, total, info, buffer));
  SUCCEEDS(ROC(csrgemm, handle, PLAIN, PLAIN, m, n, k, alpha, WHOLE(x), WHOLE(y), beta, WHOLE(w), ARRAYS(whole), info, buffer));
  SUCCEEDS(rocsparse_csrgemm_symbolic(handle, PLAIN, PLAIN, m, n, k, PATTERN(x), PATTERN(y), PATTERN(w), PATTERN(staged), info, buffer));
  SUCCEEDS(ROC(csrgemm_numeric, handle, PLAIN, PLAIN, m, n, k, alpha, WHOLE(x), WHOLE(y), beta, WHOLE(w), WHOLE(staged), info, buffer));
  EXPECT(total.is(whole.nnz) && whole.holds(expected) && staged.holds(expected), "%d by %d by %d", m, n, k);
  SUCCEEDS(rocsparse_destroy_mat_info(info));
}

void oldest_product(const Entries& a, const Entries& b) {
  const Entries expected = multiply(1, a, b);
  const Csr x(a), y(b), z = Csr::room_for(expected);
  const Total total;
  SUCCEEDS(hipsparseXcsrgemmNnz(handle, AS_IT_IS, AS_IT_IS, x.m, y.n, x.n, PATTERN(x), PATTERN(y), z.descr, z.offsets, total));
  SUCCEEDS(HIP(csrgemm, handle, AS_IT_IS, AS_IT_IS, x.m, y.n, x.n, WHOLE(x), WHOLE(y), ARRAYS(z)));
  EXPECT(total.is(z.nnz) && z.holds(expected));
}

void generic_products(const Entries& a, const Entries& b, const Entries& d, Widths widths) {
  const Scalar alpha, zero(0), two(2);
  const Entries expected = multiply(alpha.value, a, b), with_addend = multiply(alpha.value, a, b, 2, d);
  const Csr x(a, coin(), widths), y(b, coin(), widths), w(d, coin(), widths);
  const auto left = describe(x), right = describe(y);
  size_t sizes[5];
  hipsparseSpGEMMDescr_t descr;
  SUCCEEDS(hipsparseSpGEMM_createDescr(&descr));
#define PRODUCT(BETA) handle, AS_IT_IS, AS_IT_IS, alpha, left, right, BETA, result, value_type(), HIPSPARSE_SPGEMM_DEFAULT, descr
#define PATTERNS handle, AS_IT_IS, AS_IT_IS, left, right, result, HIPSPARSE_SPGEMM_DEFAULT, descr
  {
    const Csr z = Csr::room_for(expected, coin(), widths);
    const auto result = describe(z, false);
    SUCCEEDS(hipsparseSpGEMM_workEstimation(PRODUCT(zero), &sizes[0], nullptr));
    const Memory first(sizes[0]);
    SUCCEEDS(hipsparseSpGEMM_workEstimation(PRODUCT(zero), &sizes[0], first));
    SUCCEEDS(hipsparseSpGEMM_compute(PRODUCT(zero), &sizes[1], nullptr));
    const Memory second(sizes[1]);
    SUCCEEDS(hipsparseSpGEMM_compute(PRODUCT(zero), &sizes[1], second));
    SUCCEEDS(hipsparseCsrSetPointers(result, z.offsets, z.columns, z.values));
    SUCCEEDS(hipsparseSpGEMM_copy(PRODUCT(zero)));
    EXPECT(count_of(result) == z.nnz && z.holds(expected));
  }
  {
    const Csr z = Csr::room_for(expected, coin(), widths);
    const auto result = describe(z, false);
    SUCCEEDS(hipsparseSpGEMMreuse_workEstimation(PATTERNS, &sizes[0], nullptr));
    const Memory first(sizes[0]);
    SUCCEEDS(hipsparseSpGEMMreuse_workEstimation(PATTERNS, &sizes[0], first));
    SUCCEEDS(hipsparseSpGEMMreuse_nnz(PATTERNS, &sizes[1], nullptr, &sizes[2], nullptr, &sizes[3], nullptr));
    const Memory second(sizes[1]), third(sizes[2]), fourth(sizes[3]);
    SUCCEEDS(hipsparseSpGEMMreuse_nnz(PATTERNS, &sizes[1], second, &sizes[2], third, &sizes[3], fourth));
    // The program is done with the first buffer.
    must(hipMemset(first.bytes, 0xff, sizes[0]));
    SUCCEEDS(hipsparseCsrSetPointers(result, z.offsets, z.columns, z.values));
    SUCCEEDS(hipsparseSpGEMMreuse_copy(PATTERNS, &sizes[4], nullptr));
    SUCCEEDS(hipsparseSpGEMMreuse_copy(PATTERNS, &sizes[4], buffer));
    SUCCEEDS(hipsparseSpGEMMreuse_compute(PRODUCT(zero)));
    EXPECT(count_of(result) == z.nnz && z.holds(expected));
    SUCCEEDS(hipsparseSpGEMMreuse_compute(PRODUCT(two)));
    EXPECT(z.holds(multiply(3.0 * alpha.value, a, b)));
  }
  SUCCEEDS(hipsparseSpGEMM_destroyDescr(descr));

  const Csr z = Csr::room_for(with_addend, coin(), widths);
  const auto addend = describe(w), result = describe(z, false);
  const auto as_roc = [](hipsparseSpMatDescr_t matrix) { return reinterpret_cast<rocsparse_spmat_descr>(matrix); };
  const auto type = vector{rocsparse_datatype_f32_r, rocsparse_datatype_f64_r, rocsparse_datatype_f32_c, rocsparse_datatype_f64_c}[precision];
  for (auto stage : {rocsparse_spgemm_stage_buffer_size, rocsparse_spgemm_stage_nnz, rocsparse_spgemm_stage_compute}) {
    if (stage == rocsparse_spgemm_stage_compute) SUCCEEDS(hipsparseCsrSetPointers(result, z.offsets, z.columns, z.values));
    SUCCEEDS(rocsparse_spgemm(handle, PLAIN, PLAIN, alpha, as_roc(left), as_roc(right), two, as_roc(addend), as_roc(result), type,
                              rocsparse_spgemm_alg_default, stage, sizes, buffer));
  }
  EXPECT(count_of(result) == z.nnz && z.holds(with_addend));
}

void check(int m, int n, int k) {
  choose_pointer_mode();
  const Entries a = untidy_entries(m, k), b = untidy_entries(k, n), d = untidy_entries(m, n);
  sum(tidy_entries(m, n), tidy_entries(m, n));
  sum(d, tidy_entries(m, n));
  product(a, b, d, true, false);
  product(a, b, d, true, true);
  product(a, b, d, false, true);
  oldest_product(a, b);
  // A descriptor takes no more entries than its matrix has places.
  if (std::min({m, n, k}) < 20) return;
  for (Widths widths : {Widths{false, false}, Widths{true, false}, Widths{true, true}}) generic_products(a, b, d, widths);
}

int main() {
  for (Precision chosen : PRECISIONS) {
    precision = chosen;
    for (auto [m, n] : SHAPES) check(m, n, 30);
    check(9, 9, 0);
    // This is too wide for a dense accumulator.
    check(30, INT32_MAX - 1, 30);
  }
  precision = D;
  check(2000, 3000, 500);
  return verdict();
}
