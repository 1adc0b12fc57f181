// Nothing leaks, and a device that runs out of memory or is lost gives errors of those kinds.
#include <gmock/gmock.h>

#include "d3d12/offscreens.hpp"
#include "support/appearances.hpp"
#include "support/heap.hpp"
#include "support/served_world.hpp"

namespace talus::test {
namespace {

/// Swaps a device's table of methods for a copy in which some can be made to fail.
class FaultyDevice {
public:
    explicit FaultyDevice(ID3D12Device& device) : table_(reinterpret_cast<void***>(&device)), real_(*table_) {
        std::copy_n(real_, methods_.size(), methods_.begin());
        methods_[create_heap_slot] = reinterpret_cast<void*>(&create_heap);
        methods_[place_resource_slot] = reinterpret_cast<void*>(&place_resource);
        methods_[create_resource_slot] = reinterpret_cast<void*>(&create_resource);
        methods_[removed_reason_slot] = reinterpret_cast<void*>(&removed_reason);
        *table_ = methods_.data();
    }
    FaultyDevice(const FaultyDevice&) = delete;
    FaultyDevice& operator=(const FaultyDevice&) = delete;
    ~FaultyDevice() { *table_ = real_; }

private:
    // In the order of ID3D12Device's declaration. The table comes first, so that a method can find the rest.
    std::array<void*, 44> methods_{};
    void*** table_;
    void** real_;

public:
    int spared_allocations = std::numeric_limits<int>::max();
    bool is_lost = false;
    int heap_count = 0;

private:
    static constexpr std::size_t create_resource_slot = 27;
    static constexpr std::size_t create_heap_slot = 28;
    static constexpr std::size_t place_resource_slot = 29;
    static constexpr std::size_t removed_reason_slot = 37;

    static FaultyDevice& of(ID3D12Device* device) { return **reinterpret_cast<FaultyDevice**>(device); }

    static HRESULT STDMETHODCALLTYPE create_resource(ID3D12Device* device, const void* heap, int flags,
                                                     const void* description, int state, const void* clear,
                                                     const void* id, void** made) {
        if (of(device).spared_allocations-- == 0) return E_OUTOFMEMORY;
        return reinterpret_cast<decltype(&create_resource)>(of(device).real_[create_resource_slot])(
            device, heap, flags, description, state, clear, id, made);
    }

    static HRESULT STDMETHODCALLTYPE create_heap(ID3D12Device* device, const void* description,
                                                 const void* id, void** made) {
        if (of(device).spared_allocations-- == 0) return E_OUTOFMEMORY;
        ++of(device).heap_count;
        return reinterpret_cast<decltype(&create_heap)>(of(device).real_[create_heap_slot])(
            device, description, id, made);
    }

    static HRESULT STDMETHODCALLTYPE place_resource(ID3D12Device* device, void* heap, UINT64 offset,
                                                    const void* description, int state, const void* clear,
                                                    const void* id, void** made) {
        if (of(device).spared_allocations-- == 0) return E_OUTOFMEMORY;
        return reinterpret_cast<decltype(&place_resource)>(of(device).real_[place_resource_slot])(
            device, heap, offset, description, state, clear, id, made);
    }

    static HRESULT STDMETHODCALLTYPE removed_reason(ID3D12Device* device) {
        return of(device).is_lost ? d3d12::device_removed : S_OK;
    }
};

class Direct3DFaults : public testing::Test {
protected:
    Direct3DFaults() {
        view.camera = from_above(world, 60, {16, 16});
        view.look = plain;
    }

    /// Each of a device's objects holds one.
    ULONG references() const {
        device.get().AddRef();
        return device.get().Release();
    }

    Result<d3d12::Renderer> create() const {
        return d3d12::Renderer::create(device.host(), world, {.loading = Loading::blocking});
    }

    Direct3DDevice device;
    World world =
        covered(make_world({65, 65}, rough_hills(10)),
                {.layers = {{.albedo = make_bitmap({4, 4}, 3, [](int, int, int) { return 0.5; })}}});
    d3d12::View view;
};

TEST_F(Direct3DFaults, AThousandWorldsAndRenderersLeakNothing) {
    const ULONG before = references();
    const auto file = std::make_shared<ServedWorld>(world, ReadHints{2, 0, 0});
    std::int64_t bytes_before = 0;
    for (int round = -10; round < 1000; ++round) {
        if (round == 0) bytes_before = heap_bytes();
        const d3d12::Renderer renderer =
            must(d3d12::Renderer::create(device.host(), must(World::open(file))));
        ASSERT_GT(references(), before + 5) << "the count works";
    }
    EXPECT_EQ(references(), before);
    EXPECT_LT(heap_bytes() - bytes_before, least_leak_bytes);

    // Lavapipe itself loses some kilobytes whenever it compiles, so here the heap is not judged.
    for (int round = 0; round < 3; ++round) {
        d3d12::Renderer renderer = must(create());
        d3d12::View own;
        own.camera = view.camera;
        d3d12::Submission submission(device);
        must(renderer.prepare(&submission.begin(), {}, own));
    }
    EXPECT_EQ(references(), before);
}

TEST_F(Direct3DFaults, EachAllocationMayFailAndTheNextFrameIsWhole) {
    const ULONG before = references();
    {
        FaultyDevice faulty(device.get());
        int failures = 0;
        const auto insist = [&](const auto& attempt) {
            for (int spared = 0;; ++spared, ++failures) {
                faulty.spared_allocations = spared;
                auto result = attempt();
                faulty.spared_allocations = -1;
                if (result || result.error().kind != ErrorKind::out_of_memory) return must(std::move(result));
            }
        };
        d3d12::Renderer renderer = insist([&] { return create(); });
        d3d12::View own = std::move(view);
        render::Canvas canvas(device.gpu, own.camera.size_px);
        d3d12::Submission submission(device);
        d3d12::Commands& commands = submission.begin();
        insist([&] { return renderer.prepare(&commands, {}, own); });
        EXPECT_GT(failures, 10);

        canvas.begin_pass(&commands);
        must(renderer.draw(&commands, own));
        canvas.end_pass();
        canvas.record_readback();
        submission.submit();
        submission.wait();
        Picture picture;
        canvas.read(own.camera, DepthKind::ray, picture);
        EXPECT_EQ(pixels_beyond(1, world, own.camera, picture), 0);
    }
    EXPECT_EQ(references(), before);
}

TEST_F(Direct3DFaults, MemoryComesFromAFewHeaps) {
    FaultyDevice counting(device.get());
    d3d12::Renderer renderer = must(create());
    d3d12::View own = std::move(view);
    d3d12::Submission submission(device);
    must(renderer.prepare(&submission.begin(), {}, own));
    EXPECT_THAT(counting.heap_count, testing::AllOf(testing::Gt(0), testing::Le(8)));
}

TEST_F(Direct3DFaults, ALostDeviceIsReported) {
    FaultyDevice faulty(device.get());
    d3d12::Renderer renderer = must(create());
    d3d12::Submission submission(device);
    faulty.is_lost = true;
    const auto kind_of = [](const auto& result) { return result ? ErrorKind::other : result.error().kind; };
    EXPECT_EQ(kind_of(renderer.prepare(&submission.begin(), {}, view)), ErrorKind::device_lost);
    EXPECT_EQ(kind_of(create()), ErrorKind::device_lost);
}

}  // namespace
}  // namespace talus::test
