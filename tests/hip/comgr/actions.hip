// Source becomes a module by each of comgr's routes, and what goes wrong on the way reaches the log.
// flags: -lamd_comgr
#include <fstream>

#include "support/comgr.h"

constexpr auto SOURCE = AMD_COMGR_DATA_KIND_SOURCE;
constexpr auto BITCODE = AMD_COMGR_DATA_KIND_BC;
constexpr auto EXECUTABLE = AMD_COMGR_DATA_KIND_EXECUTABLE;
constexpr auto LOG = AMD_COMGR_DATA_KIND_LOG;
constexpr auto COMPILE = AMD_COMGR_ACTION_COMPILE_SOURCE_WITH_DEVICE_LIBS_TO_BC;
constexpr auto CODEGEN = AMD_COMGR_ACTION_CODEGEN_BC_TO_RELOCATABLE;
constexpr auto LINK = AMD_COMGR_ACTION_LINK_RELOCATABLE_TO_EXECUTABLE;

amd_comgr_action_info_t info;

amd_comgr_status_t act(amd_comgr_action_kind_t kind, const Set& input, Set& result, std::vector<const char*> options = {}) {
  OK(amd_comgr_action_info_set_option_list(info, options.data(), options.size()));
  return amd_comgr_do_action(kind, info, input.handle, result.handle);
}

bool logged(const Set& set, const char* text) { return set.get(LOG, set.count(LOG) - 1).find(text) != std::string::npos; }

int link_and_run(const Set& bitcode) {
  Set relocatable, executable;
  OK(act(CODEGEN, bitcode, relocatable, {"-O3", "-mllvm", "-amdgpu-internalize-symbols"}));
  OK(act(LINK, relocatable, executable, {""}));
  return run(executable.get(EXECUTABLE).data(), "k");
}

// It declares names that HIP's headers would define otherwise, and calls the device libraries itself.
void without_headers() {
  Set source, bitcode;
  source.add(SOURCE, "<null>", R"(
    typedef float float4 __attribute__((ext_vector_type(4)));
    extern "C" __attribute__((device, const)) unsigned long __ockl_get_local_size(unsigned);
    extern "C" __attribute__((device, pure)) float __ocml_exp2_f32(float);
    #warning mind this
    extern "C" __attribute__((global)) void k(int* out) {
      float4 values = {1, 2, 3, VALUE};
      *out = __ocml_exp2_f32(values.w) + __ockl_get_local_size(0);
    })");
  OK(act(COMPILE, source, bitcode,
         {"-O3", "-mcumode", "--hip-version=6.0.32830", "-D__HIPCC_RTC__", "-std=c++14", "-nogpuinc", "-DVALUE=5",
          "-Xclang", "-disable-llvm-passes", "-Xclang", "-aux-triple", "-Xclang", "x86_64-unknown-linux-gnu"}));
  MUST(bitcode.get(BITCODE).substr(0, 2) == "BC");
  MUST(logged(bitcode, "<null>:5:6: warning: mind this"));
  MUST(link_and_run(bitcode) == 33);
}

void with_headers() {
  Set source, executable;
  std::ofstream("on_disk.h") << "#define B 20\n";
  OK(amd_comgr_action_info_set_working_directory_path(info, "."));
  source.add(AMD_COMGR_DATA_KIND_INCLUDE, "inner/given.h", "#define A 300\n");
  source.add(SOURCE, "k.hip", R"(
    #include <hip/hip_runtime.h>
    #include <inner/given.h>
    #include <on_disk.h>
    extern "C" __global__ void k(int* out) { *out = A + B + blockDim.x; })");
  OK(act(AMD_COMGR_ACTION_COMPILE_SOURCE_TO_EXECUTABLE, source, executable));
  MUST(executable.get(LOG).empty());
  MUST(run(executable.get(EXECUTABLE).data(), "k") == 321);
}

void from_two_sources() {
  Set sources, bitcode, linked;
  sources.add(SOURCE, "caller.hip", R"(
    __attribute__((device)) int seven();
    extern "C" __attribute__((global)) void k(int* out) { *out = 6 * seven(); })");
  sources.add(SOURCE, "callee.hip", "__attribute__((device)) int seven() { return 7; }");
  OK(act(AMD_COMGR_ACTION_COMPILE_SOURCE_TO_BC, sources, bitcode, {"-nogpuinc", "-fgpu-rdc"}));
  MUST(bitcode.count(BITCODE) == 2);
  OK(act(AMD_COMGR_ACTION_LINK_BC_TO_BC, bitcode, linked));
  MUST(linked.count(BITCODE) == 1);
  MUST(link_and_run(linked) == 42);

  Set alone, refused;
  alone.add(BITCODE, "caller.bc", bitcode.get(BITCODE));
  OK(act(CODEGEN, alone, alone));
  MUST(act(LINK, alone, refused) == AMD_COMGR_STATUS_ERROR);
  MUST(logged(refused, "seven"));

  bitcode.add(BITCODE, "again.bc", bitcode.get(BITCODE, 1));
  MUST(act(AMD_COMGR_ACTION_LINK_BC_TO_BC, bitcode, refused) == AMD_COMGR_STATUS_ERROR);
  MUST(logged(refused, "multiply defined"));
}

void failures() {
  Set input, result;
  input.add(SOURCE, "bad.hip", "\nint x = y;");
  input.add(BITCODE, "bad.bc", "text");
  MUST(act(COMPILE, input, result, {"-nogpuinc"}) == AMD_COMGR_STATUS_ERROR);
  MUST(logged(result, "bad.hip:2:9: error: use of undeclared identifier 'y'"));
  MUST(act(COMPILE, input, result, {"--no-such-option"}) == AMD_COMGR_STATUS_ERROR);
  MUST(logged(result, "--no-such-option"));
  MUST(act(CODEGEN, input, result) == AMD_COMGR_STATUS_ERROR);
  MUST(logged(result, "bad.bc"));
  MUST(act(LINK, input, result) == AMD_COMGR_STATUS_ERROR);
  MUST(act(AMD_COMGR_ACTION_ASSEMBLE_SOURCE_TO_RELOCATABLE, input, result) == AMD_COMGR_STATUS_ERROR);
  MUST(logged(result, "not supported"));
  MUST(result.count(LOG) == 5 && result.count(BITCODE) == 0 && result.count(EXECUTABLE) == 0);

  OK(amd_comgr_action_info_set_logging(info, false));
  INVALID(act(amd_comgr_action_kind_t(AMD_COMGR_ACTION_LAST + 1), input, result));
  INVALID(amd_comgr_do_action(COMPILE, info, {0}, result.handle));
  OK(amd_comgr_action_info_set_language(info, AMD_COMGR_LANGUAGE_NONE));
  INVALID(act(COMPILE, input, result));
  MUST(result.count(LOG) == 5);
}

int main() {
  hipDeviceProp_t device;
  OK(hipGetDeviceProperties(&device, 0));
  OK(amd_comgr_create_action_info(&info));
  OK(amd_comgr_action_info_set_language(info, AMD_COMGR_LANGUAGE_HIP));
  OK(amd_comgr_action_info_set_isa_name(info, (std::string("amdgcn-amd-amdhsa--") + device.gcnArchName).c_str()));
  OK(amd_comgr_action_info_set_logging(info, true));
  without_headers();
  with_headers();
  from_two_sources();
  failures();
  puts("ok");
}
