#pragma once

#include <array>
#include <memory>
#include <variant>

#include "terrain/edit/draft.hpp"

namespace talus {

/// The histories of several live worlds may share one.
template <class T>
using SharedBand = std::shared_ptr<const Band<T>>;

struct DecalBand {
    /// Of each part of a texel. They are those of one plane, until another appearance moves the paint.
    std::array<int, 4> channels;
    SharedBand<glm::u8vec4> texels;
};

/// A rectangle of level 0: heights, flags or decals. Everything else in a world follows from those three.
using UndoBand = std::variant<SharedBand<std::int32_t>, SharedBand<std::uint8_t>, DecalBand>;

/// Writes bands into a draft with all that follows from them, and keeps what they replaced.
class Step {
public:
    explicit Step(Draft& draft) : draft_(draft) {}

    const Draft& draft() const { return draft_; }

    /// The band holds at least the rectangle. A sample whose height changes loses its `filled_flag`.
    void put_heights(const Band<std::int32_t>& heights, GridRect samples);
    void put_flags(const Band<std::uint8_t>& flags, GridRect samples);
    void put_decals(int plane, const Band<glm::u8vec4>& decals, GridRect texels);

    /// Takes back another step, by what that replaced.
    void take_back(std::span<const UndoBand> replaced);
    std::vector<UndoBand> replaced() && { return std::move(replaced_); }

private:
    /// Returns what it replaced, or null if nothing changed.
    SharedBand<std::int32_t> exchange_heights(const Band<std::int32_t>& heights, GridRect samples);
    void put_channels(const DecalBand& decals);

    Draft& draft_;
    std::vector<UndoBand> replaced_;
};

std::size_t size_bytes(std::span<const UndoBand> bands);

}  // namespace talus
