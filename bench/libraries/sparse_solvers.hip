// rocSPARSE's triangular solves, incomplete LU and tridiagonal solves against the textbook loops, on one thread.
//   hipcc -O2 -march=native bench/libraries/sparse_solvers.hip -lrocsparse
//   ROSEHIP_THREADS=1 ROSEHIP_TIER=optimised ./a.out [SIDE]
// The matrix is the 7-point Laplacian on a cube. The loops trust it to be sorted and sound, and the library does not.
#include <hip/hip_runtime.h>
#include <rocsparse/rocsparse.h>

#include "contest.h"

using std::vector;

template <class T>
T* on_device(const vector<T>& values) {
  T* copy;
  MUST(hipMalloc(&copy, values.size() * sizeof(T)) == hipSuccess);
  MUST(hipMemcpy(copy, values.data(), values.size() * sizeof(T), hipMemcpyDefault) == hipSuccess);
  return copy;
}

void compare(const char* name, std::function<rocsparse_status()> library, std::function<void()> loop) {
  vector<Contender> contenders{{[&] { MUST(library() == 0); }, [] { MUST(hipDeviceSynchronize() == hipSuccess); }},
                               {loop}};
  race(contenders, 25);
  printf("%-28s %9.3f ms, %5.2f times the loop's speed\n", name, contenders[0].seconds * 1e3,
         contenders[1].seconds / contenders[0].seconds);
}

int main(int count, char** arguments) {
  const int side = count > 1 ? atoi(arguments[1]) : 64, m = side * side * side, sides = 8;
  vector<int> offsets{0}, columns, diagonals;
  vector<double> values;
  for (int row = 0; row < m; row++) {
    for (int step : {-side * side, -side, -1, 0, 1, side, side * side}) {
      if (step != 0 && row / abs(step) % side == (step < 0 ? 0 : side - 1)) continue;
      if (step == 0) diagonals.push_back(columns.size());
      columns.push_back(row + step);
      values.push_back(step == 0 ? 6 : -1);
    }
    offsets.push_back(columns.size());
  }
  const int nnz = columns.size();
  vector<double> b(m * sides, 1), x(b), factors(values);
  int *d_offsets = on_device(offsets), *d_columns = on_device(columns);
  double *d_values = on_device(values), *d_factors = on_device(values), *d_b = on_device(b), *d_x = on_device(x);
  const auto copy = [](double* to, double* from, int length) {
    MUST(hipMemcpyAsync(to, from, length * sizeof(double), hipMemcpyDefault) == hipSuccess);
  };

  rocsparse_handle handle;
  rocsparse_mat_descr descr;
  rocsparse_mat_info info;
  MUST(rocsparse_create_handle(&handle) == 0 && rocsparse_create_mat_descr(&descr) == 0 &&
       rocsparse_create_mat_info(&info) == 0);
  const auto plain = rocsparse_operation_none;
  const auto force = rocsparse_analysis_policy_force;
  const auto policy = rocsparse_solve_policy_auto;
  const double one = 1;
  size_t bytes;
#define MATRIX(VALUES) descr, VALUES, d_offsets, d_columns
#define MANY handle, plain, plain, m, sides, nnz, &one, MATRIX(d_values), d_x, m, info
  MUST(rocsparse_dcsrsm_buffer_size(MANY, policy, &bytes) == 0);
  void* buffer = on_device(vector<char>(bytes));
  MUST(rocsparse_dcsrsm_analysis(MANY, force, policy, buffer) == 0);
  MUST(rocsparse_dcsrsv_analysis(handle, plain, m, nnz, MATRIX(d_values), info, force, policy, buffer) == 0);
  MUST(rocsparse_dcsrilu0_analysis(handle, m, nnz, MATRIX(d_values), info, force, policy, buffer) == 0);

  const auto forward = [&](int first) {
    for (int row = 0; row < m; row++) {
      double sum = b[first + row];
      for (int entry = offsets[row]; entry < diagonals[row]; entry++) sum -= values[entry] * x[first + columns[entry]];
      x[first + row] = sum / values[diagonals[row]];
    }
  };
  compare(
      "csrsv",
      [&] {
        return rocsparse_dcsrsv_solve(handle, plain, m, nnz, &one, MATRIX(d_values), info, d_b, d_x, policy, buffer);
      },
      [&] { forward(0); });
  compare(
      "csrsm, 8 sides", [&] { return copy(d_x, d_b, m * sides), rocsparse_dcsrsm_solve(MANY, policy, buffer); },
      [&] {
        for (int first = 0; first < m * sides; first += m) forward(first);
      });

  vector<int> table(m, -1);
  compare(
      "csrilu0",
      [&] {
        return copy(d_factors, d_values, nnz),
               rocsparse_dcsrilu0(handle, m, nnz, MATRIX(d_factors), info, policy, buffer);
      },
      [&] {
        factors = values;
        for (int row = 0; row < m; row++) {
          for (int entry = offsets[row]; entry < offsets[row + 1]; entry++) table[columns[entry]] = entry;
          for (int entry = offsets[row]; entry < diagonals[row]; entry++) {
            const int above = columns[entry];
            const double multiplier = factors[entry] /= factors[diagonals[above]];
            for (int source = diagonals[above] + 1; source < offsets[above + 1]; source++)
              if (const int target = table[columns[source]]; target >= 0)
                factors[target] -= multiplier * factors[source];
          }
          for (int entry = offsets[row]; entry < offsets[row + 1]; entry++) table[columns[entry]] = -1;
        }
      });

  // Each line of the cube is a tridiagonal system.
  const int lines = side * side;
  vector<double> lower(m, -1), middle(m, 3), upper(m, -1), ratios(side);
  double *d_lower = on_device(lower), *d_middle = on_device(middle), *d_upper = on_device(upper);
  const auto thomas = [&] {
    for (int first = 0; first < m; first += side) {
      for (int row = 0, i = first; row < side; row++, i++) {
        const double inverse = 1 / (middle[i] - (row ? lower[i] * ratios[row - 1] : 0));
        ratios[row] = upper[i] * inverse;
        x[i] = (b[i] - (row ? lower[i] * x[i - 1] : 0)) * inverse;
      }
      for (int row = side - 2; row >= 0; row--) x[first + row] -= ratios[row] * x[first + row + 1];
    }
  };
#define BANDS d_lower, d_middle, d_upper, d_x
  compare(
      "gtsv_no_pivot_strided_batch",
      [&] {
        return copy(d_x, d_b, m), rocsparse_dgtsv_no_pivot_strided_batch(handle, side, BANDS, lines, side, buffer);
      },
      thomas);
  compare(
      "gtsv_interleaved_batch",
      [&] {
        return copy(d_x, d_b, m), rocsparse_dgtsv_interleaved_batch(handle, rocsparse_gtsv_interleaved_alg_thomas, side,
                                                                    BANDS, lines, lines, buffer);
      },
      thomas);
}
