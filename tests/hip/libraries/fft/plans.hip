// Each of hipFFT's ways to make and run a plan, against FFTW.
// flags: -lhipfft -l:libfftw3l.a
// env:
// env: ROSEHIP_LIBRARIES=portable
#include <hipfft/hipfftXt.h>

#include "support/reference.h"

#define DONE(call) MUST((call) == HIPFFT_SUCCESS)

static hipfftType type_of(const Problem& problem) {
  const hipfftType types[2][4] = {{HIPFFT_C2C, HIPFFT_C2C, HIPFFT_R2C, HIPFFT_C2R}, {HIPFFT_Z2Z, HIPFFT_Z2Z, HIPFFT_D2Z, HIPFFT_Z2D}};
  return types[problem.precision][problem.kind];
}

static int direction_of(const Problem& problem) {
  return problem.kind == FORWARD || problem.kind == REAL_FORWARD ? HIPFFT_FORWARD : HIPFFT_BACKWARD;
}

static hipfftResult execute(const Problem& problem, hipfftHandle plan, void* in, void* out) {
  switch (type_of(problem)) {
    case HIPFFT_C2C: return hipfftExecC2C(plan, (float2*)in, (float2*)out, direction_of(problem));
    case HIPFFT_R2C: return hipfftExecR2C(plan, (float*)in, (float2*)out);
    case HIPFFT_C2R: return hipfftExecC2R(plan, (float2*)in, (float*)out);
    case HIPFFT_Z2Z: return hipfftExecZ2Z(plan, (double2*)in, (double2*)out, direction_of(problem));
    case HIPFFT_D2Z: return hipfftExecD2Z(plan, (double*)in, (double2*)out);
    default: return hipfftExecZ2D(plan, (double2*)in, (double*)out);
  }
}

static void check_plan(const Problem& problem, hipfftHandle plan) {
  check(problem, [&](void** in, void** out) { DONE(execute(problem, plan, *in, *out)); });
  DONE(hipfftDestroy(plan));
}

static void basic_plans(Kind kind, Precision precision, bool is_in_place) {
  const auto shaped = [&](int rank, Sizes lengths) { return Problem{kind, precision, rank, lengths, is_in_place}.with_default_layouts(); };
  const Problem line = shaped(1, {30, 1, 1, 3}), plane = shaped(2, {7, 12, 1, 1}), box = shaped(3, {6, 5, 4, 1});
  const hipfftType type = type_of(line);
  hipfftHandle plan;
  DONE(hipfftPlan1d(&plan, 30, type, 3));
  check_plan(line, plan);
  DONE(hipfftPlan2d(&plan, 12, 7, type));
  check_plan(plane, plan);
  DONE(hipfftPlan3d(&plan, 4, 5, 6, type));
  check_plan(box, plan);

  // Without embeddings, the strides and distances are ignored.
  int lengths[] = {5, 6};
  DONE(hipfftPlanMany(&plan, 2, lengths, nullptr, 3, 1000, nullptr, 2, 0, type, 4));
  check_plan(shaped(2, {6, 5, 1, 4}), plan);

  // A handle can be given another plan.
  DONE(hipfftCreate(&plan));
  DONE(hipfftMakePlan1d(plan, 30, type, 3, nullptr));
  DONE(hipfftMakePlan2d(plan, 12, 7, type, nullptr));
  check_plan(plane, plan);
}

static void advanced_plans(Kind kind, Precision precision) {
  Problem problem{kind, precision, 3, {8, 3, 5, 2}, false, 0.25, {{2, 18, 72, 500}}, {{3, 30, 90, 451}}};
  long long lengths[] = {5, 3, 8}, in_embedding[] = {6, 4, 9}, out_embedding[] = {5, 3, 10};
  const auto fresh = [&] {
    hipfftHandle plan;
    DONE(hipfftCreate(&plan));
    DONE(hipfftExtPlanScaleFactor(plan, problem.scale));
    return plan;
  };
  const hipDataType reals[] = {HIP_R_32F, HIP_R_64F, HIP_R_16F}, complexes[] = {HIP_C_32F, HIP_C_64F, HIP_C_16F};
  const hipDataType from = (kind == REAL_FORWARD ? reals : complexes)[precision];
  const hipDataType to = (kind == REAL_INVERSE ? reals : complexes)[precision];
  size_t made, foretold;
  hipfftHandle plan = fresh();
  DONE(hipfftXtGetSizeMany(plan, 3, lengths, in_embedding, 2, 500, from, out_embedding, 3, 451, to, 2, &foretold, complexes[precision]));
  DONE(hipfftXtMakePlanMany(plan, 3, lengths, in_embedding, 2, 500, from, out_embedding, 3, 451, to, 2, &made, complexes[precision]));
  MUST(made == foretold);
  check(problem, [&](void** in, void** out) { DONE(hipfftXtExec(plan, *in, *out, direction_of(problem))); });
  DONE(hipfftDestroy(plan));
  if (precision == HALF) return;

  plan = fresh();
  DONE(hipfftGetSizeMany64(plan, 3, lengths, in_embedding, 2, 500, out_embedding, 3, 451, type_of(problem), 2, &foretold));
  DONE(hipfftMakePlanMany64(plan, 3, lengths, in_embedding, 2, 500, out_embedding, 3, 451, type_of(problem), 2, &made));
  MUST(made == foretold);
  check_plan(problem, plan);

  // The columns of a matrix, as CuPy asks for them.
  problem = {kind, precision, 1, {20, 1, 1, 11}, false, 0.25, {{11, 0, 0, 1}}, {{11, 0, 0, 1}}};
  int length = 20;
  plan = fresh();
  DONE(hipfftMakePlanMany(plan, 1, &length, &length, 11, 1, &length, 11, 1, type_of(problem), 11, &made));
  check_plan(problem, plan);
}

static void the_programs_work_area() {
  const Problem problem = Problem{REAL_INVERSE, SINGLE, 3, {16, 37, 10, 1}}.with_default_layouts();
  size_t estimated, foretold, made, asked;
  hipfftHandle plan;
  DONE(hipfftCreate(&plan));
  DONE(hipfftSetAutoAllocation(plan, 0));
  DONE(hipfftEstimate3d(10, 37, 16, HIPFFT_C2R, &estimated));
  DONE(hipfftGetSize3d(plan, 10, 37, 16, HIPFFT_C2R, &foretold));
  DONE(hipfftMakePlan3d(plan, 10, 37, 16, HIPFFT_C2R, &made));
  DONE(hipfftGetSize(plan, &asked));
  MUST(estimated == made && foretold == made && asked == made);
  const Image blank{std::vector<unsigned char>(made, 0xff)};
  OnDevice area(blank);
  DONE(hipfftSetWorkArea(plan, area.planes[0]));
  check_plan(problem, plan);
  MUST(made == 0 || area.fetched(blank) != blank);
}

int main() {
  for (Kind kind : {FORWARD, INVERSE, REAL_FORWARD, REAL_INVERSE}) {
    for (Precision precision : {SINGLE, DOUBLE})
      for (bool is_in_place : {false, true}) basic_plans(kind, precision, is_in_place);
    for (Precision precision : {SINGLE, DOUBLE, HALF}) advanced_plans(kind, precision);
  }
  the_programs_work_area();
  puts("ok");
}
