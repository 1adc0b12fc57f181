#include "io/raster/export/picture/hole_mask.hpp"

#include "core/failure.hpp"
#include "io/raster/export/picture/picture_writer.hpp"
#include "io/raster/export/surface_rows.hpp"
#include "talus/file_mark.hpp"

namespace talus::exports {
namespace {

constexpr float white = 255;

/// Unity cuts holes by the cell. Each of the picture's cells is as the map's cell under its centre.
class CellHoles {
public:
    CellHoles(const Job& job, glm::ivec2 cells) : area_(job.area), cells_(cells), codes_(job, job.area, {}) {}

    void fill(int row, std::span<float> values) {
        if (const int z = area_.first.y + cell_under(row, 1); std::exchange(z_, z) != z) {
            has_hole_.assign(area_.size.x, false);
            for (const int corner_z : {z, z + 1}) {
                const std::span codes = codes_.row(corner_z);
                for (int x = 0; x < area_.size.x; ++x)
                    if (codes[x] == HeightGrid::void_code) has_hole_[x] = true;
            }
        }
        for (int x = 0; x < cells_.x; ++x) {
            const int west = cell_under(x, 0);
            values[x] = has_hole_[west] || has_hole_[west + 1] ? 0 : white;
        }
    }

private:
    int cell_under(int index, int axis) const {
        return static_cast<int>((2 * std::int64_t{index} + 1) * area_.cells()[axis] /
                                (2 * std::int64_t{cells_[axis]}));
    }

    Area area_;
    glm::ivec2 cells_;
    CodeRows codes_;
    int z_ = -1;
    std::vector<bool> has_hole_;  // For each column, in the map's row `z_` or the next.
};

std::string use_of_mask(std::optional<Editor> editor) {
    if (editor == Editor::unity) return "black in holes, a pixel a cell: give it to TerrainData.SetHoles";
    if (editor == Editor::unreal) return "white in holes: import it as the landscape's Visibility layer";
    return "black in holes";
}

}  // namespace

std::filesystem::path hole_mask_path(const WorldInfo& info, const std::filesystem::path& path,
                                     const ExportSettings& settings) {
    const Result<FileKind> kind = guarded([&] { return kind_of(path); });
    if (!kind || *kind == FileKind::mesh || has_no_data(*kind, settings) || settings.map != MapKind::height)
        return {};
    const std::filesystem::path mask = path.parent_path() / (path.stem().string() + "_holes.png");
    // The mask of an earlier export would cut holes that this world does not have.
    return info.hole_count > 0 || has_mark(mask) ? mask : std::filesystem::path();
}

void write_hole_mask(const Job& job, OutputFile& file, Exported& exported) {
    const std::optional<Editor> editor = job.settings.editor;
    const glm::ivec2 samples(exported.shape.width, exported.shape.height);
    const PictureLayout layout{.name = job.path.string(),
                               .size = editor == Editor::unity ? samples - 1 : samples,
                               .coding = {.top_code = 255}};
    const std::unique_ptr<PictureWriter> writer = png_writer(file, layout);
    CellHoles cells(job, layout.size);
    SurfaceRows surface(job, samples, 0, {});
    // Unreal's layer says how much is cut away.
    const float in_holes = editor == Editor::unreal ? white : 0;
    std::vector<float> values(layout.size.x);
    for (int row = 0; row < layout.size.y; ++row) {
        job.report(Progress::Stage::building, static_cast<double>(row) / layout.size.y);
        if (editor == Editor::unity) {
            cells.fill(row, values);
        } else {
            std::ranges::transform(surface.row(row), values.begin(), [&](double height_m) {
                return std::isnan(height_m) ? in_holes : white - in_holes;
            });
        }
        writer->write_row(row, values);
    }
    writer->finish();
    if (job.world.info().hole_count > 0)
        exported.notes.push_back(
            fmt::format("the heights go on under the map's holes, and their mask '{}' is {}", layout.name,
                        use_of_mask(editor)));
}

}  // namespace talus::exports
