// The kernels of `kernels.rs`, operation for operation.

#include <stddef.h>
#include <stdint.h>

#define VECTOR(name, element, lanes) typedef element name __attribute__((ext_vector_type(lanes), aligned(1), may_alias))
VECTOR(v32i1, _Bool, 32);
VECTOR(v16i8, int8_t, 16);
VECTOR(v16u8, uint8_t, 16);
VECTOR(v32u8, uint8_t, 32);
VECTOR(v16u16, uint16_t, 16);
VECTOR(v32u16, uint16_t, 32);
VECTOR(v8i32, int32_t, 8);
VECTOR(v16i32, int32_t, 16);
VECTOR(v8u32, uint32_t, 8);
VECTOR(v8u64, uint64_t, 8);

#define KERNEL(name) void name(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t n)
#define AT(type, address) (*(type *)(address))
#define CONVERT(type, value) __builtin_convertvector(value, type)
#define SHUFFLE __builtin_shufflevector
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < count; i++)

#define FOUR(lane) lane, lane, lane, lane

KERNEL(blend) {
  size_t i = 0;
  do {
    v32u8 over = AT(v32u8, a + i), under = AT(v32u8, b + i);
    v32u8 alpha = SHUFFLE(over, over, FOUR(3), FOUR(7), FOUR(11), FOUR(15), FOUR(19), FOUR(23), FOUR(27), FOUR(31));
    v32u16 sum = CONVERT(v32u16, over) * CONVERT(v32u16, alpha) + CONVERT(v32u16, under) * CONVERT(v32u16, ~alpha) + 128;
    AT(v32u8, out + i) = CONVERT(v32u8, (sum + (sum >> 8)) >> 8);
  } while ((i += 32) < n);
}

#define THIRDS(at) at, at + 3, at + 6, at + 9
#define CHANNEL(at) CONVERT(v16u16, SHUFFLE(low, high, THIRDS(at), THIRDS(at + 12), THIRDS(at + 24), THIRDS(at + 36)))

KERNEL(grey) {
  size_t i = 0;
  do {
    v32u8 low = AT(v32u8, a + i);
    v16u8 rest = AT(v16u8, a + i + 32);
    v32u8 high = SHUFFLE(rest, rest, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, FOUR(FOUR(-1)));
    AT(v16u8, out) = CONVERT(v16u8, (CHANNEL(0) * 77 + CHANNEL(1) * 150 + CHANNEL(2) * 29 + 128) >> 8);
    out += 16;
  } while ((i += 48) < n);
}

#define PRODUCTS CONVERT(v16i32, AT(v16i8, a + i)) * CONVERT(v16i32, AT(v16i8, b + i))

KERNEL(dot) {
  size_t i = 0;
  v16i32 sums = 0;
  do {
    sums += PRODUCTS;
  } while ((i += 16) < n);
  AT(int32_t, out) = __builtin_reduce_add(sums);
}

KERNEL(dot_by_pairs) {
  size_t i = 0;
  v8i32 sums = 0;
  do {
    v16i32 products = PRODUCTS;
    sums += products.even + products.odd;
  } while ((i += 16) < n);
  AT(int32_t, out) = __builtin_reduce_add(sums);
}

KERNEL(find_byte) {
  size_t i = 0;
  v32u8 wanted = *b;
  do {
    uint32_t found = __builtin_bit_cast(uint32_t, CONVERT(v32i1, AT(v32u8, a + i) == wanted));
    if (found) {
      AT(uint64_t, out) = i + __builtin_ctz(found);
      return;
    }
  } while ((i += 32) < n);
  AT(uint64_t, out) = n;
}

KERNEL(xxh3) {
  size_t i = 0;
  v8u64 sums = AT(v8u64, out);
  do {
    v8u64 data = AT(v8u64, a + i), keyed = data ^ AT(v8u64, b + (i >> 3));
    sums = sums + SHUFFLE(data, data, 1, 0, 3, 2, 5, 4, 7, 6) + (keyed & 0xffffffff) * (keyed >> 32);
  } while ((i += 64) < n);
  AT(v8u64, out) = sums;
}

#define MIX(sum, added, mixed, count) \
  x[sum] += x[added], x[mixed] = __builtin_elementwise_fshl(x[mixed] ^ x[sum], x[mixed] ^ x[sum], (v8u32)count)
#define QUARTER(p, q, r, s) MIX(p, q, s, 16), MIX(r, s, q, 12), MIX(p, q, s, 8), MIX(r, s, q, 7)

static inline __attribute__((always_inline)) void transpose(v8u32 *rows) {
  v8u32 pairs[8], fours[8];
  UNROLLED(k, 4) {
    pairs[2 * k] = SHUFFLE(rows[2 * k], rows[2 * k + 1], 0, 8, 1, 9, 4, 12, 5, 13);
    pairs[2 * k + 1] = SHUFFLE(rows[2 * k], rows[2 * k + 1], 2, 10, 3, 11, 6, 14, 7, 15);
  }
  UNROLLED(k, 4) {
    int first = k / 2 * 4 + k % 2;
    fours[2 * k] = SHUFFLE(pairs[first], pairs[first + 2], 0, 1, 8, 9, 4, 5, 12, 13);
    fours[2 * k + 1] = SHUFFLE(pairs[first], pairs[first + 2], 2, 3, 10, 11, 6, 7, 14, 15);
  }
  UNROLLED(k, 4) {
    rows[k] = SHUFFLE(fours[k], fours[k + 4], 0, 1, 2, 3, 8, 9, 10, 11);
    rows[k + 4] = SHUFFLE(fours[k], fours[k + 4], 4, 5, 6, 7, 12, 13, 14, 15);
  }
}

#define INITIAL(word) (word == 12 ? counters : (v8u32)AT(uint32_t, b + 4 * word))

KERNEL(chacha) {
  size_t i = 0;
  v8u32 counters = AT(uint32_t, b + 48) + (v8u32){0, 1, 2, 3, 4, 5, 6, 7};
  do {
    v8u32 x[16];
    UNROLLED(word, 16) x[word] = INITIAL(word);
    uint32_t rounds = 0;
    do {
      QUARTER(0, 4, 8, 12), QUARTER(1, 5, 9, 13), QUARTER(2, 6, 10, 14), QUARTER(3, 7, 11, 15);
      QUARTER(0, 5, 10, 15), QUARTER(1, 6, 11, 12), QUARTER(2, 7, 8, 13), QUARTER(3, 4, 9, 14);
    } while ((rounds += 2) < 20);
    UNROLLED(half, 2) {
      UNROLLED(k, 8) x[8 * half + k] += INITIAL((8 * half + k));
      transpose(x + 8 * half);
      UNROLLED(block, 8) {
        size_t at = i + 64 * block + 32 * half;
        AT(v8u32, out + at) = AT(v8u32, a + at) ^ x[8 * half + block];
      }
    }
    counters += 8;
  } while ((i += 512) < n);
}
