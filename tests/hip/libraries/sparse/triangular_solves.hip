// Each triangular solve gives an X for which op(A) X = alpha op(B), with every mix of options drawn at random.
// flags: -lrocsparse -lhipsparse
// env: ROSEHIP_THREADS=3
// env: ROSEHIP_LIBRARIES=portable
#include "support/systems.h"

constexpr int PADDING = 2;
const Number UNTOUCHED = 7;

// Right-hand sides or solutions, with padding that must stay as it is.
struct Sides {
  bool is_by_rows;
  int rows, count, ld;
  Numbers values;

  Sides(int rows, int count, bool is_by_rows)
      : is_by_rows(is_by_rows),
        rows(rows),
        count(count),
        ld((is_by_rows ? count : rows) + PADDING),
        values(std::vector<Number>(ld * (is_by_rows ? rows : count), UNTOUCHED)) {}
  int place(int row, int side) const { return is_by_rows ? row * ld + side : side * ld + row; }
};

struct Case {
  Layout layout;
  bool is_upper = coin(), is_unit = coin();
  // 0 is none, 1 the transpose and 2 the conjugate transpose.
  int operation = random_bits() % 3;
  Model a;
  System system;
  Numbers alpha{std::vector{random_number() + 2.0}};
  Model wanted{0, 0};

  explicit Case(int block) : layout{coin(), block, coin(), coin()}, a(matrix(block)), system(a, layout) {
    SUCCEEDS(rocsparse_set_mat_fill_mode(system.descr, rocsparse_fill_mode(is_upper)));
    SUCCEEDS(rocsparse_set_mat_diag_type(system.descr, rocsparse_diag_type(is_unit)));
    SUCCEEDS(rocsparse_set_pointer_mode(system.handle, rocsparse_pointer_mode(coin())));
  }

  // With a unit diagonal, a row may be empty.
  Model matrix(int block) const {
    Model a = random_matrix(1 + random_bits() % 13, block);
    for (int i = 0; i < a.rows && is_unit; i++) a(a.rows / 2, i) = 0;
    return a;
  }

  Number operated(int row, int column) const {
    if (operation != 0) std::swap(row, column);
    const Number value = row == column && is_unit ? 1 : (is_upper ? column >= row : column <= row) ? a(row, column) : 0;
    return operation == 2 ? std::conj(value) : value;
  }

  // Chooses a solution, and sets B to suit it.
  void pose(Sides& b, bool conjugates) {
    wanted = Model(b.rows, b.count);
    for (Number& value : wanted.values) value = random_number();
    for (int row = 0; row < b.rows; row++)
      for (int side = 0; side < b.count; side++) {
        Number sum = 0;
        for (int k = 0; k < b.rows; k++) sum += operated(row, k) * wanted(k, side) / alpha.get(0);
        b.values.set(b.place(row, side), conjugates ? std::conj(sum) : sum);
      }
  }

  void check(const char* name, const Sides& x) const {
    must(hipDeviceSynchronize());
    for (int row = 0; row < x.rows; row++)
      for (int side = 0; side < x.count; side++)
        EXPECT(is_near(x.values.get(x.place(row, side)), wanted(row, side)), "%s, operation %d", name, operation);
    for (int line = 1; line <= (x.is_by_rows ? x.rows : x.count); line++)
      EXPECT(x.values.get(line * x.ld - PADDING) == UNTOUCHED, "%s", name);
  }
};

rocsparse_operation roc(int operation) { return rocsparse_operation(rocsparse_operation_none + operation); }
// It is enough for single columns, whole panels and a part of one.
int side_count() { return 1 + random_bits() % 30; }

void csrsv() {
  Case c(1);
  System& s = c.system;
  Sides b(s.m, 1, false), other(s.m, 1, false);
  Sides& x = coin() ? b : other;
  c.pose(b, false);
  const auto operation = hipsparseOperation_t(c.operation);
  const auto info = csrsv2Info_t(s.info);
  int bytes = 0;
  SUCCEEDS(HIP(csrsv2_bufferSize, s.handle, operation, s.m, s.nnz, ARRAYS(s), info, &bytes));
  EXPECT(bytes > 0);
  SUCCEEDS(HIP(csrsv2_analysis, s.handle, operation, s.m, s.nnz, ARRAYS(s), info, HIPSPARSE_SOLVE_POLICY_USE_LEVEL,
               s.buffer));
  SUCCEEDS(HIP(csrsv2_solve, s.handle, operation, s.m, s.nnz, c.alpha, ARRAYS(s), info, b.values, x.values,
               HIPSPARSE_SOLVE_POLICY_USE_LEVEL, s.buffer));
  c.check("csrsv", x);
}

void csrsm() {
  Case c(1);
  System& s = c.system;
  const int b_operation = random_bits() % 3;
  Sides b(s.m, side_count(), b_operation != 0);
  c.pose(b, b_operation == 2);
#define CSRSM \
  s.handle, roc(c.operation), roc(b_operation), s.m, b.count, s.nnz, c.alpha, ARRAYS(s), b.values, b.ld, s.info
  SUCCEEDS(ROC(csrsm_analysis, CSRSM, FORCE, AUTO, s.buffer));
  SUCCEEDS(ROC(csrsm_solve, CSRSM, AUTO, s.buffer));
  c.check("csrsm", b);
}

