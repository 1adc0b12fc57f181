#include "terrain/edit/tables_update.hpp"

#include <functional>

#include "terrain/edit/differences.hpp"
#include "terrain/model/patch_records.hpp"

namespace talus {
namespace {

/// A level's records around an edit, with enough on every side for the next level to inherit from.
struct Revised {
    PatchTable before;
    PatchTable after;
    GridRect changed;
};

/// A patch's reach changes one further out, the next level's patches look at those from two further, and at
/// one more beyond.
constexpr int revised_margin = 4;

Revised start_revising(const Draft& draft, int level, GridRect patches) {
    const PatchTable table = draft.patches(level, patches.grown(revised_margin));
    return {table, table};
}

/// Empty where the reference is level 0, which has no error.
PatchTable reference_records(const Draft& draft, int level, GridRect cells) {
    return level > reference_depth ? draft.patches(level - reference_depth, cells) : PatchTable();
}

PatchRecord measure_whole(const Draft& draft, int level, glm::ivec2 patch, const PatchTable& finer) {
    const GridRect cells = cells_measured({patch, patch + 1});
    return measure_coarse(
        draft.layout(), level, patch, cells,
        {draft.heights(std::max(level - reference_depth, 0), reference_samples(level, cells)),
         reference_records(draft, level, cells)},
        finer);
}

/// An error is the greatest of many, of which only some have changed. Those settle it, unless the greatest
/// was among them and has fallen. `now` and `then` are records of those alone.
std::optional<PatchRecord> settled(const PatchRecord& old, PatchRecord now, const auto& then) {
    std::optional<PatchRecord> earlier;
    const auto held_the_greatest = [&](const auto& error_of) {
        if (!earlier) earlier = then();
        return std::invoke(error_of, *earlier) == std::invoke(error_of, old);
    };
    for (const auto error : {&PatchRecord::own_error, &PatchRecord::inherited_error}) {
        if (now.*error >= old.*error) continue;
        if (held_the_greatest(error)) return std::nullopt;
        now.*error = old.*error;
    }
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const auto code_of = [&](const PatchRecord& record) {
            return shader::quadrant_code(record, quadrant);
        };
        if (code_of(now) >= code_of(old)) continue;
        if (held_the_greatest(code_of)) return std::nullopt;
        set_quadrant_code(now, quadrant, code_of(old));
    }
    return now;
}

void finish_revising(Draft& draft, int level, GridRect patches, Revised& records) {
    const GridRect reached = patches.grown(1).within(records.after.size());
    reached.for_each([&](glm::ivec2 at) { add_reach(records.after, level, at.x, at.y); });
    records.changed = where_they_differ(records.before, records.after, reached);
    draft.write(draft.level(level).patches, records.after, records.changed);
    records.changed.squares(shader::tile_patches).for_each([&](glm::ivec2 position) {
        const TileKey key{level, position};
        draft.tile(key).heights = draft.revision();
        summarise(draft.layout(), key,
                  draft.patches(level, GridRect{position, position + 1}.scaled(shader::tile_patches)),
                  [&](TileKey of) -> TileSummary& { return draft.summary(of); });
    });
}

Revised revise_finest(Draft& draft, const Band<std::int32_t>& heights, GridRect patches) {
    Revised records = start_revising(draft, 0, patches);
    for (int z = patches.first.y; z < patches.end.y; ++z)
        for (int x = patches.first.x; x < patches.end.x; x += max_finest_patches)
            measure_finest(heights, x, std::min(x + max_finest_patches, patches.end.x), z, records.after);
    finish_revising(draft, 0, patches, records);
    return records;
}

/// `below` has the finer levels.
Revised revise_coarse(Draft& draft, const Surroundings& heights, GridRect changed,
                      std::span<const Revised> below) {
    const TileLayout& layout = draft.layout();
    const int level = static_cast<int>(below.size());
    const int reference = std::max(level - reference_depth, 0);
    const Revised& finer = below.back();
    const GridRect touched = patches_touched(layout, level, changed);
    const GridRect patches = touched.joined(finer.changed.grown(1).squares(2).within(layout.patches(level)));
    const Band<std::int32_t>* earlier = heights.earlier_reference(level);
    // Far less may have changed than was read, and `below` has records only around that.
    const GridRect measured = earlier ? cells_touched(layout, level, changed) : heights.cells(level);
    const PatchTable whole_references = earlier ? PatchTable() : reference_records(draft, level, measured);
    const ErrorReference now{heights[reference], earlier ? below[reference].after : whole_references};
    const ErrorReference then{earlier ? *earlier : now.heights, below[reference].before};

    Revised records = start_revising(draft, level, patches);
    patches.for_each([&](glm::ivec2 at) {
        const GridRect cells = touched.contains(at) ? measured : GridRect();
        PatchRecord& record = records.after(at.x, at.y);
        std::optional<PatchRecord> found = measure_coarse(layout, level, at, cells, now, finer.after);
        if (earlier || cells.is_empty())
            found = settled(record, *found,
                            [&] { return measure_coarse(layout, level, at, cells, then, finer.before); });
        record = found ? *found : measure_whole(draft, level, at, finer.after);
    });
    finish_revising(draft, level, patches, records);
    return records;
}

}  // namespace

void update_records(Draft& draft, const Surroundings& heights, GridRect changed) {
    const TileLayout& layout = draft.layout();
    std::vector<Revised> levels;
    levels.push_back(revise_finest(draft, heights[0], patches_touched(layout, 0, changed)));
    for (int level = 1; level < layout.level_count(); ++level)
        levels.push_back(revise_coarse(draft, heights, changed, levels));
}

}  // namespace talus
