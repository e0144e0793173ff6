// Products mod a prime below 2^31 - 2^23, for devices with fast doubles. A double estimates the quotient of a
// b by P, and since the remainder is small, the low words of a, b and that quotient give it exactly. That
// takes no product of 64 bits, and no Montgomery form.
//
// Vulkan promises neither the rounding nor the precision of doubles, so engine/kernels/hash/doubles.cpp tries
// this on the device first. That trial runs one shader, so it tests the hardware and not each compilation.
// `precise` holds every shader's products and sealed sums in place, and it does not matter whether `fma`
// rounds once or twice.

// An integer of magnitude below 2^37, held both as a double and as its low 32 bits.
struct Loose {
  double whole;
  int low;
};

// Adding ROUNDER rounds a double below 2^51 to an integer, and leaves that integer in the mantissa's low
// bits.
const double ROUNDER = 6755399441055744.0lf;
const double RECIPROCAL = 1.0lf / double(P);

int low_word(double x) { return int(unpackDouble2x32(x).x); }

Loose loose(int x) { return Loose(double(x), x); }
Loose loose(double x) { return Loose(x, low_word(x + ROUNDER)); }

// Returns a + b for use in `remainder`. `precise` stops the compiler from multiplying a and b separately
// there, which would round the quotient twice.
double sealed_sum(double a, double b) {
  precise const double sum = a + b;
  return sum;
}

// Returns a b mod P, of magnitude below 0.503 P: the quotient is below 2^43.1, and has three roundings by
// 2^-53.
int remainder(Loose a, Loose b) {
  precise const double quotient = fma(a.whole, b.whole * RECIPROCAL, ROUNDER);
  return int(uint(a.low) * uint(b.low) - uint(low_word(quotient)) * P);
}

// Returns x^3 or x^7 mod P. The last quotient is below 2^37, so the magnitude is below 0.5001 P.
int odd_power(Loose x, int degree) {
  const int cube = remainder(loose(remainder(x, x)), x);
  return degree == 3 ? cube : remainder(loose(remainder(loose(cube), loose(cube))), x);
}
