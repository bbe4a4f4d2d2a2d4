// The calls that HIP 6.4 to 7.2 added.
// module: support/module.hip
// output: a width of 3 bytes
// output: not swap
// output: not add to it
#include "../streams/support/gate.h"

static void a_library_lists_its_kernels(const char* path) {
  hipLibrary_t library, home = nullptr;
  hipKernel_t named, listed = nullptr;
  unsigned count = 0;
  const char* name = "";
  OK(hipLibraryLoadFromFile(&library, path, nullptr, nullptr, 0, nullptr, nullptr, 0));
  OK(hipLibraryGetKernelCount(&count, library));
  OK(hipLibraryGetKernel(&named, library, "add"));
  OK(hipLibraryEnumerateKernels(&listed, 1, library));
  OK(hipKernelGetLibrary(&home, named));
  OK(hipKernelGetName(&name, named));
  EXPECT(count == 1 && listed == named && home == library && std::strcmp(name, "add") == 0);

  char small = 1;
  int* sum = on_device();
  double large = 2;
  void* arguments[] = {&small, &sum, &large};
  OK(hipLaunchKernel(named, 1, 1, arguments, 0, 0));
  EXPECT(fetched(sum) == 103);
  const HIP_LAUNCH_CONFIG configuration = {1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, 0};
  small = 5;
  OK(hipDrvLaunchKernelEx(&configuration, reinterpret_cast<hipFunction_t>(named), arguments, nullptr));
  EXPECT(fetched(sum) == 107);
  OK(hipLibraryUnload(library));
  RETURNS(hipKernelGetName(&name, named), hipErrorInvalidHandle);
}

static void a_launch_takes_attributes() {
  int* number = on_device();
  hipLaunchAttribute cooperative = {};
  cooperative.id = hipLaunchAttributeCooperative, cooperative.val.cooperative = 1;
  hipLaunchConfig_t configuration = {1, 1, 0, nullptr, &cooperative, 1};
  OK(hipLaunchKernelEx(&configuration, append_digit, number, char(4)));
  EXPECT(fetched(number) == 4);
  configuration.gridDim.x = 1 << 24;
  RETURNS(hipLaunchKernelEx(&configuration, append_digit, number, 4), hipErrorCooperativeLaunchTooLarge);

  size_t shared_bytes = 0;
  int blocks = 0;
  OK(hipOccupancyAvailableDynamicSMemPerBlock(&shared_bytes, append_digit, 1, 64));
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, append_digit, 64, shared_bytes));
  EXPECT(blocks >= 1);
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, append_digit, 64, shared_bytes + 1));
  EXPECT(blocks == 0);

  int most = 0;
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&most, append_digit, 64, 0));
  OK(hipOccupancyAvailableDynamicSMemPerBlock(&shared_bytes, append_digit, most + 1, 64));
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, append_digit, 64, shared_bytes));
  EXPECT(shared_bytes > 0 && blocks == most);
}

static void streams_have_ids_and_attributes() {
  const hipStream_t first = new_stream(), second = new_stream();
  unsigned long long ids[2] = {};
  OK(hipStreamGetId(first, &ids[0]));
  OK(hipStreamGetId(second, &ids[1]));
  hipStreamAttrValue given, copied;
  given.syncPolicy = hipSyncPolicyYield;
  OK(hipStreamSetAttribute(first, hipStreamAttributeSynchronizationPolicy, &given));
  OK(hipStreamCopyAttributes(second, first));
  OK(hipStreamGetAttribute(second, hipStreamAttributeSynchronizationPolicy, &copied));
  EXPECT(ids[0] != ids[1] && copied.syncPolicy == hipSyncPolicyYield);
}

