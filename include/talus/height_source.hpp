#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "talus/height_grid.hpp"

namespace talus {

class WorldData;

/// A `HeightGrid` without its codes: metres = offset_m + step_m * code.
struct SourceInfo {
    GridShape shape;
    double offset_m = 0;
    double step_m = fine_step_m;  ///< With these defaults, `fine_code` turns metres into codes.
    /// How many of the codes were voids and are filled already. A world counts them, but cannot flag them.
    std::uint64_t filled_count = 0;
    Voids voids = Voids::automatic;
    std::optional<Georeference> georeference;
    /// For a mosaic: what each of its files covers, in the rows that `read_rows` gives. The samples outside
    /// all of them are its gaps. Empty for a map of one piece.
    std::vector<SampleRect> coverage;
};

/// Heights that come a few rows at a time, so that the map need not fit in memory.
/// Talus calls a source only on the thread that was handed it.
class HeightSource {
public:
    virtual ~HeightSource() = default;

    virtual SourceInfo info() const = 0;

    /// Fills `codes` with whole rows, counted from the north; `HeightGrid::void_code` marks a void.
    /// Rows are asked for in order, and once if the map has no voids and an ordinary scale. Otherwise the
    /// reading starts again from an earlier row a few times, and must give the same codes.
    [[nodiscard]] virtual Result<> read_rows(int first_row, std::span<std::int32_t> codes) = 0;

    /// For Talus's own sources: the world that it reads, which a bake keeps whole.
    virtual const WorldData* world() const { return nullptr; }
};

/// Every row of a source, which must be within `max_built_samples`.
[[nodiscard]] Result<HeightGrid> read_grid(HeightSource& source);

struct Progress {
    enum class Stage : std::uint8_t {
        surveying,  ///< An extra pass over the source, for its voids or its scale. It may interrupt building.
        building
    };

    Stage stage = Stage::building;
    double share = 0;  ///< Of this pass, from 0 to 1.
};

/// Is told of progress every few million samples, on the thread that started the work.
/// Returning false makes the work fail, with "stopped on request".
using ProgressCallback = std::function<bool(const Progress&)>;

}  // namespace talus
