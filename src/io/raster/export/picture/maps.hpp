#pragma once

// The maps that a picture can hold. A new one needs a `MapKind`, a function for its values and an entry in
// `map_of`.

#include <memory>

#include "io/raster/export/area.hpp"
#include "io/raster/export/surface_rows.hpp"

namespace talus::exports {

struct Surroundings;

struct Map {
    int channels = 1;
    int margin = 0;  ///< How many samples it looks to each side.
    /// The bounds of its values, and the codes for the upper one. Those of heights follow from the terrain.
    double low = 0;
    double high = 0;
    int top_code = 65'535;
    const char* unit = "";
    /// What is no-data where the file has that. A texture goes on over filled voids, as the surface does.
    LeftOut left_out{.holes = false};
    /// It has one of these. The first fills in a row, pixel by pixel, from the heights around it.
    void (*fill_row)(const Surroundings&, std::span<double> values) = nullptr;
    /// The second asks the world for one pixel of one of the export's files.
    void (*fill_pixel)(const World&, glm::dvec2 position_m, int part, std::span<float> values) = nullptr;
};

Map map_of(MapKind kind);

/// The samples that a job's picture gives as no-data.
LeftOut left_out_of(const Job& job, FileKind kind);

/// A picture's values, pixel by pixel, with NaN for no-data.
class MapRows {
public:
    virtual ~MapRows() = default;

    /// Each row in turn, from the north.
    virtual void fill(int row, std::span<double> values) = 0;
};

std::unique_ptr<MapRows> map_rows(const Job& job, FileKind kind, glm::ivec2 size);

}  // namespace talus::exports
