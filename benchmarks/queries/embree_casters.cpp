#include <embree3/rtcore.h>

#include <atomic>

#include "caster.hpp"
#include "core/failure.hpp"

namespace talus::queries {
namespace {

class EmbreeGrid {
public:
    EmbreeGrid(const Grid<float>& heights_m, glm::dvec2 spacing_m) {
        if (!device_) fail("Embree does not start");
        const auto count_bytes = [](void* total, ssize_t bytes, bool) {
            *static_cast<std::atomic<ssize_t>*>(total) += bytes;
            return true;
        };
        rtcSetDeviceMemoryMonitorFunction(device_.get(), count_bytes, &bytes_);
        scene_.reset(rtcNewScene(device_.get()));
        rtcSetSceneBuildQuality(scene(), RTC_BUILD_QUALITY_HIGH);

        RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_GRID);
        auto* vertex_m = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                                         RTC_FORMAT_FLOAT3, sizeof(glm::vec3),
                                                                         heights_m.values().size()));
        for (int z = 0; z < heights_m.height(); ++z)
            for (int x = 0; x < heights_m.width(); ++x)
                *vertex_m++ = {x * spacing_m.x, heights_m(x, z), z * spacing_m.y};
        *static_cast<RTCGrid*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_GRID, 0, RTC_FORMAT_GRID,
                                                       sizeof(RTCGrid), 1)) = {
            0, static_cast<unsigned>(heights_m.width()), static_cast<std::uint16_t>(heights_m.width()),
            static_cast<std::uint16_t>(heights_m.height())};
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene(), geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene());
        if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE) fail("Embree cannot build this grid");
    }

    RTCScene scene() const { return scene_.get(); }
    std::size_t bytes() const { return bytes_; }

private:
    std::atomic<ssize_t> bytes_ = 0;
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{nullptr, rtcReleaseScene};
};

/// Embree's packets of every width, and a single ray too, are laid out as `RTCRayHitN`.
template <class Packet, unsigned Width>
class Packets {
public:
    explicit Packets(std::span<const Ray> rays) : packets_(rays.size() / Width) {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            RTCRayN* own = rays_of(i);
            const unsigned lane = i % Width;
            const glm::vec3 origin_m = rays[i].origin_m;
            const glm::vec3 direction = rays[i].direction;
            RTCRayN_org_x(own, Width, lane) = origin_m.x;
            RTCRayN_org_y(own, Width, lane) = origin_m.y;
            RTCRayN_org_z(own, Width, lane) = origin_m.z;
            RTCRayN_dir_x(own, Width, lane) = direction.x;
            RTCRayN_dir_y(own, Width, lane) = direction.y;
            RTCRayN_dir_z(own, Width, lane) = direction.z;
            RTCRayN_tfar(own, Width, lane) = static_cast<float>(rays[i].max_distance_m);
            RTCRayN_mask(own, Width, lane) = ~0U;
            geometry_of(i) = RTC_INVALID_GEOMETRY_ID;
        }
    }

    std::vector<Packet>& all() { return packets_; }
    double distance_m(std::size_t i) {
        return geometry_of(i) == RTC_INVALID_GEOMETRY_ID ? INFINITY
                                                         : RTCRayN_tfar(rays_of(i), Width, i % Width);
    }

private:
    RTCRayN* rays_of(std::size_t i) { return reinterpret_cast<RTCRayN*>(&packets_[i / Width].ray); }
    unsigned& geometry_of(std::size_t i) {
        return RTCHitN_geomID(reinterpret_cast<RTCHitN*>(&packets_[i / Width].hit), Width, i % Width);
    }

    std::vector<Packet> packets_;
};

/// `intersect` takes `Step` packets at a time.
template <class Packet, unsigned Width, std::size_t Step = 1, class Intersect>
Caster embree_caster(const std::shared_ptr<EmbreeGrid>& grid, const std::string& way,
                     RTCIntersectContextFlags flags, Intersect intersect) {
    return {"Embree", way, grid->bytes(), [=](std::span<const Ray> rays) {
                const auto packets = std::make_shared<Packets<Packet, Width>>(rays);
                const auto cast = [=] {
                    RTCIntersectContext context;
                    rtcInitIntersectContext(&context);
                    context.flags = flags;
                    for (std::size_t i = 0; i < packets->all().size(); i += Step)
                        intersect(grid->scene(), &context, &packets->all()[i]);
                };
                return Run{cast, [=](std::size_t i) { return packets->distance_m(i); }};
            }};
}

alignas(64) constexpr std::array all_valid{-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};

}  // namespace

std::vector<Caster> embree_casters(const Grid<float>& heights_m, glm::dvec2 spacing_m) {
    const auto grid = std::make_shared<EmbreeGrid>(heights_m, spacing_m);
    std::vector casters{
        embree_caster<RTCRayHit, 1>(grid, "single", RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT, rtcIntersect1)};
    for (const auto flags : {RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT, RTC_INTERSECT_CONTEXT_FLAG_COHERENT}) {
        const std::string hint = flags == RTC_INTERSECT_CONTEXT_FLAG_COHERENT ? ", coherent" : "";
        casters.push_back(embree_caster<RTCRayHit8, 8>(grid, "packets of 8" + hint, flags, [](auto... rest) {
            rtcIntersect8(all_valid.data(), rest...);
        }));
        casters.push_back(
            embree_caster<RTCRayHit16, 16>(grid, "packets of 16" + hint, flags,
                                           [](auto... rest) { rtcIntersect16(all_valid.data(), rest...); }));
        casters.push_back(embree_caster<RTCRayHit, 1, 64>(
            grid, "streams of 64" + hint, flags,
            [](auto... first) { rtcIntersect1M(first..., 64, sizeof(RTCRayHit)); }));
    }
    return casters;
}

}  // namespace talus::queries
