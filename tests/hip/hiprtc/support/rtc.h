#pragma once

#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define MUST(condition) ((condition) ? void() : (printf("FAIL line %d: %s\n", __LINE__, #condition), exit(1)))
#define OK(call) MUST((call) == 0)

inline std::string log_of(hiprtcProgram program) {
  size_t size;
  OK(hiprtcGetProgramLogSize(program, &size));
  std::string log(size, 'x');
  OK(hiprtcGetProgramLog(program, log.data()));
  MUST(log.empty() || log.back() == 0);
  return log;
}

inline void compile(hiprtcProgram program, std::vector<const char*> options = {}) {
  if (hiprtcCompileProgram(program, options.size(), options.data()) != HIPRTC_SUCCESS)
    printf("FAIL: %s\n", log_of(program).c_str()), exit(1);
}

inline std::string code_of(hiprtcProgram program) {
  size_t size;
  OK(hiprtcGetCodeSize(program, &size));
  std::string code(size, 0);
  OK(hiprtcGetCode(program, code.data()));
  return code;
}

// What one thread of the kernel writes to its int*.
inline int run(const void* code, const char* kernel_name) {
  hipModule_t module;
  hipFunction_t kernel;
  int *out, value;
  void* arguments[] = {&out};
  OK(hipMalloc(&out, sizeof value));
  OK(hipModuleLoadData(&module, code));
  OK(hipModuleGetFunction(&kernel, module, kernel_name));
  OK(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  OK(hipMemcpy(&value, out, sizeof value, hipMemcpyDeviceToHost));
  OK(hipModuleUnload(module));
  return value;
}
