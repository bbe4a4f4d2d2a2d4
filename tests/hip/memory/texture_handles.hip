// The host's side of textures: objects in both spellings, views, references, and what is refused.
// module: support/texture_module.hip
#include <vector>

#include "../language/support/check.h"

#define REFUSED(call) EXPECT((call) == hipErrorInvalidValue && hipGetLastError() == hipErrorInvalidValue)

texture<float> line;
texture<float, hipTextureType2D> sheet;

__global__ void fetch_line(float* out, int index) { *out = tex1Dfetch(line, index); }
__global__ void sample_sheet(float* out, float x, float y) { *out = tex2D(sheet, x, y); }
__global__ void sample(float* out, hipTextureObject_t image, float x, float y) { *out = tex2D<float>(image, x, y); }
__global__ void sample_layer(unsigned* out, hipTextureObject_t image, int layer) { *out = tex2DLayered<unsigned>(image, 1, 0, layer); }

constexpr size_t WIDTH = 64, HEIGHT = 8, PITCH = WIDTH * sizeof(float);
static const hipChannelFormatDesc FLOATS = hipCreateChannelDesc<float>();
static float *numbers, *out;

static float result() {
  must(hipDeviceSynchronize());
  return *out;
}

static hipArray_t array_of_numbers(size_t height, size_t layers) {
  hipArray_t array;
  must(hipMalloc3DArray(&array, &FLOATS, {WIDTH, height, layers}, layers ? hipArrayLayered : 0));
  hipMemcpy3DParms copy = {};
  copy.dstArray = array;
  copy.srcPtr = make_hipPitchedPtr(numbers, PITCH, WIDTH, height);
  copy.extent = {WIDTH, height, layers ? layers : 1};
  copy.kind = hipMemcpyDefault;
  must(hipMemcpy3D(&copy));
  return array;
}

static void both_spellings_make_the_same_object() {
  HIP_RESOURCE_DESC resource = {};
  resource.resType = HIP_RESOURCE_TYPE_PITCH2D;
  resource.res.pitch2D = {numbers, HIP_AD_FORMAT_FLOAT, 1, 10, HEIGHT, PITCH};
  HIP_TEXTURE_DESC sampling = {};
  sampling.addressMode[1] = HIP_TR_ADDRESS_MODE_BORDER;
  sampling.borderColor[0] = -1;
  hipTextureObject_t image;
  must(hipTexObjectCreate(&image, &resource, &sampling, nullptr));
  sample<<<1, 1>>>(out, image, 12, 2);
  EXPECT(result() == 2 * WIDTH + 9, "wrapping needs normalised coordinates, and else clamps");
  sample<<<1, 1>>>(out, image, 0, HEIGHT);
  EXPECT(result() == 0, "AMD's GPUs ignore the border's colour");

  hipResourceDesc rows;
  hipTextureDesc modes;
  must(hipGetTextureObjectResourceDesc(&rows, image));
  must(hipGetTextureObjectTextureDesc(&modes, image));
  EXPECT(rows.resType == hipResourceTypePitch2D && rows.res.pitch2D.width == 10 && rows.res.pitch2D.desc.x == 32);
  EXPECT(modes.addressMode[1] == hipAddressModeBorder && modes.readMode == hipReadModeNormalizedFloat);
  resource = {};
  must(hipTexObjectGetResourceDesc(&resource, image));
  EXPECT(resource.res.pitch2D.format == HIP_AD_FORMAT_FLOAT && resource.res.pitch2D.pitchInBytes == PITCH);
  must(hipDestroyTextureObject(image));
  REFUSED(hipDestroyTextureObject(image));
  REFUSED(hipGetTextureObjectTextureDesc(&modes, image));

  const auto create_with = [&](auto change) {
    hipResourceDesc changed = rows;
    change(changed.res.pitch2D);
    return hipCreateTextureObject(&image, &changed, &modes, nullptr);
  };
  REFUSED(create_with([](auto& rows) { rows.height = HEIGHT + 1; }));
  REFUSED(create_with([](auto& rows) { rows.width = ~size_t(0); }));
  REFUSED(create_with([](auto& rows) { rows.pitchInBytes = 44; }));
  REFUSED(create_with([](auto& rows) { rows.devPtr = numbers + 1; }));
  REFUSED(create_with([](auto& rows) { rows.desc.y = 8; }));
}

