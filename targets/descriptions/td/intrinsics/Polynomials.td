// Arithmetic on polynomials whose coefficients are bits, for the semantics of intrinsics.
#ifndef TDGEN_INTRINSICS_POLYNOMIALS_TD
#define TDGEN_INTRINSICS_POLYNOMIALS_TD

include "tdgen/Target.td"

// The divisors of CRC-32 and CRC-32C, with the highest power in the lowest bit.
defvar Crc32Divisor = 0xedb88320;
defvar Crc32cDivisor = 0x82f63b78;

// The i32 checksum `$crc`, once it has taken in the low `count` bits of `data`, whose other bits are zero.
// A checksum is linear, so each of those bits adds its own remainder.
class CrcSteps<int divisor, int count, dag data> {
  defvar mixed = (xor $crc, data);
  defvar remainders = !foreach(at, !range(count), !foldl(!shl(1, at), !range(count), rest, step,
                                                         !xor(!srl(rest, 1), !if(!and(rest, 1), divisor, 0))));
  defvar rows = !foreach(at, !range(count), (and (ashr (shl mixed, !sub(31, at)), 31), remainders[at]));
  defvar all = !if(!lt(count, 32), !listconcat([(lshr mixed, count)], rows), rows);
  dag Value = !foldl(!head(all), !tail(all), sum, row, (xor sum, row));
}

// The product with no carries of two values of one type, where `b` has `count` bits.
class CarrylessProduct<Type type, int count, dag a, dag b> {
  defvar top = !sub(type.ElementBits, 1);
  defvar rows = !foreach(at, !range(count), (and (shl a, at), (ashr (shl b, !sub(top, at)), top)));
  dag Value = !foldl(!head(rows), !tail(rows), sum, row, (xor sum, row));
}

#endif
