// The permutation that the macro VARIANT_<name> names. Every permutation gives:
//
//   Word, load_word, store_word  a word of its state, as field_words.glsl and keccak.glsl describe
//   to_word, from_word           between a word in memory and one that is worked on
//   FILLER                       the word that follows two digests in a compression
//   pack_word                    the word that a block of data puts in the state
//   prepare_permutation()        for the whole workgroup to call, before anything else
//   permute(state, constants)    with the table that engine/kernels/hash/permutation_table.cpp lays out
//   sample_after                 what its transcript gives once it has observed a witness
//
// The permutations' loops stay rolled so that a kernel's inner work fits 32 KiB of code. Past that, an H100
// waits for instructions, and takes up to twice as long.
//
// Specialisation constants below 8 are the permutation's, and a kernel's own follow.

#include "generated/hash/constants.glsl"
