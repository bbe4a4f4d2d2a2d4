// Conversions, sums and products refuse bad arguments, keep to their stream, and can be captured where AMD's can.
// flags: -lrocsparse -lhipsparse
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/structures.h"

#define GIVES(STATUS, ...) EXPECT((__VA_ARGS__) == rocsparse_status_##STATUS)

const Memory buffer(4096);
constexpr auto PLAIN = rocsparse_operation_none;
constexpr auto ZERO = rocsparse_index_base_zero;

void refusals() {
  const Entries entries = tidy_entries(30, 30);
  const Csr a(entries, 0), c(entries, 0);
  const int m = a.m;
  const double one = 1;
  int total = -7;
  size_t bytes;
  rocsparse_mat_info info;
  rocsparse_hyb_mat hyb;
  SUCCEEDS(rocsparse_create_mat_info(&info));
  SUCCEEDS(rocsparse_create_hyb_mat(&hyb));

  GIVES(invalid_handle, rocsparse_coo2csr(nullptr, a.columns, a.nnz, m, c.offsets, ZERO));
  GIVES(invalid_size, rocsparse_csr2coo(handle, a.offsets, -1, m, c.columns, ZERO));
  GIVES(invalid_value, rocsparse_csr2coo(handle, a.offsets, a.nnz, m, c.columns, rocsparse_index_base(2)));
  GIVES(invalid_pointer, rocsparse_dcsr2csc(handle, m, m, a.nnz, a.values, a.offsets, a.columns, c.values, c.columns, c.offsets, rocsparse_action_numeric, ZERO, nullptr));
  GIVES(invalid_pointer, rocsparse_csrsort(handle, m, m, a.nnz, nullptr, c.offsets, c.columns, nullptr, buffer));
  GIVES(invalid_size, rocsparse_dcsr2dense(handle, m, m, ARRAYS(a), c.values, m - 1));
  // Only the device knows that this matrix has entries.
  GIVES(invalid_pointer, rocsparse_dcsr2dense(handle, m, m, a.descr, nullptr, a.offsets, a.columns, c.values, m));
  GIVES(invalid_size, rocsparse_csr2bsr_nnz(handle, rocsparse_direction_row, m, m, a.descr, a.offsets, a.columns, 0, c.descr, c.offsets, &total));
  GIVES(invalid_value, rocsparse_dnnz_compress(handle, m, a.descr, a.values, a.offsets, c.columns, &total, -1));
  GIVES(invalid_value, rocsparse_dprune_csr2csr_nnz_by_percentage(handle, m, m, a.nnz, ARRAYS(a), 101, c.descr, c.offsets, &total, info, buffer));
  // The long row would leave mostly padding.
  GIVES(invalid_value, rocsparse_dcsr2hyb(handle, m, m, ARRAYS(a), hyb, 0, rocsparse_hyb_partition_max));

  // A product needs its query first, a scalar for at least one term, and no transposition.
  GIVES(invalid_pointer, rocsparse_csrgemm_nnz(handle, PLAIN, PLAIN, m, m, m, PATTERN(a), PATTERN(a), PATTERN(a), c.descr, c.offsets, &total, info, buffer));
  GIVES(invalid_pointer, rocsparse_dcsrgemm_buffer_size(handle, PLAIN, PLAIN, m, m, m, nullptr, PATTERN(a), PATTERN(a), nullptr, PATTERN(a), info, &bytes));
  GIVES(not_implemented, rocsparse_dcsrgemm_buffer_size(handle, rocsparse_operation_transpose, PLAIN, m, m, m, &one, PATTERN(a), PATTERN(a), nullptr, PATTERN(a), info, &bytes));

  SUCCEEDS(rocsparse_set_mat_storage_mode(a.descr, rocsparse_storage_mode_unsorted));
  GIVES(requires_sorted_storage, rocsparse_csrgeam_nnz(handle, m, m, PATTERN(a), PATTERN(a), c.descr, c.offsets, &total));
  SUCCEEDS(rocsparse_set_mat_type(a.descr, rocsparse_matrix_type_symmetric));
  GIVES(not_implemented, rocsparse_dcsrgeam(handle, m, m, &one, WHOLE(a), &one, WHOLE(a), ARRAYS(c)));
  EXPECT(total == -7 && c.holds(entries));
}

// The graph transposes a matrix twice and finds its row indices. It is launched again with other values.
void capture() {
  Entries entries = tidy_entries(300, 200);
  Csr a(entries, 0);
  const Csr once = Csr::room_for(entries.transposed(), 0), twice = Csr::room_for(entries, 0);
  const Integers rows{vector<int>(a.nnz, -7)};
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  must(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  SUCCEEDS(rocsparse_set_stream(handle, stream));
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  const auto transpose = [](const Csr& from, const Csr& to) {
    SUCCEEDS(rocsparse_dcsr2csc(handle, from.m, from.n, from.nnz, from.values, from.offsets, from.columns, to.values, to.columns, to.offsets, rocsparse_action_numeric, ZERO, buffer));
  };
  transpose(a, once);
  transpose(once, twice);
  SUCCEEDS(rocsparse_csr2coo(handle, twice.offsets, a.nnz, a.m, rows, ZERO));
  must(hipStreamEndCapture(stream, &graph));
  EXPECT(read(rows, 1)[0] == -7);
  must(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  for (int launch = 0; launch < 2; launch++) {
    a.values.set(3, entries.list[3].value += 100);
    must(hipGraphLaunch(executable, stream));
    EXPECT(twice.holds(entries) && read(rows, a.nnz) == entries.row_indices(0));
  }
  SUCCEEDS(rocsparse_set_stream(handle, nullptr));
}

int main() {
  refusals();
  capture();
  return verdict();
}
