// One layer of a permutation on each row, whose words first move by multiples of P as far as the layer
// allows.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "hash/permutation.glsl"

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer constants;
  Buffer source;
  Buffer target;
  uint layer;
}
args;

const uint SBOX = 0, MATRIX = 1;

#if defined(IN_DOUBLES)
void apply_layer(inout State state, uint row) {
  Doubles x;
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
    const double far = double(state[i]) + (i % 2 == 0 ? 48.0lf : -49.0lf) * P;
    const int with_addend = odd_power(loose(far), SBOX_DEGREE) + (i % 4 < 2 ? 1 : -1) * int(P / 2);
    x[i] = args.layer == SBOX ? with_addend : int(state[i] - row % 2 * P);
  }
  if (args.layer == MATRIX) external_layer(x);
  state = reduced(x);
}
#elif ELEMENT_BYTES == 4
void apply_layer(inout State state, uint row) {
  if (args.layer == SBOX) {
    [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) state[i] =
        sbox(int(state[i] - i % 2 * P), uvec2(P - 1, 0));
  } else if (args.layer == MATRIX) {
    external_layer_less_p(state);
    lift_all(state);
  } else {
    pair_up(state);
    internal_layer(state, true);
    internal_layer(state, false);
    unpair(state);
  }
}
#elif defined(DESIGN_poseidon2_goldilocks)
// The halves (2^32 + 1, 2^32 - 2) stand for zero. Rows take all four pairs of signs for the first word and
// the rest.
void apply_layer(inout State state, uint row) {
  const int64_t reach = args.layer == SBOX ? (1 << 26) - 1 : args.layer == MATRIX ? 1 : 55;
  LooseState x;
  EACH_WORD(i) {
    const int64_t multiple = (row >> min(i, 1) & 1) == 0 ? reach : -reach;
    x[i] = halves_of(state[i]) + multiple * Halves(EPSILON + 2, EPSILON - 1);
    if (args.layer == SBOX) x[i] = sbox(x[i], args.constants, 0);
  }
  if (args.layer == MATRIX) external_layer(x);
  for (uint round = 0; args.layer > MATRIX && round < UNREDUCED_ROUNDS; ++round) internal_layer(x);
  EACH_WORD(i) state[i] = reduce_halves(x[i]);
}
#elif ELEMENT_BYTES == 8
void apply_layer(inout State state, uint row) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
    if (row % 2 == 1 && state[i] < EPSILON) state[i] += P;
    if (args.layer == SBOX) state[i] = canonical(seventh_power(state[i]));
  }
  if (args.layer == MATRIX) matrix_layer(state, args.constants, 0);
}
#else
// The first word stays as it is, with its pattern of limbs.
void apply_layer(inout State state, uint row) {
  [[unroll]] for (int i = 0; i < STATE_LENGTH; ++i) {
    Limbs x = limbs_from_words(state[i]);
    for (uint more = i * row % (args.layer == SBOX ? 16 : 8); more > 0; --more)
      x = normalise(add_limbs(x, P_LIMBS));
    state[i] = words_from_limbs(reduce_once(args.layer == SBOX ? fifth_power(x) : shrink(x, args.constants)));
  }
}
#endif

void main() {
  const uint row = uint(INVOCATION_INDEX);
  State state = load_state(args.source, row);
  apply_layer(state, row);
  store_state(args.target, row, state);
}
