#include <mutex>

#include "engine/base/parallel.hpp"
#include "engine/reference/compute.hpp"
#include "engine/reference/term_adder.hpp"

namespace zkgpu::reference {

Matrix key_rows(const KeyRowsSpec& spec, const Matrix& records, const Matrix& witness) {
  const FieldId field = witness.shape().field();
  const TermAdder adder(witness, factor_out_of(Form::montgomery, field));
  Matrix rows({field, spec.rows});
  const std::span<std::byte> sums = rows.writable_bytes();
  const std::span<const std::byte> all = records.bytes();
  // Records mostly come in the order of their rows, so a thread keeps meeting the lock that it had last.
  constexpr uint32_t rows_per_lock = 64;
  std::vector<std::mutex> locks(4096);
  parallel_ranges(records.shape().rows, grain_for(16), [&](uint64_t index, uint64_t end) {
    for (; index < end; ++index) {
      const auto record = load<KeyRecord>(&all[index * sizeof(KeyRecord)]);
      if (record.matrix != spec.matrix || record.row >= spec.rows || record.wire >= witness.shape().rows)
        continue;
      const std::scoped_lock lock(locks[record.row / rows_per_lock % locks.size()]);
      adder.add(record.wire, record.coefficient.data(), &sums[record.row * sizeof(Element)]);
    }
  });
  return rows;
}

}  // namespace zkgpu::reference
