// Device variables may point at themselves, at each other and at functions, and the host sees the same addresses.
// variant: -O0 -g
#include "support/check.h"

struct Node {
  const Node* next;
  int value;
};

extern __device__ Node second;
__device__ Node first = {&second, 1};
__device__ Node second = {&first, 2};
__constant__ Node ring[3] = {{&ring[1], 10}, {&ring[2], 20}, {&ring[0], 30}};
__device__ const Node* entrance = &ring[2];

__device__ int sum(const Node* node, int steps) { return steps == 0 ? 0 : node->value + sum(node->next, steps - 1); }

__device__ int from_private_constant(int steps) {
  static const Node loop[2] = {{&loop[1], 100}, {&loop[0], 200}};
  return sum(loop, steps);
}

__device__ const Node sentinel = {nullptr, 0};

static __device__ const Node table[3] = {{nullptr, 1}, {nullptr, 2}, {nullptr, 3}};
__device__ const char* label() { return "label"; }

int main() {
  int* sums = managed<int>(8);
  for_each(8, [=] __device__(int i) { sums[i] = sum(&first, i) + sum(entrance, i) + from_private_constant(i); });
  for (int i = 0, expected = 0; i < 8; ++i) {
    EXPECT(sums[i] == expected, "%d steps give %d", i, sums[i]);
    expected += (1 + i % 2) * 101 + (1 + (i + 2) % 3) * 10;
  }

  Node* list = managed<Node>(1);
  for_each(1, [=] __device__(int) { list->next = &sentinel; });
  for_each(1, [=] __device__(int) { list->value = list->next == &sentinel; });
  EXPECT(list->value == 1, "a constant has one address in all kernels");
  for_each(1, [=] __device__(int i) { list->next = &table[i + 2]; });
  for_each(1, [=] __device__(int) { list->value = list->next - table; });
  EXPECT(list->value == 2, "so has a table");
  const char** labels = managed<const char*>(2);
  for_each(1, [=] __device__(int) { labels[0] = label(); });
  for_each(1, [=] __device__(int) { labels[1] = label(); });
  EXPECT(labels[0] == labels[1], "and a string");

  Node copy;
  void* address;
  must(hipMemcpyFromSymbol(&copy, second, sizeof copy));
  must(hipGetSymbolAddress(&address, first));
  EXPECT(copy.next == address && copy.value == 2);
  return verdict();
}
