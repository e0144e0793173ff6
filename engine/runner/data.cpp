#include "engine/runner/data.hpp"

#include "engine/base/parallel.hpp"
#include "engine/data/region.hpp"

namespace zkgpu {

Data::Data(Matrix matrix) : shape_(matrix.shape()), copies_(std::make_shared<Copies>()) {
  copies_->host = std::move(matrix);
}

Data::Data(std::shared_ptr<Backend> backend, const Value& value)
    : shape_(value.shape),
      copies_(std::make_shared<Copies>(Copies{std::nullopt, std::move(backend), value})) {}

Data Data::reshaped(const Shape& shape) const {
  Data data = *this;
  data.shape_ = shape;
  return data;
}

Matrix Data::matrix() const { return copies_->on_host().reshaped(shape_); }

void Data::copy_to(Matrix target) const {
  size_t at = 0;
  stream([&](std::span<const std::byte> piece) {
    copy_in_parallel(piece, target.writable_bytes().subspan(std::exchange(at, at + piece.size())));
  });
}

void Data::stream(const ByteSink& sink) const {
  if (copies_->host) return sink(copies_->host->bytes());
  copies_->backend->stream(value(), sink);
}

Matrix Data::rows(std::span<const uint64_t> rows) const {
  return Data::rows(std::array{Selection<Data>{*this, {rows.begin(), rows.end()}}}).front();
}

std::vector<Matrix> Data::rows(std::span<const Selection<Data>> selections) {
  std::vector<Selection<Value>> wanted;
  Backend* backend = nullptr;
  for (const auto& [data, rows] : selections) {
    if (data.copies_->host) continue;
    wanted.push_back({data.value(), rows});
    backend = data.copies_->backend.get();
  }
  const std::vector<Matrix> downloaded =
      backend != nullptr ? backend->download_rows(wanted) : std::vector<Matrix>{};
  std::vector<Matrix> selected;
  auto next = downloaded.begin();
  for (const auto& [data, rows] : selections)
    selected.push_back(data.copies_->host ? select_rows(data.matrix(), rows) : *next++);
  return selected;
}

const Matrix& Data::Copies::on_host() {
  if (!host) host = backend->download(*device);
  return *host;
}

void Data::Copies::leave_device() {
  on_host();
  device.reset();
  backend.reset();
}

}  // namespace zkgpu
