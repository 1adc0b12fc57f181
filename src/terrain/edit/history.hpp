#pragma once

#include <deque>

#include "terrain/edit/step.hpp"

namespace talus {

/// Steps that can be taken back, each as the bands that it replaced. The latest is on top.
class StepStack {
public:
    int count() const { return static_cast<int>(steps_.size()); }
    bool has_forgotten() const { return has_forgotten_; }
    std::span<const UndoBand> top() const { return steps_.back(); }

    void push(std::vector<UndoBand> replaced) {
        bytes_ += size_bytes(steps_.emplace_back(std::move(replaced)));
    }

    void pop() {
        bytes_ -= size_bytes(top());
        steps_.pop_back();
    }

    void join_top_two() {
        if (count() < 2) return;
        // In one go, so that a failed allocation leaves both whole.
        std::vector<UndoBand>& below = steps_[count() - 2];
        below.insert(below.end(), std::move_iterator(steps_.back().begin()),
                     std::move_iterator(steps_.back().end()));
        steps_.pop_back();
    }

    /// The top one stays, unless there is no room at all.
    void forget_beyond(std::size_t most_bytes) {
        for (; bytes_ > most_bytes && (count() > 1 || most_bytes == 0); steps_.pop_front()) {
            bytes_ -= size_bytes(steps_.front());
            has_forgotten_ = true;
        }
    }

    /// The channels that taking steps back may put decals into.
    ChannelSet channels_in_use() const {
        ChannelSet used;
        for_each_decal_band(steps_, [&](const DecalBand& decals) {
            const Band<glm::u8vec4>& texels = *decals.texels;
            glm::u8vec4 any(0);
            texels.held().for_each([&](glm::ivec2 at) { any |= texels(at.x, at.y); });
            for (int part = 0; part < 4; ++part)
                if (any[part] != 0) used.set(decals.channels[part]);
        });
        return used;
    }

    /// The channels in use must each have a place to go.
    void move_channels(const ChannelMap& to) {
        for_each_decal_band(steps_, [&](DecalBand& decals) {
            for (int& channel : decals.channels)
                if (channel != no_channel) channel = to[channel];
        });
    }

private:
    static void for_each_decal_band(auto& steps, const auto& visit) {
        for (auto& step : steps)
            for (auto& saved : step)
                if (auto* decals = std::get_if<DecalBand>(&saved)) visit(*decals);
    }

    std::deque<std::vector<UndoBand>> steps_;
    std::size_t bytes_ = 0;
    bool has_forgotten_ = false;
};

}  // namespace talus
