// Loads a library of kernels. With a second argument, it launches them and unloads the library at once.
#include <dlfcn.h>
#include <stddef.h>

int main(int count, char** arguments) {
  void* library = dlopen(arguments[1], RTLD_NOW);
  if (library == NULL) return 1;
  if (count == 2) return ((void (*)(void))dlsym(library, "print"))(), 0;
  ((void (*)(void))dlsym(library, "launch_first"))();
  ((void (*)(void*))dlsym(library, "launch_others"))(NULL);
  return dlclose(library);
}
