// Every exported function is called with nothing but zeros. None may crash, and only those listed may succeed.
#include <regex>
#include <set>
#include <string>

#include "../streams/support/gate.h"

// Their arguments are flags, device 0, the null stream, optional results, or a size or a count of zero.
static const std::regex content_with_zeros(
    "hip(Mem(cpy|set).*|Free.*|HostFree|Destroy(Texture|Surface)Object|TexObjectDestroy|Init|SetDevice(Flags)?|"
    "SetValidDevices|ConfigureCall|MemGetInfo|(Ctx|Device)(Synchronize|Set(Cache|SharedMem)Config)|CtxSetCurrent|"
    "Device(Reset|SetLimit|GraphMemTrim|GetStreamPriorityRange|PrimaryCtx(GetState|Release|Reset|SetFlags))|"
    "Stream(Query|Synchronize|CopyAttributes))(_spt)?");

// They return something other than a status.
static const std::set<std::string> without_status = {
    "hipApiName",           "hipCreateChannelDesc", "hipExtGetLastError",    "hipGetCmdName",
    "hipGetErrorName",      "hipGetErrorString",    "hipGetLastError",       "hipGetStreamDeviceId",
    "hipKernelNameRef",     "hipKernelNameRefByPtr", "hipPeekAtLastError",   "hipRegisterTracerCallback"};

static std::set<std::string> names_with_twins() {
  std::set<std::string> names;
#define __ROSEHIP_NUMBERED(name, number) names.insert({#name, #name "_spt"});
#include <hip/api/function_numbers.h>
  return names;
}

int main() {
  // The registers for integers, and more of the stack than any function's arguments take.
  struct Stack {
    long words[32];
  };
  using Anything = hipError_t (*)(long, long, long, long, long, long, Stack);
  int count = 0;
  for (const std::string& name : names_with_twins()) {
    if (name.rfind("hip", 0) != 0 || without_status.count(name)) continue;
    void* function;
    if (hipGetProcAddress(name.c_str(), &function, 500, 0, nullptr) != hipSuccess) continue;
    ++count;
    const hipError_t status = reinterpret_cast<Anything>(function)(0, 0, 0, 0, 0, 0, {});
    hipGraph_t graph;
    if (name == "hipStreamBeginCapture_spt")
      OK(hipStreamEndCapture(hipStreamPerThread, &graph));
    else if (status == hipErrorUnknown || (status == hipSuccess && !std::regex_match(name, content_with_zeros)))
      std::printf("%s returned %s\n", name.c_str(), hipGetErrorName(status)), ++failures;
  }
  EXPECT(count > 480, "%d", count);
  (void)hipGetLastError();
  int* number = on_device();
  append(0, number, 7);
  EXPECT(fetched(number) == 7);
  return verdict();
}
