// A finding in a Fourier transform is the caller's.
// flags: -lhipfft
#include <hipfft/hipfft.h>

#include "../support/buffer.h"
#include "../support/host.h"

#define FFT(call) MUST((call) == HIPFFT_SUCCESS)

// From N reals to N / 2 + 1 complex numbers, which are this many floats.
constexpr int SPECTRUM = N + 2;

struct Plan {
  hipfftHandle handle;
  QUIET explicit Plan(hipStream_t stream = nullptr) {
    FFT(hipfftPlan1d(&handle, N, HIPFFT_R2C, 1));
    FFT(hipfftSetStream(handle, stream));
  }
  QUIET ~Plan() { FFT(hipfftDestroy(handle)); }
  QUIET operator hipfftHandle() const { return handle; }
};

QUIET hipfftComplex* as_complex(float* parts) { return reinterpret_cast<hipfftComplex*>(parts); }

BUG(spectrum_lacks_its_last_element) {
  Buffer<float> signal(N, 1), spectrum(fixed ? SPECTRUM : N, 0);
  FFT(hipfftExecR2C(Plan(), signal, as_complex(spectrum)));
  EXPECT(spectrum.at(0) == N);
}

BUG(transform_does_not_wait_for_its_input) {
  Buffer<float> signal(N, 1), spectrum(SPECTRUM, 0);
  Stream producer, consumer;
  OK(hipDeviceSynchronize());
  OK(hipMemsetAsync(signal, 0, N * sizeof(float), producer));
  linger();
  if (fixed) order(producer, consumer);
  FFT(hipfftExecR2C(Plan(consumer), signal, as_complex(spectrum)));
  OK(hipDeviceSynchronize());
}

CORRECT(two_streams_transform_the_columns_of_one_matrix) {
  Buffer<float> matrix(4 * N, 1);
  Stream streams[2];
  int length = N;
  hipfftHandle plan;
  FFT(hipfftPlanMany(&plan, 1, &length, &length, 2, 1, &length, 2, 1, HIPFFT_C2C, 1));
  OK(hipDeviceSynchronize());
  for (int column : {0, 1}) {
    FFT(hipfftSetStream(plan, streams[column]));
    FFT(hipfftExecC2C(plan, as_complex(matrix) + column, as_complex(matrix) + column, HIPFFT_FORWARD));
  }
  FFT(hipfftDestroy(plan));
  OK(hipDeviceSynchronize());
  MUST(matrix.at(0) == N && matrix.at(2) == N);
}
