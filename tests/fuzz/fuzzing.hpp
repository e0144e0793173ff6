// What every reader owes for any input: a sound result, or one clean line of refusal.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/io/circom/circom.hpp"
#include "engine/io/circom/circom_writer.hpp"
#include "engine/protocols/groth16/quotient.hpp"

namespace zkgpu::fuzz {

// Each target defines this.
void try_input(std::string_view input);

void require(bool holds, std::string_view promise);

// Runs `read`, which may refuse its input.
void allow_refusal(const std::function<void()>& read);
// Does the same for a check, which may also fail.
void allow_rejection(const std::function<void()>& check);

void require_canonical(const Matrix& matrix);
void require_on_curve(const Matrix& points);
// What zkgpu writes must be read back, and then written the same.
void require_round_trip(const io::FilePieces& file,
                        const std::function<io::FilePieces(const io::Source&)>& rewrite);

// The first eight bytes choose the options ("00000000" for none), and the rest is the file.
void try_matrix(std::string_view input, std::optional<io::Format> format);

// None where the circuit is too large to be worth one.
std::optional<Matrix> some_witness(const Circuit& circuit);

}  // namespace zkgpu::fuzz
