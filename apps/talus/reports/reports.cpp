#include "reports/reports.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace talus::tool {

const char* name_of(Fault fault) {
    switch (fault) {
        case Fault::drawn_off_surface:
            return "drawn off the surface";
        case Fault::passed_under:
            return "ray passed under the surface";
        default:
            return "none";
    }
}

double failed_share(const ErrorReport& errors) {
    // A pixel can fail because nothing is drawn there.
    const std::int64_t pixels = std::max({errors.drawn_pixels, errors.failed_pixels, std::int64_t{1}});
    return static_cast<double>(errors.failed_pixels) / static_cast<double>(pixels);
}

bool has_checked_ground(const std::vector<CheckedView>& views) {
    return std::ranges::any_of(views, [](const CheckedView& view) { return view.errors.checked_pixels > 0; });
}

std::string flags_of(const LookAt& view) {
    return fmt::format("--eye={},{},{} --look={},{},{} --up={},{},{} --fov {} --size {}x{}", view.eye_m.x,
                       view.eye_m.y, view.eye_m.z, view.target_m.x, view.target_m.y, view.target_m.z,
                       view.up.x, view.up.y, view.up.z, view.fov_degrees, view.size_px.x, view.size_px.y);
}

std::string shortfall_of(const FrameStatistics& statistics) {
    if (statistics.lod == Lod::error)
        return statistics.bound_met ? ""
                                    : fmt::format("  (more detail than fits: drawn for {:.4g} px)",
                                                  statistics.selected_error_px);
    return statistics.detail_scale < 1
               ? fmt::format("  (detail lowered to {:.3g}%)", 100 * statistics.detail_scale)
               : "";
}

}  // namespace talus::tool
