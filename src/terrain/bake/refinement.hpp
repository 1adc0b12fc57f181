#pragma once

#include "terrain/model/code_range.hpp"
#include "terrain/model/row_passes.hpp"

namespace talus {

/// From a source's codes to a world's. The step is halved until it is under a millimetre, which changes no
/// height and leaves room for filled voids and for bounds below the sample spacing.
class Refinement {
public:
    /// Surveys the rows only if the scale is one under which some heights would not fit.
    Refinement(const SourceInfo& source, const Rows& rows, const ProgressCallback& progress);

    double offset_m() const { return source_.offset_m + source_.step_m * static_cast<double>(base_); }
    double step_m() const;

    /// Fails for heights that a world cannot hold.
    void apply(std::span<std::int32_t> codes) const;

private:
    bool fits(const CodeRange& range) const;
    void check(const CodeRange& range) const;

    SourceInfo source_;
    int shift_ = 0;
    std::int64_t base_ = 0;  // The source's code that becomes 0.
};

}  // namespace talus
