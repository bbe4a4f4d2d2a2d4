// A generator works in its stream's order, holds up no call, and can be captured in a graph.
// needs: rocrand hiprand
// flags: -std=c++20 -lhiprand -lrocrand
#include <hiprand/hiprand.h>

#include <atomic>
#include <thread>

#include "support/generator.h"

constexpr size_t n = 1000;

std::vector<unsigned> fetch(const unsigned* values) {
  std::vector<unsigned> copy(n);
  must(hipMemcpy(copy.data(), values, n * sizeof(unsigned), hipMemcpyDeviceToHost));
  return copy;
}

// The stream is shut until all the calls have returned, so one that waited for it would hang.
void work_behind_a_gate(hipStream_t stream, unsigned* output) {
  const Generator plain(ROCRAND_RNG_PSEUDO_XORWOW);
  must(rocrand_set_seed(plain, 3));
  const auto bits = plain.take(rocrand_generate, n);
  const auto few = plain.take(rocrand_generate_poisson, n, 0, 2);
  const auto many = plain.take(rocrand_generate_poisson, n, 0, 900);

  hiprandGenerator_t generator, on_host;
  EXPECT(hiprandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_XORWOW) == 0);
  EXPECT(hiprandCreateGeneratorHost(&on_host, HIPRAND_RNG_PSEUDO_XORWOW) == 0);
  for (hiprandGenerator_t each : {generator, on_host})
    EXPECT(hiprandGenerateSeeds(each) == 0 && hiprandSetStream(each, stream) == 0);
  std::atomic<bool> is_open = false;
  const auto wait = [](void* is_open) {
    while (!*static_cast<std::atomic<bool>*>(is_open)) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  must(hipLaunchHostFunc(stream, wait, &is_open));
  must(hipMemsetAsync(output, 0, 3 * n * sizeof(unsigned), stream));
  EXPECT(hiprandSetPseudoRandomGeneratorSeed(generator, 3) == 0 && hiprandGenerate(generator, output, n) == 0);
  EXPECT(hiprandGeneratePoisson(generator, output + n, n, 2) == 0);
  EXPECT(hiprandGeneratePoisson(generator, output + 2 * n, n, 900) == 0);
  std::vector<unsigned> host_bits(n);
  EXPECT(hiprandSetPseudoRandomGeneratorSeed(on_host, 3) == 0 && hiprandGenerate(on_host, host_bits.data(), n) == 0);
  EXPECT(host_bits == bits);
  is_open = true;
  must(hipStreamSynchronize(stream));
  EXPECT(fetch(output) == bits && fetch(output + n) == few && fetch(output + 2 * n) == many);
  EXPECT(hiprandDestroyGenerator(generator) == 0 && hiprandDestroyGenerator(on_host) == 0);
}

// As on ROCm, a graph repeats its numbers unless the engines' state is in the device's memory.
void replay(rocrand_rng_type type, bool repeats, hipStream_t stream, unsigned* output) {
  const Generator plain(type);
  const auto few = plain.take(rocrand_generate_poisson, n, 0, 2);
  const auto many = plain.take(rocrand_generate_poisson, n, 0, 900);

  const Generator captured(type);
  must(rocrand_initialize_generator(captured));
  must(rocrand_set_stream(captured, stream));
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  must(rocrand_generate_poisson(captured, output, n, 2));
  must(rocrand_generate_poisson(captured, output + n, n, 900));
  hipGraph_t graph;
  must(hipStreamEndCapture(stream, &graph));
  hipGraphExec_t ready;
  must(hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0));
  for (const bool is_first : {true, false}) {
    must(hipGraphLaunch(ready, stream));
    // Another table must not take the place of the graph's.
    must(rocrand_generate_poisson(captured, output + 2 * n, n, 30));
    must(hipStreamSynchronize(stream));
    EXPECT((fetch(output) == few) == (is_first || repeats), "generator %d", type);
    EXPECT((fetch(output + n) == many) == (is_first || repeats), "generator %d", type);
  }
  must(hipGraphExecDestroy(ready));
  must(hipGraphDestroy(graph));
}

int main() {
  hipStream_t stream;
  must(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  unsigned* output;
  must(hipMalloc(&output, 3 * n * sizeof(unsigned)));
  work_behind_a_gate(stream, output);
  replay(ROCRAND_RNG_PSEUDO_XORWOW, false, stream, output);
  replay(ROCRAND_RNG_PSEUDO_MTGP32, false, stream, output);
  replay(ROCRAND_RNG_PSEUDO_PHILOX4_32_10, true, stream, output);
  replay(ROCRAND_RNG_QUASI_SOBOL32, true, stream, output);
  must(hipFree(output));
  must(hipStreamDestroy(stream));
  return verdict();
}
