#include "io/raster/import/levels.hpp"

#include <algorithm>

#include "talus/height_grid.hpp"

namespace talus {

void Levels::add(std::span<const std::int32_t> codes) {
    std::int32_t last = HeightGrid::void_code;
    for (const std::int32_t code : codes) {
        if (code == last || code == HeightGrid::void_code) continue;
        if (has_too_many()) return;
        last = code;
        const auto place = std::ranges::lower_bound(codes_, code);
        if (place == codes_.end() || *place != code) codes_.insert(place, code);
    }
}

std::int64_t Levels::step_codes() const {
    constexpr std::size_t fewest_steps = 12;
    if (codes_.size() < fewest_steps) return 1;
    std::int64_t step = std::numeric_limits<std::int64_t>::max();
    for (std::size_t i = 1; i < codes_.size(); ++i)
        step = std::min(step, std::int64_t{codes_[i]} - codes_[i - 1]);
    return step;
}

}  // namespace talus
