#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/jobs.hpp"
#include "io/raster/import/raster.hpp"
#include "terrain/model/row_passes.hpp"

namespace talus {

/// Removes the terraces of coarse heights. Each sample becomes the widest of several blurs that stays within
/// half a step of the source around it, so that plains lose their steps and ridges keep their edges.
/// It holds a few hundred rows, and its result does not depend on the order in which they are asked for.
class Smoother {
public:
    /// `step_codes` lies between two terraces.
    Smoother(Jobs jobs, Rows source, HeightScale code_scale_m, double step_codes);

    /// As fine codes. Voids stay voids.
    void read(int first_row, std::span<std::int32_t> codes);

private:
    void load_source(int first_row, int end_row);
    void smooth_strip(int strip);
    void smooth_block(glm::ivec2 first, glm::ivec2 end);

    Rows source_;
    HeightScale code_scale_m_;
    double step_codes_;
    int source_row_ = 0;  // The first of `source_codes_`.
    std::vector<std::int32_t> source_codes_;
    int strip_ = -1;
    std::vector<std::int32_t> strip_codes_;
    Jobs jobs_;
};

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
