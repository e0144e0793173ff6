#include "engine/io/matrices/points.hpp"

#include "engine/io/matrices/compressed_points.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  const auto source = io::Source::from_memory("points", input);
  for (const Curve& curve : curves) {
    for (const Group& group : {g1(curve.id), g2(curve.id)}) {
      const Form form = input.size() % 5 == 0 ? Form::montgomery : Form::canonical;
      allow_refusal([&] { require_on_curve(io::open_matrix(source, {.type = group, .form = form}).read()); });
      if (curve.id != FieldId::bls12_381) continue;
      allow_refusal([&] { require_on_curve(io::read_compressed_points(source, {group})); });
      if (io::is_kzg_setup(source))
        allow_refusal([&] { require_on_curve(io::read_kzg_setup(source, group, 1)); });
    }
  }
}
