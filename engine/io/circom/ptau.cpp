#include "engine/io/circom/ptau.hpp"

#include "engine/io/circom/circom_file.hpp"

namespace zkgpu::io {

PowersOfTau read_powers_of_tau(const Source& source, LagrangeSections lagrange) {
  const CircomFile file(source, "ptau", 1);
  Section header = file.section(1, "header section");
  PowersOfTau ptau{.curve = header.take_curve().id, .power = header.take<uint32_t>(), .name = source.name()};
  if (ptau.power == 0 || ptau.power > field_of(ptau.curve).two_adicity)
    throw header.damaged(
        fmt::format("{} has no ceremony of power {}", curve_of(ptau.curve).name, ptau.power));

  const auto read_series = [&](uint32_t first_type, std::string_view what, auto shape_of) {
    std::array<Matrix, 4> lists;
    for (uint32_t i = 0; i < lists.size(); ++i)
      lists.at(i) = file.section(first_type + i, what).take_all((ptau.*shape_of)(every_series.at(i)));
    return lists;
  };
  ptau.powers = read_series(2, "section of powers", &PowersOfTau::powers_shape);
  ptau.beta_g2 = file.section(6, "section of beta").take_all(Shape{g2(ptau.curve), 1});
  Section contributions = file.section(7, "section of contributions");
  Section(contributions).take<uint32_t>();
  ptau.contributions = contributions.take_matrix({Words{1}, contributions.rest().size()});
  constexpr std::string_view bases = "section of Lagrange points";
  if (lagrange == LagrangeSections::read && file.find(12, bases))
    ptau.lagrange = read_series(12, bases, &PowersOfTau::lagrange_shape);
  ptau.release = [source](const Matrix& part) { source.release(part.bytes()); };
  return ptau;
}

}  // namespace zkgpu::io
