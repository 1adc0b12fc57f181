#pragma once

#include <vector>

#include "support/results.hpp"
#include "talus/world.hpp"

namespace talus::test {

/// All that a world stores of its samples, row by row.
struct StoredGround {
    explicit StoredGround(const World& world) : codes(world.info().shape.sample_count()) {
        std::vector<SampleFlags> flags(codes.size());
        must(world.read_samples({0, 0}, {world.info().shape.width, world.info().shape.height}, codes, flags));
        for (const SampleFlags own : flags) {
            holes.push_back(own.is_hole);
            filled.push_back(own.is_filled);
        }
    }

    std::vector<std::int32_t> codes;
    std::vector<bool> holes;
    std::vector<bool> filled;

    bool operator==(const StoredGround&) const = default;
};

}  // namespace talus::test
