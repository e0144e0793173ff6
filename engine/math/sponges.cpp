#include "engine/math/sponges.hpp"

#include "engine/base/bits.hpp"
#include "engine/math/hashers.hpp"

namespace zkgpu {

DuplexSponge::DuplexSponge(const Hash& hash, Duplex duplex, std::vector<Element> state, unsigned absorbed)
    : hash_(hash), duplex_(duplex), state_(std::move(state)), absorbed_(absorbed) {}

void DuplexSponge::observe(std::span<const Element> elements) {
  for (const Element& element : elements) {
    digits_.clear();
    pending_.push_back(element.words[0]);
    if (pending_.size() == hash_.packing) flush();
  }
}

void DuplexSponge::observe_digest(std::span<const Element> digest) {
  digits_.clear();
  flush();
  for (const Element& word : digest) absorb(word);
}

std::vector<Element> DuplexSponge::sample(size_t count) {
  std::vector<Element> samples(count);
  std::ranges::generate(samples, [&] { return hash_.packing == 1 ? squeeze() : squeeze_digit(); });
  return samples;
}

WitnessPlace DuplexSponge::witness_place() const {
  std::vector<uint64_t> lone_one(pending_.size());
  lone_one.push_back(1);
  WitnessPlace place{state_, absorbed_, pack(lone_one)};
  place.state[absorbed_] = pack(pending_);
  apply_rule(place.state, absorbed_ + 1);
  return place;
}

void DuplexSponge::absorb(const Element& word) {
  state_[absorbed_++] = word;
  if (absorbed_ == hash_.challenger.rate) duplex();
}

Element DuplexSponge::squeeze() {
  if (absorbed_ != 0 || ready_ == 0) duplex();
  return state_[--ready_];
}

// A squeezed BN254 word yields its five lowest digits in base p.
Element DuplexSponge::squeeze_digit() {
  if (digits_.empty()) {
    flush();
    Element word = squeeze();
    digits_.resize(5);
    std::generate(digits_.rbegin(), digits_.rend(),
                  [&] { return word.divide(field_of(hash_.data_field).modulus.words[0]); });
  }
  const Element next = digits_.back();
  digits_.pop_back();
  return next;
}

void DuplexSponge::duplex() {
  apply_rule(state_, absorbed_);
  hash_.challenger.apply(state_);
  absorbed_ = 0;
  ready_ = hash_.challenger.rate;
}

void DuplexSponge::flush() {
  if (!pending_.empty()) absorb(pack(pending_));
  pending_.clear();
}

void DuplexSponge::apply_rule(std::vector<Element>& state, unsigned absorbed) const {
  if (duplex_ == Duplex::plain || absorbed == 0) return;
  const unsigned rate = hash_.challenger.rate;
  std::fill(state.begin() + absorbed, state.begin() + rate, 0);
  state[rate] = field_of(hash_.state_field()).add(state[rate], absorbed);
}

void ListSponge::observe(std::span<const Element> elements) {
  const unsigned rate = hash_.challenger.rate;
  for (size_t first = 0; first <= elements.size(); first += rate) {
    for (size_t i = first; i < first + rate; ++i)
      state_[i - first] = i < elements.size() ? elements[i] : uint64_t{i == elements.size()};
    hash_.challenger.apply(state_);
  }
}

// Triton VM encodes a Merkle root as a proof item: the tag 0, then the digest.
void ListSponge::observe_digest(std::span<const Element> digest) {
  std::vector<Element> item{0};
  item.insert(item.end(), digest.begin(), digest.end());
  observe(item);
}

// A squeeze gives the rate, and only then permutes. Unused elements of the last squeeze are dropped.
std::vector<Element> ListSponge::sample(size_t count) {
  std::vector<Element> samples;
  for (; samples.size() < count; hash_.challenger.apply(state_))
    samples.insert(samples.end(), state_.begin(), state_.begin() + hash_.challenger.rate);
  samples.resize(count);
  return samples;
}

// The element p - 1 is rejected, so that the low 32 bits of the rest are uniform.
std::vector<Element> ListSponge::sample_for_indices(size_t count) {
  const Element last = field_of(hash_.data_field).negate(1);
  std::vector<Element> samples;
  while (samples.size() < count)
    std::ranges::remove_copy(sample(hash_.challenger.rate), std::back_inserter(samples), last);
  samples.resize(count);
  return samples;
}

void ByteSponge::add_word(unsigned slot, uint64_t word) {
  place_.state[slot / 2].words[0] ^= word << slot % 2 * 32;
}

void ByteSponge::observe_word(uint64_t word) {
  ready_.clear();
  add_word(place_.slot++, word);
  if (place_.slot < hash_.block_length()) return;
  hash_.challenger.apply(place_.state);
  place_.slot = 0;
}

void ByteSponge::observe(std::span<const Element> elements) {
  for (const Element& element : elements)
    observe_word(keccak::encode(field_of(hash_.data_field), element.words[0]));
}

void ByteSponge::observe_digest(std::span<const Element> digest) {
  for (const Element& lane : digest) {
    observe_word(lane.words[0] % pow2(32));
    observe_word(lane.words[0] >> 32);
  }
}

// Bytes are drawn from the end of the hash, and the first one drawn is the lowest.
uint32_t ByteSponge::draw() {
  if (ready_.empty()) {
    add_word(place_.slot, 1);
    add_word(hash_.block_length() - 1, pow2(31));
    hash_.challenger.apply(place_.state);
    const Digest digest(place_.state.begin(), place_.state.begin() + hash_.digest_length);
    place_ = {std::vector<Element>(place_.state.size())};
    observe_digest(digest);
    for (const Element& lane : digest)
      ready_.insert(ready_.end(),
                    {static_cast<uint32_t>(lane.words[0]), static_cast<uint32_t>(lane.words[0] >> 32)});
  }
  const uint32_t word = ready_.back();
  ready_.pop_back();
  return __builtin_bswap32(word);
}

std::vector<Element> ByteSponge::sample(size_t count) {
  std::vector<Element> samples;
  while (samples.size() < count) {
    if (const Element candidate = draw() % pow2(31); candidate < field_of(hash_.data_field).modulus)
      samples.push_back(candidate);
  }
  return samples;
}

std::vector<Element> ByteSponge::sample_for_indices(size_t count) {
  std::vector<Element> draws(count);
  std::ranges::generate(draws, [&] { return draw(); });
  return draws;
}

}  // namespace zkgpu
