/* Prints ROCm's version as the package, the header and the library give it, and then its path. */
#include <rocm-core/rocm_getpath.h>
#include <rocm-core/rocm_version.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  unsigned major, minor, patch, length;
  char* path;
  if (getROCmVersion(&major, &minor, &patch) != VerSuccess) return 1;
  if (getROCmInstallPath(&path, &length) != PathSuccess || length != strlen(path)) return 2;
  printf("%s %d.%d.%d ", PACKAGE_VERSION, ROCM_VERSION_MAJOR, ROCM_VERSION_MINOR, ROCM_VERSION_PATCH);
  printf("%u.%u.%u %s %s", major, minor, patch, path, ROCM_BUILD_INFO);
  free(path);
  return printBuildInfo();
}
