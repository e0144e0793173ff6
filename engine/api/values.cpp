// Values: moving them to and from the device.
#include "engine/api/arguments.hpp"
#include "engine/math/form.hpp"

using namespace zkgpu;
using namespace zkgpu::api;

namespace {

Form form_of(uint32_t number) {
  if (number > ZKGPU_MONTGOMERY) throw bad_input("the form is neither ZKGPU_CANONICAL nor ZKGPU_MONTGOMERY");
  return number == ZKGPU_MONTGOMERY ? Form::montgomery : Form::canonical;
}

Data scaled(Engine& engine, const Data& data, const Element& factor) {
  // As one long column, any matrix can be cut into parts that fit the device.
  const Data column = data.reshaped({data.shape().field(), data.shape().elements()});
  return engine.runner.run(ConvertSpec{factor}, {&column, 1}).result.value().reshaped(data.shape());
}

void check_below_prime(const Matrix& given) {
  const FieldId field = given.shape().field();
  if (const std::optional<uint64_t> index = find_non_canonical(field, given.bytes())) {
    throw bad_input(
        "element {} is not below the {} prime; check the field and that it is little-endian, or add "
        "ZKGPU_REDUCE to the form",
        *index, field_of(field).name);
  }
}

Data checked_points(Engine& engine, const Matrix& given, Form form) {
  if (const std::optional<BadPoint> bad = find_bad_point(given.shape().group(), given.bytes(), form))
    throw bad_input("point {} {}", bad->index, bad->fault);
  Matrix own(given.shape());
  if (form == Form::montgomery) {
    copy_in_parallel(given.bytes(), own.writable_bytes());
  } else {
    coordinates_to_montgomery(given.shape().field(), given.bytes(), own.writable_bytes());
  }
  Data points = own;
  engine.runner.keep_resident(points);
  return points;
}

}  // namespace

zkgpu_status zkgpu_upload(zkgpu_context* context, const zkgpu_shape* shape, uint32_t form, const void* from,
                          size_t bytes, zkgpu_value** value) {
  return make_handle(context, "the context", value, [&](Engine& engine) {
    const Shape given = shape_of(shape);
    const Matrix borrowed = borrowed_matrix(from, bytes, given, "the memory to upload");
    const Form stored = form_of(form & ~uint32_t{ZKGPU_REDUCE});
    if (given.type.is_point()) return checked_points(engine, borrowed, stored);
    if ((form & ZKGPU_REDUCE) == 0 && given.field() != FieldId::goldilocks) check_below_prime(borrowed);
    // Even a factor of 1 reduces the elements, and makes a result that does not lean on the caller's memory.
    return scaled(engine, borrowed, factor_out_of(stored, given.field()));
  });
}

zkgpu_status zkgpu_download(const zkgpu_value* value, uint32_t form, void* to, size_t bytes) {
  return with_engine(value, "the value", [&](Engine& engine) {
    const Shape& shape = value->data.shape();
    std::span<std::byte> rest = host_bytes(to, bytes, shape.bytes(), "the memory to download to");
    if (shape.type.is_point()) {
      const Matrix points = value->data.matrix();
      if (form_of(form) == Form::montgomery) return copy_in_parallel(points.bytes(), rest);
      return coordinates_to_canonical(shape.field(), points.bytes(), rest);
    }
    const Element factor = factor_into(form_of(form), shape.field());
    (factor == 1 ? value->data : scaled(engine, value->data, factor))
        .stream([&](std::span<const std::byte> piece) { append(piece, rest); });
  });
}

zkgpu_status zkgpu_download_all(const zkgpu_value* const* values, size_t count, uint32_t form, void* to,
                                size_t bytes) {
  return with_engine(first_of(values, count), "the first value", [&](Engine& engine) {
    std::vector<Selection<Data>> selections;
    uint64_t needed = 0;
    for (const Data& data : data_of(values, count, engine)) {
      const Shape& shape = data.shape();
      if (!shape.type.is_field()) throw bad_input("points are downloaded one value at a time");
      const Element factor = factor_into(form_of(form), shape.field());
      // As one long row, a matrix keeps the order in which it is stored.
      selections.push_back(
          {(factor == 1 ? data : scaled(engine, data, factor)).reshaped({shape.field(), 1, shape.elements()}),
           {0}});
      needed += shape.bytes();
    }
    std::span<std::byte> rest = host_bytes(to, bytes, needed, "the memory to download to");
    for (const Matrix& matrix : Data::rows(selections)) append(matrix.bytes(), rest);
  });
}

zkgpu_status zkgpu_reshape(const zkgpu_value* value, const zkgpu_shape* shape, zkgpu_value** result) {
  return make_handle(value, "the value", result, [&](Engine& /*engine*/) {
    const Shape& old = value->data.shape();
    const Shape given = shape_of(shape);
    if (!old.type.is_field() || !given.type.is_field()) throw bad_input("points cannot be reshaped");
    if (given.field() != old.field() || given.elements() != old.elements()) {
      throw bad_input("the value has {} elements of {}, and the shape {} of {}", old.elements(),
                      field_of(old.field()).name, given.elements(), field_of(given.field()).name);
    }
    return value->data.reshaped(given);
  });
}

zkgpu_status zkgpu_value_shape(const zkgpu_value* value, zkgpu_shape* shape) {
  return guarded([&] { required(shape, "the shape") = c_shape(required(value, "the value").data.shape()); });
}

void zkgpu_value_free(zkgpu_value* value) { free_handle(value); }
