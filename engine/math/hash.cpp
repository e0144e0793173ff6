#include "engine/math/hash.hpp"

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/math/hashers.hpp"

namespace zkgpu {
namespace {

// Plonky3 hashes rows on a wider state over its 31-bit fields alone.
bool takes_row_constants(const HashKind& hash) {
  return hash.wider && field_of(hash.data_field).arithmetic == Arithmetic::prime31;
}

Permutation of_width(const Permutation& own, PermutationId usual, const HashKind& hash, Parameter given) {
  check_takes_instances(hash, given);
  if (own.width == permutation_of(usual).width) return own;
  const Error error =
      bad_input("has width {}, where {} needs {}", own.width, hash.name, permutation_of(usual).width)
          .about(given);
  const bool suits_rows = takes_row_constants(hash) && own.width == permutation_of(*hash.wider).width;
  throw suits_rows ? error.remedy("to hash rows with it, give it as", parameter::row_constants) : error;
}

template <class Word>
Digest to_digest(const Hash& hash, const typename Hasher<Word>::Node& node) {
  Digest digest;
  for (unsigned i = 0; i < hash.digest_length; ++i) digest.push_back(node[i].element());
  return digest;
}

}  // namespace

HashId hash_over(const HashKind& named, std::optional<FieldId> field) {
  if (!needs_field(named)) return named.id;
  std::vector<std::string_view> its_fields;
  for (const HashKind& hash : hashes) {
    if (hash.name != named.name) continue;
    if (hash.data_field == field) return hash.id;
    its_fields.push_back(field_of(hash.data_field).name);
  }
  throw bad_input("{} {}", named.name,
                  field ? fmt::format("does not hash {} here", field_of(*field).name) : "implies no field")
      .remedy("give", parameter::field, alternatives(its_fields));
}

void check_takes_instances(const HashKind& hash, Parameter asked) {
  const auto takes = [&](const HashKind& other) {
    return asked == parameter::row_constants ? takes_row_constants(other) : other.wider.has_value();
  };
  if (takes(hash)) return;
  throw bad_input("is for {}, and not for {}", alternatives(names_in(hashes, takes)), hash.name).about(asked);
}

Hash::Hash(HashId kind, const Instances& instances)
    : HashKind(hash_of(kind)),
      sponge(usual_sponge),
      compression(usual_compression),
      challenger(usual_sponge) {
  if (instances.all)
    sponge = compression = challenger = of_width(*instances.all, usual_sponge, *this, parameter::constants);
  if (instances.rows)
    sponge = of_width(*instances.rows, wider.value_or(usual_sponge), *this, parameter::row_constants);
  if (!instances.challenger_takes_rows) return;
  if (!instances.rows) {
    throw bad_input("needs the instance that hashes rows")
        .about(parameter::challenger, "rows")
        .remedy("give", parameter::row_constants);
  }
  challenger = sponge;
}

Digest Hash::hash_row(std::span<const Element> row) const {
  return with_word(sponge, [&]<class Word>(Word) {
    const auto next = [place = row.begin()]() mutable { return place++->words[0]; };
    return to_digest<Word>(*this, Hasher<Word>(*this).hash_row(row.size(), next));
  });
}

Digest Hash::compress(std::span<const Element> left, std::span<const Element> right) const {
  return with_word(compression, [&]<class Word>(Word) {
    typename Hasher<Word>::Node left_node, right_node;
    std::ranges::transform(left, left_node.begin(), Word::from);
    std::ranges::transform(right, right_node.begin(), Word::from);
    return to_digest<Word>(*this, Hasher<Word>(*this).compress(left_node, right_node));
  });
}

}  // namespace zkgpu
