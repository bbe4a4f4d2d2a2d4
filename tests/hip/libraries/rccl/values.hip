// Every collective, type and operator agrees with the host, in place and not, on threads and on processes.
// flags: -lrccl -pthread -ffp-contract=off
// env: ROSEHIP_DEVICES=cpu:4
// env: ROSEHIP_DEVICES=cpu:4 ROSEHIP_LIBRARIES=portable ROSEHIP_ARCH=gfx942
#include "support/reference.h"

// The library treats a message by its size: in one step, in several, or a window at a time. None of these divides evenly.
constexpr size_t SMALL = 541, MEDIUM_BYTES = 40'008, LARGE_BYTES = (2 << 20) + 70'008;
// Nothing may change around an output.
constexpr size_t MARGIN = 64;
constexpr unsigned char UNTOUCHED = 0xa5;

static Bytes part(const Bytes& bytes, size_t start, size_t length) { return Bytes(&bytes[start], &bytes[start] + length); }

static Bytes joined(const std::vector<Bytes>& blocks) {
  Bytes all;
  for (const Bytes& block : blocks) all.insert(all.end(), block.begin(), block.end());
  return all;
}

// One rank's view of a type and a count. Every rank knows all inputs, which have a block for each rank.
struct Trial {
  Rank& me;
  const Type& type;
  size_t count, block = count * type.size;
  int root = count % me.size;
  std::vector<Bytes> inputs, factors;
  // An odd number of elements keeps them off a cache line.
  unsigned char* first = me.allocate<unsigned char>(me.size * block + 3 * MARGIN) + MARGIN + type.size;
  unsigned char* second = me.allocate<unsigned char>(me.size * block + 3 * MARGIN) + MARGIN + type.size;
  unsigned char* extra = me.allocate<unsigned char>(block);

  Trial(Rank& me, const Type& type, size_t count) : me(me), type(type), count(count) {
    for (int rank = 0; rank < me.size; ++rank) {
      inputs.push_back(type.random(me.size * count, rank));
      factors.push_back(type.random(1, 100 + rank));
    }
  }

  std::vector<Bytes> blocks(int index) const {
    std::vector<Bytes> all;
    for (const Bytes& input : inputs) all.push_back(part(input, index * block, block));
    return all;
  }

  // In place, the smaller of the two buffers is this rank's block of the larger. An empty one is null.
  void check(const char* name, const Bytes& input, const Bytes& expected, bool is_exact,
             const std::function<ncclResult_t(void* send, void* receive)>& call) {
    for (const bool in_place : {false, true}) {
      const size_t own = in_place && !input.empty() && !expected.empty() ? me.rank * block : 0;
      const size_t send = input.size() < expected.size() ? own : 0, receive = input.size() > expected.size() ? own : 0;
      Bytes wanted(std::max(input.size(), expected.size()) + 2 * MARGIN, UNTOUCHED);
      if (in_place) std::copy(input.begin(), input.end(), &wanted[MARGIN + send]);
      else me.upload(first, input);
      me.upload(second - MARGIN, wanted);

      NCCL(call(input.empty() ? nullptr : in_place ? second + send : first, expected.empty() ? nullptr : second + receive));
      const Bytes found = me.download(second - MARGIN, wanted.size());
      const Bytes result = part(found, MARGIN + receive, expected.size());
      std::copy(result.begin(), result.end(), &wanted[MARGIN + receive]);
      const bool is_right = result == expected || (!is_exact && type.are_equal(result, expected));
      if (!is_right) printf("%s of %zu of type %d on rank %d of %d\n", name, count, type.code, me.rank, me.size);
      MUST(is_right && found == wanted);
      MUST(in_place || me.download(first, input.size()) == input);
    }
  }

  Bytes at_root(const Bytes& bytes) const { return me.rank == root ? bytes : Bytes(); }

  void moves() {
    const ncclDataType_t code = type.code;
    const Bytes &whole = inputs[me.rank], own = part(whole, 0, block), sent = part(inputs[root], 0, block);
    check("broadcast", at_root(own), sent, true,
          [&](void* in, void* out) { return ncclBroadcast(in, out, count, code, root, me.comm, me.stream); });
    check("all-gather", own, joined(blocks(0)), true,
          [&](void* in, void* out) { return ncclAllGather(in, out, count, code, me.comm, me.stream); });
    check("gather", own, at_root(joined(blocks(0))), true,
          [&](void* in, void* out) { return ncclGather(in, out, count, code, root, me.comm, me.stream); });
    check("scatter", at_root(whole), blocks(me.rank)[root], true,
          [&](void* in, void* out) { return ncclScatter(in, out, count, code, root, me.comm, me.stream); });
    check("all-to-all", whole, joined(blocks(me.rank)), true,
          [&](void* in, void* out) { return ncclAllToAll(in, out, count, code, me.comm, me.stream); });
    me.upload(extra, own);
    NCCL(ncclBcast(extra, count, code, root, me.comm, me.stream));
    MUST(me.download(extra, block) == sent);
    uneven_all_to_all();
  }

