// Fq12 = Fq2[w] / (w^6 - xi), where pairings have their values.
#pragma once

#include "engine/curves/base_field.hpp"

namespace zkgpu {

template <FieldId Id>
struct Fq12 {
  std::array<Fq2<Id>, 6> c{};  // from the constant term up

  static Fq12 one() { return {{Fq2<Id>::one()}}; }

  friend bool operator==(const Fq12&, const Fq12&) = default;

  friend Fq12 operator*(const Fq12& a, const Fq12& b) {
    std::array<Fq2<Id>, 12> product{};
    for (size_t j = 0; j < 6; ++j) {
      if (b.c[j] == Fq2<Id>{}) continue;  // half of a line's coefficients are zero
      for (size_t i = 0; i < 6; ++i) product[i + j] = product[i + j] + a.c[i] * b.c[j];
    }
    return reduced(product);
  }

  [[nodiscard]] Fq12 squared() const {
    std::array<Fq2<Id>, 12> product{};
    for (size_t i = 0; i < 6; ++i) {
      const Fq2<Id> twice = c[i] + c[i];
      product[2 * i] = product[2 * i] + c[i].squared();
      for (size_t j = i + 1; j < 6; ++j) product[i + j] = product[i + j] + twice * c[j];
    }
    return reduced(product);
  }

  // The conjugate of x equals x^(q^6).
  [[nodiscard]] Fq12 conjugate() const { return {{c[0], -c[1], c[2], -c[3], c[4], -c[5]}}; }

  // Returns w^(q - 1).
  static const Fq2<Id>& gamma() {
    static const Fq2<Id> value = [] {
      Uint384 sixth = curve_of(Id).modulus - 1;
      sixth.divide(6);
      return power(Fq2<Id>::xi(), sixth);
    }();
    return value;
  }

  // Returns x^q.
  [[nodiscard]] Fq12 frobenius() const {
    Fq12 result;
    Fq2<Id> factor = Fq2<Id>::one();
    for (size_t i = 0; i < 6; ++i, factor = factor * gamma()) result.c[i] = c[i].conjugate() * factor;
    return result;
  }

  // The product of x and its 11 other images under the Frobenius map lies in Fq, where it is easy to invert.
  [[nodiscard]] Fq12 inverse() const {
    Fq12 others = one(), image = *this;
    for (int i = 1; i < 12; ++i) others = others * (image = image.frobenius());
    return others * Fq12{{(others * *this).c[0].inverse()}};
  }

 private:
  static Fq12 reduced(const std::array<Fq2<Id>, 12>& product) {
    static const Fq2<Id> xi = Fq2<Id>::xi();
    Fq12 result;
    for (size_t i = 0; i < 6; ++i) result.c[i] = product[i] + product[i + 6] * xi;
    return result;
  }
};

}  // namespace zkgpu
