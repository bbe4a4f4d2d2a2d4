// Runs one transform on random data, and compares the result with FFTW's in long double.
#pragma once

#include <fftw3.h>
#include <hip/hip_fp16.h>

#include <array>
#include <cmath>
#include <complex>
#include <cstring>
#include <functional>
#include <random>
#include <vector>

#include "../../../programs/support/must.h"

enum Kind { FORWARD, INVERSE, REAL_FORWARD, REAL_INVERSE };  // These and the next have rocFFT's values.
enum Precision { SINGLE, DOUBLE, HALF };
using Sizes = std::array<size_t, 4>;  // Three dimensions, with the fastest first, and the batch.
using Values = std::vector<std::complex<long double>>;

struct Layout {
  Sizes strides;
  std::array<size_t, 2> offsets{};
  bool is_planar = false;
};

inline size_t product(Sizes sizes) { return sizes[0] * sizes[1] * sizes[2] * sizes[3]; }
inline Layout dense(Sizes sizes) { return {{1, sizes[0], sizes[0] * sizes[1], sizes[0] * sizes[1] * sizes[2]}}; }

struct Problem {
  Kind kind;
  Precision precision;
  int rank;
  Sizes lengths;
  bool is_in_place = false;
  double scale = 1;
  Layout input{}, output{};

  bool is_complex() const { return kind == FORWARD || kind == INVERSE; }
  Sizes spectrum() const { return {is_complex() ? lengths[0] : lengths[0] / 2 + 1, lengths[1], lengths[2], lengths[3]}; }
  Sizes input_lengths() const { return kind == REAL_FORWARD ? lengths : spectrum(); }
  Sizes output_lengths() const { return kind == REAL_INVERSE ? lengths : spectrum(); }

  Problem& with_default_layouts() {
    input = output = dense(spectrum());
    Sizes room = lengths;
    if (is_in_place) room[0] = 2 * spectrum()[0];
    if (!is_complex()) (kind == REAL_FORWARD ? input : output) = dense(room);
    return *this;
  }

  void print() const {
    printf("kind %d, precision %d, rank %d, in place %d, scale %g\n", kind, precision, rank, is_in_place, scale);
    for (Sizes sizes : {lengths, input.strides, output.strides})
      printf("  %zu %zu %zu, batch %zu\n", sizes[0], sizes[1], sizes[2], sizes[3]);
    for (Layout side : {input, output})
      printf("  planar %d, offsets %zu %zu\n", side.is_planar, side.offsets[0], side.offsets[1]);
  }
};

// Both sides are dense, and hold complex numbers even where they are real.
inline Values by_fftw(const Problem& problem, Kind kind, Values input) {
  const Sizes from = kind == REAL_FORWARD ? problem.lengths : problem.spectrum();
  const Sizes to = kind == REAL_INVERSE ? problem.lengths : problem.spectrum();
  Values output(product(to));
  fftwl_iodim64 axes[4];  // The batch comes first.
  for (int axis = 0; axis < 4; ++axis)
    axes[3 - axis] = {ptrdiff_t(problem.lengths[axis]), ptrdiff_t(dense(from).strides[axis] * (kind == REAL_FORWARD ? 2 : 1)),
                      ptrdiff_t(dense(to).strides[axis] * (kind == REAL_INVERSE ? 2 : 1))};
  const auto in = (fftwl_complex*)input.data(), out = (fftwl_complex*)output.data();
  const int sign = kind == FORWARD ? FFTW_FORWARD : FFTW_BACKWARD;
  const fftwl_plan plan = kind == REAL_FORWARD   ? fftwl_plan_guru64_dft_r2c(3, axes + 1, 1, axes, *in, out, FFTW_ESTIMATE)
                          : kind == REAL_INVERSE ? fftwl_plan_guru64_dft_c2r(3, axes + 1, 1, axes, in, *out, FFTW_ESTIMATE)
                                                 : fftwl_plan_guru64_dft(3, axes + 1, 1, axes, in, out, sign, FFTW_ESTIMATE);
  MUST(plan);
  fftwl_execute(plan);
  fftwl_destroy_plan(plan);
  return output;
}

// The host's copy of one or two planes. Bytes that are not elements are all ones, so reading them gives NaN.
using Image = std::array<std::vector<unsigned char>, 2>;

struct Side {
  Layout layout;
  Sizes lengths;
  bool is_real;
  Precision precision;

  size_t number_bytes() const { return precision == HALF ? 2 : precision == SINGLE ? 4 : 8; }
  size_t element_bytes() const { return number_bytes() * (is_real || layout.is_planar ? 1 : 2); }

  void make_room(Image& image) const {
    size_t end = 1;
    for (int axis = 0; axis < 4; ++axis) end += (lengths[axis] - 1) * layout.strides[axis];
    for (int plane = 0; plane <= layout.is_planar; ++plane)
      image[plane].resize(std::max(image[plane].size(), (end + layout.offsets[plane]) * element_bytes()), 0xff);
  }

