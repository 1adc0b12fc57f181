#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace talus {

/// The different codes of a map, which show how coarse its heights are whatever type they were saved in.
class Levels {
public:
    /// It stops looking once it has found more than `most`.
    explicit Levels(std::size_t most) : most_(most) {}

    void add(std::span<const std::int32_t> codes);

    std::size_t count() const { return codes_.size(); }
    bool has_too_many() const { return codes_.size() > most_; }
    /// The least gap between two. It is 1 for a map with so few that they are plateaus rather than steps.
    std::int64_t step_codes() const;

private:
    std::size_t most_;
    std::vector<std::int32_t> codes_;  // In order.
};

}  // namespace talus
