#include "engine/io/documents.hpp"

#include <fmt/ranges.h>

#include "engine/base/text.hpp"
#include "engine/io/document_reader.hpp"
#include "engine/io/limits.hpp"

namespace zkgpu::io {
namespace {

HashId read_hash(const DocumentReader& json, const Node& node) {
  if (const Hash* hash = find_named(hashes, lower_case(node.text))) return hash->id;
  throw json.error(node, fmt::format("unknown hash {}; the hashes are {}", quote(node.text),
                                     fmt::join(names_in(hashes), ", ")));
}

Leaves read_leaves(const DocumentReader& json, const Node& node) {
  const std::string name = lower_case(node.text);
  if (name != "rows" && name != "digests") throw json.error(node, R"("leaves" is "rows" or "digests")");
  return name == "rows" ? Leaves::rows : Leaves::digests;
}

std::vector<Digest> read_cap(const DocumentReader& json, const MerkleDocument& document) {
  const bool capped = document.tree.cap_height > 0;
  if (const Node* other = json.root().find(capped ? "root" : "cap")) {
    throw json.error(*other, R"(a document has "root" where its "cap_height" is 0, and otherwise "cap")");
  }
  const FieldId field = hash_of(document.tree.hash).state_field();
  if (capped) return json.arrays(json.get(json.root(), "cap"), field, document.form);
  return {json.elements(json.get(json.root(), "root"), field, document.form)};
}

Opening read_opening(const DocumentReader& json, const Node& node, const MerkleDocument& document) {
  json.check_keys(node, {"index", "rows", "siblings"});
  return {json.count(json.get(node, "index")),
          json.arrays(json.get(node, "rows"), document.tree.matrix().field, document.form),
          json.arrays(json.get(node, "siblings"), hash_of(document.tree.hash).state_field(), document.form)};
}

MerkleDocument read_merkle(const DocumentReader& json) {
  const Node& root = json.root();
  json.check_keys(root, {"hash", "rows", "width", "leaves", "log_rows_per_query", "cap_height", "montgomery",
                         "root", "cap", "openings"});
  const auto count_or_zero = [&](std::string_view key, uint64_t most) {
    const Node* node = root.find(key);
    return node == nullptr ? 0 : json.count(*node, most);
  };
  const Node* leaves = root.find("leaves");
  const Node* montgomery = root.find("montgomery");
  MerkleDocument document{
      {.hash = read_hash(json, json.get(root, "hash")),
       .rows = count_or_zero("rows", element_limit - 1),
       .row_length = count_or_zero("width", element_limit - 1),
       .leaves = leaves != nullptr ? read_leaves(json, *leaves) : Leaves::rows,
       .log_rows_per_leaf = count_or_zero("log_rows_per_query", 63),
       .cap_height = count_or_zero("cap_height", 63)},
      montgomery != nullptr && json.boolean(*montgomery) ? Form::montgomery : Form::canonical};
  document.cap = read_cap(json, document);
  if (const Node* openings = root.find("openings")) {
    for (const Node& node : json.items(*openings))
      document.openings.push_back(read_opening(json, node, document));
  }
  if (!document.openings.empty() && (document.tree.rows == 0 || document.tree.row_length == 0)) {
    throw json.error(root, R"(a document with openings needs "rows" and "width", each at least 1)");
  }
  return document;
}

SavedSponge read_sponge(const DocumentReader& json, const Hash& hash, Form form) {
  const Node& root = json.root();
  json.check_keys(root, {"state", "absorb_idx", "pending"});
  SavedSponge sponge{json.elements(json.get(root, "state"), hash.state_field(), form)};
  if (const Node* index = root.find("absorb_idx")) sponge.absorbed = json.count(*index);
  if (const Node* pending = root.find("pending"))
    sponge.pending = json.elements(*pending, hash.data_field, Form::canonical);
  return sponge;
}

Script read_script(const DocumentReader& json, const Hash& hash, Form form) {
  json.check_keys(json.root(), {"transcript"});
  Script script;
  uint64_t samples = 0;
  for (const Node& event : json.items(json.get(json.root(), "transcript"))) {
    json.check_keys(event, {"observe", "observe_digest", "sample"});
    if (event.items().size() != 1)
      throw json.error(event, "a step has one key: observe, observe_digest or sample");
    const Node& value = event.items().front();
    if (value.key == "observe") {
      script.emplace_back(Observe{json.elements(value, hash.data_field, form)});
    } else if (value.key == "observe_digest") {
      script.emplace_back(ObserveDigest{json.elements(value, hash.state_field(), form)});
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

Matrix list_of(const Source& source, FieldId field, const std::vector<Digest>& arrays) {
  std::vector<Element> all;
  for (const Digest& array : arrays) all.insert(all.end(), array.begin(), array.end());
  if (all.empty()) throw bad_input("{} holds no elements", source.name());
  Matrix list({.field = field, .rows = all.size()});
  for (size_t i = 0; i < all.size(); ++i) list.set(i, all[i]);
  return list;
}

}  // namespace

MerkleDocument read_merkle_document(const Source& source, Excess excess) {
  return read_merkle({source, excess});
}

GrindInput read_grind_input(const Source& source, std::optional<HashId> hash, Form form, Excess excess) {
  const DocumentReader json(source, excess);
  const auto has = [&](std::string_view key) { return json.root().find(key) != nullptr; };
  if (!has("state") && !has("transcript")) {
    if (!has("root") && !has("cap")) {
      throw json.error(
          json.root(),
          R"(grind needs a sponge ("state"), a script ("transcript") or a merkle document ("root"))");
    }
    const MerkleDocument document = read_merkle(json);
    if (document.tree.cap_height > 0) {
      throw bad_input("{} holds a cap, and grind observes a root", source.name())
          .remedy("commit with", parameter::cap_height, 0);
    }
    return {document.tree.hash, Script{ObserveDigest{document.cap.front()}}};
  }
  if (!hash) {
    throw bad_input("{} names no hash", source.name())
        .remedy("give", parameter::hash, alternatives(names_in(hashes, has_transcript)));
  }
  if (has("state")) return {*hash, read_sponge(json, hash_of(*hash), form)};
  return {*hash, read_script(json, hash_of(*hash), form)};
}

std::string merkle_json(const MerkleDocument& document) {
  const TreeParameters& tree = document.tree;
  const ArrayPrinter digests(hash_of(tree.hash).state_field(), document.form);
  const ArrayPrinter rows(tree.matrix().field, document.form);
  std::vector<std::string> openings;
  for (const Opening& opening : document.openings) {
    openings.push_back(fmt::format(R"({{"index": {}, "rows": {}, "siblings": {}}})", opening.index,
                                   rows(opening.rows), digests(opening.siblings)));
  }
  const bool capped = tree.cap_height > 0;
  return fmt::format(R"({{"hash": "{}", "rows": {}, "width": {}, "leaves": "{}", "log_rows_per_query": {}, )"
                     R"("cap_height": {}, "montgomery": {}, "{}": {}, "openings": [{}]}})"
                     "\n",
                     hash_of(tree.hash).name, tree.rows, tree.row_length, name_of(tree.leaves),
                     tree.log_rows_per_leaf, tree.cap_height, document.form == Form::montgomery,
                     capped ? "cap" : "root", capped ? digests(document.cap) : digests(document.cap.at(0)),
                     fmt::join(openings, ", "));
}

std::string grind_json(uint64_t witness, uint64_t bits) {
  return fmt::format("{{\"witness\": \"{}\", \"bits\": {}}}\n", witness, bits);
}

StoredDocument read_stored_cap(const Source& source, HashId hash, Excess excess) {
  const DocumentReader json(source, excess);
  const MerkleDocument document = read_merkle(json);
  if (document.tree.hash != hash) {
    throw bad_input("{} is a commitment under {}, not {}", source.name(), hash_of(document.tree.hash).name,
                    hash_of(hash).name);
  }
  std::vector<Setting> stated = settings_of(document.tree);
  for (const auto& [key, named] : {std::pair{"rows", parameter::rows},
                                   {"width", parameter::columns},
                                   {"leaves", parameter::leaves},
                                   {"log_rows_per_query", parameter::log_rows_per_leaf}}) {
    if (json.root().find(key) == nullptr) stated.erase(std::ranges::find(stated, named, &Setting::parameter));
  }
  return {list_of(source, hash_of(hash).state_field(), document.cap), stated, document.form,
          document.openings};
}

StoredDocument read_stored_witness(const Source& source, FieldId field, Excess excess) {
  const DocumentReader json(source, excess);
  json.check_keys(json.root(), {"witness", "bits"});
  StoredDocument stored{list_of(source, field, {{json.element(json.get(json.root(), "witness"), field)}}),
                        {}};
  if (const Node* bits = json.root().find("bits"))
    stored.stated = {{parameter::bits, std::to_string(json.count(*bits))}};
  return stored;
}

}  // namespace zkgpu::io
