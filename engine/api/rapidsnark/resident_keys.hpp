// rapidsnark's callers pass their key on every call, so the keys that were used last stay on the device.
#pragma once

#include <zkgpu.h>

#include <memory>
#include <stdexcept>
#include <string_view>

namespace zkgpu::rapidsnark {

using Key = std::shared_ptr<zkgpu_groth16_key>;

// Returns the resident key that was loaded from exactly these bytes, and loads one if there is none. Any
// thread may call it.
Key resident_key(std::string_view zkey);

// Throws the library's message unless the status is ZKGPU_OK. After a lost device, the next key opens it
// anew.
void require(zkgpu_status status);

}  // namespace zkgpu::rapidsnark
