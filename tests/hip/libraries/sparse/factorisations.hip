// The product of incomplete factors equals the matrix on its pattern, and bad pivots are reported or boosted.
// flags: -lrocsparse -lhipsparse
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/systems.h"

void expect_lu(const Model& a, const System& s) {
  const Model factors = s.model(a.rows);
  for (int place : s.host.places) {
    const int row = place / a.rows, column = place % a.rows;
    Number sum = 0;
    for (int k = 0; k <= std::min(row, column); k++) sum += (k == row ? 1 : factors(row, k)) * factors(k, column);
    EXPECT(is_near(sum, a(row, column)), "at %d, %d in precision %d", row, column, precision);
  }
}

void expect_cholesky(const Model& a, const System& s) {
  const Model factors = s.model(a.rows);
  for (int place : s.host.places) {
    const int row = place / a.rows, column = place % a.rows;
    Number sum = 0;
    for (int k = 0; k <= column; k++) sum += factors(row, k) * std::conj(factors(column, k));
    // The upper triangle is left alone.
    EXPECT(is_near(column > row ? factors(row, column) : sum, a(row, column)), "at %d, %d", row, column);
  }
}

void values(bool is_blocked) {
  const Layout layout{coin(), is_blocked ? int(1 + random_bits() % 4) : 1, coin(), coin()};
  Model a = random_matrix(1 + random_bits() % 14, layout.block);
  System lu(a, layout);
  if (is_blocked) {
#define BSR(s) s.handle, s.direction, s.m, s.nnz, ARRAYS(s), layout.block, s.info
    SUCCEEDS(ROC(bsrilu0_analysis, BSR(lu), FORCE, AUTO, lu.buffer));
    SUCCEEDS(ROC(bsrilu0, BSR(lu), AUTO, lu.buffer));
  } else {
#define CSR(s) s.handle, s.m, s.nnz, ARRAYS(s)
    SUCCEEDS(HIP(csrilu02_analysis, CSR(lu), csrilu02Info_t(lu.info), HIPSPARSE_SOLVE_POLICY_NO_LEVEL, lu.buffer));
    SUCCEEDS(HIP(csrilu02, CSR(lu), csrilu02Info_t(lu.info), HIPSPARSE_SOLVE_POLICY_NO_LEVEL, lu.buffer));
  }
  expect_lu(a, lu);

  for (int i = 0; i < a.rows; i++) a(i, i) = 2 * a.rows;
  System ic(a, layout);
  SUCCEEDS(is_blocked ? ROC(bsric0_analysis, BSR(ic), FORCE, AUTO, ic.buffer)
                      : ROC(csric0_analysis, CSR(ic), ic.info, FORCE, AUTO, ic.buffer));
  SUCCEEDS(is_blocked ? ROC(bsric0, BSR(ic), AUTO, ic.buffer) : ROC(csric0, CSR(ic), ic.info, AUTO, ic.buffer));
  expect_cholesky(a, ic);
}

// Its second pivot is `corner - 1`.
Model with_corner(double corner) {
  Model a(3, 3);
  a.values = {4, 2, 0, 2, corner, 1, 0, 1, 5};
  return a;
}

