#include "engine/api/arguments.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu::api {
namespace {

constexpr std::initializer_list<FieldId> numbered_fields{
    FieldId::goldilocks, FieldId::babybear, FieldId::koalabear, FieldId::bn254, FieldId::bls12_381};
constexpr std::initializer_list<HashId> numbered_hashes{
    HashId::poseidon2_bn254,      HashId::poseidon2_babybear, HashId::poseidon2_koalabear, HashId::tip5,
    HashId::poseidon2_goldilocks, HashId::keccak_babybear,    HashId::keccak_koalabear};

constexpr std::array numbered_groups{g1(FieldId::bn254), g2(FieldId::bn254), g1(FieldId::bls12_381),
                                     g2(FieldId::bls12_381)};

static_assert(numbered_fields.size() == fields.size() && numbered_hashes.size() == hashes.size() &&
                  numbered_groups.size() == 2 * curves.size(),
              "each field, hash and group needs a number in zkgpu.h");

Shape shape_of_points(const zkgpu_shape& given) {
  if (given.columns > 1 || given.degree > 1) throw bad_input("a list of points has one column, of degree 1");
  return Shape{numbered_groups.at(given.type - ZKGPU_BN254_G1), given.rows};
}

Shape shape_of_elements(const zkgpu_shape& given) {
  const std::optional<FieldId> field = choice_of(given.type, "the shape's type", numbered_fields);
  if (!field) throw bad_input("the shape's type is 0; name a field");
  return {*field, given.rows, std::max<uint64_t>(given.columns, 1), std::max<uint64_t>(given.degree, 1),
          flag_of(given.by_columns, "by_columns") ? Layout::columns : Layout::rows};
}

uint32_t place_in(const auto& list, const auto& item) {
  return static_cast<uint32_t>(std::ranges::find(list, item) - list.begin());
}

}  // namespace

bool flag_of(uint64_t number, std::string_view member) {
  if (number > 1) throw bad_input("{} is {}, and must be 0 or 1", member, number);
  return number == 1;
}

std::optional<Order> order_of(uint32_t number, std::string_view member) {
  return choice_of(number, member, {Order::natural, Order::bit_reversed});
}

HashId hash_of(uint32_t number, const Prover* prover, std::optional<FieldId> field) {
  if (const auto hash = choice_of(number, "hash", numbered_hashes)) return *hash;
  if (const auto hash = default_hash(prover, field)) return *hash;
  throw bad_input("is 0, and the context has no prover that implies one").about(parameter::hash);
}

std::optional<Permutation> instance_of(const zkgpu_poseidon2* instance, const HashKind& hash,
                                       Parameter member) {
  if (instance == nullptr) return std::nullopt;
  check_takes_instances(hash, member);
  const zkgpu_poseidon2 given = read_options(instance);
  const FieldId field = hash.state_field();
  if (given.width == 0 || given.width > widest_state)
    throw bad_input("has width {}, and the widest is {}", given.width, widest_state).about(member);
  const size_t bytes = field_of(field).element_bytes;
  const uint64_t count =
      (uint64_t{given.initial_rounds} + given.final_rounds) * given.width + given.partial_rounds;
  std::span<const std::byte> rest = host_bytes(given.round_constants, given.round_constants_bytes,
                                               count * bytes, "the list of round constants");
  const auto take = [&](size_t rows, size_t length) {
    const std::byte* start = std::exchange(rest, rest.subspan(rows * length * bytes)).data();
    return lists_of(start, rows, length * bytes, field, "a round constant");
  };
  Poseidon2Request request{field, take(given.initial_rounds, given.width),
                           take(1, given.partial_rounds).front(), take(given.final_rounds, given.width)};
  if (given.sbox != 0) request.sbox_degree = given.sbox;
  if (given.m4 != nullptr) request.block = lists_of(given.m4, 4, 4 * bytes, field, "m4");
  if (given.diagonal != nullptr)
    request.diagonal = elements_of(given.diagonal, given.width * bytes, field, "the diagonal");
  return Permutation(requested_instance(request));
}

