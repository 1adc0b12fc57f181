#include "reports/render_warnings.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "terminal/console.hpp"

namespace talus::tool {

void RenderWarnings::add(const Picture& picture) {
    const FrameStatistics& statistics = picture.statistics;
    ++all_;
    if (max_triangles_ > 0 && statistics.water_triangles > max_triangles_) {
        ++water_over_budget_;
        most_water_triangles_ = std::max(most_water_triangles_, statistics.water_triangles);
    } else if (statistics.lod == Lod::error && !statistics.bound_met && !statistics.is_eye_underground) {
        worst_error_px_ = std::max(worst_error_px_, statistics.selected_error_px);
        ++(statistics.selected_error_px > pixel_error_ ? relaxed_ : beyond_precision_);
    }
    if (max_triangles_ > 0 && statistics.triangles > max_triangles_) {
        ++over_budget_;
    } else if (statistics.detail_scale < 1) {
        ++lowered_;
    }
    const bool sky_only =
        !picture.distance_m.empty() && std::ranges::none_of(picture.distance_m, std::identity());
    const std::uint64_t others = shows_model_ ? 0 : statistics.triangles + statistics.water_triangles;
    without_ground_ += statistics.model_triangles + others == 0 || sky_only ? 1 : 0;
    if (max_model_triangles_ > 0 && statistics.model_triangles > max_model_triangles_) {
        ++models_over_budget_;
    } else if (statistics.model_detail_scale < 1) {
        ++models_lowered_;
    }
    least_model_scale_ = std::min(least_model_scale_, statistics.model_detail_scale);
    most_model_triangles_ = std::max(most_model_triangles_, statistics.model_triangles);
    least_detail_scale_ = std::min(least_detail_scale_, statistics.detail_scale);
    most_triangles_ = std::max(most_triangles_, statistics.triangles);
}

void RenderWarnings::print() const {
    const auto tell = [&](const char* kind, std::size_t count, const std::string& what) {
        if (count > 0)
            print_message(kind, all_ > 1 ? fmt::format("in {} of the frames {}", count, what) : what);
    };
    const bool capped = max_triangles_ > 0;
    const std::string limit = capped ? fmt::format("--max-triangles {}", max_triangles_) : "memory";
    tell("warning", relaxed_,
         fmt::format(
             "more detail is needed than fits in {}, so --error is not met, but relaxed to {:.4g} px; {}",
             limit, worst_error_px_,
             capped ? "raise --max-triangles or --quality, and then --memory" : "raise --error or --memory"));
    tell("warning", beyond_precision_,
         "the view magnifies too much for --error to be promised; widen --fov, or move away from the ground");
    tell("note", lowered_,
         fmt::format("the rule's detail was lowered to {:.3g}% to fit in {}", 100 * least_detail_scale_,
                     limit));
    tell("warning", over_budget_,
         fmt::format(
             "the rule cannot go below {} triangles, which is over {}; give --lod error or, under a factor "
             "rule, lower --patches",
             most_triangles_, limit));
    tell(
        "warning", water_over_budget_,
        fmt::format(
            "the water cannot go below {} triangles, which is over {}, and --error is not promised; raise it",
            most_water_triangles_, limit));
    tell("note", models_lowered_,
         fmt::format("the models' factors were lowered to {:.3g}% to fit in {} triangles",
                     100 * least_model_scale_, max_model_triangles_));
    tell("warning", models_over_budget_,
         fmt::format("the models cannot go below {} triangles, which is over their cap of {}; raise "
                     "--max-model-triangles",
                     most_model_triangles_, max_model_triangles_));
    tell("warning", without_ground_,
         shows_model_ ? "the model is not in view; 'talus info' gives its bounds"
                      : "no ground is in view; 'talus info' gives the map's extent and heights");
}

}  // namespace talus::tool
