#include "io/raster/import/mosaic/mosaic.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include <glm/common.hpp>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/formats/open_map.hpp"
#include "io/raster/import/heights/height_coding.hpp"
#include "io/raster/import/heights/void_markers.hpp"

namespace talus {
namespace {

std::string type_name(SampleType type) {
    if (type.is_float) return fmt::format("Float{}", type.bits);
    return fmt::format("{}Int{}", type.is_signed ? "" : "U", type.bits);
}

/// Fails unless a sample value means the same height in every piece.
SampleType common_type(const std::vector<Piece>& pieces, const ImportSettings& settings) {
    const RasterFacts& first = pieces.front().facts;
    const auto unit_m = [](const RasterFacts& facts) { return metres_per_unit(facts.unit).value_or(1); };
    SampleType type = first.type;
    for (const Piece& piece : pieces) {
        if (piece.facts.scale != first.scale || unit_m(piece.facts) != unit_m(first))
            fail_mismatch(pieces.front(), piece, "their heights have different scales, offsets or units",
                          "convert them with 'gdal_translate -unscale -ot Float32', to one unit");
        if (piece.facts.type == first.type) continue;
        // Text grids get a type from the numbers that they happen to hold. A picture's type sets its scale.
        if (!first.transform || settings.height_range)
            fail_mismatch(pieces.front(), piece,
                          fmt::format("their sample types are {} and {}", type_name(first.type),
                                      type_name(piece.facts.type)),
                          "save them alike");
        type = {.is_float = true, .is_signed = true, .bits = 64};
    }
    return type;
}

/// All the files that a row crosses are open at once.
void check_columns(const std::vector<Piece>& pieces) {
    std::map<double, int> changes;
    for (const Piece& piece : pieces) {
        ++changes[piece.first.y];
        --changes[piece.first.y + piece.facts.size.y];
    }
    int count = 0;
    for (const auto& [row, change] : changes) {
        count += change;
        if (count > max_mosaic_columns)
            fail("{} files lie side by side, beyond the limit of {}; merge some first", count,
                 max_mosaic_columns);
    }
}

class Mosaic final : public Raster {
public:
    Mosaic(std::vector<Piece> pieces, const ImportSettings& settings, ProgressCallback progress)
        : pieces_(std::move(pieces)),
          settings_(settings),
          progress_(std::move(progress)),
          open_(pieces_.size()),
          markers_(pieces_.size()) {
        facts_ = pieces_.front().facts;
        facts_.name = fmt::format("{} and {} more", facts_.name, pieces_.size() - 1);
        facts_.type = common_type(pieces_, settings);
        // Each file's own value is a gap here. The first file's could be a height in another.
        facts_.no_data.reset();
        facts_.gdal_paths.clear();
        facts_.side_paths.clear();
        for (const Piece& piece : pieces_) {
            facts_.gdal_paths.push_back(piece.file.gdal_path);
            std::ranges::copy(piece.facts.side_paths, std::back_inserter(facts_.side_paths));
            // The files' notes repeat each other, but only some may have drawn a warning.
            if (piece.facts.notes.size() > facts_.notes.size()) facts_.notes = piece.facts.notes;
            add_warnings(piece.facts.warnings, facts_.warnings);
            facts_.has_unit_of_layout |= piece.facts.has_unit_of_layout;
        }
        fit_around_pieces();
        check_columns(pieces_);
        facts_.block = {facts_.size.x, mosaic_block_rows};
        facts_.is_forward_only = false;
    }

    void read(glm::ivec2 first, glm::ivec2 size, std::span<double> values) override {
        const GdalMessages messages;
        std::ranges::fill(values, std::nan(""));
        // Closing first keeps no more than one row of files open.
        for (std::size_t i = 0; i < pieces_.size(); ++i)
            if (open_[i] && !crosses(pieces_[i], first.y, first.y + size.y)) open_[i].reset();
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            if (!crosses(pieces_[i], first.y, first.y + size.y)) continue;
            paste(i, first, size, values);
            if (!crosses(pieces_[i], first.y + size.y, facts_.size.y)) open_[i].reset();
        }
    }

    void drop_cached_blocks() override {
        for (const std::unique_ptr<Raster>& raster : open_)
            if (raster) raster->drop_cached_blocks();
    }

