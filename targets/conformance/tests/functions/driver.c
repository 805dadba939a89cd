// Reads a record, calls the function that it names on its bytes, and writes those back, until the input ends.
// It has no C library, so it also has the library functions that compiled code may call.

typedef unsigned long u64;
typedef unsigned __int128 u128;
typedef void Function(void *memory, const void *functions);
extern Function *const functions[];

// The stack has room for the largest frame.
__asm__(".bss\n.balign 64\n.zero 0x4000000\nstack:\n.text\n.globl _start\n_start:");
long system_call(long first, void *second, long third, long number);
#if defined __x86_64__
enum { READ = 0, WRITE = 1, EXIT = 60 };
__asm__("lea stack(%rip), %rsp\ncall serve\nsystem_call: mov %rcx, %rax\nsyscall\nret");
#elif defined __aarch64__
enum { READ = 63, WRITE = 64, EXIT = 93 };
__asm__("ldr x0, =stack\nmov sp, x0\nbl serve\nsystem_call: mov x8, x3\nsvc #0\nret\n.ltorg");
#else
enum { READ = 63, WRITE = 64, EXIT = 93 };
__asm__("lla sp, stack\ncall serve\nsystem_call: mv a7, a3\necall\nret");
#endif

void serve(void) {
  static _Alignas(64) char memory[1 << 20];
  struct { unsigned function, length; } head;
  while (system_call(0, &head, sizeof head, READ) == sizeof head) {
    system_call(0, memory, head.length, READ);
    functions[head.function](memory, functions);
    system_call(1, memory, head.length, WRITE);
  }
  system_call(0, 0, 0, EXIT);
}

u128 __udivti3(u128 a, u128 b) {
  u128 quotient = 0, rest = 0;
  for (int bit = 127; bit >= 0; bit--) {
    int carries = rest >> 127;
    rest = rest << 1 | (a >> bit & 1);
    if (carries || rest >= b) rest -= b, quotient |= (u128)1 << bit;
  }
  return quotient;
}

__int128 __divti3(__int128 a, __int128 b) {
  u128 quotient = __udivti3(a < 0 ? -(u128)a : a, b < 0 ? -(u128)b : b);
  return (a < 0) == (b < 0) ? quotient : -quotient;
}

u128 __umodti3(u128 a, u128 b) { return a - __udivti3(a, b) * b; }
u128 __modti3(u128 a, u128 b) { return a - __divti3(a, b) * b; }

// `large` is the least number whose neighbours are all whole. Adding zero quiets a NaN.
#define ROUNDINGS(T, f, large)                                                            \
  T roundeven##f(T x) {                                                                   \
    T size = __builtin_fabs##f(x);                                                        \
    return size < large ? __builtin_copysign##f(size + large - large, x) : x + 0;         \
  }                                                                                       \
  T floor##f(T x) { T near = roundeven##f(x); return near > x ? near - 1 : near; }        \
  T ceil##f(T x) { return -floor##f(-x); }                                                \
  T trunc##f(T x) { return x < 0 ? ceil##f(x) : floor##f(x); }                            \
  T round##f(T x) {                                                                       \
    T whole = trunc##f(x);                                                                \
    return __builtin_fabs##f(x - whole) >= 0.5f ? whole + __builtin_copysign##f(1, x) : whole; \
  }
ROUNDINGS(float, f, 0x1p23f)
ROUNDINGS(double, , 0x1p52)
