#include "inputs/sources.hpp"

#include <fmt/core.h>

#include "errors.hpp"

namespace talus::tool {

std::unique_ptr<ImportSource> open_heightmaps(const std::vector<std::filesystem::path>& paths,
                                              [[maybe_unused]] const ImportSettings& settings,
                                              [[maybe_unused]] const ProgressCallback& progress) {
#ifdef TALUS_WITH_GDAL
    return take(open_heightmap(paths, settings, progress));
#else
    fail(
        "this build has no GDAL and opens only .talus files; bake '{}' with the release build, "
        "or, if it is a Talus world, rename it to end in .talus",
        paths.front().string());
#endif
}

std::vector<std::string> import_notes(const ImportSource& source, std::uint64_t hole_count,
                                      std::uint64_t filled_count) {
    std::vector<std::string> notes = source.notes();
    const auto voids = [](std::uint64_t count) {
        return fmt::format("{} void{}", count, count == 1 ? "" : "s");
    };
    if (hole_count > 0) {
        const SourceInfo info = source.info();
        const char* reason = info.coverage.empty()
                                 ? ", since they reach the map's edge"
                                 : ", since they reach the map's edge or a gap between its files";
        notes.push_back(fmt::format("left {} as holes{} (--voids fill fills them)", voids(hole_count),
                                    info.voids == Voids::automatic ? reason : ""));
    }
    if (filled_count > 0)
        notes.push_back(fmt::format("filled {} from the heights around them (--voids hole leaves holes)",
                                    voids(filled_count)));
    return notes;
}

std::unique_ptr<HeightSource> with_given_spacing(const World& world, const ImportSettings& settings) {
    const GridShape& shape = world.info().shape;
    if (settings.extent_m)
        return world_source(world, *settings.extent_m / glm::dvec2(shape.width - 1, shape.height - 1));
    return settings.spacing_m ? world_source(world, *settings.spacing_m) : nullptr;
}

}  // namespace talus::tool