    UndeclaredVoids undeclared_voids() const override {
        UndeclaredVoids voids;
        for (const std::unique_ptr<VoidMarkers>& markers : markers_)
            if (markers) voids.add(markers->found());
        return voids;
    }

private:
    static bool crosses(const Piece& piece, int first_row, int end_row) {
        return piece.first.y < end_row && piece.first.y + piece.facts.size.y > first_row;
    }

    void fit_around_pieces() {
        glm::dvec2 low = pieces_.front().first;
        glm::dvec2 high = low;
        for (const Piece& piece : pieces_) {
            low = glm::min(low, piece.first);
            high = glm::max(high, piece.first + glm::dvec2(piece.facts.size));
            if (const glm::dvec2 size = high - low; std::max(size.x, size.y) > max_side_samples)
                fail(
                    "with '{}' the mosaic spans {:.0f}x{:.0f} samples, beyond the limits of {} a side; leave "
                    "out files that lie far from the rest",
                    piece.file.name, size.x, size.y, max_side_samples);
        }
        facts_.coverage.clear();
        for (Piece& piece : pieces_) {
            piece.first -= low;
            const glm::ivec2 first = piece.first;
            if (piece.facts.coverage.empty()) facts_.coverage.push_back({first, first + piece.facts.size});
            for (const SampleRect& part : piece.facts.coverage)
                facts_.coverage.push_back({first + part.first, first + part.end});
        }
        facts_.size = high - low;
        if (auto& transform = facts_.transform) {
            (*transform)[0] -= pieces_.front().first.x * (*transform)[1];
            (*transform)[3] -= pieces_.front().first.y * (*transform)[5];
        }
    }

    void paste(std::size_t index, glm::ivec2 first, glm::ivec2 size, std::span<double> values) {
        const Piece& piece = pieces_[index];
        const glm::ivec2 start = glm::max(first, glm::ivec2(piece.first));
        const glm::ivec2 part = glm::min(first + size, glm::ivec2(piece.first) + piece.facts.size) - start;
        if (part.x <= 0) return;
        if (!open_[index]) open_[index] = open_raster(piece.file, settings_);
        part_.resize(static_cast<std::size_t>(part.x) * part.y);
        open_[index]->read(start - glm::ivec2(piece.first), part, part_);
        add_warnings(open_[index]->facts().warnings, facts_.warnings);
        codes_.resize(part_.size());
        HeightCoding(piece.facts, settings_).encode(part_, codes_);
        if (may_have_markers(piece.facts, settings_)) markers_of(index).apply(codes_);
        for (std::size_t z = 0; std::cmp_less(z, part.y); ++z) {
            const auto target = values.subspan((start.y - first.y + z) * size.x + start.x - first.x, part.x);
            for (std::size_t x = 0; x < target.size(); ++x)
                if (codes_[z * part.x + x] != HeightGrid::void_code) target[x] = part_[z * part.x + x];
        }
    }

    /// Each file is judged by itself, before its markers can hide another's heights.
    VoidMarkers& markers_of(std::size_t index) {
        if (markers_[index]) return *markers_[index];
        const RasterFacts& facts = pieces_[index].facts;
        const auto read_codes = [this, index, &facts](int first_row, std::span<std::int32_t> codes) {
            std::vector<double> values(codes.size());
            open_[index]->read({0, first_row}, {facts.size.x, codes.size() / facts.size.x}, values);
            open_[index]->drop_cached_blocks();
            HeightCoding(facts, settings_).encode(values, codes);
        };
        markers_[index] = std::make_unique<VoidMarkers>(facts, settings_, Rows{facts.size, read_codes},
                                                        progress_, VoidMarkers::Scope::piece);
        return *markers_[index];
    }

    std::vector<Piece> pieces_;
    ImportSettings settings_;
    ProgressCallback progress_;
    std::vector<std::unique_ptr<Raster>> open_;
    std::vector<std::unique_ptr<VoidMarkers>> markers_;
    std::vector<double> part_;
    std::vector<std::int32_t> codes_;
};

}  // namespace

void fail_mismatch(const Piece& first, const Piece& other, const std::string& difference,
                   const char* way_out) {
    fail("'{}' and '{}' do not fit together: {}; {}", first.file.name, other.file.name, difference, way_out);
}

std::unique_ptr<Raster> join_pieces(std::vector<Piece> pieces, const ImportSettings& settings,
                                    const ProgressCallback& progress) {
    return std::make_unique<Mosaic>(std::move(pieces), settings, progress);
}

}  // namespace talus
