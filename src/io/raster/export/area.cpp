#include "io/raster/export/area.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "core/text.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::exports {

void Job::report(Progress::Stage stage, double fraction) const {
    progress = {stage, fraction};
    check_stop();
}

void Job::check_stop() const {
    if (settings.progress && std::this_thread::get_id() == host_thread && !settings.progress(progress))
        is_stopped = true;
    if (is_stopped) fail("stopped on request; '{}' was not written", path.string());
}

void Job::in_parallel(int count, const std::function<void(int)>& work) const {
    parallel_for(world.data().jobs(), count, work, [&] { check_stop(); });
}

GridShape Job::shape(glm::ivec2 size) const {
    return {size.x, size.y, world.info().shape.spacing_m * (glm::dvec2(area.cells()) / glm::dvec2(size - 1))};
}

glm::dvec2 Job::corner_m() const {
    const WorldInfo& info = world.info();
    return glm::dvec2(info.origin_m.x, info.origin_m.z) + glm::dvec2(area.first) * info.shape.spacing_m;
}

Area area_of(const WorldInfo& info, const std::optional<Region>& region, std::vector<std::string>& notes) {
    const glm::ivec2 samples(info.shape.width, info.shape.height);
    if (!region) return {{0, 0}, samples};
    // A corner that was worked out from a rounded spacing should not gain a row.
    constexpr double slack_cells = 1e-6;
    const glm::dvec2 corner_m(info.origin_m.x, info.origin_m.z);
    const glm::dvec2 low = (glm::min(region->from_m, region->to_m) - corner_m) / info.shape.spacing_m;
    const glm::dvec2 high = (glm::max(region->from_m, region->to_m) - corner_m) / info.shape.spacing_m;
    const glm::dvec2 first = glm::floor(low + slack_cells);
    const glm::dvec2 last = glm::max(glm::ceil(high - slack_cells), first + 1.0);
    const glm::dvec2 first_on_map = glm::max(first, 0.0);
    const glm::dvec2 last_on_map = glm::min(last, glm::dvec2(samples - 1));
    const glm::dvec2 far_m = corner_m + info.shape.extent_m();
    const std::string map =
        fmt::format("{:.10g},{:.10g},{:.10g},{:.10g}", corner_m.x, corner_m.y, far_m.x, far_m.y);
    if (glm::any(glm::lessThanEqual(last_on_map, first_on_map)))
        fail("the region is off the map; give one within {}, in metres", map);
    if (first != first_on_map || last != last_on_map)
        notes.push_back(fmt::format("the region was cut to the map, which is {}", map));
    return {first_on_map, last_on_map - first_on_map + 1.0};
}

FileKind kind_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".tif" || extension == ".tiff") return FileKind::geotiff;
    if (extension == ".png") return FileKind::png;
    if (extension == ".raw" || extension == ".r16") return FileKind::raw16;
    if (extension == ".r32") return FileKind::raw32;
    if (extension == ".exr") return FileKind::exr;
    if (extension == ".glb" || extension == ".gltf" || extension == ".obj") return FileKind::mesh;
    fail(
        "'{}' names no kind of export; end it in .tif, .png, .raw, .r16, .r32 or .exr for a picture, or in "
        ".glb, .gltf or .obj for a mesh",
        path.string());
}

}  // namespace talus::exports
