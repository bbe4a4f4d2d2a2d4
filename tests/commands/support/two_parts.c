#include <stdio.h>

int one(void), two(void);

int main(void) {
  int class = one(); /* Not C++. */
  printf("%d %d\n", class, two());
}
