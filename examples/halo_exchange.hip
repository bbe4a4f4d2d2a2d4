// Diffusion on a ring that MPI ranks share, each with a device. The checksum does not depend on their number.
//   hipcc halo_exchange.hip $(mpicxx --showme:compile) $(mpicxx --showme:link) -o halo && mpirun -n 4 ./halo
#include <hip/hip_runtime.h>
#include <mpi.h>

#include <utility>
#include <vector>

#include "check.h"

// Cells 0 and count + 1 are the neighbours' edges.
__global__ void diffuse(const unsigned* old, unsigned* next, int count) {
  int i = 1 + blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= count) next[i] = (old[i - 1] + 2 * old[i] + old[i + 1]) / 4;
}

int main(int argc, char** argv) {
  const int cells = 1 << 16, steps = 50;
  int rank, ranks, devices;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  CHECK(hipGetDeviceCount(&devices));
  CHECK(hipSetDevice(rank % devices));

  const int first = long(cells) * rank / ranks, count = long(cells) * (rank + 1) / ranks - first;
  const size_t bytes = (count + 2) * sizeof(unsigned);
  std::vector<unsigned> part(count + 2);
  for (int i = 0; i < count; ++i) part[i + 1] = (first + i) * 2654435761u >> 8;
  unsigned *old, *next;
  CHECK(hipMalloc(&old, bytes));
  CHECK(hipMalloc(&next, bytes));
  CHECK(hipMemcpy(old, part.data(), bytes, hipMemcpyHostToDevice));

  auto pass = [&](int edge, int to, int halo, int from) {
    unsigned value;
    CHECK(hipMemcpy(&value, old + edge, sizeof value, hipMemcpyDeviceToHost));
    MPI_Sendrecv_replace(&value, 1, MPI_UNSIGNED, to, 0, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    CHECK(hipMemcpy(old + halo, &value, sizeof value, hipMemcpyHostToDevice));
  };
  const int left = (rank + ranks - 1) % ranks, right = (rank + 1) % ranks;
  for (int step = 0; step < steps; ++step) {
    pass(1, left, count + 1, right);
    pass(count, right, 0, left);
    diffuse<<<(count + 255) / 256, 256>>>(old, next, count);
    CHECK(hipGetLastError());
    std::swap(old, next);
  }

  CHECK(hipMemcpy(part.data(), old, bytes, hipMemcpyDeviceToHost));
  unsigned long mine = 0, checksum;
  for (int i = 0; i < count; ++i) mine += (first + i + 1ul) * part[i + 1];
  MPI_Reduce(&mine, &checksum, 1, MPI_UNSIGNED_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0) printf("checksum %lu\n", checksum);
  MPI_Finalize();
}
