#pragma once

#include <deque>

#include "terrain/edit/step.hpp"

namespace talus {

/// Steps that can be taken back, each as the swatches that it replaced. The latest is on top.
class StepStack {
public:
    int count() const { return static_cast<int>(steps_.size()); }
    bool has_forgotten() const { return has_forgotten_; }
    std::span<const Swatch> top() const { return steps_.back(); }

    void push(std::vector<Swatch> replaced) {
        bytes_ += size_bytes(steps_.emplace_back(std::move(replaced)));
    }

    void pop() {
        bytes_ -= size_bytes(top());
        steps_.pop_back();
    }

    void join_top_two() {
        if (count() < 2) return;
        // In one go, so that a failed allocation leaves both whole.
        std::vector<Swatch>& below = steps_[count() - 2];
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

    /// The channels that taking steps back may put marks into.
    ChannelSet marked_channels() const {
        ChannelSet marked;
        for_each_mark_band(steps_, [&](const MarkBand& marks) {
            const Band<glm::u8vec4>& texels = *marks.texels;
            glm::u8vec4 any(0);
            texels.held().for_each([&](glm::ivec2 at) { any |= texels(at.x, at.y); });
            for (int part = 0; part < 4; ++part)
                if (any[part] != 0) marked.set(marks.channels[part]);
        });
        return marked;
    }

    /// The marked channels must each have a place to go.
    void move_channels(const ChannelMap& to) {
        for_each_mark_band(steps_, [&](MarkBand& marks) {
            for (int& channel : marks.channels)
                if (channel != no_channel) channel = to[channel];
        });
    }

private:
    static void for_each_mark_band(auto& steps, const auto& visit) {
        for (auto& step : steps)
            for (auto& swatch : step)
                if (auto* marks = std::get_if<MarkBand>(&swatch)) visit(*marks);
    }

    std::deque<std::vector<Swatch>> steps_;
    std::size_t bytes_ = 0;
    bool has_forgotten_ = false;
};

}  // namespace talus
