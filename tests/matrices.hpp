// Matrices and errors in the form that assertions compare and print.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/data/matrix.hpp"

namespace zkgpu {

inline std::ostream& operator<<(std::ostream& out, const Uint256& value) { return out << to_string(value); }

// In the order of storage.
inline std::vector<Element> elements_of(const Matrix& matrix) {
  std::vector<Element> elements(matrix.shape().elements());
  for (size_t i = 0; i < elements.size(); ++i) elements[i] = matrix.get(i);
  return elements;
}

inline Matrix matrix_of(const Shape& shape, const std::vector<Element>& elements) {
  Matrix matrix(shape);
  for (size_t i = 0; i < elements.size(); ++i) matrix.set(i, elements[i]);
  return matrix;
}

}  // namespace zkgpu

// The statement must throw an Error of that kind, whose message holds the text.
#define EXPECT_FAILURE(statement, kind, text)                                           \
  try {                                                                                 \
    statement;                                                                          \
    ADD_FAILURE() << "no error, expected: " << (text);                                  \
  } catch (const zkgpu::Error& error) {                                                 \
    EXPECT_EQ(error.failure(), zkgpu::Failure::kind) << error.what();                   \
    EXPECT_NE(std::string(error.what()).find(text), std::string::npos) << error.what(); \
  }
