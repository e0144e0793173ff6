// Merkle trees, and proof of work.
#include "engine/api/arguments.hpp"
#include "engine/protocols/grinding.hpp"

using namespace zkgpu;
using namespace zkgpu::api;

namespace {

zkgpu_tree_sizes sizes_of(const MerkleTree& tree) {
  const TreeParameters& parameters = tree.parameters();
  return {parameters.cap().bytes(), parameters.matrix().bytes() / parameters.leaf_count(),
          parameters.cap().with_rows(tree.spec().depth).bytes()};
}

// Writes the elements at the start of `rest`, and moves that past them.
void append(const std::vector<std::vector<Element>>& arrays, const Shape& shape, std::span<std::byte>& rest) {
  for (const std::vector<Element>& array : arrays) {
    for (const Element& element : array) {
      std::memcpy(rest.data(), element.words.data(), shape.element_bytes());
      rest = rest.subspan(shape.element_bytes());
    }
  }
}

}  // namespace

zkgpu_status zkgpu_commit(const zkgpu_value* const* matrices, size_t count, const zkgpu_tree_options* options,
                          zkgpu_tree** tree) {
  const zkgpu_value* matrix = matrices != nullptr && count > 0 ? *matrices : nullptr;
  return make_handle(matrix, "the first matrix", tree, [&](Engine& engine) {
    if (count != 1) throw bad_input("this version of zkgpu commits to one matrix, not {}", count);
    const auto given = read_options(options);
    const Shape& shape = matrix->data.shape();
    const TreeParameters parameters{
        .hash = hash_of(given.hash, engine.prover, shape.field),
        .rows = shape.rows,
        .row_length = shape.row_length(),
        .leaves = flag_of(given.rows_are_digests, "rows_are_digests") ? Leaves::digests : Leaves::rows,
        .log_rows_per_leaf = given.log_rows_per_leaf,
        .cap_height = given.cap_height};
    check_prover_height(parameters, engine.prover);
    return MerkleTree(engine.runner, parameters, matrix->data);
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
  return with_engine(tree, "the tree", [&](Engine& /*engine*/) {
    const zkgpu_tree_sizes sizes = sizes_of(tree->tree);
    if (count > SIZE_MAX / (sizes.rows_bytes + sizes.path_bytes))
      throw bad_input("{} openings would not fit in memory", count);
    std::span<std::byte> rest_of_rows =
        host_bytes(rows, rows_bytes, count * sizes.rows_bytes, "the memory for the rows");
    std::span<std::byte> rest_of_paths =
        host_bytes(paths, paths_bytes, count * sizes.path_bytes, "the memory for the paths");
    if (count == 0) return;
    for (const Opening& opening : tree->tree.open({&required(indices, "the list of indices"), count})) {
      append(opening.rows, tree->tree.parameters().matrix(), rest_of_rows);
      append(opening.siblings, tree->tree.parameters().cap(), rest_of_paths);
    }
  });
}

void zkgpu_tree_free(zkgpu_tree* tree) { free_handle(tree); }

zkgpu_status zkgpu_grind(zkgpu_context* context, const zkgpu_sponge* sponge, uint32_t bits,
                         uint64_t* witness) {
  return with_engine(context, "the context", [&](Engine& engine) {
    uint64_t& place = required(witness, "the place for the witness");
    const auto given = read_options(sponge);
    const Hash& hash = zkgpu::hash_of(hash_of(given.hash, engine.prover, std::nullopt));
    const auto duplex = choice_of(given.duplex, "duplex", {Duplex::plain, Duplex::length_tagged});
    SavedSponge saved{elements_of(given.state, given.state_bytes, hash.state_field(), "the state"),
                      given.absorbed,
                      elements_of(given.pending, given.pending_bytes, hash.data_field, "the pending input")};
    if (given.state == nullptr) saved.state.resize(hash.state_length());
    const Transcript transcript =
        replay(hash.id, duplex.value_or(default_duplex(engine.prover, hash.id)), saved);
    place = find_witness(engine.runner, grind_spec(transcript, bits));
  });
}
