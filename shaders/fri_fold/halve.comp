// FRI's folding (Ben-Sasson, Bentov, Horesh and Riabzev, ICALP 2018): halves a codeword one or more times.
// From the values a at x and b at -x, a halving makes
//
//   (a + b) / 2 + challenge (a - b) / (2 x)  =  b - (b - a) weight,   weight = 1/2 + challenge / (2 x).
//
// 1 / x is a product over the bits of the output's row number, so in halving h, challenge / (2 x) is
//
//   challenges[h] * coarse[h][high bits] * fine[h][low bits] * by_slot[h][slot],
//
// where the bits are those of the workgroup's first row, and the slot is the invocation's number.
//
// The challenge is an extension element, already divided by twice the domain's shift; the other factors are
// base elements. All four are in Montgomery form, and a workgroup multiplies the first three once. The source
// and the target are lists of canonical extension elements, both in natural or both in bit-reversed order.
//
// An invocation reads one pair from memory. The results go to shared memory, where each further halving takes
// half as many invocations. They are stored from there, so that even 24-byte extension elements are written
// as whole memory sectors.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "dispatch.glsl"
#include "field/field.glsl"

#include "field/extension.glsl"

layout(constant_id = 4) const bool BIT_REVERSED = false;

layout(push_constant) uniform Arguments {
  DISPATCH_HEADER
  Buffer source;
  Buffer target;
  Buffer challenges;
  Buffer coarse;
  Buffer fine;
  Buffer by_slot;
  Buffer top;
  uint64_t half_factor;
  uint log_pairs;        // in the source
  uint log_group_pairs;  // of those, in one workgroup
  uint fine_bits;
  uint first_halving;  // among the challenges
  uint halvings;
}
args;

const uint MOST_HALVINGS = 9;  // of the 256 pairs of the largest workgroup

shared Element tile[gl_WorkGroupSize.x * DEGREE];
shared Element group_weights[MOST_HALVINGS * DEGREE];

ExtensionElement read_tile(uint slot) {
  ExtensionElement x;
  EACH_COEFFICIENT(i) x[i] = tile[slot * DEGREE + i];
  return x;
}

void write_tile(uint slot, ExtensionElement x) { EACH_COEFFICIENT(i) tile[slot * DEGREE + i] = x[i]; }

// The workgroup's share of the target is 2^log_outputs() adjacent rows.
uint log_outputs() { return args.log_group_pairs - (args.halvings - 1); }

// Returns the row that a slot of the tile holds after a halving. In natural order the rows that fold into one
// lie the target's length apart.
uint row_of(uint slot, uint halving) {
  const uint group = uint(GROUP_INDEX);
  if (BIT_REVERSED) return (group << (args.log_group_pairs - halving)) + slot;
  const uint run = slot >> log_outputs();
  const uint log_target_rows = args.log_pairs - (args.halvings - 1);
  return (run << log_target_rows) + ((group - run) << log_outputs()) + slot;
}

// Computes challenges[h] * coarse * fine for every halving h. An invocation takes one coefficient.
void compute_group_weights() {
  const uint place = gl_LocalInvocationID.x, halving = place / DEGREE;
  if (halving >= args.halvings) return;
  const uint row = row_of(0, halving), coarse_bits = args.log_pairs - args.fine_bits;
  const Element coarse = load_element(args.coarse, (halving << coarse_bits) + (row >> args.fine_bits));
  const Element fine = load_element(args.fine, (halving << args.fine_bits) + low_bits(row, args.fine_bits));
  const Element coefficient = load_element(args.challenges, args.first_halving * DEGREE + place);
  group_weights[place] = multiply(coefficient, multiply(coarse, fine));
}

ExtensionElement weight_of(uint slot, uint halving) {
  const Element own = load_element(args.by_slot, (halving << args.log_group_pairs) + slot);
  ExtensionElement weight;
  EACH_COEFFICIENT(i) weight[i] = multiply(group_weights[halving * DEGREE + i], own);
  weight[0] = add(weight[0], Element(args.half_factor));
  return weight;
}

ExtensionElement fold(ExtensionElement a, ExtensionElement b, ExtensionElement weight) {
  EACH_COEFFICIENT(i) a[i] = subtract(b[i], a[i]);
  return subtract_product(b, a, weight, args.top);
}

// Returns the two places that fold into `place`, in a list of 2 * pairs elements.
uvec2 partners(uint place, uint pairs) {
  return BIT_REVERSED ? uvec2(2 * place, 2 * place + 1) : uvec2(place, place + pairs);
}

void store_tile() {
  const uint count = DEGREE << log_outputs();
  const uint64_t first = uint64_t(uint(GROUP_INDEX)) * count + gl_LocalInvocationID.x;
  EACH_COEFFICIENT(i) {
    const uint place = i * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (place < count) store_element(args.target, first + i * gl_WorkGroupSize.x, tile[place]);
  }
}

void main() {
  const uint slot = gl_LocalInvocationID.x;
  uint pairs = 1u << args.log_group_pairs;
  ExtensionElement a, b;
  if (slot < pairs) {
    const uvec2 rows = partners(row_of(slot, 0), 1u << args.log_pairs);
    a = load_extension(args.source, rows.x);
    b = load_extension(args.source, rows.y);
  }
  compute_group_weights();
  barrier();
  [[dont_unroll]] for (uint halving = 0;;) {
    if (slot < pairs) write_tile(slot, fold(a, b, weight_of(slot, halving)));
    barrier();
    if (++halving == args.halvings) break;
    pairs /= 2;
    if (slot < pairs) {
      a = read_tile(partners(slot, pairs).x);
      b = read_tile(partners(slot, pairs).y);
    }
    barrier();
  }
  store_tile();
}
