// How a scalar is cut into signed digits. Together the windows hold one bit more than a scalar, so no carry
// is lost. Each window of each column has buckets of its own, called a bucket set. Window w of column c has
// set c * count + w.
//
// A set has room for B = 2^(bits - 1) buckets, and the digit d goes to bucket |d| mod B. A wide window has
// `bits` bits. A narrow window has one bit less, and so uses only the buckets up to B / 2.
struct Windows {
  uint count;
  uint bits;  // from 2 to 31
  uint wide;  // the number of wide windows, which come first
};

uint buckets_per_set(Windows windows) { return 1u << (windows.bits - 1); }

// Buckets are numbered consecutively across all the sets. An unused bucket is never written or read.
bool is_used(Windows windows, uint bucket) {
  return (bucket >> (windows.bits - 1)) % windows.count < windows.wide ||
         low_bits(bucket, windows.bits - 1) <= buckets_per_set(windows) / 2;
}
