// Modules and libraries: what they say of their kernels, each way to launch one, and images that are damaged.
// module: support/counting_module.hip
// output: do not fill whole blocks
#include <dlfcn.h>
#include <hip/hip_ext.h>

#include <fstream>
#include <iterator>

#include "../streams/support/gate.h"

static void damage_is_refused(const std::vector<char>& image) {
  const auto load_file = [](const std::vector<char>& bytes, size_t length) {
    std::ofstream("damaged.co", std::ios::binary).write(bytes.data(), length);
    hipModule_t module = nullptr;
    const hipError_t status = hipModuleLoad(&module, "damaged.co");
    return !module && (status == hipErrorInvalidImage || status == hipErrorNoBinaryForGpu);
  };
  for (size_t place = 0; place < image.size(); place += 1 + place / 16) {
    EXPECT(load_file(image, place), "cut at %zu", place);
    std::vector<char> changed = image;
    changed[place] ^= 0x10;
    EXPECT(load_file(changed, changed.size()), "changed at %zu", place);
  }
  hipModule_t module;
  for (const char* amd : {"__CLANG_OFFLOAD_BUNDLE__\2", "CCOB\3\1"})
    RETURNS(hipModuleLoadData(&module, amd), hipErrorNoBinaryForGpu);
}

static void a_library_describes_its_kernels(const std::vector<char>& image) {
  hipLibrary_t library;
  hipKernel_t kernel;
  OK(hipLibraryLoadData(&library, image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  OK(hipLibraryGetKernel(&kernel, library, "add"));
  const char* name;
  hipLibrary_t home;
  OK(hipKernelGetName(&name, kernel));
  OK(hipKernelGetLibrary(&home, kernel));
  EXPECT(std::strcmp(name, "add") == 0 && home == library);
  OK(hipLibraryUnload(library));
  RETURNS(hipKernelGetName(&name, kernel), hipErrorInvalidHandle);
}

static void launches_count_threads_or_blocks(const std::vector<char>& image) {
  hipModule_t module;
  hipFunction_t count;
  OK(hipModuleLoadDataEx(&module, image.data(), 0, nullptr, nullptr));
  OK(hipModuleGetFunction(&count, module, "count"));
  int* threads = on_device();
  void* arguments[] = {&threads};
  const hipEvent_t start = new_event(), stop = new_event();
  float milliseconds = -1;
  OK(hipExtModuleLaunchKernel(count, 96, 2, 1, 32, 4, 1, 0, 0, arguments, nullptr, start, stop));
  EXPECT(fetched(threads) == 192);
  OK(hipEventElapsedTime(&milliseconds, start, stop));
  EXPECT(milliseconds >= 0);
  INVALID(hipExtModuleLaunchKernel(count, 97, 1, 1, 32, 1, 1, 0, 0, arguments, nullptr));
  RETURNS(hipExtModuleLaunchKernel(count, 2048, 1, 1, 2048, 1, 1, 0, 0, arguments, nullptr), hipErrorInvalidConfiguration);
  INVALID(hipModuleLaunchKernel(count, 1, 70000, 1, 1, 1, 1, 0, 0, arguments, nullptr));

  const char* mangled = "_Z24hipHccModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_";
  const auto launch = reinterpret_cast<decltype(&hipHccModuleLaunchKernel)>(dlvsym(RTLD_DEFAULT, mangled, "hip_4.2"));
  OK(launch(count, 8, 1, 1, 4, 1, 1, 0, 0, arguments, nullptr, nullptr, nullptr));
  OK(hipModuleLaunchCooperativeKernel(count, 1, 1, 1, 50, 1, 1, 0, 0, arguments));
  EXPECT(fetched(threads) == 250);

  int blocks = 0, block_threads = 0;
  OK(hipModuleOccupancyMaxPotentialBlockSize(&blocks, &block_threads, count, 0, 96));
  EXPECT(blocks > 0 && block_threads > 0 && block_threads <= 96);
  OK(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, count, 64, 1 << 20));
  EXPECT(blocks == 0);
  OK(hipModuleUnload(module));
}

static void a_masked_stream_runs_kernels() {
  const uint32_t first = 1;
  uint32_t mask[16] = {};
  hipStream_t stream;
  OK(hipExtStreamCreateWithCUMask(&stream, 1, &first));
  OK(hipExtStreamGetCUMask(stream, 16, mask));
  int *number = on_device(), digit = 4;
  void* arguments[] = {&number, &digit};
  OK(hipExtLaunchKernel(reinterpret_cast<const void*>(append_digit), 1, 1, arguments, 0, stream, nullptr, nullptr, 0));
  EXPECT(mask[0] == 1 && mask[1] == 0 && fetched(number) == 4);
}

int main(int, char** arguments) {
  std::ifstream file(arguments[1], std::ios::binary);
  const std::vector<char> image{std::istreambuf_iterator<char>(file), {}};
  a_library_describes_its_kernels(image);
  launches_count_threads_or_blocks(image);
  a_masked_stream_runs_kernels();
  damage_is_refused(image);
  return verdict();
}
