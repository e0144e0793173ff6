// The reference against the quadratic definitions, and against real provers' trees.
#include <gtest/gtest.h>

#include "engine/base/bits.hpp"
#include "engine/data/random.hpp"
#include "engine/data/region.hpp"
#include "engine/math/extension.hpp"
#include "engine/ops/grind.hpp"
#include "engine/ops/merkle.hpp"
#include "engine/ops/spec.hpp"
#include "engine/reference/compute.hpp"
#include "tests/matrices.hpp"

namespace zkgpu::reference {
namespace {

using Elements = std::vector<Element>;
constexpr std::array orders{Order::natural, Order::bit_reversed};

uint64_t stored(uint64_t index, uint64_t count, Order order) {
  return order == Order::natural ? index : reverse_bits(index, floor_log2(count));
}

// In natural order.
Elements column(const Matrix& matrix, uint64_t place, Order order = Order::natural) {
  const Shape& shape = matrix.shape();
  Elements elements(shape.rows);
  for (uint64_t i = 0; i < shape.rows; ++i)
    elements[i] = matrix.get(shape.index(stored(i, shape.rows, order), place));
  return elements;
}

Element evaluate(const Field& field, const Elements& coefficients, const Element& x) {
  Element value;
  for (size_t j = coefficients.size(); j-- > 0;) value = field.add(field.multiply(value, x), coefficients[j]);
  return value;
}

Element point(const Field& field, uint64_t count, const Element& shift, uint64_t index) {
  return field.multiply(shift, field.power(field.root(floor_log2(count)), index));
}

Elements on_coset(const Field& field, const Elements& coefficients, uint64_t count, const Element& shift) {
  Elements values(count);
  for (uint64_t i = 0; i < count; ++i)
    values[i] = evaluate(field, coefficients, point(field, count, shift, i));
  return values;
}

Elements interpolate(const Field& field, const Elements& values) {
  const uint64_t count = values.size();
  Elements coefficients(count);
  for (uint64_t j = 0; j < count; ++j) {
    coefficients[j] =
        field.multiply(evaluate(field, values, point(field, count, 1, count - j)), field.inverse(count));
  }
  return coefficients;
}

Element minus(const Field& field, const Element& a, const Element& b) {
  return field.add(a, field.negate(b));
}

void expect_definition(const NttSpec& spec, const Matrix& input) {
  const Field& field = field_of(input.shape().field());
  const uint64_t size = pow2(spec.log_size);
  const Matrix result = ntt(spec, input);
  ASSERT_EQ(result.shape(), input.shape().with_rows(size));
  for (uint64_t place = 0; place < input.shape().row_length(); ++place) {
    Elements coefficients = column(input, place, spec.in_order);
    Elements values = column(result, place, spec.out_order);
    if (spec.transform == Transform::inverse) std::swap(coefficients, values);
    if (spec.transform == Transform::extend) coefficients = interpolate(field, coefficients);
    ASSERT_EQ(values, on_coset(field, coefficients, size, spec.shift))
        << field.name << " 2^" << spec.log_size;
  }
}

TEST(ReferenceNtt, EqualsItsDefinition) {
  for (const Field& field : fields) {
    for (unsigned variant = 0; variant < 5 * 8; ++variant) {
      const unsigned log_size = variant / 8;
      const Shape shape{field.id, pow2(log_size), 2, 2, (variant & 4) != 0 ? Layout::columns : Layout::rows};
      for (const Element& shift : {Element{1}, Element{12345}}) {
        NttSpec spec{Transform::forward,      log_size, field.root(log_size), shift, orders[variant & 1],
                     orders[variant >> 1 & 1]};
        expect_definition(spec, random_matrix(shape, variant));
        if (spec.in_order == Order::natural)
          expect_definition(spec, random_matrix(shape.with_rows(shape.rows * 5 / 8 + 1), 1));
        spec.transform = Transform::inverse;
        expect_definition(spec, random_matrix(shape, variant));
        spec.transform = Transform::extend;
        expect_definition(spec, random_matrix(shape.with_rows(ceil_div(shape.rows, 4)), variant));
      }
    }
  }
}

TEST(ReferenceNtt, EqualsItsDefinitionPastTheCacheAndOnManyThreads) {
  const Field& field = field_of(FieldId::babybear);
  for (const Shape& shape : {Shape{field.id, 1 << 18}, Shape{field.id, 1 << 17, 3, 1, Layout::columns},
                             Shape{field.id, 1 << 12, 67}, Shape{field.id, 4, 70001},
                             Shape{field.id, 8, 30001, 1, Layout::columns}}) {
    const Matrix input = random_matrix(shape, 5);
    const Matrix result = ntt(ntt_spec({.shift_kind = ShiftKind::generator}, shape), input);
    for (const Element& pick : elements_of(random_matrix({field.id, 12}, 6))) {
      const uint64_t row = pick.words[0] % shape.rows;
      const uint64_t place = pick.words[0] / 7 % shape.row_length();
      ASSERT_EQ(result.get(shape.index(row, place)),
                evaluate(field, column(input, place), point(field, shape.rows, 31, row)));
    }
  }
}

Elements schoolbook(const Field& field, RingOp op, const Elements& a, const Elements& b) {
  const size_t n = a.size();
  Elements c(n);
  for (size_t i = 0; i < n; ++i) {
    if (op == RingOp::add) c[i] = field.add(a[i], b[i]);
    if (op == RingOp::subtract) c[i] = minus(field, a[i], b[i]);
    if (op == RingOp::pointwise) c[i] = field.multiply(a[i], b[i]);
    for (size_t j = 0; j < n && (op == RingOp::cyclic_product || op == RingOp::negacyclic_product); ++j) {
      const Element term = field.multiply(a[i], b[j]);
      Element& sum = c[(i + j) % n];
      sum = i + j >= n && op == RingOp::negacyclic_product ? minus(field, sum, term) : field.add(sum, term);
    }
  }
  return c;
}

TEST(ReferenceRing, EqualsTheSchoolbook) {
  for (const Field& field : fields) {
    for (const RingOp op : {RingOp::negacyclic_product, RingOp::cyclic_product, RingOp::add, RingOp::subtract,
                            RingOp::pointwise}) {
      for (const auto& [degree, b_rows] : {std::pair{1U, 3U}, {2U, 1U}, {16U, 1U}, {32U, 3U}}) {
        const Matrix a = random_matrix({field.id, 3, degree}, 1);
        const Matrix b = random_matrix({field.id, b_rows, degree}, 2);
        const Matrix c = ring_mul({op}, a, b);
        for (uint64_t row = 0; row < 3; ++row) {
          ASSERT_EQ(row_of(c, row), schoolbook(field, op, row_of(a, row), row_of(b, row % b_rows)))
              << field.name;
        }
      }
    }
  }
}

// A fold takes f(x) = e(x^2) + x o(x^2) to e + challenge o.
TEST(ReferenceFold, CombinesEvenAndOddCoefficients) {
  for (const Extension& extension : extensions) {
    const Field& field = field_of(extension.base);
    for (const Order order : orders) {
      const auto codeword = [&](const Matrix& coefficients, const Element& shift) {
        return ntt(ntt_spec({.shift_kind = ShiftKind::given, .shift = shift, .out_order = order},
                            coefficients.shape()),
                   coefficients);
      };
      Matrix coefficients = random_matrix({field.id, 16, 1, extension.degree}, 1);
      const Matrix first = codeword(coefficients, 7);
      FriFoldSpec spec{{}, 7, order};
      for (uint64_t rows = 8; rows > 0; rows /= 2) {
        spec.challenges.push_back(elements_of(random_matrix({field.id, extension.degree}, rows)));
        Elements folded;
        for (uint64_t j = 0; j < rows; ++j) {
          const Elements even = row_of(coefficients, 2 * j);
          const Elements odd = extension.multiply(row_of(coefficients, 2 * j + 1), spec.challenges.back());
          for (size_t k = 0; k < even.size(); ++k) folded.push_back(field.add(even[k], odd[k]));
        }
        coefficients = matrix_of(coefficients.shape().with_rows(rows), folded);
        ASSERT_EQ(elements_of(fri_fold(spec, first)),
                  elements_of(codeword(coefficients, field.power(7, 16 / rows))));
      }
    }
  }
}

// With A B - C = Q (x^n - 1) + E, H is Q + E / (g^n - 1), and the odd-coset form is A B - C there.
TEST(ReferenceQuotient, EqualsLongDivision) {
  const Field& field = field_of(FieldId::bls12_381);
  for (const uint64_t rows : {1U, 2U, 6U, 16U}) {
    const uint64_t n = std::bit_ceil(rows);
    const std::vector<Shape> shapes(3, {field.id, rows});
    const std::vector operands{random_matrix(shapes[0], 1), random_matrix(shapes[0], 2),
                               random_matrix(shapes[0], 3)};
    const auto polynomial = [&](Elements values) {
      values.resize(n);
      values = interpolate(field, values);
      values.resize(2 * n);
      return values;
    };
    const Elements a = column(operands[0], 0);
    const Elements b = column(operands[1], 0);
    const Elements product = schoolbook(field, RingOp::cyclic_product, polynomial(a), polynomial(b));
    const Elements given = schoolbook(field, RingOp::subtract, product, polynomial(column(operands[2], 0)));
    const Elements implied =
        schoolbook(field, RingOp::subtract, product, polynomial(schoolbook(field, RingOp::pointwise, a, b)));
    const Element scale = field.inverse(minus(field, field.power(7, n), 1));
    Elements h(n);
    for (uint64_t j = 0; j < n; ++j)
      h[j] = field.add(given[n + j], field.multiply(field.add(given[j], given[n + j]), scale));

    for (const Order order : orders) {
      const Groth16HSpec spec = groth16_h_spec({.out_order = order}, shapes[0]);
      EXPECT_EQ(column(groth16_h(spec, operands), 0, order), h);
      EXPECT_EQ(column(groth16_h(spec, std::span(operands).first(2)), 0, order),
                Elements(implied.begin() + n, implied.end()));
      const Groth16HSpec odd =
          groth16_h_spec({.form = QuotientForm::odd_coset, .out_order = order}, shapes[0]);
      EXPECT_EQ(column(groth16_h(odd, operands), 0, order),
                on_coset(field, implied, n, field.root(floor_log2(n) + 1)));
    }
  }
}

TEST(ReferenceRowCheck, NamesTheFirstBadRow) {
  const Matrix a = random_matrix({FieldId::bn254, 50000}, 1);
  Matrix c = ring_mul({RingOp::pointwise}, a, a);
  EXPECT_EQ(first_unsatisfied_row(a, a, c), std::nullopt);
  for (const uint64_t row : {49999U, 20000U, 0U}) {
    c.set(row, 1);
    EXPECT_EQ(first_unsatisfied_row(a, a, c), row);
  }
}

TEST(ReferenceConvert, ScalesReordersAndTransposes) {
  const Matrix input = matrix_of({FieldId::babybear, 4, 2}, {0, 1, 2, 3, 4, 5, 6, 7});
  EXPECT_EQ(elements_of(convert({10, true, Layout::columns}, input)),
            (Elements{0, 40, 20, 60, 10, 50, 30, 70}));
}

// Returns a column's polynomial at a point of the extension, by Horner's rule.
ExtensionElement value_at(const Extension& extension, const Elements& coefficients,
                          const ExtensionElement& z) {
  ExtensionElement value = extension.of(0);
  for (size_t j = coefficients.size(); j-- > 0;)
    value = extension.add(extension.multiply(value, z), extension.of(coefficients[j]));
  return value;
}

TEST(ReferenceOpenings, AreThoseOfThePolynomials) {
  for (const Extension& extension : extensions) {
    for (const Order order : orders) {
      const Field& field = field_of(extension.base);
      const auto entry = [&](uint64_t seed) {
        return elements_of(random_matrix({field.id, extension.degree}, seed));
      };
      const Matrix coefficients = random_matrix({field.id, 4, 2}, 1);
      const Matrix matrix =
          ntt({Transform::forward, 4, field.root(4), 5, Order::natural, order}, coefficients);
      ReduceSpec spec{{{entry(2)}, {entry(3)}}, entry(4), entry(5), 5, order};
      for (auto& [z, values] : spec.claims) {
        values = reference::evaluate({z, 5, order, 2}, matrix);
        EXPECT_EQ(rows_of(values), (std::vector{value_at(extension, column(coefficients, 0), z),
                                                value_at(extension, column(coefficients, 1), z)}));
      }

      const Matrix before = random_matrix({field.id, 16, extension.degree}, 6),
                   after = reduce(spec, std::array{matrix, before});
      for (uint64_t row = 0; row < 16; ++row) {
        const ExtensionElement x = extension.of(point(field, 16, 5, stored(row, 16, order)));
        ExtensionElement sum = row_of(before, row), weight = spec.weight;
        for (const auto& [z, values] : spec.claims) {
          for (size_t c = 0; c < 2; ++c, weight = extension.multiply(weight, spec.alpha)) {
            const ExtensionElement rise =
                extension.subtract(row_of(values, c), value_at(extension, column(coefficients, c), x));
            sum = extension.add(
                sum, extension.multiply(
                         weight, extension.multiply(rise, extension.inverse(extension.subtract(z, x)))));
          }
        }
        EXPECT_EQ(row_of(after, row), sum);
      }
    }
  }
}

TEST(ReferenceMerkle, GivesTheProversRoots) {
  const auto expect_root = [](TreeParameters parameters, const Shape& shape, uint64_t seed,
                              std::string_view first_word) {
    parameters.matrices = sizes_of({&shape, 1});
    for (const Layout layout : {Layout::rows, Layout::columns}) {
      const Matrix input = convert({.layout = layout}, random_matrix(shape, seed));
      const Matrix tree = merkle(merkle_spec(parameters), {&input, 1}, {});
      EXPECT_EQ(to_string(row_of(tree, tree.shape().rows - 1)[0]), first_word);
    }
  };
  // OpenVM stark-backend 2.0.0
  expect_root({.hash = HashId::poseidon2_bn254}, {FieldId::babybear, 1024, 33}, 1013,
              "1859913015403004388992933312840518564232474447139333761341901534114277259635");
  expect_root({.hash = HashId::poseidon2_bn254, .log_rows_per_leaf = 3}, {FieldId::babybear, 512, 9, 4}, 1025,
              "10233158600100338413997596737385531014055806401257471593973442380432949389566");
  expect_root({.hash = HashId::poseidon2_babybear, .log_rows_per_leaf = 9}, {FieldId::babybear, 2048, 7},
              1014, "1445266198");
  // Plonky3 0.6
  expect_root({.hash = HashId::poseidon2_koalabear}, {FieldId::koalabear, 1000, 10}, 5211, "809938413");
  // twenty-first 2.0.2
  expect_root({.hash = HashId::tip5, .leaves = Leaves::digests}, {FieldId::goldilocks, 1024, 3}, 1118,
              "158844084067868030");
}

TEST(ReferenceGrind, FindsTheLeastWitnessInItsRange) {
  const Transcript transcript(HashId::poseidon2_bn254, Duplex::plain);
  constexpr uint64_t witness = 1427;  // OpenVM stark-backend 2.0.0
  EXPECT_EQ(grind(grind_spec(transcript, 11), {}), witness);
  EXPECT_EQ(grind(grind_spec(transcript, 11, witness, 1), {}), witness);
  EXPECT_EQ(grind(grind_spec(transcript, 11, 0, witness), {}), std::nullopt);
  EXPECT_EQ(grind(grind_spec(transcript, 0, 17), {}), 17);

  GrindSpec all = grind_spec(transcript, 0, 0, 9000);
  all.exhaustive = true;
  EXPECT_EQ(grind(all, {}), 0);
  EXPECT_EQ(try_every_candidate(all), 9000);
}

}  // namespace
}  // namespace zkgpu::reference
