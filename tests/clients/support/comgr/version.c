#include <amd_comgr/amd_comgr.h>
#include <stdio.h>

int main(void) {
  size_t major, minor;
  amd_comgr_get_version(&major, &minor);
  printf("%zu.%zu\n", major, minor);
}
