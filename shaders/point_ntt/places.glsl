// The butterflies of a stage are numbered, and butterfly j has the ends 2 j and 2 j + 1.

// Returns the row of an end. A butterfly joins two rows that are 2^log_distance apart. If `reversed_bits` is
// not 0, the rows are stored in bit-reversed order, and their numbers have so many bits.
uint place_of_end(uint end, uint log_distance, uint reversed_bits) {
  const uint offset = low_bits(end / 2, log_distance);
  const uint row = 2 * (end / 2 - offset) + (end % 2 << log_distance) + offset;
  return reversed_bits == 0 ? row : reverse_bits(row, reversed_bits);
}
