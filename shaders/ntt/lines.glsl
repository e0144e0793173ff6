// How a pass finds its lines in memory, and moves them to and from `elements`.

const uint BUNDLE_BYTES = BUNDLE * ELEMENT_BYTES;

struct Line {
  uint64_t batch, column;
  uint rest;
  bool exists;
};

uint64_t line_number(uint64_t number) { return MANY_LINES ? number : uint64_t(uint(number)); }

// Lines past the end repeat the last one, since every invocation must reach the barriers.
Line find_line(uint line_in_tile) {
  const uint64_t group = BACKWARDS ? ((args.lines - 1) >> LOG_LINES) - GROUP_INDEX : GROUP_INDEX;
  const uint64_t number = line_number((group << LOG_LINES) + line_in_tile);
  const uint64_t line = min(number, line_number(args.lines - 1));
  const uint64_t batch_and_rest = MANY_LINES ? line / COLUMNS : uint(line) / uint(COLUMNS);
  const uint64_t batch = batch_and_rest >> args.log_rest;
  return Line(batch, line_number(line - batch_and_rest * COLUMNS),
              uint(batch_and_rest - (batch << args.log_rest)), number == line);
}

// Returns the row of digit 0.
uint first_row(uint rest, uint digit_shift, uint reverses_rest) {
  if (reverses_rest != 0) rest = reverse_bits(rest, args.log_rest);
  return (rest >> digit_shift << digit_shift << LOG_SIZE) + low_bits(rest, digit_shift);
}

// Returns the digit as stored. Like the other functions of a point here, it adds over disjoint bits, which
// leaves one term that depends on the invocation and one that the compiler knows.
uint stored_digit(uint point, uint order) {
  return order == REVERSED ? reverse_bits(point, LOG_SIZE) : point;
}

Bundle elements[VALUES];

// Places are padded so that both a run of points and a run of their reversals fall in different banks.
uint staging_slot(uint line, uint point, uint log_run) {
  const uint slot = rank(line, point, LOG_SIZE, log_run);
  return slot + (slot >> (max(LOG_SIZE + 2 * log_run, 2 * LOG_BANKS) - LOG_BANKS) << log_run);
}

// Moves each of `elements` to the point whose number is its bit reversal.
void reverse_elements(Position position, uint log_run) {
#if ELEMENT_WORDS <= 2 && BUNDLE == 1
  EACH_VALUE(r) {
    [[unroll]] for (uint i = 0; i < ELEMENT_WORDS; ++i) transfers[r].words[i] = uint(elements[r] >> (32 * i));
    transfers[r].to_slot = staging_slot(position.line, reverse_bits(position.t, LOG_SIZE), log_run) +
                           staging_slot(0, reverse_bits(r * THREADS, LOG_SIZE), log_run);
    transfers[r].from_slot =
        staging_slot(position.line, position.t, log_run) + staging_slot(0, r * THREADS, log_run);
  }
  exchange(ELEMENT_WORDS);
  EACH_VALUE(r)
  elements[r] = Element(packUint2x32(uvec2(transfers[r].words[0], transfers[r].words[ELEMENT_WORDS - 1])));
#endif
}

// Whether to address a line's points, which lie `stride` bytes apart, relative to the first one. That saves
// looking up the slab of each point. Without slabs it pays where the compiler knows the stride, or where
// elements are bundled; elsewhere 32-bit indices take fewer registers.
bool uses_base_address(Buffer base, uint64_t first, uint64_t stride) {
  if (SLAB_BITS == 0) return KNOWN_COLUMNS != 0 || BUNDLE > 1;
  return in_one_slab(base, first, first + (SIZE - 1) * stride);
}

void load_digits(Buffer base, uint64_t first, uint row) {
  EACH_VALUE(r) {
    const uint digit = stored_digit(r * THREADS, DIGIT_IN);
    elements[r] = ZERO_BUNDLE;
    if (PADDED && row + (digit << SOURCE_SHIFT) >= args.source_rows) continue;
    elements[r] = load_bundle(base, index_of(first + digit * (COLUMNS << SOURCE_SHIFT)));
  }
}

void load_elements(Position position, Line line) {
  const uint rest = LOG_COSETS == 0 ? line.rest
                                    : (line.rest >> args.u_shift >> LOG_COSETS << args.u_shift) +
                                          low_bits(line.rest, args.u_shift);
  const uint row = first_row(rest, SOURCE_SHIFT, args.source_side.reverses_rest) +
                   (stored_digit(position.t, DIGIT_IN) << SOURCE_SHIFT);
  const uint64_t first = index_of((line.batch * args.source_rows + row) * COLUMNS + line.column);
  // Padding may begin past the last slab.
  if (!PADDED &&
      uses_base_address(args.source, BUNDLE_BYTES * first, BUNDLE_BYTES * COLUMNS << SOURCE_SHIFT)) {
    load_digits(tail_of(args.source, BUNDLE_BYTES * first), 0, row);
  } else {
    load_digits(args.source, first, row);
  }
}

void store_digits(Buffer base, uint64_t first) {
  EACH_VALUE(r)
  store_bundle(base, index_of(first + stored_digit(r * THREADS, DIGIT_OUT) * (COLUMNS << TARGET_SHIFT)),
               elements[r]);
}

void store_elements(Position position, Line line) {
  if (DIGIT_OUT == STAGED) reverse_elements(position, LOG_RUN_OUT);
  if (!line.exists) return;
  const uint row = first_row(line.rest, TARGET_SHIFT, args.target_side.reverses_rest) +
                   (stored_digit(position.t, DIGIT_OUT) << TARGET_SHIFT);
  const uint64_t first = index_of(((line.batch << args.log_rest << LOG_SIZE) + row) * COLUMNS + line.column);
  if (uses_base_address(args.target, BUNDLE_BYTES * first, BUNDLE_BYTES * COLUMNS << TARGET_SHIFT)) {
    store_digits(tail_of(args.target, BUNDLE_BYTES * first), 0);
  } else {
    store_digits(args.target, first);
  }
}
