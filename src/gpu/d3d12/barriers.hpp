#pragma once

#include <boost/container/static_vector.hpp>

#include "gpu/d3d12/resources.hpp"
#include "gpu/encoder.hpp"

namespace talus::d3d12 {

/// Gathers barriers, and records them together when it ends.
class Barriers {
public:
    explicit Barriers(Commands& commands) : commands_(commands) {}
    Barriers(const Barriers&) = delete;
    Barriers& operator=(const Barriers&) = delete;
    ~Barriers() { flush(); }

    /// Whatever lets the next commands use a resource so.
    void add(const gpu::Use& use);
    void transition(PlacedResource& resource, D3D12_RESOURCE_STATES to);

private:
    D3D12_RESOURCE_BARRIER& next();
    void flush();

    Commands& commands_;
    boost::container::static_vector<D3D12_RESOURCE_BARRIER, 32> barriers_;
};

}  // namespace talus::d3d12
