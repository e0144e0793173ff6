#include "engine/io/documents.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/io/escape.hpp"
#include "engine/io/json_document.hpp"
#include "engine/io/limits.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::io {
namespace {

std::string hash_names() {
  std::string names;
  for (const Hash& hash : hashes) names += fmt::format("{}{}", names.empty() ? "" : ", ", hash.name);
  return names;
}

HashId read_hash(const JsonDocument& json, const JsonNode& node) {
  const auto* const hash = std::ranges::find(hashes, lower_case(node.text), &Hash::name);
  if (hash != hashes.end()) return hash->id;
  throw json.error(node, fmt::format("unknown hash {}; the hashes are {}", quote(node.text), hash_names()));
}

Leaves read_leaves(const JsonDocument& json, const JsonNode& node) {
  const std::string name = lower_case(node.text);
  if (name != "rows" && name != "digests") throw json.error(node, R"("leaves" is "rows" or "digests")");
  return name == "rows" ? Leaves::rows : Leaves::digests;
}

std::vector<Elements> read_cap(const JsonDocument& json, const MerkleDocument& document) {
  const bool capped = document.cap_height > 0;
  if (const JsonNode* other = JsonDocument::find(json.root(), capped ? "root" : "cap")) {
    throw json.error(*other, R"(a document has "root" where its "cap_height" is 0, and otherwise "cap")");
  }
  const FieldId field = hash_of(document.hash).state_field;
  if (capped) return json.arrays(json.get(json.root(), "cap"), field);
  return {json.elements(json.get(json.root(), "root"), field)};
}

Opening read_opening(const JsonDocument& json, const JsonNode& node, const MerkleDocument& document) {
  json.check_keys(node, {"index", "rows", "siblings"});
  return {json.count(json.get(node, "index")),
          json.arrays(json.get(node, "rows"), leaf_field(document.hash, document.leaves)),
          json.arrays(json.get(node, "siblings"), hash_of(document.hash).state_field)};
}

MerkleDocument read_merkle(JsonDocument& json) {
  const JsonNode& root = json.root();
  json.check_keys(root, {"hash", "rows", "width", "leaves", "log_rows_per_query", "cap_height", "montgomery",
                         "root", "cap", "openings"});
  const auto count_or_zero = [&](std::string_view key, uint64_t most) {
    const JsonNode* node = JsonDocument::find(root, key);
    return node == nullptr ? 0 : json.count(*node, most);
  };
  MerkleDocument document;
  document.hash = read_hash(json, json.get(root, "hash"));
  document.rows = count_or_zero("rows", element_limit - 1);
  document.width = count_or_zero("width", element_limit - 1);
  document.log_rows_per_query = static_cast<unsigned>(count_or_zero("log_rows_per_query", 63));
  document.cap_height = static_cast<unsigned>(count_or_zero("cap_height", 63));
  if (const JsonNode* leaves = JsonDocument::find(root, "leaves"))
    document.leaves = read_leaves(json, *leaves);
  if (const JsonNode* flag = JsonDocument::find(root, "montgomery"); flag != nullptr && json.boolean(*flag)) {
    document.form = Form::montgomery;
  }
  json.set_form(document.form);
  document.cap = read_cap(json, document);
  if (const JsonNode* openings = JsonDocument::find(root, "openings")) {
    for (const JsonNode& node : json.items(*openings))
      document.openings.push_back(read_opening(json, node, document));
  }
  if (!document.openings.empty() && (document.rows == 0 || document.width == 0)) {
    throw json.error(root, R"(a document with openings needs "rows" and "width", each at least 1)");
  }
  return document;
}

SpongeInput read_sponge(const JsonDocument& json, const Hash& hash) {
  const JsonNode& root = json.root();
  json.check_keys(root, {"state", "absorb_idx", "pending"});
  SpongeInput sponge;
  sponge.state = json.elements(json.get(root, "state"), hash.state_field);
  if (const JsonNode* index = JsonDocument::find(root, "absorb_idx"))
    sponge.absorb_index = json.count(*index);
  if (const JsonNode* pending = JsonDocument::find(root, "pending")) {
    sponge.pending = json.canonical_elements(*pending, hash.data_field);
  }
  return sponge;
}

Script read_script(const JsonDocument& json, const Hash& hash) {
  json.check_keys(json.root(), {"transcript"});
  Script script;
  uint64_t samples = 0;
  for (const JsonNode& step : json.items(json.get(json.root(), "transcript"))) {
    json.check_keys(step, {"observe", "observe_digest", "sample"});
    if (step.children.size() != 1)
      throw json.error(step, "a step has one key: observe, observe_digest or sample");
    const JsonNode& key = step.children.front();
    const JsonNode& value = key.children.front();
    if (key.text == "observe") {
      script.emplace_back(Observe{json.elements(value, hash.data_field)});
    } else if (key.text == "observe_digest") {
      script.emplace_back(ObserveDigest{json.elements(value, hash.state_field)});
    } else if (const uint64_t count = json.count(value); count <= limits::transcript_samples - samples) {
      samples += count;
      script.emplace_back(Sample{count});
    } else {
      throw json.error(
          value, fmt::format("the transcript is past the limit of {} samples", limits::transcript_samples));
    }
  }
  return script;
}

// Prints arrays of one field's elements, in a form.
class ArrayPrinter {
 public:
  ArrayPrinter(FieldId field, Form form) : field_(field_of(field)), factor_(factor_into(form, field)) {}