  // Visits each real number of the elements, with its place among the values and its place in the image.
  template <class Visit> void for_each(Values& values, Image& image, Visit visit) const {
    for (size_t index = 0; index < values.size(); ++index) {
      size_t offset = 0;
      for (size_t axis = 0, rest = index; axis < 4; rest /= lengths[axis++]) offset += rest % lengths[axis] * layout.strides[axis];
      for (int part = 0; part < (is_real ? 1 : 2); ++part) {
        const int plane = layout.is_planar ? part : 0;
        const size_t byte = (offset + layout.offsets[plane]) * element_bytes() + (part - plane) * number_bytes();
        visit(reinterpret_cast<long double*>(&values[index])[part], &image[plane][byte]);
      }
    }
  }

  void write(Values values, Image& image) const {
    for_each(values, image, [&](long double value, void* place) {
      if (precision == HALF) *(__half*)place = __float2half(value);
      if (precision == SINGLE) *(float*)place = value;
      if (precision == DOUBLE) *(double*)place = value;
    });
  }

  Values read(Image& image) const {
    Values values(product(lengths));
    for_each(values, image, [&](long double& value, void* place) {
      value = precision == HALF ? __half2float(*(__half*)place) : precision == SINGLE ? *(float*)place : *(double*)place;
    });
    return values;
  }

  void erase(Image& image) const {
    Values values(product(lengths));
    for_each(values, image, [&](long double, void* place) { memset(place, 0xff, number_bytes()); });
  }
};

struct OnDevice {
  void* planes[2]{};

  explicit OnDevice(const Image& image) {
    for (int plane = 0; plane < 2 && !image[plane].empty(); ++plane) {
      OK(hipMalloc(&planes[plane], image[plane].size()));
      OK(hipMemcpy(planes[plane], image[plane].data(), image[plane].size(), hipMemcpyHostToDevice));
    }
  }
  Image fetched(Image image) const {
    for (int plane = 0; plane < 2 && planes[plane]; ++plane)
      OK(hipMemcpy(image[plane].data(), planes[plane], image[plane].size(), hipMemcpyDeviceToHost));
    return image;
  }
  ~OnDevice() {
    for (void* plane : planes) OK(hipFree(plane));
  }
};

inline Values random_input(const Problem& problem) {
  static std::mt19937_64 random(1);
  const auto next = [] { return int64_t(random()) * 0x1p-63L; };
  Values values(product(problem.lengths));
  for (auto& value : values) value = {next(), problem.is_complex() ? next() : 0};
  if (problem.kind != REAL_INVERSE) return values;
  values = by_fftw(problem, REAL_FORWARD, values);
  for (auto& value : values) value /= std::sqrt(1.0L * product(problem.lengths) / problem.lengths[3]);
  return values;
}

inline void check(const Problem& problem, const std::function<void(void** input, void** output)>& run) {
  const auto require = [&](bool condition, const char* complaint, double number = 0) {
    if (condition) return;
    printf(complaint, number);
    problem.print();
    MUST(false);
  };
  const Side input{problem.input, problem.input_lengths(), problem.kind == REAL_FORWARD, problem.precision};
  const Side output{problem.output, problem.output_lengths(), problem.kind == REAL_INVERSE, problem.precision};
  Image before, apart;
  input.make_room(before);
  output.make_room(problem.is_in_place ? before : apart);
  input.write(random_input(problem), before);
  const Values wanted = by_fftw(problem, problem.kind, input.read(before));

  OnDevice source(before), target(apart);
  run(source.planes, problem.is_in_place ? source.planes : target.planes);
  OK(hipDeviceSynchronize());
  Image after = problem.is_in_place ? source.fetched(before) : target.fetched(apart);

  const Values got = output.read(after);
  long double error = 0, size = 0;
  for (size_t index = 0; index < got.size(); ++index) {
    error += std::norm(got[index] - wanted[index] * (long double)problem.scale);
    size += std::norm(wanted[index] * (long double)problem.scale);
  }
  // In these units FFTW's own error is about 0.6 for a power of two, and 1.3 for a large prime.
  const double rounding = problem.precision == HALF ? 0x1p-11 : problem.precision == SINGLE ? 0x1p-24 : 0x1p-53;
  const double unit = rounding * std::sqrt(1 + std::log2(product(problem.lengths) / problem.lengths[3]));
  const double relative = std::sqrt(error / size) / unit;
  require(relative < 5, "the error is %g units\n", relative);

  output.erase(after);
  if (problem.is_in_place) input.erase(after);
  for (const auto& plane : after)
    for (unsigned char byte : plane) require(byte == 0xff, "a byte between the elements became %g\n", byte);
  if (!problem.is_in_place && problem.is_complex()) require(source.fetched(before) == before, "the input changed\n");
}