static void a_batch_of_copies_is_done_wholly_or_not_at_all() {
  int *words = on_device(8), values[2] = {3, 4};
  void *to[] = {words, words + 7}, *from[] = {values, values + 1};
  size_t sizes[] = {4, 8}, failed = 0;
  INVALID(hipMemcpyBatchAsync(to, from, sizes, 2, nullptr, nullptr, 0, &failed, 0));
  EXPECT(failed == 1 && fetched(words) == 0);
  sizes[1] = 4;
  OK(hipMemcpyBatchAsync(to, from, sizes, 2, nullptr, nullptr, 0, &failed, 0));
  OK(hipMemsetD2D32(words + 1, 16, 9, 8, 2));

  int corner[4] = {};
  hipMemcpy3DBatchOp copy = {};
  copy.src.type = copy.dst.type = hipMemcpyOperandTypePointer;
  copy.src.op.ptr.ptr = words + 2, copy.src.op.ptr.rowLength = 16, copy.dst.op.ptr.ptr = corner;
  copy.extent = make_hipExtent(8, 2, 1);
  OK(hipMemcpy3DBatchAsync(1, &copy, &failed, 0, 0));
  EXPECT(corner[0] == 9 && corner[1] == 0 && corner[2] == 9 && corner[3] == 4 && fetched(words) == 3);
}

static void a_batch_can_be_done_with_its_source_when_it_returns() {
  int *words = on_device(2), *source = pinned(2);
  const hipStream_t stream = new_stream();
  void *to[] = {words, words + 1}, *from[] = {source, source + 1};
  size_t sizes[] = {4, 4}, starts[] = {0, 1};
  hipMemcpyAttributes attributes[] = {{hipMemcpySrcAccessOrderStream}, {hipMemcpySrcAccessOrderDuringApiCall}};
  {
    Gate gate(stream);
    OK(hipMemcpyBatchAsync(to, from, sizes, 1, attributes, starts, 1, nullptr, stream));
    IS_BUSY(stream);
    source[1] = 5;
    gate.holds_back([&] {
      OK(hipMemcpyBatchAsync(to, from, sizes, 2, attributes, starts, 2, nullptr, stream));
      source[1] = 6;
    });
  }
  EXPECT(fetched(words + 1) == 5);

  hipMemcpy3DBatchOp copy = {};
  copy.src.type = copy.dst.type = hipMemcpyOperandTypePointer;
  copy.src.op.ptr.ptr = source + 1, copy.dst.op.ptr.ptr = words;
  copy.extent = make_hipExtent(4, 1, 1), copy.srcAccessOrder = hipMemcpySrcAccessOrderDuringApiCall;
  Gate(stream).holds_back([&] {
    OK(hipMemcpy3DBatchAsync(1, &copy, nullptr, 0, stream));
    source[1] = 7;
  });
  EXPECT(fetched(words) == 6);
}

static void the_width_of_a_planar_fill_counts_bytes() {
  char *rows = on_device<char>(25), text[25];
  OK(hipMemsetD8(rows, '.', 24));
  OK(hipMemsetD2D32(rows, 12, 0x64636261, 4, 2));
  OK(hipMemsetD2D16Async(rows + 6, 12, 0x7978, 2, 2, 0));
  INVALID(hipMemsetD2D32(rows, 12, 0, 3, 2));
  OK(hipMemcpy(text, rows, sizeof text, hipMemcpyDeviceToHost));
  EXPECT(std::strcmp(text, "abcd..xy....abcd..xy....") == 0, "%s", text);
}

static void a_graph_waits_for_words_and_records_outside_events() {
  uint64_t* words = pinned<uint64_t>(2);
  hipStreamBatchMemOpParams operations[2] = {};
  operations[0].waitValue.operation = hipStreamMemOpWaitValue64, operations[0].waitValue.address = words;
  operations[0].waitValue.value64 = 1ull << 40, operations[0].waitValue.flags = hipStreamWaitValueEq;
  operations[1].writeValue.operation = hipStreamMemOpWriteValue32, operations[1].writeValue.address = words + 1;
  operations[1].writeValue.value = 6;
  const hipStream_t stream = new_stream();
  const hipEvent_t event = new_event();
  hipGraph_t graph;
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  OK(hipStreamBatchMemOp(stream, 2, operations, 0));
  OK(hipEventRecordWithFlags(event, stream, hipEventRecordExternal));
  OK(hipStreamEndCapture(stream, &graph));

  hipGraphNode_t root;
  size_t count = 1;
  hipBatchMemOpNodeParams parameters;
  OK(hipGraphGetRootNodes(graph, &root, &count));
  OK(hipGraphBatchMemOpNodeGetParams(root, &parameters));
  EXPECT(parameters.count == 2 && std::memcmp(parameters.paramArray, operations, sizeof operations) == 0);

  hipGraphExec_t executable;
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
  OK(hipGraphLaunch(executable, stream));
  RETURNS(hipEventQuery(event), hipErrorNotReady);
  __atomic_store_n(words, 1ull << 40, __ATOMIC_RELEASE);
  OK(hipEventSynchronize(event));
  EXPECT(words[1] == 6);
}

