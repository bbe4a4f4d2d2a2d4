// rocSOLVER's eigenvalue functions find the spectrum that a matrix was built from, reading only one triangle.
// flags: -std=c++20 -O1 -lrocsolver -lrocblas
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/spectra.h"

constexpr auto VECTORS = rocblas_evect_original, VALUES = rocblas_evect_none;
constexpr auto UPPER = rocblas_fill_upper, LOWER = rocblas_fill_lower;
static rocblas_handle handle;

template <class T>
bool are_eigenpairs(const Dense& a, const Dense& values, const Dense& vectors) {
  return is_orthonormal<T>(vectors) && are_close<T>(a * vectors, vectors * diagonal(values), a.rows);
}

template <class T>
void whole_spectra(int n, rocblas_fill fill) {
  using Real = RealOf<T>;
  const int count = 3;
  OnDevice<T> a(n, n, count);
  OnDevice<Real> w(n, 1, count), e(n, 1, count), residuals(count);
  OnDevice<int> sweeps(count);
  const auto check = [&](rocblas_evect job, auto call) {
    OnDevice<int> info(count);
    std::vector<Dense> originals;
    for (int member = 0; member < count; ++member) {
      originals.push_back(with_eigenvalues<T>(progression(n, member - 4, 1)));
      a.set(originals[member].triangle(fill, NAN), member);
    }
    SUCCEEDS(call(info.data));
    for (int member = 0; member < count; ++member) {
      EXPECT(info[member] == 0 && are_close<T>(w.get(member), progression(n, member - 4, 1), n), "n = %d", n);
      EXPECT(job == VALUES || are_eigenpairs<T>(originals[member], w.get(member), a.get(member)), "n = %d", n);
    }
    return originals[0];
  };
  for (rocblas_evect job : {VECTORS, VALUES}) {
    check(job, [&](int* info) {
      return ROC(T, syev_batched, heev_batched)(handle, job, fill, n, a.table, a.ld, w.data, w.stride, e.data, e.stride,
                                                info, count);
    });
    check(job, [&](int* info) {
      return ROC(T, syevdj_strided_batched, heevdj_strided_batched)(handle, job, fill, n, a.data, a.ld, a.stride,
                                                                    w.data, w.stride, info, count);
    });
    const Dense original = check(job, [&](int* info) {
      return ROC(T, syevj_batched, heevj_batched)(handle, rocblas_esort_ascending, job, fill, n, a.table, a.ld, 0,
                                                  residuals.data, 50, sweeps.data, w.data, w.stride, info, count);
    });
    EXPECT(residuals[2] <= TOLERANCE<T> && sweeps[2] <= 50);
    EXPECT(job == VECTORS || are_close<T>(a.get().triangle(fill, 0), original.triangle(fill, 0), n),
           "Jacobi's method keeps A");
  }
}

// The eigenvalues are 1 to 30. Z has only the columns that the range needs.
template <class T>
void part_of_spectrum(rocblas_erange range, double lower, double upper, int first, int wanted) {
  const int n = 30;
  const Dense original = with_eigenvalues<T>(progression(n, 1, 1));
  OnDevice<T> a(original), z(n, range == rocblas_erange_index ? wanted : n);
  OnDevice<RealOf<T>> w(n);
  OnDevice<int> found(1), unconverged(n), info(1);
  SUCCEEDS(ROC(T, syevx, heevx)(handle, VECTORS, range, LOWER, n, a.data, a.ld, lower, upper, first, first + wanted - 1,
                                0, found.data, w.data, z.data, z.ld, unconverged.data, info.data));
  EXPECT(found[0] == wanted && info[0] == 0 && unconverged[0] == 0);
  EXPECT(are_close<T>(w.get().corner(wanted, 1), progression(wanted, first, 1), n));
  EXPECT(are_eigenpairs<T>(original, w.get().corner(wanted, 1), z.get().corner(n, wanted)));
}

template <class T>
void generalised(rocblas_eform form, rocblas_fill fill) {
  const int n = 27, wanted = 4;
  const Dense left = with_eigenvalues<T>(progression(n, -1, 0.1)), right = with_eigenvalues<T>(progression(n, 1, 0.05));
  const auto are_solutions = [&](const Dense& values, const Dense& x) {
    const Dense scaled = x * diagonal(values);
    if (form == rocblas_eform_bax) return abs(x(0, 0)) > 0 && are_close<T>(right * (left * x), scaled, 5);
    return are_close<T>(x.adjoint() * right * x, identity(x.columns)) &&
           (form == rocblas_eform_ax ? are_close<T>(left * x, right * scaled, 5)
                                     : are_close<T>(left * (right * x), scaled, 5));
  };
  OnDevice<T> a(left.triangle(fill, NAN)), b(right.triangle(fill, NAN)), z(n, wanted);
  OnDevice<RealOf<T>> w(n), e(n);
  OnDevice<int> found(1), info(1);
  SUCCEEDS(ROC(T, sygvd, hegvd)(handle, form, VECTORS, fill, n, a.data, a.ld, b.data, b.ld, w.data, e.data, info.data));
  const Dense all = w.get(), factor = b.get().triangle(fill, 0);
  EXPECT(info[0] == 0 && are_solutions(all, a.get()));
  EXPECT(are_close<T>(fill == UPPER ? factor.adjoint() * factor : factor * factor.adjoint(), right));

  const auto find_some = [&](const Dense& metric) {
    a.set(left), b.set(metric);
    SUCCEEDS(ROC(T, sygvdx, hegvdx)(handle, form, VECTORS, rocblas_erange_index, fill, n, a.data, a.ld, b.data, b.ld, 0,
                                    0, 3, 2 + wanted, found.data, w.data, z.data, z.ld, info.data));
  };
  find_some(right);
  EXPECT(info[0] == 0 && found[0] == wanted && are_close<T>(w.get().corner(wanted, 1), all.block(2, 0, wanted, 1), 5));
  EXPECT(are_solutions(w.get().corner(wanted, 1), z.get()));
  find_some(diagonal(progression(n, 4.5, -1)));
  EXPECT(info[0] == n + 6 && found[0] == 0, "the sixth minor of B is not positive");
}

