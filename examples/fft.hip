// Finds the pitch of a tone with hipFFT.    rosehip run fft.hip -lhipfft
#include <hip/hip_runtime.h>
#include <hipfft/hipfft.h>

#include <algorithm>
#include <vector>

#include "check.h"

__global__ void play(int samples, float hertz, float* signal) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < samples) signal[i] = sinpif(2 * hertz * i / samples);
}

int main() {
  // The signal lasts one second, so element k of its spectrum is for k hertz.
  const int samples = 44'100;
  std::vector<hipfftComplex> spectrum(samples / 2 + 1);
  const size_t spectrum_bytes = spectrum.size() * sizeof(hipfftComplex);

  float* signal;
  hipfftComplex* device_spectrum;
  CHECK(hipMalloc(&signal, samples * sizeof(float)));
  CHECK(hipMalloc(&device_spectrum, spectrum_bytes));
  play<<<(samples + 255) / 256, 256>>>(samples, 440, signal);
  CHECK(hipGetLastError());

  hipfftHandle plan;
  if (hipfftPlan1d(&plan, samples, HIPFFT_R2C, 1) != HIPFFT_SUCCESS) return 1;
  if (hipfftExecR2C(plan, signal, device_spectrum) != HIPFFT_SUCCESS) return 1;
  CHECK(hipMemcpy(spectrum.data(), device_spectrum, spectrum_bytes, hipMemcpyDeviceToHost));
  hipfftDestroy(plan);
  CHECK(hipFree(signal));
  CHECK(hipFree(device_spectrum));

  const auto is_quieter = [](hipfftComplex a, hipfftComplex b) { return hipCabsf(a) < hipCabsf(b); };
  const int pitch = std::max_element(spectrum.begin(), spectrum.end(), is_quieter) - spectrum.begin();
  printf("the tone is at %d Hz\n", pitch);
  return pitch != 440;
}
