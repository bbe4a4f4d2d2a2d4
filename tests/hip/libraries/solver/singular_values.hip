// rocSOLVER's singular value functions find the values that a matrix was built from, and each kind of factor.
// flags: -std=c++20 -O1 -lrocsolver -lrocblas
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/spectra.h"

constexpr auto ALL = rocblas_svect_all, THIN = rocblas_svect_singular, OVER = rocblas_svect_overwrite,
               NONE = rocblas_svect_none;
static rocblas_handle handle;

// The columns are singular vectors if they are eigenvectors of `A A^H`, where those beyond the values belong to zero.
template <class T>
bool are_left_vectors(const Dense& a, const Dense& values, const Dense& u) {
  const Dense squares = Dense::of(u.columns, 1, [&](int i, int) { return i < values.rows ? norm(values(i, 0)) : 0; });
  return is_orthonormal<T>(u) && are_close<T>(a * (a.adjoint() * u), u * diagonal(squares), a.rows * a.columns);
}

template <class T>
bool are_triplets(const Dense& a, const Dense& values, const Dense& u, const Dense& vh) {
  const int k = values.rows;
  return are_close<T>(a * vh.corner(k, a.columns).adjoint(), u.corner(a.rows, k) * diagonal(values), a.rows);
}

template <class T>
void each_kind_of_factor(int m, int n) {
  const int k = std::min(m, n);
  const Dense values = progression(k, k, -1), original = with_singular_values<T>(m, n, values);
  for (rocblas_svect left : {ALL, THIN, OVER, NONE})
    for (rocblas_svect right : {ALL, THIN, OVER, NONE}) {
      const auto count = [&](rocblas_svect job, int length) { return job == ALL ? length : job == THIN ? k : 0; };
      OnDevice<T> a(original), u(m, count(left, m)), v(count(right, n), n);
      OnDevice<RealOf<T>> s(k), e(k - 1);
      OnDevice<int> info(1);
      const rocblas_status status = ROC(T, gesvd, gesvd)(handle, left, right, m, n, a.data, a.ld, s.data, u.data, u.ld,
                                                         v.data, v.ld, e.data, rocblas_outofplace, info.data);
      EXPECT(status == (left == OVER && right == OVER ? rocblas_status_invalid_value : rocblas_status_success));
      if (status != rocblas_status_success) continue;
      const Dense found_u = left == OVER ? a.get().corner(m, k) : u.get(),
                  found_v = right == OVER ? a.get().corner(k, n) : v.get();
      EXPECT(info[0] == 0 && are_close<T>(s.get(), values, k), "%d by %d", m, n);
      EXPECT(are_left_vectors<T>(original, values, found_u) &&
             are_left_vectors<T>(original.adjoint(), values, found_v.adjoint()));
      EXPECT(left == NONE || right == NONE || are_triplets<T>(original, values, found_u, found_v), "%d by %d", m, n);
    }
}

template <class T>
void batches(int m, int n) {
  const int k = std::min(m, n), count = 3;
  OnDevice<T> a(m, n, count), u(m, k, count), v(k, n, count);
  OnDevice<RealOf<T>> s(k, 1, count), residuals(count);
  OnDevice<int> sweeps(count);
  for (bool is_jacobi : {false, true}) {
    OnDevice<int> info(count);
    std::vector<Dense> originals;
    for (int member = 0; member < count; ++member) {
      originals.push_back(with_singular_values<T>(m, n, progression(k, k + member, -1)));
      a.set(originals[member], member);
    }
    SUCCEEDS(is_jacobi ? ROC(T, gesvdj_batched, gesvdj_batched)(
                             handle, THIN, THIN, m, n, a.table, a.ld, 0, residuals.data, 9, sweeps.data, s.data,
                             s.stride, u.data, u.ld, u.stride, v.data, v.ld, v.stride, info.data, count)
                       : ROC(T, gesdd_strided_batched, gesdd_strided_batched)(
                             handle, THIN, THIN, m, n, a.data, a.ld, a.stride, s.data, s.stride, u.data, u.ld, u.stride,
                             v.data, v.ld, v.stride, info.data, count));
    for (int member = 0; member < count; ++member) {
      EXPECT(info[member] == 0 && are_close<T>(s.get(member), progression(k, k + member, -1), k));
      EXPECT(is_orthonormal<T>(u.get(member)) &&
             are_triplets<T>(originals[member], s.get(member), u.get(member), v.get(member)));
    }
  }
}

// The values are 10 down to 1, and the third to the sixth are wanted.
template <class T>
void some_values(int m, int n, rocblas_srange range) {
  const int room = range == rocblas_srange_index ? 4 : 10;
  const Dense original = with_singular_values<T>(m, n, progression(10, 10, -1)), values = progression(4, 8, -1);
  OnDevice<T> a(original), u(m, room), v(room, n);
  OnDevice<RealOf<T>> s(room);
  OnDevice<int> found(1), unconverged(10), info(1);
  SUCCEEDS(ROC(T, gesvdx, gesvdx)(handle, THIN, THIN, range, m, n, a.data, a.ld, 4.5, 8.5, 3, 6, found.data, s.data,
                                  u.data, u.ld, v.data, v.ld, unconverged.data, info.data));
  EXPECT(info[0] == 0 && found[0] == 4 && unconverged[3] == 0 && are_close<T>(s.get().corner(4, 1), values, 10));
  EXPECT(is_orthonormal<T>(u.get().corner(m, 4)) && are_triplets<T>(original, values, u.get(), v.get()));
}

static void unusual_input() {
  OnDevice<double> a(Dense::of(30, 30, [](int row, int column) { return row == 2 && column == 1 ? NAN : 1.0; })), s(30),
      u(30, 30);
  OnDevice<int> info(1);
  const auto gesdd = [&](rocblas_svect left, int m, int ldu, double* values) {
    return rocsolver_dgesdd(handle, left, NONE, m, 30, a.data, a.ld, values, u.data, ldu, nullptr, 1, info.data);
  };
  EXPECT(gesdd(OVER, -1, 30, nullptr) == rocblas_status_invalid_value);
  EXPECT(gesdd(ALL, 30, 29, nullptr) == rocblas_status_invalid_size &&
         gesdd(NONE, 30, 0, s.data) == rocblas_status_invalid_size);
  EXPECT(gesdd(ALL, 30, 30, nullptr) == rocblas_status_invalid_pointer && info[0] == info.MARK);
  EXPECT(gesdd(ALL, 0, 1, nullptr) == rocblas_status_success && info[0] == 0);
  EXPECT(gesdd(ALL, 30, u.ld, s.data) == rocblas_status_success && info[0] > 0 && std::isnan(s[0]) && std::isnan(u[0]));
}

int main() {
  SUCCEEDS(rocblas_create_handle(&handle));
  in_each_precision([]<class T>(T) {
    for (auto [m, n] : {std::pair(1, 1), {7, 3}, {3, 7}, {28, 28}, {30, 27}}) each_kind_of_factor<T>(m, n);
    for (auto [m, n] : {std::pair(25, 10), {10, 13}}) {
      batches<T>(m, n);
      for (rocblas_srange range : {rocblas_srange_index, rocblas_srange_value}) some_values<T>(m, n, range);
    }
  });
  unusual_input();
  SUCCEEDS(rocblas_destroy_handle(handle));
  return verdict();
}