// The bounds are exact here, and only the upper one belongs to the interval.
static void ends_of_an_interval() {
  OnDevice<double> a(diagonal(progression(5, 1, 1))), w(5);
  OnDevice<int> found(1), info(1);
  SUCCEEDS(rocsolver_dsyevdx(handle, VALUES, rocblas_erange_value, UPPER, 5, a.data, a.ld, 2, 4, 0, 0, found.data,
                             w.data, nullptr, 0, info.data));
  EXPECT(found[0] == 2 && w[0] == 3 && w[1] == 4);
}

// One bad member spoils neither the others nor the stream.
static void numbers_that_are_not_finite(double bad) {
  const int n = 40;
  Dense matrix = with_eigenvalues<double>(progression(n, 1, 1));
  OnDevice<double> a(n, n, 2), w(n, 1, 2), e(n, 1, 2);
  OnDevice<int> info(2);
  a.set(matrix, 1);
  matrix(3, 9) = bad;
  a.set(matrix, 0);
  SUCCEEDS(rocsolver_dsyevd_batched(handle, VECTORS, UPPER, n, a.table, a.ld, w.data, w.stride, e.data, e.stride,
                                    info.data, 2));
  EXPECT(info[0] > 0 && std::isnan(w[0]) && info[1] == 0 && are_close<double>(w.get(1), progression(n, 1, 1), n));
}

static void bad_arguments() {
  OnDevice<float> a(4, 4), w(4), e(4);
  OnDevice<int> found(1), info(1);
  const auto syev = [&](rocblas_handle handle, rocblas_evect job, int n, int lda, float* e) {
    return rocsolver_ssyev(handle, job, UPPER, n, a.data, lda, w.data, e, info.data);
  };
  EXPECT(syev(nullptr, rocblas_evect_tridiagonal, -1, 4, nullptr) == rocblas_status_invalid_handle);
  EXPECT(syev(handle, rocblas_evect_tridiagonal, -1, 4, nullptr) == rocblas_status_invalid_value);
  EXPECT(syev(handle, VECTORS, -1, 4, nullptr) == rocblas_status_invalid_size);
  EXPECT(syev(handle, VECTORS, 4, 3, e.data) == rocblas_status_invalid_size);
  EXPECT(syev(handle, VECTORS, 4, 4, nullptr) == rocblas_status_invalid_pointer);
  const auto syevdx = [&](rocblas_erange range, int lower, int upper) {
    return rocsolver_ssyevdx(handle, VALUES, range, UPPER, 4, a.data, 4, lower, upper, lower, upper, found.data, w.data,
                             nullptr, 0, info.data);
  };
  EXPECT(syevdx(rocblas_erange(0), 1, 2) == rocblas_status_invalid_value);
  EXPECT(syevdx(rocblas_erange_value, 2, 2) == rocblas_status_invalid_size);
  for (auto [first, last] : {std::pair(0, 2), {3, 2}, {1, 5}})
    EXPECT(syevdx(rocblas_erange_index, first, last) == rocblas_status_invalid_size);
  EXPECT(info[0] == info.MARK && found[0] == found.MARK && w[0] == w.MARK);
}

int main() {
  SUCCEEDS(rocblas_create_handle(&handle));
  in_each_precision([]<class T>(T) {
    for (rocblas_fill fill : {UPPER, LOWER}) {
      for (int n : {0, 1, 5, 45}) whole_spectra<T>(n, fill);
      for (rocblas_eform form : {rocblas_eform_ax, rocblas_eform_abx, rocblas_eform_bax}) generalised<T>(form, fill);
    }
    part_of_spectrum<T>(rocblas_erange_all, 0, 0, 1, 30);
    part_of_spectrum<T>(rocblas_erange_index, 0, 0, 7, 3);
    part_of_spectrum<T>(rocblas_erange_value, 2.5, 20.5, 3, 18);
    part_of_spectrum<T>(rocblas_erange_value, 40, 50, 1, 0);
  });
  ends_of_an_interval();
  for (double bad : {NAN, INFINITY}) numbers_that_are_not_finite(bad);
  bad_arguments();
  SUCCEEDS(rocblas_destroy_handle(handle));
  return verdict();
}
