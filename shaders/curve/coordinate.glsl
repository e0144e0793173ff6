// A point's coordinate: in G1 an element of Fq, and in G2 one of Fq[u] / (u^2 + 1). Products have normal
// limbs.
//
// A whole point of G2 would not fit the registers, so two neighbouring invocations share a task, and each
// holds one component of every coordinate. Both must take the same branches. Vulkan promises neither that
// neighbours in a workgroup are neighbours in a subgroup, nor that they stay together where other pairs
// branch off. So msm/pair_trial.comp tries both on the device first.

#include "curve/base_field.glsl"

#define Coordinate Fq
#define COMPONENT (gl_LocalInvocationID.x % DEGREE)
#define TASK_INDEX uint(INVOCATION_INDEX / DEGREE)

Coordinate one() { return either(COMPONENT == 0, WORKING_ONE, zero()); }

#if DEGREE == 1

bool in_each_component(bool holds) { return holds; }

Coordinate square(Coordinate a) { return square_in_fq(a); }
Coordinate multiply(Coordinate a, Coordinate b) { return product_in_fq(a, b); }

// Returns a b - c d.
Coordinate difference_of_products(Coordinate a, Coordinate b, Coordinate c, Coordinate d) {
  return sum_of_products(a, b, times(-1, c), d);
}

#else

#extension GL_KHR_shader_subgroup_shuffle : require

bool in_each_component(bool holds) { return (int(holds) & subgroupShuffleXor(int(holds), 1)) == 1; }

Fq other_component(Fq a) {
  EACH_LIMB(i) a[i] = subgroupShuffleXor(a[i], 1);
  return a;
}

// The components are (a0 + a1) (a0 - a1) and 2 a1 a0. The first sums to the same limb columns as a0^2 - a1^2.
Coordinate square(Coordinate a) {
  const Fq other = other_component(a);
  return product_in_fq(add(a, either(COMPONENT == 0, other, a)),
                       either(COMPONENT == 0, subtract(a, other), other));
}

// The components are a0 b0 - a1 b1 and a1 b0 + a0 b1.
Coordinate multiply(Coordinate a, Coordinate b) {
  const Fq other = other_component(b);
  return sum_of_products(a, either(COMPONENT == 0, b, other), other_component(a),
                         either(COMPONENT == 0, times(-1, other), b));
}

Coordinate difference_of_products(Coordinate a, Coordinate b, Coordinate c, Coordinate d) {
  return normalise(subtract(multiply(a, b), multiply(c, d)));
}

#endif