static void a_view_picks_layers_and_a_format() {
  hipResourceDesc resource = {};
  resource.res.array.array = array_of_numbers(2, 4);
  hipResourceViewDesc view = {hipResViewFormatUnsignedInt1, WIDTH, 2, 4, 0, 0, 2, 3};
  const hipTextureDesc sampling = {};
  hipTextureObject_t image;
  must(hipCreateTextureObject(&image, &resource, &sampling, &view));
  sample_layer<<<1, 1>>>(reinterpret_cast<unsigned*>(out), image, 1);
  EXPECT(result() == 6 * WIDTH + 1);
  view.lastLayer = 4;
  REFUSED(hipCreateTextureObject(&image, &resource, &sampling, &view));
  view.lastLayer = 3, view.format = hipResViewFormatFloat2;
  REFUSED(hipCreateTextureObject(&image, &resource, &sampling, &view));

  hipSurfaceObject_t surface;
  must(hipCreateSurfaceObject(&surface, &resource));
  must(hipDestroySurfaceObject(surface));
  must(hipFreeArray(resource.res.array.array));
  REFUSED(hipCreateSurfaceObject(&surface, &resource));
}

static void a_queued_kernel_keeps_its_binding() {
  size_t offset = 1;
  must(hipBindTexture(nullptr, line, numbers));
  fetch_line<<<1, 1>>>(out, WIDTH * HEIGHT - 1);
  REFUSED(hipBindTexture(nullptr, line, numbers + 3));
  must(hipBindTexture(&offset, line, numbers + 3, 8));
  EXPECT(result() == WIDTH * HEIGHT - 1);
  fetch_line<<<1, 1>>>(out, offset / sizeof(float) + 1);
  EXPECT(result() == 4);
  fetch_line<<<1, 1>>>(out, 2);
  EXPECT(result() == 0);
  must(hipUnbindTexture(line));

  sheet.filterMode = hipFilterModeLinear;
  must(hipBindTextureToArray(sheet, array_of_numbers(HEIGHT, 0)));
  sample_sheet<<<1, 1>>>(out, 1, 1.5f);
  EXPECT(result() == WIDTH + 0.5f);
}

static void a_module_has_references_and_managed_variables(const char* path) {
  hipModule_t module;
  hipFunction_t kernel;
  hipTexRef reference, again;
  must(hipModuleLoad(&module, path));
  must(hipModuleGetFunction(&kernel, module, "sample"));
  must(hipModuleGetTexRef(&reference, module, "image"));
  must(hipModuleGetTexRef(&again, module, "image"));
  EXPECT(again == reference && hipModuleGetTexRef(&again, module, "absent") == hipErrorNotFound);
  must(hipTexRefSetFlags(reference, HIP_TRSF_NORMALIZED_COORDINATES));
  must(hipTexRefSetAddressMode(reference, 0, hipAddressModeMirror));
  hipArray_t array = array_of_numbers(HEIGHT, 0), bound;
  must(hipTexRefSetArray(reference, array, HIP_TRSA_OVERRIDE_FORMAT));
  void* arguments[] = {&out};
  must(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments, nullptr));
  EXPECT(result() == WIDTH + 48);
  unsigned flags;
  must(hipTexRefGetFlags(&flags, reference));
  must(hipTexRefGetArray(&bound, reference));
  EXPECT(flags == HIP_TRSF_NORMALIZED_COORDINATES && bound == array);

  void* samples;
  size_t bytes;
  must(hipModuleGetGlobal(&samples, &bytes, module, "samples"));
  EXPECT(bytes == 3 * sizeof(int) && static_cast<int*>(samples)[0] == 0 && static_cast<int*>(samples)[2] == 41);
}

int main(int, char** arguments) {
  out = managed<float>(1);
  numbers = managed<float>(WIDTH * HEIGHT);
  for (size_t i = 0; i < WIDTH * HEIGHT; ++i) numbers[i] = i;
  both_spellings_make_the_same_object();
  a_view_picks_layers_and_a_format();
  a_queued_kernel_keeps_its_binding();
  a_module_has_references_and_managed_variables(arguments[1]);
  return verdict();
}
