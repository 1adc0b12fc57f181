#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

namespace talus {

/// Shares a frame's uploads among its views, so that the first cannot starve the rest.
class UploadAllowance {
public:
    int for_next_view(std::uint64_t frame, int most_per_frame) {
        if (std::exchange(frame_, frame) != frame) {
            uploads_ = 0;
            sharers_ = std::max(std::exchange(wanting_views_, 0), 1);
        }
        return std::min(most_per_frame - uploads_, (most_per_frame - 1) / sharers_ + 1);
    }

    void spend(int uploads, bool wants_more) {
        uploads_ += uploads;
        wanting_views_ += wants_more ? 1 : 0;
    }

private:
    std::uint64_t frame_ = 0;
    int uploads_ = 0;
    int wanting_views_ = 0;
    int sharers_ = 1;  // The views that wanted more in the frame before.
};

}  // namespace talus
