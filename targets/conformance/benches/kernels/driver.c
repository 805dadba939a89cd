// Checks that two builds of each kernel write the same bytes, and prints the least nanoseconds of a call of each.
// KERNELS lists their names. Each `name` is clang's, and `tdgen_name` is tdgen's.

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Every kernel's stride divides the length, and all buffers fit in the first-level cache.
enum { LENGTH = 6144, ROUNDS = 2000, CALLS = 32 };

typedef void Kernel(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t n);

static _Alignas(4096) uint8_t a[LENGTH], b[LENGTH], out[LENGTH];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

static void compare(const char *name, Kernel *ours, Kernel *theirs) {
  Kernel *both[] = {ours, theirs};
  static uint8_t results[2][LENGTH];
  for (int side = 0; side < 2; side++) {
    memset(results[side], 0x5a, LENGTH);
    both[side](results[side], a, b, LENGTH);
  }
  if (memcmp(results[0], results[1], LENGTH)) {
    fprintf(stderr, "the results of %s differ\n", name);
    exit(1);
  }

  double least[] = {INFINITY, INFINITY};
  for (int round = 0; round < ROUNDS; round++) {
    for (int side = 0; side < 2; side++) {
      double start = now();
      for (int call = 0; call < CALLS; call++) both[side](out, a, b, LENGTH);
      double time = (now() - start) / CALLS;
      if (time < least[side]) least[side] = time;
    }
  }
  printf("%s %f %f\n", name, least[0], least[1]);
}

int main(void) {
  for (int i = 0; i < LENGTH; i++) a[i] = rand() >> 8, b[i] = rand() >> 8;
  // The search for `b[0]` ends just before the end.
  for (int i = 0; i < LENGTH; i++) a[i] += a[i] == b[0];
  a[LENGTH - 5] = b[0];

#define X(name) \
  Kernel name, tdgen_##name; \
  compare(#name, tdgen_##name, name);
  KERNELS
}
