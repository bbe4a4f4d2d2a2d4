// Headers, options, name expressions and logs, with no child process that the program could notice.
// flags: -lhiprtc
#include <sys/wait.h>

#include <csignal>
#include <filesystem>

#include "support/rtc.h"

static const char* source =
    "\xEF\xBB\xBF#include \"lib/a \xC3\xA9.h\"\r\n"
    "#include <../up.h>\r\n"
    "namespace n { template <typename T, int N> __global__ void k(T* out) { *out = N * FACTOR + EXTRA + UP; } }\n"
    "namespace n { __device__ int table[4]; }\n"
    "extern \"C\" __global__ void wave(int* out) { int unused; *out = warpSize; }\n"
    "// A last line with no end \\";

static volatile sig_atomic_t children;

static hiprtcProgram create() {
  const char* headers[] = {"#include \"b.h\"", "#define FACTOR 10", "#define UP 100"};
  const char* names[] = {"lib/a \xC3\xA9.h", "lib/b.h", "../up.h"};
  hiprtcProgram program;
  OK(hiprtcCreateProgram(&program, source, "-my \"program\".cu", 3, headers, names));
  return program;
}

int main() {
  signal(SIGCHLD, [](int) { children = 1; });
  hiprtcProgram program = create();
  const char* name;
  for (const char* expression : {"n::k<int, 1 + 2>", "&n::table", "wave"}) OK(hiprtcAddNameExpression(program, expression));
  MUST(hiprtcGetLoweredName(program, "wave", &name) == HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  compile(program, {"-DEXTRA=4", "-Wall"});
  MUST(log_of(program).find("\"program\".cu:5:") != std::string::npos);
  MUST(hiprtcAddNameExpression(program, "late") == HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
  MUST(hiprtcGetLoweredName(program, "other", &name) == HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  OK(hiprtcGetLoweredName(program, "&n::table", &name));
  MUST(name == std::string("_ZN1n5tableE"));
  OK(hiprtcGetLoweredName(program, "n::k<int, 1 + 2>", &name));
  MUST(name == std::string("_ZN1n1kIiLi3EEEvPT_"));
  MUST(run(code_of(program).data(), name) == 134);

  // The same bytes each time, so that the kernel cache serves the next run.
  hiprtcProgram first = create(), second = create();
  compile(first, {"-D EXTRA=0"});
  compile(second, {"-D EXTRA=0"});
  MUST(log_of(first).empty() && code_of(first) == code_of(second));
  int wave_size;
  OK(hipDeviceGetAttribute(&wave_size, hipDeviceAttributeWarpSize, 0));
  MUST(run(code_of(first).data(), "wave") == wave_size);

  // A client that was written for NVRTC takes the last byte for a terminator.
  std::string shortened = code_of(first);
  MUST(shortened.back() == 0);
  shortened.back() = 'x';
  MUST(run(shortened.data(), "wave") == wave_size);

  MUST(!children && wait(nullptr) == -1);
  MUST(!std::filesystem::exists("/hiprtc") && !std::filesystem::exists("/up.h"));
  puts("ok");
}

// With device code of its own, this program decides the architecture that hiprtc takes by default.
// arch: gfx1030 gfx90a
__global__ void own_kernel() {}
