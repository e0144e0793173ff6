#include "resident_keys.hpp"

#include <cstdlib>
#include <list>
#include <mutex>
#include <optional>

namespace zkgpu::rapidsnark {
namespace {

constexpr size_t most_keys = 8;

struct Residents {
  std::mutex listing;  // guards the context and the keys, and is never held for long
  std::mutex loading;  // lets threads that bring the same new key load it once
  std::shared_ptr<zkgpu_context> context;
  std::list<Key> keys;  // the last used is the first
};

// This is never destroyed, since a thread may still be proving when the program exits.
Residents& residents() {
  static auto* const all = new Residents;
  return *all;
}

std::optional<Key> find_resident(std::string_view zkey) {
  std::unique_lock lock(residents().listing);
  const std::list<Key> candidates = residents().keys;
  lock.unlock();
  for (const Key& key : candidates) {
    if (zkgpu_groth16_matches(key.handle.get(), zkey.data(), zkey.size()) == 1) return key;
  }
  return std::nullopt;
}

std::shared_ptr<zkgpu_context> open_context() {
  if (const std::scoped_lock lock(residents().listing); residents().context) return residents().context;
  zkgpu_context_options options{};
  options.size = sizeof options;
  if (const char* device = std::getenv("ZKGPU_DEVICE"); device != nullptr && *device != 0)
    options.device = device;
  zkgpu_context* opened = nullptr;
  require(zkgpu_open(&options, &opened), {});
  const std::scoped_lock lock(residents().listing);
  return residents().context = {opened, zkgpu_close};
}

Key put_first(const Key& key) {
  Key retired;  // freeing it may wait for a proof, so it outlives the lock
  const std::scoped_lock lock(residents().listing);
  std::list<Key>& keys = residents().keys;
  keys.remove(key);
  if (key.context == residents().context) keys.push_front(key);
  if (keys.size() > most_keys) {
    retired = keys.back();
    keys.pop_back();
  }
  return key;
}

}  // namespace

Key resident_key(std::string_view zkey) {
  if (const auto known = find_resident(zkey)) return put_first(*known);
  const std::scoped_lock lock(residents().loading);
  if (const auto known = find_resident(zkey)) return put_first(*known);
  Key key{open_context(), nullptr};
  zkgpu_groth16_key* loaded = nullptr;
  require(zkgpu_groth16_load(key.context.get(), zkey.data(), zkey.size(), &loaded), key);
  key.handle = {loaded, zkgpu_groth16_free};
  return put_first(key);
}

void require(zkgpu_status status, const Key& key) {
  if (status == ZKGPU_OK) return;
  const std::string message = zkgpu_last_error();
  std::list<Key> retired;
  if (const std::scoped_lock lock(residents().listing);
      status == ZKGPU_DEVICE_LOST && residents().context == key.context) {
    retired.swap(residents().keys);
    residents().context.reset();
  }
  throw std::runtime_error(message);
}

}  // namespace zkgpu::rapidsnark
