// Tail recursion is a loop, as AMD's optimiser makes it, so it needs no stack however deep it goes.
#include "support/check.h"

__device__ int root(const int* parents, int node) { return parents[node] == node ? node : root(parents, parents[node]); }

__device__ int depth(const int* parents, int node) { return parents[node] == node ? 0 : 1 + depth(parents, parents[node]); }

__device__ bool is_odd(const int* parents, int node);
__device__ bool is_even(const int* parents, int node) {
  if (parents[node] == node) return true;
  return is_odd(parents, parents[node]);
}
__device__ bool is_odd(const int* parents, int node) {
  if (parents[node] == node) return false;
  return is_even(parents, parents[node]);
}

int main() {
  constexpr int NODES = 1000000, ROOT = 5, THREADS = 40;
  int* parents = managed<int>(NODES);
  for (int node = 0; node < NODES; ++node) parents[node] = node > ROOT ? node - 1 : node;
  int3* out = managed<int3>(THREADS);
  for_each(THREADS, [=] __device__(int i) {
    const int node = NODES - 1 - i;
    out[i] = make_int3(root(parents, node), depth(parents, node), is_even(parents, node));
  });
  for (int i = 0; i < THREADS; ++i) {
    const int steps = NODES - 1 - i - ROOT;
    EXPECT(out[i] == make_int3(ROOT, steps, steps % 2 == 0), "in thread %d", i);
  }
  return verdict();
}
