#include "answer.h"
#include "fetch.h"

__global__ void answer(int* out) { *out = ANSWER; }

int main() { printf("%d\n", fetch(answer)); }
