// A constructor holds the loader's lock. This one waits for its kernels with no call to the runtime.
#include <stddef.h>

void launch_first(void);
void launch_others(void* stream);
int peek(void);

__attribute__((constructor)) static void launch_and_watch(void) {
  launch_first();
  launch_others(NULL);
  while (peek() != 1232) {}
}
