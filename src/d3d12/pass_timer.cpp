#include "d3d12/pass_timer.hpp"

namespace talus::d3d12 {

PassTimer::PassTimer(const HostDevice& host) {
    if (host.timestamp_ticks_per_s == 0) return;
    const D3D12_QUERY_HEAP_DESC description{D3D12_QUERY_HEAP_TYPE_TIMESTAMP, timestamp_count};
    queries_ = create<ID3D12QueryHeap>("create a query heap", [&](const IID& id, void** made) {
        return host.device->CreateQueryHeap(&description, id, made);
    });
    ticks_ = ReadbackBuffer(*host.device, sizeof(Timestamps::Ticks));
    timestamps_ = {1e3 / static_cast<double>(host.timestamp_ticks_per_s), 64};
}

void PassTimer::start(Commands& commands) {
    timestamps_.clear();
    write(commands, Timestamp::start);
}

void PassTimer::write(Commands& commands, Timestamp timestamp) {
    if (queries_ && timestamps_.make(timestamp))
        commands.EndQuery(queries_.get(), D3D12_QUERY_TYPE_TIMESTAMP, static_cast<UINT>(timestamp));
}

void PassTimer::finish(Commands& commands) {
    write(commands, Timestamp::prepared);
    for (UINT index = 0; index < timestamp_count; ++index)
        if (timestamps_.has(static_cast<Timestamp>(index)))
            commands.ResolveQueryData(queries_.get(), D3D12_QUERY_TYPE_TIMESTAMP, index, 1, ticks_.get(),
                                      index * sizeof(UINT64));
}

PassTimes PassTimer::read() const {
    return queries_ ? timestamps_.times(ticks_.read_as<Timestamps::Ticks>(), true) : PassTimes();
}

}  // namespace talus::d3d12
