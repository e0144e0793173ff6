// A folder with one small circuit's files: k.zkey, w.wtns, r1cs, vk.json, proof.json, public.json and p.ptau.
// bad.txt is a witness that breaks constraint 2.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/cli/shell.hpp"

namespace zkgpu::test {

using Json = nlohmann::json;

class Groth16 : public Shell {
 protected:
  Groth16() {
    output(R"(for f in $FIXTURES/circom/horner-bn254[.-]*; do cp $f ${f##*bn254?}; done
              mv zkey k.zkey; mv wtns w.wtns; cp $FIXTURES/circom/powers-bn254.ptau p.ptau)");
    write("bad.txt", "1 314141 -8 10 3 1 4 1 5 -9 31 314 987654321 31415");
  }

  [[nodiscard]] Json json(const std::string& name) const { return Json::parse(read(name)); }

  // Verifies with one value of one of the three files replaced.
  Ending verify_with(const std::string& file, const std::string& pointer, const Json& value) {
    const std::string before = read(file);
    Json changed = json(file);
    changed[Json::json_pointer(pointer)] = value;
    write(file, changed.dump());
    Ending ending = run("zkgpu groth16-verify vk.json public.json proof.json");
    write(file, before);
    return ending;
  }
};

}  // namespace zkgpu::test