static void later_operations_are_not_taken_for_plain_writes() {
  const unsigned swap = 0x200, increment = 0x1000;
  int *word = on_device(), *source = pinned();
  *source = 1;
  void *to = word, *from = source;
  size_t size = 4, start = 0;
  hipMemcpyAttributes attributes = {hipMemcpySrcAccessOrderStream, {}, {}, swap};
  RETURNS(hipMemcpyBatchAsync(&to, &from, &size, 1, &attributes, &start, 1, nullptr, 0), hipErrorNotSupported);
  RETURNS(hipStreamWriteValue32(0, word, 1, increment), hipErrorNotSupported);
  EXPECT(fetched(word) == 0);
}

static void a_stream_that_waits_for_an_outside_record_joins_its_capture() {
  int* number = on_device();
  const hipStream_t origin = new_stream(), side = new_stream();
  const hipEvent_t forked = new_event(), joined = new_event();
  hipGraph_t graph;
  OK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  append(origin, number, 1);
  OK(hipEventRecordWithFlags(forked, origin, hipEventRecordExternal));
  OK(hipStreamWaitEvent(side, forked));
  append(side, number, 2);
  OK(hipEventRecord(joined, side));
  OK(hipStreamWaitEvent(origin, joined));
  OK(hipStreamEndCapture(origin, &graph));

  hipGraphExec_t executable;
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
  OK(hipGraphLaunch(executable, origin));
  EXPECT(fetched(number) == 12, "%d", fetched(number));

  // Once the capture has ended, the event means what the graph recorded.
  Gate gate(origin);
  OK(hipGraphLaunch(executable, origin));
  OK(hipStreamWaitEvent(side, forked));
  IS_BUSY(side);
}

static void an_entry_point_is_the_function_of_that_very_name() {
  void *plain = nullptr, *renamed = nullptr, *old = nullptr;
  OK(hipGetDriverEntryPoint("hipGetDeviceProperties", &plain, hipEnableDefault, nullptr));
  OK(hipGetDriverEntryPoint("hipGetDevicePropertiesR0600", &renamed, hipEnableDefault, nullptr));
  OK(hipGetProcAddress("hipGetDeviceProperties", &old, 500, 0, nullptr));
  EXPECT(plain == old && plain != renamed);
}

static void a_context_that_was_set_can_be_popped() {
  hipCtx_t context, popped = nullptr;
  OK(hipDevicePrimaryCtxRetain(&context, 0));
  OK(hipCtxSetCurrent(context));
  OK(hipCtxSetCurrent(context));
  OK(hipCtxPopCurrent(&popped));
  EXPECT(popped == context);
  RETURNS(hipCtxPopCurrent(&popped), hipErrorInvalidContext);
}

static void an_entry_point_can_be_the_per_thread_twin() {
  void* query = nullptr;
  OK(hipGetDriverEntryPoint("hipStreamQuery", &query, hipEnablePerThreadDefaultStream, nullptr));
  Gate gate(new_stream());
  IS_BUSY(0);
  OK(reinterpret_cast<hipError_t (*)(hipStream_t)>(query)(0));
}

int main(int, char** arguments) {
  a_library_lists_its_kernels(arguments[1]);
  a_launch_takes_attributes();
  streams_have_ids_and_attributes();
  a_batch_of_copies_is_done_wholly_or_not_at_all();
  a_batch_can_be_done_with_its_source_when_it_returns();
  the_width_of_a_planar_fill_counts_bytes();
  a_graph_waits_for_words_and_records_outside_events();
  later_operations_are_not_taken_for_plain_writes();
  a_stream_that_waits_for_an_outside_record_joins_its_capture();
  an_entry_point_is_the_function_of_that_very_name();
  a_context_that_was_set_can_be_popped();
  an_entry_point_can_be_the_per_thread_twin();
  return verdict();
}
