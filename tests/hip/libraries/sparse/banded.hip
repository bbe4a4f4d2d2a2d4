// Tridiagonal and pentadiagonal solves give back the solution that their right-hand sides were made from.
// flags: -lrocsparse -lhipsparse
// env: ROSEHIP_THREADS=3
// env: ROSEHIP_LIBRARIES=portable
#include <deque>

#include "support/systems.h"

const Number UNTOUCHED = 7;

struct Shape {
  int reach, order, count;
  // From one row to the next, and from one system to the next.
  int row_stride, system_stride;
  bool shares_matrix, needs_pivots;

  int place(int row, int system) const { return row * row_stride + system * system_stride; }
  int size() const { return place(order - 1, count - 1) + 1; }
};

struct Batch {
  Shape shape;
  std::deque<Numbers> diagonals;
  std::vector<Number> wanted;
  Numbers x;

  // What lies outside the matrix is not a number, so it must not be used.
  explicit Batch(Shape shape) : shape(shape), wanted(shape.size(), UNTOUCHED), x(wanted) {
    for (int offset = -shape.reach; offset <= shape.reach; offset++)
      diagonals.emplace_back(std::vector<Number>(shape.size(), NAN));
    for (int system = 0; system < shape.count; system++) {
      for (int row = 0; row < shape.order; row++) wanted[shape.place(row, system)] = random_number();
      for (int row = 0; row < shape.order; row++) {
        const int place = shape.place(row, shape.shares_matrix ? 0 : system);
        Number sum = 0;
        for (int column = std::max(0, row - shape.reach); column <= std::min(shape.order - 1, row + shape.reach);
             column++) {
          Numbers& diagonal = diagonals[column - row + shape.reach];
          if (system == 0 || !shape.shares_matrix) diagonal.set(place, entry(row, column));
          sum += diagonal.get(place) * wanted[shape.place(column, system)];
        }
        x.set(shape.place(row, system), sum);
      }
    }
  }

  // Each row has one value that dominates. To need pivots, rows swap those in pairs, and have zeros on the diagonal.
  Number entry(int row, int column) const {
    const int partner = row / shape.reach % 2 ? row - shape.reach : row + shape.reach;
    const int dominant = shape.needs_pivots && partner < shape.order ? partner : row;
    return column == dominant ? random_number() + 8.0 : column == row ? 0 : random_number();
  }

  void check(const char* name) const {
    must(hipDeviceSynchronize());
    for (int i = 0; i < shape.size(); i++) EXPECT(is_near(x.get(i), wanted[i]), "%s of order %d", name, shape.order);
  }
};

#define THREE(b) b.diagonals[0], b.diagonals[1], b.diagonals[2]

void solve(rocsparse_handle handle, int m, int count) {
  const Memory buffer(4096);
  const int ld = m + 1, stride = count + 1;
  Batch pivoted({1, m, count, 1, ld, true, true});
  SUCCEEDS(HIP(gtsv2, handle, m, count, THREE(pivoted), pivoted.x, ld, buffer));
  pivoted.check("gtsv");

  Batch plain({1, m, count, 1, ld, true, false});
  SUCCEEDS(ROC(gtsv_no_pivot, handle, m, count, THREE(plain), plain.x, ld, nullptr));
  plain.check("gtsv_no_pivot");

  Batch strided({1, m, count, 1, ld, false, false});
  SUCCEEDS(HIP(gtsv2StridedBatch, handle, m, THREE(strided), strided.x, count, ld, buffer));
  strided.check("strided");

  Batch thomas({1, m, count, count, 1, false, false});
  SUCCEEDS(HIP(gtsvInterleavedBatch, handle, rocsparse_gtsv_interleaved_alg_thomas, m, THREE(thomas), thomas.x, count,
               buffer));
  thomas.check("thomas");

  Batch interleaved({1, m, count, stride, 1, false, true});
  SUCCEEDS(ROC(gtsv_interleaved_batch, handle, rocsparse_gtsv_interleaved_alg_default, m, THREE(interleaved),
               interleaved.x, count, stride, buffer));
  interleaved.check("interleaved");

  Batch five({2, m + 1, count, stride, 1, false, true});
  SUCCEEDS(ROC(gpsv_interleaved_batch, handle, rocsparse_gpsv_interleaved_alg_qr, m + 1, THREE(five), five.diagonals[3],
               five.diagonals[4], five.x, count, stride, buffer));
  five.check("gpsv");
}

int main() {
  rocsparse_handle handle;
  SUCCEEDS(rocsparse_create_handle(&handle));
  for (Precision each : {S, D, C, Z}) {
    precision = each;
    solve(handle, 2, 1);
    solve(handle, 3, 5);
    solve(handle, 38, 70);
  }
  return verdict();
}
