#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include <gtest/gtest.h>

#include "core/failure.hpp"

namespace talus::test {

/// Gives `parse` copies of some words that are cut short or have a few of their first `header_words` changed.
/// It must fail or succeed on each, and the sanitizers see to it that it reads nothing beyond.
void expect_survives_damage(std::span<const std::uint32_t> words, std::size_t header_words,
                            const auto& parse) {
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        const std::size_t kept = round % 4 == 0 ? random() % header_words : words.size();
        std::vector<std::uint32_t> damaged(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(kept));
        for (int change = 0; change < 3 && !damaged.empty(); ++change)
            damaged[random() % std::min(header_words, kept)] ^=
                static_cast<std::uint32_t>(random()) >> random() % 32;
        refused += guarded([&] { parse(damaged); }) ? 0 : 1;
    }
    EXPECT_GT(refused, 10);
}

}  // namespace talus::test
