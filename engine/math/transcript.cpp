#include "engine/math/transcript.hpp"

#include "engine/base/bits.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace zkgpu {
namespace {

void check_saved(const Hash& hash, Duplex duplex, const SavedSponge& saved) {
  if (saved.state.size() != hash.challenger.width) {
    throw bad_input("the sponge's state has {} elements, but that of {} has {}", saved.state.size(),
                    hash.name, hash.challenger.width);
  }
  if (hash.transcripts == Transcripts::list_sponge && (saved.absorbed != 0 || !saved.pending.empty()))
    throw bad_input("a sponge of {} has only a state, and nothing absorbed or pending", hash.name);
  if (saved.absorbed >= hash.challenger.rate) {
    throw bad_input("is {}, but under {} it is from 0 to {}", saved.absorbed, hash.name,
                    hash.challenger.rate - 1)
        .about(parameter::absorbed);
  }
  if (duplex == Duplex::length_tagged && saved.absorbed != 0) {
    throw bad_input("is {}, but the length-tagged duplex needs 0", saved.absorbed)
        .about(parameter::absorbed)
        .remedy("give those words as pending, or use", parameter::duplex, "plain");
  }
}

std::variant<DuplexSponge, ListSponge, ByteSponge> sponge_of(const Hash& hash, Duplex duplex,
                                                             const SavedSponge* saved) {
  if (duplex == Duplex::length_tagged && hash.transcripts != Transcripts::plain_or_length_tagged_duplex) {
    throw bad_input("is no rule of {}", hash.name)
        .about(parameter::duplex, "length-tagged")
        .remedy("use", parameter::duplex, "plain");
  }
  if (hash.transcripts == Transcripts::byte_sponge) {
    ByteSponge sponge(hash);
    if (saved == nullptr) return sponge;
    if (saved->absorbed != 0) throw bad_input("must be 0 under {}", hash.name).about(parameter::absorbed);
    for (const Element& word : saved->state) sponge.observe_word(word.words[0]);
    return sponge;
  }
  const SavedSponge start =
      saved != nullptr ? *saved : SavedSponge{std::vector<Element>(hash.challenger.width)};
  check_saved(hash, duplex, start);
  if (hash.transcripts == Transcripts::list_sponge) return ListSponge(hash, start.state);
  return DuplexSponge(hash, duplex, start.state, static_cast<unsigned>(start.absorbed));
}

}  // namespace

Transcript::Transcript(const Hash& hash, Duplex duplex, const TranscriptStart& start)
    : hash_(hash),
      squeezes_before_work_(duplex == Duplex::squeezing),
      sponge_(sponge_of(hash, duplex, std::get_if<SavedSponge>(&start))) {
  if (const auto* saved = std::get_if<SavedSponge>(&start)) {
    if (!saved->pending.empty()) observe(saved->pending);
    return;
  }
  for (const auto& event : std::get<Script>(start)) {
    if (const auto* list = std::get_if<Observe>(&event)) observe(list->elements);
    if (const auto* digest = std::get_if<ObserveDigest>(&event)) observe_digest(digest->digest);
    if (const auto* samples = std::get_if<Sample>(&event)) sample(samples->count);
  }
}

void Transcript::observe(std::span<const Element> elements) {
  std::visit([&](auto& sponge) { sponge.observe(elements); }, sponge_);
}

void Transcript::observe_digest(std::span<const Element> digest) {
  if (digest.size() != hash_.digest_length) {
    throw bad_input("a digest of {} elements cannot be observed: one of {} has {}", digest.size(), hash_.name,
                    hash_.digest_length);
  }
  std::visit([&](auto& sponge) { sponge.observe_digest(digest); }, sponge_);
}

std::vector<Element> Transcript::sample(size_t count) {
  return std::visit([&](auto& sponge) { return sponge.sample(count); }, sponge_);
}

std::vector<uint64_t> Transcript::sample_indices(size_t count, unsigned bits) {
  std::vector<uint64_t> indices;
  for (const Element& drawn :
       std::visit([&](auto& sponge) { return sponge.sample_for_indices(count); }, sponge_))
    indices.push_back(drawn.words[0] % pow2(bits));
  return indices;
}

// The witness drops any bytes that are left, so drawing a word comes to the same as drawing a byte.
uint64_t Transcript::observe_witness(const Element& witness, unsigned bits) {
  if (squeezes_before_work_) sample_indices(1, 0);
  observe({&witness, 1});
  return sample_indices(1, bits).front();
}

WitnessPlace Transcript::witness_place() const {
  if (const auto* duplex = std::get_if<DuplexSponge>(&sponge_)) return duplex->witness_place();
  if (const auto* bytes = std::get_if<ByteSponge>(&sponge_)) {
    ByteSponge before = *bytes;
    if (squeezes_before_work_) before.sample_for_indices(1);
    return before.witness_place();
  }
  throw bad_input("{} has no proof of work", hash_.name)
      .remedy("use " + alternatives(names_in(hashes, has_proof_of_work)));
}

}  // namespace zkgpu
