// A contribution to the second phase of a ceremony.
#pragma once

#include "engine/data/ceremony.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

struct ContributionRequest {
  std::string name{};  // in UTF-8; a long one is cut
  // Without a beacon, the secret comes from the system's secure generator.
  std::optional<Beacon> beacon{};
};

// Throws where the name is not UTF-8, or the beacon is past a limit.
void check_request(const ContributionRequest& request);
// Throws unless an audit would repeat the hashing of all these beacons.
void check_iterations(std::span<const Contribution> records, const std::optional<Beacon>& another = {});

// Throws where a point is off its curve, or the single points and the records do not fit together. This needs
// no device.
void check_for_damage(const CeremonyKey& key);

// Returns a key that has passed that check, with one more contribution. Throws bad input where a point is
// outside its subgroup, and a failure of the system where the new key does not pass a test against the old
// one.
CeremonyKey contribute(Runner& runner, CeremonyKey key, const ContributionRequest& request);

// Does the same to a key whose points are known to be in their subgroups. The circuit hash need not be there
// until `before_recording` has returned.
void contribute_to_tested(Runner& runner, CeremonyKey& key, const ContributionRequest& request,
                          const std::function<void()>& before_recording);

// Returns the transcript of a record that is to follow the key's own.
Hash512 next_transcript(const CeremonyKey& key, const Contribution& record);
// Returns what is wrong with the records, as far as that shows without a pairing, or nothing.
std::string fault_of_records(const CeremonyKey& key);
// Returns the point Q of a record.
Point challenge_of(const Contribution& record);

}  // namespace zkgpu
