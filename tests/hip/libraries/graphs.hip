// Library calls in graphs: their nodes are kernel nodes in every respect, and their scratch memory lasts as long as needed.
// flags: -lrocblas
// env:
// env: ROSEHIP_LIBRARIES=portable
#include <rocblas/rocblas.h>

#include <algorithm>
#include <rocblas/internal/rocblas_device_malloc.hpp>

#include "../streams/support/gate.h"

#define BLAS(call) EXPECT((call) == rocblas_status_success)

constexpr int SIDE = 8;
static rocblas_handle blas;
static hipStream_t stream;

template <class Record> hipGraph_t captured(Record record) {
  hipGraph_t graph;
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  record();
  must(hipStreamEndCapture(stream, &graph));
  return graph;
}

static hipGraphExec_t instantiated(hipGraph_t graph) {
  hipGraphExec_t executable;
  must(hipGraphInstantiateWithFlags(&executable, graph, 0));
  return executable;
}

static void run(hipGraphExec_t executable) {
  OK(hipGraphLaunch(executable, stream));
  OK(hipStreamSynchronize(stream));
}

static hipGraphNode_t only_node(hipGraph_t graph) {
  hipGraphNode_t nodes[2];
  size_t count = 2;
  must(hipGraphGetNodes(graph, nodes, &count));
  EXPECT(count == 1);
  return nodes[0];
}

// Each call adds `alpha` to the first element of `sums`. On the CPU the first is a kernel and the second a task.
using Addition = void (*)(const float* ones, float alpha, float* sums);

static void add_by_axpy(const float* ones, float alpha, float* sums) {
  BLAS(rocblas_saxpy(blas, SIDE, &alpha, ones, 1, sums, 1));
}

static void add_by_gemm(const float* ones, float alpha, float* sums) {
  const float share = alpha / SIDE, one = 1;
  const auto plain = rocblas_operation_none;
  BLAS(rocblas_sgemm(blas, plain, plain, SIDE, SIDE, SIDE, &share, ones, SIDE, ones, SIDE, &one, sums, SIDE));
}

static void a_node_can_be_read_copied_switched_and_updated(Addition add, Addition other) {
  float* ones = pinned<float>(SIDE * SIDE);
  float* sums = pinned<float>(SIDE * SIDE);
  std::fill_n(ones, SIDE * SIDE, 1);
  const hipGraph_t graph = captured([&] { add(ones, 1, sums); });
  const hipGraphNode_t node = only_node(graph);
  hipGraphNodeType type;
  OK(hipGraphNodeGetType(node, &type));
  EXPECT(type == hipGraphNodeTypeKernel);

  hipLaunchAttributeValue value{};
  value.priority = 1;
  OK(hipGraphKernelNodeSetAttribute(node, hipLaunchAttributePriority, &value));
  value.priority = 0;
  OK(hipGraphKernelNodeGetAttribute(node, hipLaunchAttributePriority, &value));
  EXPECT(value.priority == 1);

  hipKernelNodeParams parameters;
  OK(hipGraphKernelNodeGetParams(node, &parameters));
  OK(hipGraphKernelNodeSetParams(node, &parameters));
  const hipGraphExec_t executable = instantiated(graph);
  OK(hipGraphKernelNodeGetParams(node, &parameters));
  OK(hipGraphExecKernelNodeSetParams(executable, node, &parameters));
  run(executable);
  EXPECT(sums[0] == 1);

  hipGraph_t rebuilt;
  hipGraphNode_t copy;
  OK(hipGraphCreate(&rebuilt, 0));
  OK(hipGraphAddKernelNode(&copy, rebuilt, nullptr, 0, &parameters));
  OK(hipGraphKernelNodeCopyAttributes(node, copy));
  run(instantiated(rebuilt));
  EXPECT(sums[0] == 2);

  OK(hipGraphNodeSetEnabled(executable, node, 0));
  run(executable);
  EXPECT(sums[0] == 2);
  OK(hipGraphNodeSetEnabled(executable, node, 1));

  for (const Addition next : {add, other}) {
    const hipGraph_t newer = captured([&] { next(ones, 16, sums); });
    hipGraphExecUpdateResult result;
    OK(hipGraphExecUpdate(executable, newer, &copy, &result));
    OK(hipGraphDestroy(newer));
    run(executable);
  }
  EXPECT(sums[0] == 34);
}

// rocBLAS lends its scratch memory to other libraries, which lets a test see the addresses.
struct Scratch {
  rocblas_device_malloc_base* loan;
  int* data;
  explicit Scratch(size_t bytes) {
    BLAS(rocblas_device_malloc_alloc(blas, &loan, 1, bytes));
    BLAS(rocblas_device_malloc_ptr(loan, reinterpret_cast<void**>(&data)));
  }
  ~Scratch() { BLAS(rocblas_device_malloc_free(loan)); }
};

static void later_calls_of_a_capture_use_the_same_scratch() {
  OK(hipGraphDestroy(captured([] {
    const int* first = Scratch(4096).data;
    const Scratch again(4096), at_once(4096);
    EXPECT(again.data == first && at_once.data != first);
  })));
}

static void scratch_outlasts_every_copy_and_launch_of_its_graph() {
  constexpr size_t BYTES = 1 << 20;
  int* result = on_device();
  int* address;
  const hipGraph_t graph = captured([&] {
    const Scratch scratch(BYTES);
    address = scratch.data;
    OK(hipMemsetAsync(address, 0, sizeof(int), stream));
    append(stream, address, 7);
    OK(hipMemcpyAsync(result, address, sizeof(int), hipMemcpyDefault, stream));
  });
  hipGraph_t clone, parent;
  hipGraphNode_t child;
  OK(hipGraphClone(&clone, graph));
  OK(hipGraphCreate(&parent, 0));
  OK(hipGraphAddChildGraphNode(&child, parent, nullptr, 0, clone));
  const hipGraphExec_t first = instantiated(parent), second = instantiated(parent);
  for (const hipGraph_t each : {graph, clone, parent}) OK(hipGraphDestroy(each));
  OK(hipGraphExecDestroy(first));
  EXPECT(Scratch(BYTES).data != address);
  OK(hipStreamSynchronize(stream));

  const auto next_capture_takes = [] {
    int* taken;
    captured([&] { taken = Scratch(BYTES).data; });
    return taken;
  };
  Gate gate(stream);
  OK(hipGraphLaunch(second, stream));
  OK(hipGraphExecDestroy(second));
  EXPECT(next_capture_takes() != address);
  gate.open();
  OK(hipStreamSynchronize(stream));
  EXPECT(fetched(result) == 7);
  EXPECT(next_capture_takes() == address);
}

int main() {
  stream = new_stream();
  BLAS(rocblas_create_handle(&blas));
  BLAS(rocblas_set_stream(blas, stream));
  a_node_can_be_read_copied_switched_and_updated(add_by_axpy, add_by_gemm);
  a_node_can_be_read_copied_switched_and_updated(add_by_gemm, add_by_axpy);
  later_calls_of_a_capture_use_the_same_scratch();
  scratch_outlasts_every_copy_and_launch_of_its_graph();
  return verdict();
}
