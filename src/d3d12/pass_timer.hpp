#pragma once

#include "d3d12/resources.hpp"
#include "frame/timestamps.hpp"
#include "talus/d3d12/renderer.hpp"

namespace talus::d3d12 {

/// Timestamps between the passes of one frame. It does nothing for a host that gave no frequency.
class PassTimer {
public:
    explicit PassTimer(const HostDevice& host);

    void start(Commands& commands);
    void write(Commands& commands, Timestamp timestamp);
    /// Timestamps cannot be read back inside a render pass, so what is drawn in the host's goes untimed.
    void finish(Commands& commands);
    /// Once the frame has finished.
    PassTimes read() const;

private:
    Com<ID3D12QueryHeap> queries_;
    ReadbackBuffer ticks_;
    Timestamps timestamps_;
};

}  // namespace talus::d3d12
