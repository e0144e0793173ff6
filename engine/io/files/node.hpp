// The values of a JSON document or of a YAML job. Scalars stay text, so that numbers keep every digit.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

namespace zkgpu::io {

// A view of one value of a Tree, which must outlive it. It is small, since a document may have millions.
class Node {
 public:
  enum class Kind : uint32_t { null, boolean, scalar, list, map };

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_collection() const { return kind_ == Kind::list || kind_ == Kind::map; }
  [[nodiscard]] std::string_view text() const {
    return is_collection() ? "" : std::string_view(static_cast<const char*>(contents_), size_);
  }
  [[nodiscard]] std::span<const Node> items() const {
    return is_collection() ? std::span(static_cast<const Node*>(contents_), size_) : std::span<const Node>{};
  }
  // Returns the key of a map's member, and nothing for any other node.
  [[nodiscard]] std::string_view key() const { return key_ == nullptr ? "" : key_->text(); }
  // Returns the node's place in the source's text. That of a map's member is the place of its key.
  [[nodiscard]] uint32_t offset() const { return key_ == nullptr ? offset_ : key_->offset_; }

  // Returns the first member with that key, or null.
  [[nodiscard]] const Node* find(std::string_view wanted) const {
    const auto found = std::ranges::find(items(), wanted, &Node::key);
    return found == items().end() ? nullptr : &*found;
  }

 private:
  friend class Tree;

  Kind kind_ : 3 = Kind::null;
  uint32_t size_ : 29 = 0;
  uint32_t offset_ = 0;
  const void* contents_ = "";
  const Node* key_ = nullptr;
};

// Owns the nodes of one text. A parser adds them in the order of the text, each key before its value.
class Tree {
 public:
  // This is the null node where nothing was added.
  [[nodiscard]] Node root() const { return pending_.empty() ? Node() : pending_.front(); }
  // Returns how many collections are open.
  [[nodiscard]] size_t depth() const { return open_.size(); }

  // These three return the node that they add. A copy, as for an alias, shares its original's items.
  Node add_leaf(Node::Kind kind, uint32_t offset, std::string_view text);
  Node add_copy(Node node, uint32_t offset);
  Node close();
  void open(Node::Kind kind, uint32_t offset);

 private:
  template <class Item>
  Item* allocate(size_t count) {
    return std::pmr::polymorphic_allocator<Item>(memory_.get()).allocate(std::max<size_t>(count, 1));
  }

  std::unique_ptr<std::pmr::memory_resource> memory_ =
      std::make_unique<std::pmr::monotonic_buffer_resource>();
  std::deque<Node> pending_;  // each open collection, followed by its items so far
  std::vector<size_t> open_;  // where those collections stand among them
};

}  // namespace zkgpu::io
