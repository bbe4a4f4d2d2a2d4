/* Opens, uses and closes libraries with kernels, from a program that does not link HIP itself. */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char** argv) {
  void* libraries[8];
  for (int round = 0; round < 3; ++round) {
    for (int i = 1; i < argc; ++i)
      if (!(libraries[i] = dlopen(argv[i], RTLD_NOW))) return puts(dlerror()), 1;
    for (int i = 1; i < argc; ++i) {
      printf("%d ", ((int (*)(void))dlsym(libraries[i], "plugin"))());
      dlclose(libraries[i]);
    }
  }
}
