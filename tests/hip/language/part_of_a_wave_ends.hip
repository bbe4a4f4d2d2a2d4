// On AMD, s_endpgm in a branch also ends the lanes that did not take it. That is reported, and never run otherwise.
// fails: the kernel is wrong
// output: Only part of a wave reached s_endpgm
#include "support/check.h"

int main() {
  int* out = managed<int>(32);
  for_each(32, [=] __device__(int i) {
    if (i >= 20) __builtin_amdgcn_endpgm();
    out[i] = 1;
  });
  return verdict();
}
