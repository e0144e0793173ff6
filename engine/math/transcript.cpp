#include "engine/math/transcript.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/math/digest.hpp"
#include "engine/math/hashers.hpp"

namespace zkgpu {
namespace {

// A squeezed BN254 word yields this many of its lowest digits in base p.
constexpr size_t samples_per_packed_word = 5;

Element packed(const std::vector<Element>& elements) {
  return pack(static_cast<unsigned>(elements.size()), [&](unsigned i) { return elements[i].words[0]; });
}

}  // namespace

Transcript::Transcript(HashId hash, Duplex duplex)
    : Transcript(hash, duplex, std::vector<Element>(hash_of(hash).state_length()), 0) {}

Transcript::Transcript(HashId hash, Duplex duplex, std::vector<Element> state, uint64_t absorbed)
    : hash_(hash_of(hash)),
      duplex_(duplex),
      state_(std::move(state)),
      absorbed_(static_cast<unsigned>(absorbed)) {
  if (!has_transcript(hash_)) {
    throw bad_input("{} has no proof of work", hash_.name)
        .remedy("use " + alternatives(names_in(hashes, has_transcript)));
  }
  if (duplex == Duplex::length_tagged && hash_.transcripts != Transcripts::plain_or_length_tagged) {
    throw bad_input("is no rule of {}", hash_.name)
        .about(parameter::duplex, "length-tagged")
        .remedy("use", parameter::duplex, "plain");
  }
  if (state_.size() != hash_.state_length()) {
    throw bad_input("the sponge's state has {} elements, but that of {} has {}", state_.size(), hash_.name,
                    hash_.state_length());
  }
  if (absorbed >= hash_.rate()) {
    throw bad_input("is {}, but under {} it is from 0 to {}", absorbed, hash_.name, hash_.rate() - 1)
        .about(parameter::absorbed);
  }
  if (duplex == Duplex::length_tagged && absorbed != 0) {
    throw bad_input("is {}, but the length-tagged duplex needs 0", absorbed)
        .about(parameter::absorbed)
        .remedy("give those words as pending, or use", parameter::duplex, "plain");
  }
}

void Transcript::observe(const Element& element) {
  samples_.clear();
  pending_.push_back(element);
  if (pending_.size() == hash_.packing) flush();
}

void Transcript::observe_digest(std::span<const Element> digest) {
  if (digest.size() != hash_.digest_length) {
    throw bad_input("a digest of {} elements cannot be observed: one of {} has {}", digest.size(), hash_.name,
                    hash_.digest_length);
  }
  samples_.clear();
  flush();
  for (const Element& word : digest) absorb(word);
}

Element Transcript::sample() {
  if (hash_.packing == 1) return squeeze();
  if (samples_.empty()) {
    flush();
    Element word = squeeze();
    samples_.resize(samples_per_packed_word);
    std::generate(samples_.rbegin(), samples_.rend(),
                  [&] { return word.divide(field_of(hash_.data_field).modulus.words[0]); });
  }
  const Element next = samples_.back();
  samples_.pop_back();
  return next;
}

NextPermutation Transcript::next_permutation() const {
  std::vector<Element> lone_one(pending_.size());
  lone_one.emplace_back(1);
  NextPermutation next{state_, absorbed_, packed(lone_one)};
  next.state[absorbed_] = packed(pending_);
  apply_rule(next.state, absorbed_ + 1);
  return next;
}

void Transcript::absorb(const Element& word) {
  state_[absorbed_++] = word;
  if (absorbed_ == hash_.rate()) duplex();
}

Element Transcript::squeeze() {
  if (absorbed_ != 0 || ready_ == 0) duplex();
  return state_[--ready_];
}

void Transcript::duplex() {
  apply_rule(state_, absorbed_);
  permute(hash_.sponge, state_);
  absorbed_ = 0;
  ready_ = hash_.rate();
}

void Transcript::flush() {
  if (!pending_.empty()) absorb(packed(pending_));
  pending_.clear();
}

void Transcript::apply_rule(std::vector<Element>& state, unsigned absorbed) const {
  if (duplex_ == Duplex::plain || absorbed == 0) return;
  std::fill(state.begin() + absorbed, state.begin() + hash_.rate(), 0);
  state[hash_.rate()] = field_of(hash_.state_field()).add(state[hash_.rate()], absorbed);
}

}  // namespace zkgpu
