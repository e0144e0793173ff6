#pragma once

#include <string>
#include <vector>

#include "engine/math/form.hpp"
#include "engine/math/hash.hpp"

namespace zkgpu::io {

// Prints elements as JSON strings, in arrays of any depth.
class ArrayPrinter {
 public:
  // This one prints values as they are.
  ArrayPrinter() = default;
  ArrayPrinter(FieldId field, Form form) : field_(&field_of(field)), factor_(factor_into(form, field)) {}

  static ArrayPrinter of_digests(const HashKind& hash, Form form) {
    return hash.has_lanes() ? ArrayPrinter() : ArrayPrinter(hash.state_field(), form);
  }

  std::string operator()(const Element& value) const {
    return '"' + to_string(field_ == nullptr ? value : field_->multiply(value, factor_)) + '"';
  }

  template <class Item>
  std::string operator()(const std::vector<Item>& items) const {
    std::string text = "[";
    for (const Item& item : items) text += (text.size() > 1 ? ", " : "") + (*this)(item);
    return text + "]";
  }

 private:
  const Field* field_ = nullptr;
  Element factor_ = 1;
};

}  // namespace zkgpu::io
