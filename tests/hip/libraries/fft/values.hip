// rocFFT against FFTW, over random shapes, layouts and placements. The arguments are a seed and a number of problems.
// flags: -lrocfft -l:libfftw3l.a
// env: ROSEHIP_THREADS=1
// env: ROSEHIP_THREADS=3
// env: ROSEHIP_LIBRARIES=portable
#include <rocfft/rocfft.h>

#include <algorithm>

#include "support/reference.h"

#define DONE(call) MUST((call) == rocfft_status_success)

static std::mt19937_64 generator;

static size_t below(size_t limit) { return generator() % limit; }
static bool one_in(size_t count) { return below(count) == 0; }

static size_t random_length(size_t most) {
  const size_t primes[] = {2, 3, 5, 7, 11, 13, 17, 31, 37, 67, 127, 257, 1009, 4099};
  size_t length = 1;
  switch (below(4)) {
    case 0: return 1 + below(std::min<size_t>(most, 20));
    case 1: return 1 + below(most);
    case 2:
      for (size_t wanted = below(most); 2 * length <= wanted;) length *= 2;
      return length;
    default:
      for (size_t tries = 1 + below(8); tries > 0; --tries)
        if (const size_t prime = primes[below(one_in(3) ? std::size(primes) : 4)]; length * prime <= most) length *= prime;
      return length;
  }
}

// The axes may be in any order, with gaps between them.
static Layout random_layout(Sizes lengths, bool may_be_planar) {
  Layout layout{{}, {}, may_be_planar && one_in(4)};
  int order[] = {0, 1, 2, 3};
  if (one_in(3)) std::shuffle(order, order + 4, generator);
  size_t stride = one_in(4) ? 2 + below(2) : 1;
  for (int axis : order) {
    layout.strides[axis] = stride;
    stride = stride * lengths[axis] + (one_in(3) ? below(6) : 0);
  }
  if (one_in(4)) layout.offsets = {below(9), layout.is_planar ? below(9) : 0};
  return layout;
}

static void choose_layouts(Problem& problem) {
  const bool may_be_planar = problem.is_complex() || !problem.is_in_place;
  problem.input = random_layout(problem.input_lengths(), may_be_planar && problem.kind != REAL_FORWARD);
  problem.output = random_layout(problem.output_lengths(), may_be_planar && problem.kind != REAL_INVERSE);
  if (!problem.is_in_place || !problem.is_complex()) return;
  problem.output = problem.input;
  if (one_in(6)) problem.output.offsets[0] += 3;
}

static rocfft_array_type array_type(const Problem& problem, const Layout& layout, bool is_real) {
  if (is_real) return rocfft_array_type_real;
  if (problem.is_complex()) return layout.is_planar ? rocfft_array_type_complex_planar : rocfft_array_type_complex_interleaved;
  return layout.is_planar ? rocfft_array_type_hermitian_planar : rocfft_array_type_hermitian_interleaved;
}

static void run(const Problem& problem, bool has_default_layouts, void** input, void** output) {
  const Layout &from = problem.input, &to = problem.output;
  rocfft_plan_description description;
  DONE(rocfft_plan_description_create(&description));
  DONE(rocfft_plan_description_set_scale_factor(description, problem.scale));
  if (!has_default_layouts)
    DONE(rocfft_plan_description_set_data_layout(
        description, array_type(problem, from, problem.kind == REAL_FORWARD), array_type(problem, to, problem.kind == REAL_INVERSE),
        from.offsets.data(), to.offsets.data(), problem.rank, from.strides.data(), from.strides[3], problem.rank,
        to.strides.data(), to.strides[3]));
  rocfft_plan plan;
  DONE(rocfft_plan_create(&plan, problem.is_in_place ? rocfft_placement_inplace : rocfft_placement_notinplace,
                          rocfft_transform_type(problem.kind), rocfft_precision(problem.precision), problem.rank,
                          problem.lengths.data(), problem.lengths[3], description));
  DONE(rocfft_plan_description_destroy(description));

  rocfft_execution_info info;
  DONE(rocfft_execution_info_create(&info));
  size_t work_bytes;
  DONE(rocfft_plan_get_work_buffer_size(plan, &work_bytes));
  const size_t guard_bytes = 256;
  const Image blank{std::vector<unsigned char>(work_bytes + guard_bytes, 0xff)};
  OnDevice work(blank);
  if (one_in(2)) DONE(rocfft_execution_info_set_work_buffer(info, work.planes[0], work_bytes));
  DONE(rocfft_execute(plan, input, problem.is_in_place ? nullptr : output, info));
  DONE(rocfft_execution_info_destroy(info));
  DONE(rocfft_plan_destroy(plan));
  MUST(memcmp(&work.fetched(blank)[0][work_bytes], blank[0].data(), guard_bytes) == 0);
}

static void try_shape(Kind kind, Precision precision, int rank, Sizes lengths, bool is_in_place) {
  Problem problem{kind, precision, rank, lengths, is_in_place, one_in(3) ? -0.375 : 1};
  const bool has_default_layouts = one_in(2);
  if (has_default_layouts) problem.with_default_layouts();
  else choose_layouts(problem);
  check(problem, [&](void** input, void** output) { run(problem, has_default_layouts, input, output); });
}

int main(int count, char** arguments) {
  generator.seed(count > 1 ? atoi(arguments[1]) : 1);
  DONE(rocfft_setup());
  for (int left = count > 2 ? atoi(arguments[2]) : 500; left > 0; --left) {
    const int rank = 1 + below(3);
    Sizes lengths{1, 1, 1, one_in(2) ? 1 : 1 + below(20)};
    const size_t most[] = {6000, 150, 40};
    for (int axis = 0; axis < rank; ++axis) lengths[axis] = random_length(most[rank - 1]);
    if (product(lengths) > 50'000) lengths[3] = 1;
    try_shape(Kind(below(4)), Precision(one_in(8) ? HALF : below(2)), rank, lengths, one_in(2));
  }

  // These are long enough to be split, or have a prime factor that cannot be.
  const Sizes large[] = {{1 << 16, 1, 1, 1}, {2 * 3 * 5 * 7 * 11 * 31, 1, 1, 2}, {3 * 3 * 5 * 7 * 127, 1, 1, 1},
                         {16'411, 1, 1, 1},  {8 * 8209, 1, 1, 1},                {9, 5000, 1, 1},
                         {2, 3, 9216, 1},    {66'000, 2, 1, 1},                  {48, 40, 36, 1},
                         {448, 1, 1, 200}};
  for (const Sizes& lengths : large) {
    const int rank = lengths[2] > 1 ? 3 : lengths[1] > 1 ? 2 : 1;
    for (int kind = 0; kind < 4; ++kind) try_shape(Kind(kind), Precision(below(3)), rank, lengths, one_in(2));
  }
  DONE(rocfft_cleanup());
  puts("ok");
}
