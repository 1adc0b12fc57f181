#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "core/grid_rect.hpp"

namespace talus {

/// Counts the edits of a world, from 0 for none.
using Revision = std::uint64_t;

/// Some square blocks of a large grid, in a tree. A copy costs one pointer and shares them all: writing
/// copies only the way down to its block, so whoever reads an earlier copy needs no lock.
template <class T, int Side>
class SparseGrid {
public:
    using Block = std::array<T, std::size_t{Side} * Side>;
    static constexpr int side = Side;

    SparseGrid() = default;
    explicit SparseGrid(glm::ivec2 size) : size_(size) {
        while (Side << top_shift_ < std::max(size.x, size.y)) top_shift_ += fan_bits;
    }

    glm::ivec2 size() const { return size_; }
    std::size_t size_bytes() const { return block_count_ * sizeof(Leaf); }
    static int index_in_block(glm::ivec2 at) { return at.y % Side * Side + at.x % Side; }

    /// Null unless its block has been written.
    const T* find(glm::ivec2 at) const {
        const Node* node = root_.get();
        for (int shift = top_shift_; node && shift > 0;)
            node =
                static_cast<const Branch*>(node)->children[child_index(at / Side, shift -= fan_bits)].get();
        return node ? &static_cast<const Leaf*>(node)->values[index_in_block(at)] : nullptr;
    }

    /// To be written; in a new block it has its default value. No other copy of the grid may have been
    /// written under this revision.
    T& value_to_write(glm::ivec2 at, Revision revision) {
        return own<Leaf>(way_to(at, revision), revision).values[index_in_block(at)];
    }

    /// The same for the whole block that holds a place, whose old values are then not copied.
    Block& block_to_replace(glm::ivec2 at, Revision revision) {
        std::shared_ptr<Node>& leaf = way_to(at, revision);
        if (leaf && leaf->revision != revision) leaf.reset();
        return own<Leaf>(leaf, revision).values;
    }

    /// Calls `visit(places, block)` for the blocks that meet a rectangle and were written after a revision.
    template <class Visit>
    void for_each_block(GridRect area, Revision after, const Visit& visit) const {
        descend(root_.get(), {0, 0}, top_shift_, area.within(size_).squares(Side), after, visit);
    }

private:
    static constexpr int fan_bits = 2;
    static constexpr int fan = 1 << fan_bits;

    struct Node {
        Revision revision = 0;  // The latest at or below it.
    };
    struct Leaf : Node {
        Block values{};
    };
    struct Branch : Node {
        std::array<std::shared_ptr<Node>, std::size_t{fan} * fan> children;
    };

    static int child_index(glm::ivec2 block, int shift) {
        return ((block.y >> shift) & (fan - 1)) * fan + ((block.x >> shift) & (fan - 1));
    }

    template <class Kind>
    static Kind& own(std::shared_ptr<Node>& node, Revision revision) {
        if (!node || node->revision != revision) {
            node = node ? std::make_shared<Kind>(static_cast<const Kind&>(*node)) : std::make_shared<Kind>();
            node->revision = revision;
        }
        return static_cast<Kind&>(*node);
    }

    std::shared_ptr<Node>& way_to(glm::ivec2 at, Revision revision) {
        std::shared_ptr<Node>* node = &root_;
        for (int shift = top_shift_; shift > 0;)
            node = &own<Branch>(*node, revision).children[child_index(at / Side, shift -= fan_bits)];
        block_count_ += *node ? 0 : 1;
        return *node;
    }

    template <class Visit>
    void descend(const Node* node, glm::ivec2 first, int shift, GridRect blocks, Revision after,
                 const Visit& visit) const {
        if (!node || node->revision <= after) return;
        const GridRect wanted = blocks.within(GridRect{first, first + (1 << shift)});
        if (wanted.is_empty()) return;
        if (shift == 0) {
            visit(wanted.scaled(Side).within(size_), static_cast<const Leaf*>(node)->values);
            return;
        }
        shift -= fan_bits;
        wanted.squares(1 << shift).for_each([&](glm::ivec2 child) {
            descend(static_cast<const Branch*>(node)->children[child_index(child, 0)].get(), child << shift,
                    shift, blocks, after, visit);
        });
    }

    glm::ivec2 size_{0, 0};
    int top_shift_ = 0;  // The root spans 2^this blocks a side.
    std::size_t block_count_ = 0;
    std::shared_ptr<Node> root_;
};

}  // namespace talus
