// Tip5 by a team. Words are below P between rounds, and a row of the matrix sums to less than 2^20. Row r of
// the table holds the constants of round r.

Word permute_in_team(Word word, Buffer table) {
  [[dont_unroll]] for (uint round = 0; round < ROUNDS; ++round) {
    const Element constant = table_entry(table, round, MEMBER);
    // Members that took different branches would wait for each other, so each does both.
    const uint64_t looked_up = look_up(word), power = seventh_power(word);
    word = mix_words(MEMBER < LOOKUP_WORDS ? looked_up : power, constant);
  }
  return word;
}
