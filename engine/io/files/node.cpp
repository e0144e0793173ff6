#include "engine/io/files/node.hpp"

#include "engine/io/limits.hpp"

namespace zkgpu::io {
namespace {

constexpr uint32_t size_mask = (1U << 29) - 1;
static_assert(limits::document.bytes <= size_mask, "a node's size has 29 bits");

}  // namespace

Node Tree::add_leaf(Node::Kind kind, uint32_t offset, std::string_view text) {
  char* const copy = allocate<char>(text.size());
  std::ranges::copy(text, copy);
  Node leaf;
  leaf.kind_ = kind;
  leaf.size_ = text.size() & size_mask;
  leaf.contents_ = copy;
  return add_copy(leaf, offset);
}

Node Tree::add_copy(Node node, uint32_t offset) {
  node.offset_ = offset;
  return pending_.emplace_back(node);
}

void Tree::open(Node::Kind kind, uint32_t offset) {
  open_.push_back(pending_.size());
  add_leaf(kind, offset, "");
}

// A map's values come first in its memory, and their keys after them.
Node Tree::close() {
  const size_t start = open_.back() + 1, count = pending_.size() - start;
  Node& collection = pending_[start - 1];
  const bool is_map = collection.kind_ == Node::Kind::map;
  const size_t size = is_map ? count / 2 : count;
  Node* const items = allocate<Node>(count);
  for (size_t i = 0; i < size; ++i) {
    std::construct_at(items + i, pending_[start + (is_map ? 2 * i + 1 : i)]);
    if (is_map) items[i].key_ = std::construct_at(items + size + i, pending_[start + 2 * i]);
  }
  collection.contents_ = items;
  collection.size_ = size & size_mask;
  pending_.resize(start);
  open_.pop_back();
  return collection;
}

}  // namespace zkgpu::io
