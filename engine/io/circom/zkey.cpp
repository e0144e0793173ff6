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
    ProvingKey key;
    key.verifying.alpha = take_point(rest, 1);
    key.beta_g1 = take_point(rest, 1);
    key.verifying.beta = take_point(rest, 2);
    key.verifying.gamma = take_point(rest, 2);
    key.delta_g1 = take_point(rest, 1);
    key.verifying.delta = take_point(rest, 2);
    key.verifying.public_wires = points(3, "section of IC points", 1, circuit_.public_values + 1);
    return key;
  }

  // Returns the key, if its single points and its public wires pass their tests.
  [[nodiscard]] ProvingKey checked(ProvingKey key) const {
    if (const std::string fault = fault_of_single_points(key); !fault.empty())
      throw damaged_key(fault).within(source_.name());
    if (const auto bad =
            find_bad_point(g1(circuit_.field), key.verifying.public_wires.bytes(), Form::montgomery))
      throw damaged_key(fmt::format("point {} of IC {}", bad->index, bad->fault)).within(source_.name());
    return key;
  }

  [[nodiscard]] CeremonyKey with_contributions() const {
    CeremonyKey key{whole()};
    Section section = file_.section(10, "section of contributions");
    key.circuit_hash = section.take<Hash512>();
    for (auto left = section.take<uint32_t>(); left > 0; --left)
      key.contributions.push_back(take_contribution(section));
    if (!section.rest().empty()) throw section.damaged("more follows the last contribution");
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
    throw bad_input("{} is a key for {}, not for Groth16; make one with zkgpu groth16-setup", source_.name(),
                    name);
  }

  [[nodiscard]] Matrix points(uint32_t type, std::string_view what, unsigned degree, uint64_t count) const {
    return file_.section(type, what).take_all(Shape{Group{circuit_.field, degree}, count});
  }
  [[nodiscard]] Matrix h_points() const { return points(9, "section of H points", 1, domain_size_); }

  [[nodiscard]] Point take_point(Section& section, unsigned degree) const {
    const Group group{circuit_.field, degree};
    return {group, section.take(group.point_bytes())};
  }

  [[nodiscard]] Contribution take_contribution(Section& section) const {
    Contribution record{take_point(section, 1), take_point(section, 1), take_point(section, 1),
                        take_point(section, 2), section.take<Hash512>()};
    const auto type = section.take<uint32_t>();
    Section parameters(source_, "record of a contribution", section.take(section.take<uint32_t>()));
    const auto take_tag = [&](uint8_t tag) {
      return !parameters.rest().empty() && Section(parameters).take<uint8_t>() == tag &&
             parameters.take<uint8_t>() == tag;
    };
    if (take_tag(name_tag)) {
      const std::span<const std::byte> name = parameters.take(parameters.take<uint8_t>());
      record.name.assign(reinterpret_cast<const char*>(name.data()), name.size());
    }
    if (take_tag(iterations_tag)) {
      const unsigned log_iterations = parameters.take<uint8_t>();
      if (!take_tag(beacon_tag)) throw parameters.damaged("a beacon has no bytes");
      const std::span<const std::byte> bytes = parameters.take(parameters.take<uint8_t>());
      record.beacon = {{bytes.begin(), bytes.end()}, log_iterations};
    }
    if (!parameters.rest().empty() || type != (record.beacon ? 1 : 0))
      throw parameters.damaged(fmt::format("a contribution's parameters do not suit its type {}", type));
    return record;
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
CeremonyKey read_ceremony_key(const Source& source) { return KeyFile(source).with_contributions(); }

VerifyingKey read_verifying_zkey(const Source& source) {
  const KeyFile file(source);
  return file.checked(file.short_parts()).verifying;
}

ProvingKey read_proving_key(const Source& source) {
  const KeyFile file(source);
  return file.checked(file.whole());
}

}  // namespace zkgpu::io