  // Blocks are sent from their usual places, some empty and most short, and arrive side by side.
  void uneven_all_to_all() {
    const auto length = [&](int from, int to) { return count * ((2 * from + to + 1) % 4) / 3; };
    std::vector<size_t> sent, from, received, to;
    Bytes expected;
    for (int peer = 0; peer < me.size; ++peer) {
      sent.push_back(length(me.rank, peer));
      from.push_back(peer * count);
      received.push_back(length(peer, me.rank));
      to.push_back(expected.size() / type.size);
      expected = joined({expected, part(inputs[peer], me.rank * block, received.back() * type.size)});
    }
    me.upload(first, inputs[me.rank]);
    for (unsigned char* out : {second, first}) {
      NCCL(ncclAllToAllv(first, sent.data(), from.data(), out, received.data(), to.data(), type.code, me.comm, me.stream));
      MUST(me.download(out, expected.size()) == expected);
    }
  }

  void reductions(ncclRedOp_t kind, ncclRedOp_t op) {
    const ncclDataType_t code = type.code;
    const Bytes own = part(inputs[me.rank], 0, block), total = type.reduce(blocks(0), factors, kind);
    check("all-reduce", own, total, false,
          [&](void* in, void* out) { return ncclAllReduce(in, out, count, code, op, me.comm, me.stream); });
    check("reduce", own, at_root(total), false,
          [&](void* in, void* out) { return ncclReduce(in, out, count, code, op, root, me.comm, me.stream); });
    check("reduce-scatter", inputs[me.rank], type.reduce(blocks(me.rank), factors, kind), false,
          [&](void* in, void* out) { return ncclReduceScatter(in, out, count, code, op, me.comm, me.stream); });
    const Bytes bias = part(inputs[me.rank], (me.size - 1) * block, block);
    me.upload(extra, bias);
    check("biased all-reduce", own, type.reduce({total, bias}, {}, kind < ncclAvg ? kind : ncclSum), false,
          [&](void* in, void* out) { return ncclAllReduceWithBias(in, out, count, code, op, me.comm, me.stream, extra); });
  }

  // Each rank has a factor of its own. Half of them keep it on the device, and set it only after making the operator.
  void scaled_reductions() {
    const bool is_on_device = (me.rank + type.code) % 2;
    void* factor = is_on_device ? me.allocate<unsigned char>(type.size) : factors[me.rank].data();
    ncclRedOp_t op;
    NCCL(ncclRedOpCreatePreMulSum(&op, factor, type.code, is_on_device ? ncclScalarDevice : ncclScalarHostImmediate, me.comm));
    if (is_on_device) me.upload(factor, factors[me.rank]);
    reductions(SCALED, op);
    NCCL(ncclRedOpDestroy(op, me.comm));
  }
};

static void check_everything(Rank& me) {
  const std::vector<Type> types = all_types();
  for (const Type& type : types) {
    Trial trial(me, type, SMALL + type.code);
    trial.moves();
    for (const ncclRedOp_t op : {ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg}) trial.reductions(op, op);
    trial.scaled_reductions();
  }
  Trial(me, types[ncclFloat32], 1).reductions(ncclSum, ncclSum);
  Trial(me, types[ncclFloat16], MEDIUM_BYTES / 2).reductions(ncclAvg, ncclAvg);
  Trial medium(me, types[ncclFloat64], MEDIUM_BYTES / 8);
  medium.moves();
  medium.scaled_reductions();
}

static void check_large_messages(Rank& me) {
  const std::vector<Type> types = all_types();
  Trial large(me, types[ncclInt64], (LARGE_BYTES + (me.size - 2) * (1 << 20)) / 8);
  large.moves();
  large.reductions(ncclSum, ncclSum);
}

// An output this large is written past the cache, in whole lines where it has them.
static void check_huge_message(Rank& me) {
  const int count = (2 << 20) + 7;
  std::vector<int> numbers(count), sums(count);
  for (int index = 0; index < count; ++index) numbers[index] = index + me.rank, sums[index] = 2 * index + 1;
  int* buffer = me.allocate<int>(count + me.rank) + me.rank;
  me.upload(buffer, numbers);
  NCCL(ncclAllReduce(buffer, buffer, count, ncclInt, ncclSum, me.comm, me.stream));
  MUST(me.download(buffer, count) == sums);
}

int main() {
  as_threads(1, check_everything);
  for (const int size : {2, 3, 4}) both_ways(size, check_everything);
  as_threads(3, check_large_messages);
  as_processes(2, check_large_messages);
  both_ways(2, check_huge_message);
  puts("ok");
}
