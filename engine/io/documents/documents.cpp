#include "engine/io/documents/documents.hpp"

#include <fmt/ranges.h>

#include "engine/base/text.hpp"
#include "engine/data/region.hpp"
#include "engine/io/documents/array_printer.hpp"
#include "engine/io/limits.hpp"

namespace zkgpu::io {
namespace {

Leaves read_leaves(const DocumentReader& json, const Node& node) {
  const std::string name = lower_case(node.text());
  if (name != "rows" && name != "digests") throw json.error(node, R"("leaves" is "rows" or "digests")");
  return name == "rows" ? Leaves::rows : Leaves::digests;
}

std::vector<Digest> read_cap(const DocumentReader& json, const MerkleDocument& document) {
  const bool capped = document.tree.cap_height > 0;
  if (const Node* other = json.root().find(capped ? "root" : "cap")) {
    throw json.error(*other, R"(a document has "root" where its "cap_height" is 0, and otherwise "cap")");
  }
  if (capped) return json.digests(json.get(json.root(), "cap"), document.tree.hash, document.form);
  return {json.digest(json.get(json.root(), "root"), document.tree.hash, document.form)};
}

Opening read_opening(const DocumentReader& json, const Node& node, const MerkleDocument& document) {
  json.check_keys(node, {"index", "rows", "siblings"});
  return {json.count(json.get(node, "index")),
          json.arrays(json.get(node, "rows"), document.tree.field(), document.form),
          json.digests(json.get(node, "siblings"), document.tree.hash, document.form)};
}

void read_matrices(const DocumentReader& json, const Node& list, TreeParameters& tree) {
  const MatrixSize whole = std::exchange(tree.matrices, {}).front();
  if (json.items(list).size() > most_matrices)
    throw json.error(list, fmt::format("a tree is past the limit of {} matrices", most_matrices));
  for (const Node& node : list.items()) {
    json.check_keys(node, {"rows", "width"});
    tree.matrices.push_back({json.count(json.get(node, "rows"), element_limit - 1),
                             json.count(json.get(node, "width"), element_limit - 1)});
  }
  if (tree.matrices.empty() || (whole.rows != 0 && whole.rows != tree.rows()) ||
      (whole.row_length != 0 && whole.row_length != tree.row_length())) {
    throw json.error(
        list, R"("rows" is the height of the tallest of "matrices", and "width" the sum of their widths)");
  }
}

MerkleDocument read_merkle(const DocumentReader& json) {
  const Node& root = json.root();
  json.check_keys(root, {"hash", "field", "constants", "row_constants", "rows", "width", "matrices", "leaves",
                         "log_rows_per_query", "cap_height", "montgomery", "root", "cap", "openings"});
  const auto count_or_zero = [&](std::string_view key, uint64_t most) {
    const Node* node = root.find(key);
    return node == nullptr ? 0 : json.count(*node, most);
  };
  const Node* leaves = root.find("leaves");
  const Node* montgomery = root.find("montgomery");
  MerkleDocument document{
      {.hash = read_hash(json),
       .matrices = {{count_or_zero("rows", element_limit - 1), count_or_zero("width", element_limit - 1)}},
       .leaves = leaves != nullptr ? read_leaves(json, *leaves) : Leaves::rows,
       .log_rows_per_leaf = count_or_zero("log_rows_per_query", 63),
       .cap_height = count_or_zero("cap_height", 63)},
      montgomery != nullptr && json.boolean(*montgomery) ? Form::montgomery : Form::canonical};
  if (const Node* matrices = root.find("matrices")) read_matrices(json, *matrices, document.tree);
  document.labels = read_labels(json);
  document.cap = read_cap(json, document);
  if (const Node* openings = root.find("openings")) {
    for (const Node& node : json.items(*openings))
      document.openings.push_back(read_opening(json, node, document));
  }
  if (!document.openings.empty() && (document.tree.rows() == 0 || document.tree.row_length() == 0)) {
    throw json.error(root, R"(a document with openings needs "rows" and "width", each at least 1)");
  }
  return document;
}

SavedSponge read_sponge(const DocumentReader& json, const HashKind& hash, Form form) {
  const Node& root = json.root();
  if (hash.transcripts == Transcripts::byte_sponge)
    throw json.error(root,
                     fmt::format(R"({} has no sponge to save; give a script ("transcript"))", hash.name));
  json.check_keys(root, {"state", "absorb_idx", "pending"});
  SavedSponge sponge{json.elements(json.get(root, "state"), hash.state_field(), form)};
  if (const Node* index = root.find("absorb_idx")) sponge.absorbed = json.count(*index);
  if (const Node* pending = root.find("pending"))
    sponge.pending = json.elements(*pending, hash.data_field, Form::canonical);
  return sponge;
}

Script read_script(const DocumentReader& json, const HashKind& hash, Form form) {
  json.check_keys(json.root(), {"transcript"});
  Script script;
  uint64_t samples = 0;
  for (const Node& event : json.items(json.get(json.root(), "transcript"))) {
    json.check_keys(event, {"observe", "observe_digest", "sample"});
    if (event.items().size() != 1)
      throw json.error(event, "a step has one key: observe, observe_digest or sample");
    const Node& value = event.items().front();
    if (value.key() == "observe") {
      script.emplace_back(Observe{json.elements(value, hash.data_field, form)});
    } else if (value.key() == "observe_digest") {
      script.emplace_back(ObserveDigest{json.digest(value, hash, form)});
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

}  // namespace

MerkleDocument read_merkle_document(const Source& source, Excess excess) {
  return read_merkle({source, excess});
}

TranscriptDocument read_transcript(const Source& source, std::optional<HashId> hash, Form form,
                                   Excess excess) {
  const DocumentReader json(source, excess);
  const auto has = [&](std::string_view key) { return json.root().find(key) != nullptr; };
  if (!has("state") && !has("transcript")) {
    if (!has("root") && !has("cap")) {
      throw json.error(
          json.root(),
          R"(a transcript is a sponge ("state"), a script ("transcript") or a merkle document ("root"))");
    }
    const MerkleDocument document = read_merkle(json);
    if (document.tree.cap_height > 0) {
      throw bad_input("{} holds a cap, where a root is to be observed", source.name())
          .remedy("commit with", parameter::cap_height, 0);
    }
    return {document.tree.hash.id, Script{ObserveDigest{document.cap.front()}}, document.labels};
  }
  if (!hash) {
    throw bad_input("{} names no hash", source.name())
        .remedy("give", parameter::hash,
                alternatives(names_in(hashes, has_proof_of_work)) + " (with its field)");
  }
  if (has("state")) return {*hash, read_sponge(json, hash_of(*hash), form)};
  return {*hash, read_script(json, hash_of(*hash), form)};
}

std::string merkle_json(const MerkleDocument& document) {
  const TreeParameters& tree = document.tree;
  const ArrayPrinter digests = ArrayPrinter::of_digests(tree.hash, document.form);
  const ArrayPrinter rows(tree.field(), document.form);
  std::vector<std::string> openings;
  for (const Opening& opening : document.openings) {
    openings.push_back(fmt::format(R"({{"index": {}, "rows": {}, "siblings": {}}})", opening.index,
                                   rows(opening.rows), digests(opening.siblings)));
  }
  std::vector<std::string> sizes;
  for (const MatrixSize& size : tree.matrices)
    sizes.push_back(fmt::format(R"({{"rows": {}, "width": {}}})", size.rows, size.row_length));
  const std::string matrices =
      sizes.size() > 1 ? fmt::format(R"(, "matrices": [{}])", fmt::join(sizes, ", ")) : "";
  const std::string field =
      needs_field(tree.hash) ? fmt::format(R"(, "field": "{}")", field_of(tree.field()).name) : "";
  const bool capped = tree.cap_height > 0;
  return fmt::format(
      R"({{"hash": "{}"{}{}, "rows": {}, "width": {}{}, "leaves": "{}", "log_rows_per_query": {}, )"
      R"("cap_height": {}, "montgomery": {}, "{}": {}, "openings": [{}]}})"
      "\n",
      tree.hash.name, field, labels_json(tree.hash), tree.rows(), tree.row_length(), matrices,
      name_of(tree.leaves), tree.log_rows_per_leaf, tree.cap_height, document.form == Form::montgomery,
      capped ? "cap" : "root", capped ? digests(document.cap) : digests(document.cap.at(0)),
      fmt::join(openings, ", "));
}

std::string grind_json(uint64_t witness, uint64_t bits) {
  return fmt::format("{{\"witness\": \"{}\", \"bits\": {}}}\n", witness, bits);
}

Matrix digest_list(const Source& source, const HashKind& hash, const std::vector<Digest>& digests) {
  Shape flat = digests_shape(hash, 0);
  flat.columns = 1;
  for (const Digest& digest : digests) flat.rows += digest.size();
  if (flat.rows == 0) throw bad_input("{} holds no elements", source.name());
  return matrix_of_rows(flat, digests);
}

StoredDocument read_stored_cap(const Source& source, const Hash& hash, Excess excess) {
  const DocumentReader json(source, excess);
  const MerkleDocument document = read_merkle(json);
  if (const Hash& own = document.tree.hash; own.id != hash.id) {
    throw bad_input("{} is a commitment under {}{}, not {}", source.name(), own.name,
                    own.name == hash.name ? fmt::format(" over {}", field_of(own.data_field).name) : "",
                    own.name == hash.name ? field_of(hash.data_field).name : hash.name);
  }
  check_labels(document.labels, hash, source.name());
  std::vector<Setting> stated = settings_of(document.tree);
  const auto lacks = [&](std::string_view key) { return json.root().find(key) == nullptr; };
  const auto drop_if = [&](bool is_absent, Parameter named) {
    if (is_absent) stated.erase(std::ranges::find(stated, named, &Setting::parameter));
  };
  drop_if(lacks("matrices") && lacks("rows"), parameter::rows);
  drop_if(lacks("matrices") && lacks("width"), parameter::columns);
  drop_if(lacks("matrices") && lacks("rows") && lacks("width"), parameter::matrices);
  drop_if(lacks("leaves"), parameter::leaves);
  drop_if(lacks("log_rows_per_query"), parameter::log_rows_per_leaf);
  return {digest_list(source, hash, document.cap), stated, document.form, document.openings};
}

StoredDocument read_stored_witness(const Source& source, FieldId field, Excess excess) {
  const DocumentReader json(source, excess);
  json.check_keys(json.root(), {"witness", "bits"});
  StoredDocument stored{
      matrix_of_rows({field}, Rows{{json.element(json.get(json.root(), "witness"), field)}}), {}};
  if (const Node* bits = json.root().find("bits"))
    stored.stated = {{parameter::bits, std::to_string(json.count(*bits))}};
  return stored;
}

}  // namespace zkgpu::io
