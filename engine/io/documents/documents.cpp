#include "engine/io/documents/documents.hpp"

#include <fmt/ranges.h>

#include "engine/base/text.hpp"
#include "engine/io/documents/array_printer.hpp"

namespace zkgpu::io {
namespace {

Leaves read_leaves(const std::optional<JsonValue>& value) {
  const std::string name = value ? lower_case(value->node.text()) : "rows";
  if (name != "rows" && name != "digests") throw value->error(R"("leaves" is "rows" or "digests")");
  return name == "rows" ? Leaves::rows : Leaves::digests;
}

MatrixSize read_size(const JsonValue& object) {
  return {object["rows"].count(element_limit - 1), object["width"].count(element_limit - 1)};
}

std::vector<MatrixSize> read_matrices(const JsonValue& root) {
  const auto list = root.find("matrices");
  if (!list) return {read_size(root)};
  if (list->node.items().size() > most_matrices)
    throw list->error("a tree is past the limit of {} matrices", most_matrices);
  for (const JsonValue& matrix : list->items()) matrix.check_keys({"rows", "width"});
  const TreeParameters tree{.matrices = list->each(read_size)};
  if (!tree.matrices.empty() && read_size(root) == MatrixSize{tree.rows(), tree.row_length()})
    return tree.matrices;
  throw list->error(
      R"("rows" is the height of the tallest of "matrices", and "width" the sum of their widths)");
}

MerkleDocument read_merkle(const JsonValue& root) {
  root.check_keys({"hash", "field", "constants", "row_constants", "rows", "width", "matrices", "leaves",
                   "log_rows_per_query", "cap_height", "montgomery", "root", "cap", "openings"});
  const auto height = [&](std::string_view key) { return root.find(key) ? root[key].count(63) : 0; };
  const TreeParameters tree{.hash = read_hash(root),
                            .matrices = read_matrices(root),
                            .leaves = read_leaves(root.find("leaves")),
                            .log_rows_per_leaf = height("log_rows_per_query"),
                            .cap_height = height("cap_height")};
  const Form form = root.is_set("montgomery") ? Form::montgomery : Form::canonical;
  if (const auto other = root.find(tree.cap_height > 0 ? "root" : "cap"))
    throw other->error(R"(a document has "root" where its "cap_height" is 0, and otherwise "cap")");
  const auto read_opening = [&](const JsonValue& opening) -> Opening {
    opening.check_keys({"index", "rows", "siblings"});
    return {opening["index"].count(), opening["rows"].arrays(tree.field(), form),
            opening["siblings"].digests(tree.hash, form)};
  };
  MerkleDocument document{.tree = tree, .form = form, .labels = read_labels(root)};
  document.cap = tree.cap_height > 0 ? root["cap"].digests(tree.hash, form)
                                     : std::vector<Digest>{root["root"].digest(tree.hash, form)};
  if (root.find("openings")) document.openings = root["openings"].each(read_opening);
  return document;
}

SavedSponge read_sponge(const JsonValue& root, const HashKind& hash, Form form) {
  if (hash.transcripts == Transcripts::byte_sponge)
    throw root.error(R"({} has no sponge to save; give a script ("transcript"))", hash.name);
  root.check_keys({"state", "absorb_idx", "pending"});
  SavedSponge sponge{root["state"].elements(hash.state_field(), form)};
  if (const auto index = root.find("absorb_idx")) sponge.absorbed = index->count();
  if (const auto pending = root.find("pending")) sponge.pending = pending->elements(hash.data_field);
  return sponge;
}

Script read_script(const JsonValue& root, const HashKind& hash, Form form) {
  root.check_keys({"transcript"});
  uint64_t samples = 0;
  return root["transcript"].each([&](const JsonValue& event) -> Script::value_type {
    event.check_keys({"observe", "observe_digest", "sample"});
    if (event.node.items().size() != 1)
      throw event.error("a step has one key: observe, observe_digest or sample");
    if (const auto values = event.find("observe")) return Observe{values->elements(hash.data_field, form)};
    if (const auto digest = event.find("observe_digest")) return ObserveDigest{digest->digest(hash, form)};
    const uint64_t count = event["sample"].count();
    if (count > limits::transcript_samples - samples)
      throw event["sample"].error("the transcript is past the limit of {} samples",
                                  limits::transcript_samples);
    samples += count;
    return Sample{count};
  });
}

}  // namespace

MerkleDocument read_merkle_document(const Source& source, Excess excess) {
  return read_merkle(JsonDocument(source, excess).root());
}

TranscriptDocument read_transcript(const Source& source, std::optional<HashId> hash, Form form,
                                   Excess excess) {
  const JsonDocument json(source, excess);
  const JsonValue root = json.root();
  if (!root.find("state") && !root.find("transcript")) {
    if (!root.find("root") && !root.find("cap"))
      throw root.error(
          R"(a transcript is a sponge ("state"), a script ("transcript") or a merkle document ("root"))");
    const MerkleDocument document = read_merkle(root);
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
  if (root.find("state")) return {*hash, read_sponge(root, hash_of(*hash), form)};
  return {*hash, read_script(root, hash_of(*hash), form)};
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

GrindDocument read_grind_document(const Source& source, FieldId field, Excess excess) {
  const JsonDocument json(source, excess);
  json.root().check_keys({"witness", "bits"});
  return {json.root()["witness"].element(field), json.root()["bits"].count()};
}

std::string grind_json(const GrindDocument& document) {
  return fmt::format("{{\"witness\": \"{}\", \"bits\": {}}}\n", to_string(document.witness), document.bits);
}

}  // namespace zkgpu::io