void blocks() {
  Case c(1 + random_bits() % 3);
  System& s = c.system;
  c.operation %= 2;
  const int block = c.layout.block;
  Sides f(c.a.rows, 1, false), y(c.a.rows, 1, false);
  c.pose(f, false);
#define BSRSV s.handle, s.direction, roc(c.operation), s.m, s.nnz
  SUCCEEDS(ROC(bsrsv_analysis, BSRSV, ARRAYS(s), block, s.info, FORCE, AUTO, s.buffer));
  SUCCEEDS(ROC(bsrsv_solve, BSRSV, c.alpha, ARRAYS(s), block, s.info, f.values, y.values, AUTO, s.buffer));
  c.check("bsrsv", y);

  Sides b(c.a.rows, side_count(), coin()), x(b.rows, b.count, b.is_by_rows);
  c.pose(b, false);
#define BSRSM s.handle, s.direction, roc(c.operation), roc(b.is_by_rows), s.m, b.count, s.nnz
  SUCCEEDS(ROC(bsrsm_analysis, BSRSM, ARRAYS(s), block, s.info, FORCE, AUTO, s.buffer));
  SUCCEEDS(ROC(bsrsm_solve, BSRSM, c.alpha, ARRAYS(s), block, s.info, b.values, b.ld, x.values, x.ld, AUTO, s.buffer));
  c.check("bsrsm", x);
}

void generic() {
  Case c(1);
  System& s = c.system;
  const bool is_coo = coin(), has_wide_columns = coin(), has_wide_rows = has_wide_columns || (!is_coo && coin());
  const auto index = [](bool is_wide) { return is_wide ? HIPSPARSE_INDEX_64I : HIPSPARSE_INDEX_32I; };
  const hipDataType type = std::vector{HIP_R_32F, HIP_R_64F, HIP_C_32F, HIP_C_64F}[precision];
  const auto base = hipsparseIndexBase_t(c.layout.base);
  const auto operation = hipsparseOperation_t(c.operation);
  const Integers rows(is_coo ? s.host.rows : s.host.offsets, has_wide_rows), columns(s.host.columns, has_wide_columns);
  hipsparseSpMatDescr_t a;
  if (is_coo)
    SUCCEEDS(hipsparseCreateCoo(&a, s.m, s.m, s.nnz, rows, columns, s.values, index(has_wide_rows), base, type));
  else
    SUCCEEDS(hipsparseCreateCsr(&a, s.m, s.m, s.nnz, rows, columns, s.values, index(has_wide_rows),
                                index(has_wide_columns), base, type));
  const int fill = c.is_upper, diagonal = c.is_unit;
  SUCCEEDS(hipsparseSpMatSetAttribute(a, HIPSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
  SUCCEEDS(hipsparseSpMatSetAttribute(a, HIPSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));

  Sides f(s.m, 1, false), y(s.m, 1, false);
  c.pose(f, false);
  hipsparseDnVecDescr_t f_descr, y_descr;
  hipsparseSpSVDescr_t spsv;
  SUCCEEDS(hipsparseCreateDnVec(&f_descr, s.m, f.values, type));
  SUCCEEDS(hipsparseCreateDnVec(&y_descr, s.m, y.values, type));
  SUCCEEDS(hipsparseSpSV_createDescr(&spsv));
#define SPSV s.handle, operation, c.alpha, a, f_descr, y_descr, type, HIPSPARSE_SPSV_ALG_DEFAULT, spsv
  EXPECT(hipsparseSpSV_solve(SPSV) == HIPSPARSE_STATUS_INVALID_VALUE, "before an analysis");
  SUCCEEDS(hipsparseSpSV_analysis(SPSV, s.buffer));
  SUCCEEDS(hipsparseSpSV_solve(SPSV));
  SUCCEEDS(hipsparseSpSV_destroyDescr(spsv));
  c.check("SpSV", y);

  const auto b_operation = hipsparseOperation_t(random_bits() % 3);
  Sides b(s.m, side_count(), coin()), x(s.m, b.count, coin());
  c.pose(b, b_operation == HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
  const auto describe = [&](Sides& sides, bool is_transposed) {
    hipsparseDnMatDescr_t descr;
    const auto order = sides.is_by_rows != is_transposed ? HIPSPARSE_ORDER_ROW : HIPSPARSE_ORDER_COL;
    SUCCEEDS(hipsparseCreateDnMat(&descr, is_transposed ? sides.count : s.m, is_transposed ? s.m : sides.count,
                                  sides.ld, sides.values, type, order));
    return descr;
  };
  const auto b_descr = describe(b, b_operation != HIPSPARSE_OPERATION_NON_TRANSPOSE), x_descr = describe(x, false);
  hipsparseSpSMDescr_t spsm;
  SUCCEEDS(hipsparseSpSM_createDescr(&spsm));
#define SPSM s.handle, operation, b_operation, c.alpha, a, b_descr, x_descr, type, HIPSPARSE_SPSM_ALG_DEFAULT, spsm
  SUCCEEDS(hipsparseSpSM_analysis(SPSM, s.buffer));
  SUCCEEDS(hipsparseSpSM_solve(SPSM, nullptr));
  SUCCEEDS(hipsparseSpSM_destroyDescr(spsm));
  c.check("SpSM", x);
}

int main() {
  for (int round = 0; round < 160; round++) {
    precision = Precision(round % 4);
    csrsv();
    csrsm();
    blocks();
    generic();
  }
  return verdict();
}
