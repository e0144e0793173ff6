// How a scalar is cut into signed digits. Together the windows hold one bit more than a scalar, so no carry
// is lost. Window w of column c is lane c count + w.
//
// Every lane has room for B = 2^(bits - 1) buckets, and the one for the digit d is |d| mod B. A narrow window
// has one bit less, and so uses only those up to B / 2.
struct Windows {
  uint count;
  uint bits;  // from 2 to 31
  uint wide;  // the narrow ones follow these
};

uint buckets_in_lane(Windows windows) { return 1u << (windows.bits - 1); }

// Buckets are numbered through all the lanes. One that is not used is never written or read.
bool is_used(Windows windows, uint bucket) {
  return (bucket >> (windows.bits - 1)) % windows.count < windows.wide ||
         low_bits(bucket, windows.bits - 1) <= buckets_in_lane(windows) / 2;
}
