// rapidsnark's callers pass their key on every call, so the keys that were used last stay on the device.
#pragma once

#include <zkgpu.h>

#include <memory>
#include <stdexcept>
#include <string_view>

namespace zkgpu::rapidsnark {

struct Key {
  std::shared_ptr<zkgpu_context> context;
  std::shared_ptr<zkgpu_groth16_key> handle;
  friend bool operator==(const Key&, const Key&) = default;
};

// Returns the resident key that was loaded from exactly these bytes, and loads one if there is none. Any
// thread may call it.
Key resident_key(std::string_view zkey);

// Throws the library's message unless the status of a call with that key is ZKGPU_OK. If its device is lost,
// the next key opens the device anew.
void require(zkgpu_status status, const Key& key);

}  // namespace zkgpu::rapidsnark
