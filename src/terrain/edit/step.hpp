#pragma once

#include <array>
#include <memory>
#include <variant>

#include "terrain/edit/draft.hpp"

namespace talus {

/// The histories of several live worlds may share one.
template <class T>
using SharedBand = std::shared_ptr<const Band<T>>;

struct MarkBand {
    /// Of each part of a texel. They are those of one plane, until another appearance moves the paint.
    std::array<int, 4> channels;
    SharedBand<glm::u8vec4> texels;
};

/// A rectangle of level 0: heights, flags or marks. Everything else in a world follows from those three.
using Swatch = std::variant<SharedBand<std::int32_t>, SharedBand<std::uint8_t>, MarkBand>;

/// Writes swatches into a draft with all that follows from them, and keeps what they replaced.
class Step {
public:
    explicit Step(Draft& draft) : draft_(draft) {}

    const Draft& draft() const { return draft_; }

    /// The band holds at least the rectangle. A sample whose height changes loses its `filled_flag`.
    void put_heights(const Band<std::int32_t>& heights, GridRect samples);
    void put_flags(const Band<std::uint8_t>& flags, GridRect samples);
    void put_marks(int plane, const Band<glm::u8vec4>& marks, GridRect texels);

    /// Takes back another step, by what that replaced.
    void take_back(std::span<const Swatch> replaced);
    std::vector<Swatch> replaced() && { return std::move(replaced_); }

private:
    /// Returns what it replaced, or null if nothing changed.
    SharedBand<std::int32_t> exchange_heights(const Band<std::int32_t>& heights, GridRect samples);
    void put_channels(const MarkBand& marks);

    Draft& draft_;
    std::vector<Swatch> replaced_;
};

std::size_t size_bytes(std::span<const Swatch> swatches);

}  // namespace talus
