// The hashes of a ceremony. In each, a point is its canonical coordinates in big-endian bytes, with c1 before
// c0 in G2, and infinity is zeros.
#pragma once

#include <future>

#include "engine/data/ceremony.hpp"

namespace zkgpu {

void hash_point(Blake2b& hash, const Point& point);
// Adds what of a record the later transcripts cover.
void hash_record(Blake2b& hash, const Contribution& record);
// Returns the hash that a contributor publishes.
Hash512 contribution_hash(const Contribution& record);

// The hash of an initial key, which ties a ceremony to its circuit. BLAKE2b is serial and takes longer than
// all the device's work, so it runs on a thread of its own: each call returns at once, and keeps what it is
// given until that is hashed.
class CircuitHash {
 public:
  // This starts with the key's single points.
  explicit CircuitHash(const ProvingKey& key);
  CircuitHash(const CircuitHash&) = delete;
  CircuitHash& operator=(const CircuitHash&) = delete;
  ~CircuitHash() { is_abandoned_ = true; }

  void add_list(const Matrix& points);
  // Adds the list of tau^i (tau^n - 1) G1, where n is the size of the domain. Its powers must be on the
  // curve.
  void add_vanishing_multiples(const PowersOfTau& ptau, uint64_t n);
  Hash512 finish();

 private:
  void later(std::function<void()> work);
  void hash_length(uint64_t length);
  void hash_points(const Matrix& points);

  Blake2b hash_;
  std::atomic<bool> is_abandoned_ = false;
  std::future<void> last_;  // It is the first to go, and waits for the work that uses the other members.
};

}  // namespace zkgpu
