#include "engine/math/digest.hpp"

#include "engine/math/hashers.hpp"

namespace zkgpu {
namespace {

template <class Words>
Words from_elements(std::span<const Element> elements) {
  Words words;
  std::transform(elements.begin(), elements.end(), words.begin(), Words::value_type::from);
  return words;
}

template <class Words>
Digest to_digest(const Words& words) {
  Digest digest;
  for (const auto& word : words) digest.push_back(word.element());
  return digest;
}

}  // namespace

void permute(PermutationId permutation, std::span<Element> state) {
  with_constant_id<permutations>(permutation, [&]<class Id>(Id) {
    auto words = from_elements<StateOf<Id::value>>(state);
    permute<Id::value>(words);
    for (size_t i = 0; i < words.size(); ++i) state[i] = words[i].element();
  });
}

Digest hash_row(HashId hash, std::span<const Element> row) {
  return with_hasher(hash, [&]<class H>(H) {
    const auto element = [&](uint64_t i) { return static_cast<typename H::DataWord>(row[i].words[0]); };
    return to_digest(H::hash_row(row.size(), element));
  });
}

Digest compress(HashId hash, std::span<const Element> left, std::span<const Element> right) {
  return with_hasher(hash, [&]<class H>(H) {
    using Node = typename H::Node;
    return to_digest(H::compress(from_elements<Node>(left), from_elements<Node>(right)));
  });
}

}  // namespace zkgpu
