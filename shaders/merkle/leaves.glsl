// Returns the index of a row's digest. Leaf i covers the rows i, i + 2^log_leaves, ... Their digests are
// stored side by side, so that ordinary layers compress them to the leaf. With one row per leaf, there may be
// fewer than 2^log_leaves leaves.
uint64_t digest_place(uint64_t row, uint log_leaves, uint log_rows_per_leaf) {
  return (row & (1ul << log_leaves) - 1) << log_rows_per_leaf | row >> log_leaves;
}