Shape shape_of(const zkgpu_shape* shape) {
  const zkgpu_shape& given = required(shape, "the shape");
  const bool of_points = given.type >= ZKGPU_BN254_G1 && given.type - ZKGPU_BN254_G1 < numbered_groups.size();
  const Shape result = of_points ? shape_of_points(given) : shape_of_elements(given);
  check_size(result);
  return result;
}

zkgpu_shape c_shape(const Shape& shape) {
  if (shape.type.is_point())
    return {ZKGPU_BN254_G1 + place_in(numbered_groups, shape.group()), 0, shape.rows, 1, 1};
  return {1 + place_in(numbered_fields, shape.field()), shape.layout == Layout::columns ? 1U : 0U, shape.rows,
          shape.columns, shape.degree};
}

const Data& data_of(const zkgpu_value* value, std::string_view name, const Engine& engine) {
  if (required(value, name).engine.get() != &engine) throw bad_input("{} belongs to another context", name);
  return value->data;
}

const zkgpu_value* first_of(const zkgpu_value* const* values, size_t count) {
  return values != nullptr && count > 0 ? *values : nullptr;
}

std::vector<Data> data_of(const zkgpu_value* const* values, size_t count, const Engine& engine) {
  if (count > most_matrices) throw bad_input("{} matrices are past the limit of {}", count, most_matrices);
  std::vector<Data> all;
  for (const zkgpu_value* value : std::span(values, count)) all.push_back(data_of(value, "a matrix", engine));
  return all;
}

std::span<std::byte> host_bytes(const void* start, size_t bytes, uint64_t needed, std::string_view name) {
  if (bytes != needed) throw bad_input("{} has {} bytes, where {} are needed", name, bytes, needed);
  if (start == nullptr && bytes > 0) throw bad_input("{} is NULL", name);
  return {static_cast<std::byte*>(const_cast<void*>(start)), bytes};
}

void append(std::span<const std::byte> bytes, std::span<std::byte>& rest) {
  copy_in_parallel(bytes, rest);
  rest = rest.subspan(bytes.size());
}

Matrix borrowed_matrix(const void* start, size_t bytes, const Shape& shape, std::string_view name) {
  return {shape, {std::shared_ptr<std::byte>(), host_bytes(start, bytes, shape.bytes(), name).data()}};
}

io::Source borrowed_file(const void* start, size_t bytes, const std::string& name) {
  if (bytes > PTRDIFF_MAX)
    throw bad_input("{} has {} bytes, which no memory holds; did finding its size fail?", name, bytes);
  return io::Source::borrowing(name, {&required(static_cast<const std::byte*>(start), name), bytes});
}

std::vector<Element> elements_of(const void* start, size_t bytes, FieldId field, std::string_view name) {
  const size_t element_bytes = field_of(field).element_bytes;
  if (bytes % element_bytes != 0)
    throw bad_input("{} has {} bytes, and an element takes {}", name, bytes, element_bytes);
  const std::span<const std::byte> stored = host_bytes(start, bytes, bytes, name);
  std::vector<Element> elements(bytes / element_bytes);
  for (size_t i = 0; i < elements.size(); ++i)
    std::memcpy(elements[i].words.data(), &stored[i * element_bytes], element_bytes);
  check_canonical(field_of(field), elements, name);
  return elements;
}

std::vector<std::vector<Element>> lists_of(const void* start, size_t count, size_t bytes_each, FieldId field,
                                           std::string_view name) {
  const std::span<const std::byte> stored = host_bytes(start, count * bytes_each, count * bytes_each, name);
  std::vector<std::vector<Element>> lists;
  for (size_t i = 0; i < count; ++i)
    lists.push_back(elements_of(stored.subspan(i * bytes_each).data(), bytes_each, field, name));
  return lists;
}

std::optional<Element> element_of(const void* start, FieldId field, std::string_view name) {
  if (start == nullptr) return std::nullopt;
  return elements_of(start, field_of(field).element_bytes, field, name).front();
}

std::vector<Element> modulus_of(const void* start, size_t bytes, FieldId field) {
  return start == nullptr ? std::vector<Element>{} : elements_of(start, bytes, field, "the modulus");
}

}  // namespace zkgpu::api