void pivots() {
  int row = 0;
  const auto factorise = [](System& s) {
    SUCCEEDS(ROC(csrilu0_analysis, CSR(s), s.info, FORCE, AUTO, s.buffer));
    SUCCEEDS(ROC(csrilu0, CSR(s), s.info, AUTO, s.buffer));
  };
  System missing(with_corner(0), {1});
  SUCCEEDS(ROC(csric0_analysis, CSR(missing), missing.info, FORCE, AUTO, missing.buffer));
  EXPECT(rocsparse_csric0_zero_pivot(missing.handle, missing.info, &row) == rocsparse_status_zero_pivot && row == 2);

  System zero(with_corner(1));
  factorise(zero);
  EXPECT(hipsparseXcsrilu02_zeroPivot(zero.handle, csrilu02Info_t(zero.info), &row) == HIPSPARSE_STATUS_ZERO_PIVOT &&
         row == 1);

  System small(with_corner(1.25));
  SUCCEEDS(rocsparse_csrilu0_set_tolerance(small.handle, small.info, 0.25));
  factorise(small);
  EXPECT(rocsparse_csrilu0_zero_pivot(small.handle, small.info, &row) == rocsparse_status_success && row == -1);
  EXPECT(rocsparse_csrilu0_singular_pivot(small.handle, small.info, &row) == rocsparse_status_success && row == 1);

  System indefinite(with_corner(0.5));
  SUCCEEDS(ROC(csric0_analysis, CSR(indefinite), indefinite.info, FORCE, AUTO, indefinite.buffer));
  SUCCEEDS(ROC(csric0, CSR(indefinite), indefinite.info, AUTO, indefinite.buffer));
  EXPECT(rocsparse_csric0_singular_pivot(indefinite.handle, indefinite.info, &row) == rocsparse_status_success &&
         row == 1);

  // hipSPARSE's tolerance is always a double, and rocSPARSE's is of the precision.
  for (bool is_hip : {false, true}) {
    System boosted(with_corner(1.25));
    const Memory wide(sizeof(double));
    *static_cast<double*>(wide) = 0.5;
    const Numbers tolerance(std::vector<Number>{0.5}), value(std::vector<Number>{3});
    SUCCEEDS(rocsparse_set_pointer_mode(boosted.handle, rocsparse_pointer_mode(coin())));
    if (is_hip) SUCCEEDS(HIP(csrilu02_numericBoost, boosted.handle, csrilu02Info_t(boosted.info), 1, wide, value));
    else SUCCEEDS(ROC(csrilu0_numeric_boost, boosted.handle, boosted.info, 1, tolerance, value));
    factorise(boosted);
    expect_lu(with_corner(4), boosted);
  }
}

void iterative() {
  const Model a = random_matrix(12);
  System s(a, {1});
  const Numbers original(s.host.values), history(2);
  const auto algorithm = rocsparse_itilu0_alg_default;
  const auto base = rocsparse_index_base_one;
  const int options = rocsparse_itilu0_option_stopping_criteria | rocsparse_itilu0_option_compute_nrm_correction |
                      rocsparse_itilu0_option_compute_nrm_residual | rocsparse_itilu0_option_convergence_history;
  int iterations = 50;
  size_t bytes = 0;
#define PATTERN \
  s.handle, algorithm, options, iterations, s.m, s.nnz, s.offsets, s.columns, base, rocsparse_datatype_f64_r
  SUCCEEDS(rocsparse_csritilu0_buffer_size(PATTERN, &bytes));
  SUCCEEDS(rocsparse_csritilu0_preprocess(PATTERN, bytes, s.buffer));
  SUCCEEDS(rocsparse_dcsritilu0_compute_ex(s.handle, algorithm, options, &iterations, 0, 1e-12, s.m, s.nnz, s.offsets,
                                           s.columns, original, s.values, base, bytes, s.buffer));
  expect_lu(a, s);
  SUCCEEDS(rocsparse_dcsritilu0_history(s.handle, algorithm, &iterations, history, bytes, s.buffer));
  EXPECT(iterations == 1 && history.get(0).real() > 1e-3 && history.get(1).real() < 1e-14);
}

void colouring() {
  Model a = random_matrix(40);
  for (int row = 0; row < a.rows; row++)
    for (int column = 0; column < row; column++) a(column, row) = a(row, column);
  System s(a, {1});
  const Integers colour_memory{std::vector<int>(s.m)}, order_memory{std::vector<int>(s.m)};
  int *colours = colour_memory, *order = order_memory, count = 0;
  const double fraction = 1;
  SUCCEEDS(rocsparse_dcsrcolor(CSR(s), &fraction, &count, colours, order, s.info));
  for (int place : s.host.places) EXPECT(place / s.m == place % s.m || colours[place / s.m] != colours[place % s.m]);
  EXPECT(count < s.m / 2 && colours[order[0]] == 0 && colours[order[s.m - 1]] == count - 1);
  for (int i = 1; i < s.m; i++)
    EXPECT(std::pair(colours[order[i - 1]], order[i - 1]) < std::pair(colours[order[i]], order[i]));
}

int main() {
  for (int round = 0; round < 80; round++) {
    precision = Precision(round % 4);
    values(false);
    values(true);
    if (round < 8) pivots();
  }
  precision = D;
  iterative();
  colouring();
  return verdict();
}
