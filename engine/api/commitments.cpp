// Merkle trees, and proof of work.
#include "engine/api/arguments.hpp"
#include "engine/math/stored_word.hpp"
#include "engine/protocols/fri/grinding.hpp"

using namespace zkgpu;
using namespace zkgpu::api;

namespace {

Shape opened_rows(const TreeParameters& tree) {
  return {tree.field(), pow2(static_cast<unsigned>(tree.log_rows_per_leaf)), tree.row_length()};
}

zkgpu_tree_sizes sizes_of(const MerkleTree& tree) {
  const TreeParameters& parameters = tree.parameters();
  return {parameters.cap().bytes(), opened_rows(parameters).bytes(),
          parameters.cap().with_rows(tree.spec().depth).bytes()};
}

// Checks a query, and returns what it asks of its tree.
Query query_of(const zkgpu_query& given, const Engine& engine) {
  if (required(given.tree, "the tree").engine.get() != &engine)
    throw bad_input("a tree belongs to another context");
  const zkgpu_tree_sizes sizes = sizes_of(given.tree->tree);
  if (given.count > SIZE_MAX / (sizes.rows_bytes + sizes.path_bytes))
    throw bad_input("{} openings would not fit in memory", given.count);
  host_bytes(given.rows, given.rows_bytes, given.count * sizes.rows_bytes, "the memory for the rows");
  host_bytes(given.siblings, given.siblings_bytes, given.count * sizes.path_bytes,
             "the memory for the paths");
  if (given.count > 0) required(given.indices, "the list of indices");
  return {&given.tree->tree, {given.indices, given.indices + given.count}};
}

void write_answer(const Openings& answer, zkgpu_query& query) {
  std::span rows(static_cast<std::byte*>(query.rows), query.rows_bytes);
  std::span siblings(static_cast<std::byte*>(query.siblings), query.siblings_bytes);
  for (const PackedRows& of_leaf : answer.rows) {
    for (const Matrix& row : of_leaf) append(row.bytes(), rows);
  }
  for (const Matrix& list : answer.siblings) append(list.bytes(), siblings);
  query.siblings_written = query.siblings_bytes - siblings.size();
}

Hash challenger_of(const HashKind& hash, const zkgpu_poseidon2* constants) {
  const std::optional<Permutation> own = instance_of(constants, hash, parameter::constants);
  if (!own || own->width == permutation_of(hash.usual_sponge).width) return {hash.id, {own}};
  return {hash.id, {.rows = own, .challenger_takes_rows = true}};
}

std::vector<Element> state_of(const Hash& hash, const zkgpu_sponge& given) {
  if (hash.transcripts != Transcripts::byte_sponge) {
    std::vector<Element> state = elements_of(given.state, given.state_bytes, hash.state_field(), "the state");
    if (given.state == nullptr) state.resize(hash.challenger.width);
    return state;
  }
  if (given.state_bytes % sizeof(uint32_t) != 0)
    throw bad_input("the state has {} bytes, which is no multiple of 4", given.state_bytes);
  const std::span<const std::byte> bytes =
      host_bytes(given.state, given.state_bytes, given.state_bytes, "the state");
  std::vector<Element> words;
  for (size_t i = 0; i < bytes.size(); i += sizeof(uint32_t)) words.emplace_back(load<uint32_t>(&bytes[i]));
  return words;
}

}  // namespace

zkgpu_status zkgpu_commit(const zkgpu_value* const* matrices, size_t count, const zkgpu_tree_options* options,
                          zkgpu_tree** tree) {
  const zkgpu_value* matrix = first_of(matrices, count);
  return make_handle(matrix, "the first matrix", tree, [&](Engine& engine) {
    const std::vector<Data> committed = data_of(matrices, count, engine);
    const auto given = read_options(options);
    if (given.reserved != 0) throw bad_input("reserved is {}, and must be 0", given.reserved);
    const HashKind& hash = zkgpu::hash_of(hash_of(given.hash, engine.prover, matrix->data.shape().field()));
    TreeParameters parameters{
        .hash = {hash.id,
                 {instance_of(given.constants, hash, parameter::constants),
                  instance_of(given.row_constants, hash, parameter::row_constants)}},
        .leaves = flag_of(given.rows_are_digests, "rows_are_digests") ? Leaves::digests : Leaves::rows,
        .log_rows_per_leaf = given.log_rows_per_leaf,
        .cap_height = given.cap_height};
    for (const Data& data : committed)
      parameters.matrices.push_back({data.shape().rows, data.shape().row_length()});
    check_prover_height(parameters, engine.prover);
    return MerkleTree(engine.runner, parameters, committed);
  });
}

zkgpu_status zkgpu_tree_measure(const zkgpu_tree* tree, zkgpu_tree_sizes* sizes) {
  return guarded(
      [&] { required(sizes, "the place for the sizes") = sizes_of(required(tree, "the tree").tree); });
}

zkgpu_status zkgpu_tree_cap(const zkgpu_tree* tree, void* cap, size_t bytes) {
  return with_engine(tree, "the tree", [&](Engine& /*engine*/) {
    const std::span<std::byte> target =
        host_bytes(cap, bytes, sizes_of(tree->tree).cap_bytes, "the memory for the cap");
    copy_in_parallel(tree->tree.cap().bytes(), target);
  });
}

zkgpu_status zkgpu_tree_open(const zkgpu_tree* tree, const uint64_t* indices, size_t count, void* rows,
                             size_t rows_bytes, void* paths, size_t paths_bytes) {
  zkgpu_query query{tree, indices, count, rows, paths, rows_bytes, paths_bytes, 0};
  return zkgpu_tree_open_all(&query, 1, ZKGPU_FULL_PATHS);
}

zkgpu_status zkgpu_tree_open_all(zkgpu_query* queries, size_t count, uint32_t siblings) {
  return with_engine(
      queries != nullptr && count > 0 ? queries->tree : nullptr, "the tree", [&](Engine& engine) {
        const Siblings order =
            choice_of(siblings, "siblings", {Siblings::shared_rising, Siblings::shared_falling})
                .value_or(Siblings::full_paths);
        std::vector<Query> asked;
        for (const zkgpu_query& given : std::span(queries, count)) {
          if (Query query = query_of(given, engine); given.count > 0) asked.push_back(std::move(query));
        }
        const std::vector<Openings> answers = MerkleTree::open(asked, order);
        for (size_t next = 0; zkgpu_query & given : std::span(queries, count))
          write_answer(given.count > 0 ? answers[next++] : Openings{}, given);
      });
}

void zkgpu_tree_free(zkgpu_tree* tree) { free_handle(tree); }

zkgpu_status zkgpu_grind(zkgpu_context* context, const zkgpu_sponge* sponge, uint32_t bits,
                         uint64_t* witness) {
  return with_engine(context, "the context", [&](Engine& engine) {
    uint64_t& place = required(witness, "the place for the witness");
    const auto given = read_options(sponge);
    const Hash hash =
        challenger_of(zkgpu::hash_of(hash_of(given.hash, engine.prover, std::nullopt)), given.constants);
    const auto duplex = choice_of(given.duplex, "duplex", {Duplex::plain, Duplex::length_tagged});
    const SavedSponge saved{
        state_of(hash, given), given.absorbed,
        elements_of(given.pending, given.pending_bytes, hash.data_field, "the pending input")};
    const Transcript transcript(hash, duplex_rule(engine.prover, hash, duplex), saved);
    place = find_witness(engine.runner, grind_spec(transcript, bits));
  });
}
