// Bad sources, options, pointers and handles give hiprtc's codes.
// flags: -lhiprtc
#include "support/rtc.h"

int main() {
  hiprtcProgram program;
  size_t size;
  MUST(hiprtcCreateProgram(nullptr, "", nullptr, 0, nullptr, nullptr) == HIPRTC_ERROR_INVALID_PROGRAM);
  MUST(hiprtcCreateProgram(&program, nullptr, nullptr, 0, nullptr, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  MUST(hiprtcCreateProgram(&program, "", nullptr, 1, nullptr, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  MUST(hiprtcCreateProgram(&program, "", nullptr, -1, nullptr, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  MUST(hiprtcVersion(nullptr, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  MUST(hiprtcGetErrorString(HIPRTC_ERROR_LINKING) == std::string("HIPRTC_ERROR_LINKING"));

  OK(hiprtcCreateProgram(&program, "__global__ void k(int* p) {\n *p = VALUE; }", nullptr, 0, nullptr, nullptr));
  MUST(hiprtcCompileProgram(program, 0, nullptr) == HIPRTC_ERROR_COMPILATION);
  MUST(log_of(program).find("default_program:2:7: error: use of undeclared identifier 'VALUE'") != std::string::npos);
  MUST(hiprtcGetCodeSize(program, &size) == HIPRTC_ERROR_INVALID_PROGRAM);
  const char* options[] = {"--offload-arch=volta", nullptr};
  MUST(hiprtcCompileProgram(program, 1, options) == HIPRTC_ERROR_INVALID_OPTION);
  MUST(log_of(program).find("volta") != std::string::npos);
  MUST(hiprtcCompileProgram(program, 2, options) == HIPRTC_ERROR_INVALID_INPUT);

  // A program that failed can be compiled again.
  compile(program, {"-DVALUE=5"});
  MUST(run(code_of(program).data(), "_Z1kPi") == 5);
  MUST(hiprtcGetCode(program, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  MUST(hiprtcGetBitcodeSize(program, &size) == HIPRTC_ERROR_INVALID_PROGRAM);

  OK(hiprtcDestroyProgram(&program));
  MUST(hiprtcDestroyProgram(&program) == HIPRTC_ERROR_INVALID_PROGRAM);
  MUST(hiprtcGetProgramLogSize(program, &size) == HIPRTC_ERROR_INVALID_PROGRAM);

  OK(hiprtcCreateProgram(&program, "", "", 0, nullptr, nullptr));
  OK(hiprtcAddNameExpression(program, "absent<int>"));
  MUST(hiprtcCompileProgram(program, 0, nullptr) == HIPRTC_ERROR_COMPILATION);
  MUST(log_of(program).find("absent") != std::string::npos);
  puts("ok");
}
