#include "engine/io/circom/zkey.hpp"

#include <bit>

#include "engine/base/parallel.hpp"
#include "engine/io/circom/circom_file.hpp"

namespace zkgpu::io {
namespace {

class KeyFile {
 public:
  explicit KeyFile(const Source& source)
      : source_(source), file_(source, "zkey", 1), header_(checked_header()) {
    const FieldId curve = header_.take_curve().id;
    circuit_.field = header_.take_field();
    circuit_.wires = header_.take<uint32_t>();
    circuit_.public_values = header_.take<uint32_t>();
    domain_size_ = header_.take<uint32_t>();
    if (curve != circuit_.field) throw header_.damaged("its two primes are of different curves");
    check_wires(header_, circuit_);
    if (!std::has_single_bit(domain_size_) || domain_size_ <= circuit_.public_values) {
      throw header_.damaged(
          fmt::format("the domain's size {} is no power of two that holds the rows", domain_size_));
    }
  }

  [[nodiscard]] KeyMatrices matrices() const {
    // The points vouch for the domain's size, and so keep memory linear in the file.
    std::ignore = h_points();
    Section section = file_.section(4, "section of coefficients");
    const Matrix records = section.take_all(records_shape(section.take<uint32_t>()));
    check_records(records.bytes());
    return {circuit_, domain_size_, records};
  }

  // Fills in the single points and the public wires.
  [[nodiscard]] ProvingKey short_parts() const {
    Section rest = header_;
    const auto point = [&](std::string_view name, unsigned degree) {
      const Point read = checked(name, rest.take_matrix(Shape{Group{circuit_.field, degree}, 1})).point(0);
      within(source_.name(), [&] { check_key_point(name, read); });
      return read;
    };
    ProvingKey key;
    key.verifying.alpha = point("alpha", 1);
    key.beta_g1 = point("beta", 1);
    key.verifying.beta = point("beta", 2);
    key.verifying.gamma = point("gamma", 2);
    key.delta_g1 = point("delta", 1);
    key.verifying.delta = point("delta", 2);
    key.verifying.public_wires =
        checked("IC", points(3, "section of IC points", 1, circuit_.public_values + 1));
    return key;
  }

  [[nodiscard]] ProvingKey whole() const {
    ProvingKey key = short_parts();
    key.a = points(5, "section of A points", 1, circuit_.wires);
    key.b_g1 = points(6, "section of B1 points", 1, circuit_.wires);
    key.b_g2 = points(7, "section of B2 points", 2, circuit_.wires);
    key.private_wires = points(8, "section of C points", 1, circuit_.wires - circuit_.public_values - 1);
    key.h = h_points();
    key.matrices = matrices();
    return key;
  }

 private:
  [[nodiscard]] Section checked_header() const {
    const auto protocol = file_.section(1, "protocol section").take<uint32_t>();
    if (protocol == 1) return file_.section(2, "header section");
    const std::string name = protocol == 2    ? "PLONK"
                             : protocol == 10 ? "FFLONK"
                                              : fmt::format("protocol {}", protocol);
    throw bad_input("{} is a key for {}, not for Groth16; make one with snarkjs groth16 setup",
                    source_.name(), name);
  }

  [[nodiscard]] Matrix points(uint32_t type, std::string_view what, unsigned degree, uint64_t count) const {
    return file_.section(type, what).take_all(Shape{Group{circuit_.field, degree}, count});
  }
  [[nodiscard]] Matrix h_points() const { return points(9, "section of H points", 1, domain_size_); }

  [[nodiscard]] Matrix checked(std::string_view name, Matrix points) const {
    const std::optional<BadPoint> bad =
        find_bad_point(points.shape().group(), points.bytes(), Form::montgomery);
    if (!bad) return points;
    throw bad_input("{}: point {} of {} {}; the file is damaged, so make it again", source_.name(),
                    bad->index, name, bad->fault);
  }

  [[nodiscard]] std::string fault_of(const KeyRecord& record) const {
    if (record.matrix > 1 || record.row >= domain_size_)
      return fmt::format("there is no row {} of matrix {}", record.row, record.matrix);
    if (record.wire >= circuit_.wires)
      return fmt::format("a term names wire {}, but there are {} wires", record.wire, circuit_.wires);
    return load<Element>(record.coefficient.data()) < field_of(circuit_.field).modulus
               ? ""
               : "a coefficient is not below the prime";
  }

  void check_records(std::span<const std::byte> records) const {
    const auto fault_at = [&](uint64_t index) {
      return fault_of(load<KeyRecord>(&records[index * sizeof(KeyRecord)]));
    };
    const auto is_bad = [&](uint64_t index) { return !fault_at(index).empty(); };
    if (const auto first = find_first(0, records.size() / sizeof(KeyRecord), grain_for(1), is_bad))
      throw Section(source_, "record", records.subspan(*first * sizeof(KeyRecord))).damaged(fault_at(*first));
  }

  const Source& source_;
  CircomFile file_;
  Section header_;  // from the first point on
  Circuit circuit_;
  uint64_t domain_size_ = 0;
};

}  // namespace

KeyMatrices read_key_matrices(const Source& source) { return KeyFile(source).matrices(); }
VerifyingKey read_verifying_zkey(const Source& source) { return KeyFile(source).short_parts().verifying; }
ProvingKey read_proving_key(const Source& source) { return KeyFile(source).whole(); }

}  // namespace zkgpu::io
