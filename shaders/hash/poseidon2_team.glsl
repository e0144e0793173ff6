// Poseidon2 by a team, for the published layers over a field of one word. Words are below P throughout. The
// matrix is the external one, whose rows sum to at most 49. Row r of the table holds what round r adds to
// each word, and then come a row of zeros and the diagonal.

// A round on 16 words of 31 bits is so short that it takes a quarter longer in a loop on an H100. Copies of
// longer ones would crowd the instruction cache.
#if ELEMENT_BYTES == 4 && STATE_ROOM == 16
#define EACH_ROUND(first, end) [[unroll]] for (uint round = first; round < end; ++round)
#else
#define EACH_ROUND(first, end) [[dont_unroll]] for (uint round = first; round < end; ++round)
#endif

const uint FIRST_FINAL = INITIAL_ROUNDS + PARTIAL_ROUNDS, ROUNDS = FIRST_FINAL + FINAL_ROUNDS;

// Every member keeps its own copy of the first word, so that the S-box need not wait for shared memory. As
// the diagonal starts with -2, the internal matrix gives s_0 <- (s_1 + s_2 + ...) - s_0. The other words are
// posted before the sum is added to them, which keeps shared memory out of the dependency chain of the
// S-boxes; their total is then below 46 P.
Word partial_rounds_in_team(Word word, Buffer table) {
  const Element diagonal = table_entry(table, ROUNDS + 1, MEMBER);
  const Element last_constant = table_entry(table, FIRST_FINAL, MEMBER);
  post(word);
  Element first = posted(TEAM, 0), sum = ZERO;
  EACH_ROUND(INITIAL_ROUNDS, FIRST_FINAL) {
    const Element first_constant = table_entry(table, round + 1, 0);
    const Element scaled = multiply(word, diagonal), power = sbox(first);
    Total total = total_of(sum) * uint(STATE_LENGTH - 1);
    [[unroll]] for (int i = 1; i < STATE_LENGTH; ++i) total += total_of(posted(TEAM, i));
    const Element others = reduce_total(total);
    first = subtract(add(others, first_constant), power);
    sum = add(others, power);
    word = add(scaled, sum);
    post(scaled);
  }
  word = add(word, last_constant);
  return MEMBER == 0 ? first : word;
}

// Each round ends by adding the constants of the next round.
Word full_rounds_in_team(Word word, Buffer table, uint first, uint end) {
  EACH_ROUND(first, end) {
    const Element constant = table_entry(table, round + 1, MEMBER);
    word = mix_words(sbox(word), constant);
  }
  return word;
}

Word permute_in_team(Word word, Buffer table) {
  word = mix_words(word, table_entry(table, 0, MEMBER));
  word = full_rounds_in_team(word, table, 0, INITIAL_ROUNDS);
  word = partial_rounds_in_team(word, table);
  return full_rounds_in_team(word, table, FIRST_FINAL, ROUNDS);
}
