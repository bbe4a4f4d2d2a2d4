// Bitcode from -fgpu-rdc links, from memory and from a file, through hiprtc and through the runtime.
// output: cannot be linked with code for waves of 64
// flags: -lhiprtc
#include <fstream>

#include "support/rtc.h"

static std::string bitcode_of(const char* source, const char* option = "") {
  hiprtcProgram program;
  size_t size;
  OK(hiprtcCreateProgram(&program, source, "part.hip", 0, nullptr, nullptr));
  compile(program, {"-fgpu-rdc", option});
  OK(hiprtcGetBitcodeSize(program, &size));
  std::string bitcode(size, 0);
  OK(hiprtcGetBitcode(program, bitcode.data()));
  return bitcode;
}

int main() {
  std::string caller = bitcode_of("__device__ int six(); extern \"C\" __global__ void k(int* p) { *p = 7 * six(); }");
  std::ofstream("callee.bc") << bitcode_of("__device__ int six() { return 6; }");
  const hiprtcJITInputType kind = HIPRTC_JIT_INPUT_LLVM_BITCODE;

  hiprtcLinkState link;
  void* image;
  size_t size;
  OK(hiprtcLinkCreate(0, nullptr, nullptr, &link));
  OK(hiprtcLinkAddData(link, kind, caller.data(), caller.size(), "caller", 0, nullptr, nullptr));
  MUST(hiprtcLinkAddFile(link, kind, "absent.bc", 0, nullptr, nullptr) == HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
  MUST(hiprtcLinkAddFile(link, HIPRTC_JIT_INPUT_PTX, "callee.bc", 0, nullptr, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  OK(hiprtcLinkAddFile(link, kind, "callee.bc", 0, nullptr, nullptr));
  OK(hiprtcLinkComplete(link, &image, &size));
  MUST(run(image, "k") == 42);

  OK(hiprtcLinkAddData(link, kind, caller.data(), caller.size() / 2, "damaged", 0, nullptr, nullptr));
  MUST(hiprtcLinkComplete(link, &image, &size) == HIPRTC_ERROR_LINKING);
  OK(hiprtcLinkDestroy(link));
  MUST(hiprtcLinkDestroy(link) == HIPRTC_ERROR_INVALID_INPUT);

  // The code keeps the wave size that it was compiled for.
  std::string wide = bitcode_of("extern \"C\" __global__ void w(int* p) { *p = __builtin_amdgcn_wavefrontsize(); }",
                                "-mwavefrontsize64");
  OK(hiprtcLinkCreate(0, nullptr, nullptr, &link));
  OK(hiprtcLinkAddData(link, kind, wide.data(), wide.size(), "wide", 0, nullptr, nullptr));
  OK(hiprtcLinkComplete(link, &image, &size));
  // Only the CPU runs waves of 64.
  if (std::getenv("ROSEHIP_DEVICES") != std::string("cuda")) MUST(run(image, "w") == 64);
  OK(hiprtcLinkAddFile(link, kind, "callee.bc", 0, nullptr, nullptr));
  OK(hiprtcLinkAddData(link, kind, caller.data(), caller.size(), "caller", 0, nullptr, nullptr));
  MUST(hiprtcLinkComplete(link, &image, &size) == HIPRTC_ERROR_LINKING);

  hipLinkState_t state;
  char spirv[] = "\3\2\x23\7 and so on";
  OK(hipLinkCreate(0, nullptr, nullptr, &state));
  MUST(hipLinkComplete(state, &image, &size) == hipErrorInvalidValue);
  OK(hipLinkAddData(state, hipJitInputLLVMBitcode, caller.data(), caller.size(), "caller", 0, nullptr, nullptr));
  MUST(hipLinkAddData(state, hipJitInputSpirv, spirv, sizeof spirv, "", 0, nullptr, nullptr) == hipErrorInvalidImage);
  MUST(hipLinkAddFile(state, hipJitInputSpirv, "/dev/zero", 0, nullptr, nullptr) == hipErrorInvalidImage);
  MUST(hipLinkAddFile(state, hipJitInputSpirv, "absent.bc", 0, nullptr, nullptr) == hipErrorFileNotFound);
  OK(hipLinkAddFile(state, hipJitInputLLVMBitcode, "callee.bc", 0, nullptr, nullptr));
  OK(hipLinkComplete(state, &image, &size));
  MUST(run(image, "k") == 42);
  OK(hipLinkDestroy(state));
  MUST(hipLinkDestroy(state) == hipErrorInvalidValue);
  puts("ok");
}