  std::string operator()(const Element& value) const {
    return '"' + to_string(field_.multiply(value, factor_)) + '"';
  }

  template <class Item>
  std::string operator()(const std::vector<Item>& items) const {
    std::string text = "[";
    for (const Item& item : items) text += (text.size() > 1 ? ", " : "") + (*this)(item);
    return text + "]";
  }

 private:
  const Field& field_;
  Element factor_;
};

Input list_of(const Source& source, FieldId field, const std::vector<Elements>& arrays) {
  Elements all;
  for (const Elements& array : arrays) all.insert(all.end(), array.begin(), array.end());
  if (all.empty()) throw bad_input("{} holds no elements", source.name());
  Input input{Matrix({.field = field, .rows = all.size()}), Format::json};
  for (size_t i = 0; i < all.size(); ++i) input.matrix.set(i, all[i]);
  return input;
}

}  // namespace

bool is_document(const Source& source) {
  return opens_with(source, "{") && detect_format(source) == Format::json;
}

MerkleDocument read_merkle_document(const Source& source, Excess excess) {
  JsonDocument json(source, excess);
  return read_merkle(json);
}

std::string merkle_json(const MerkleDocument& document) {
  const ArrayPrinter digests(hash_of(document.hash).state_field, document.form);
  const ArrayPrinter rows(leaf_field(document.hash, document.leaves), document.form);
  std::vector<std::string> openings;
  for (const Opening& opening : document.openings) {
    openings.push_back(fmt::format(R"({{"index": {}, "rows": {}, "siblings": {}}})", opening.index,
                                   rows(opening.rows), digests(opening.siblings)));
  }
  const bool capped = document.cap_height > 0;
  return fmt::format(R"({{"hash": "{}", "rows": {}, "width": {}, "leaves": "{}", "log_rows_per_query": {}, )"
                     R"("cap_height": {}, "montgomery": {}, "{}": {}, "openings": [{}]}})"
                     "\n",
                     hash_of(document.hash).name, document.rows, document.width,
                     document.leaves == Leaves::rows ? "rows" : "digests", document.log_rows_per_query,
                     document.cap_height, document.form == Form::montgomery, capped ? "cap" : "root",
                     capped ? digests(document.cap) : digests(document.cap.at(0)), fmt::join(openings, ", "));
}

GrindInput read_grind_input(const Source& source, std::optional<HashId> hash, Form form, Excess excess) {
  JsonDocument json(source, excess);
  const auto has = [&](std::string_view key) { return JsonDocument::find(json.root(), key) != nullptr; };
  if (!has("state") && !has("transcript")) {
    if (!has("root") && !has("cap")) {
      throw json.error(
          json.root(),
          R"(grind needs a sponge ("state"), a script ("transcript") or a merkle document ("root"))");
    }
    const MerkleDocument document = read_merkle(json);
    if (document.cap_height > 0) {
      throw bad_input("{} holds a cap, and grind observes a root; commit with --cap-height 0", source.name());
    }
    return {document.hash, Script{ObserveDigest{document.cap.front()}}};
  }
  if (!hash) {
    throw bad_input(
        "{} names no hash; give --hash poseidon2-bn254, poseidon2-babybear or poseidon2-koalabear",
        source.name());
  }
  json.set_form(form);
  if (has("state")) return {*hash, read_sponge(json, hash_of(*hash))};
  return {*hash, read_script(json, hash_of(*hash))};
}

std::string grind_json(uint64_t witness, unsigned bits) {
  return fmt::format("{{\"witness\": \"{}\", \"bits\": {}}}\n", witness, bits);
}

Input read_expected_cap(const Source& source, HashId hash, Form form, Excess excess) {
  const FieldId field = hash_of(hash).state_field;
  if (!is_document(source)) return read_matrix(source, {.field = field, .form = form, .excess = excess});
  const MerkleDocument document = read_merkle_document(source, excess);
  if (document.hash != hash) {
    throw bad_input("{} is a commitment under {}, not {}", source.name(), hash_of(document.hash).name,
                    hash_of(hash).name);
  }
  return list_of(source, field, document.cap);
}

Input read_expected_witness(const Source& source, HashId hash, Excess excess) {
  const FieldId field = hash_of(hash).data_field;
  if (!is_document(source)) return read_matrix(source, {.field = field, .excess = excess});
  const JsonDocument json(source, excess);
  json.check_keys(json.root(), {"witness", "bits"});
  return list_of(source, field, {{json.canonical_element(json.get(json.root(), "witness"), field)}});
}

}  // namespace zkgpu::io
