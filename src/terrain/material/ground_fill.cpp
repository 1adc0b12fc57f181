// Displacement for many points at once. It goes down strips of the lattice, so that whatever depends on the
// column alone is worked out once, and each step over a strip's row is a loop that vectorises.
#include <span>

#include "core/vectorised.hpp"
#include "terrain/material/ground_formulas.hpp"
#include "terrain/material/ground_probe.hpp"

namespace talus {
namespace ground_formulas {
namespace {

constexpr int strip_points = 64;

template <class Value>
using Row = std::array<Value, strip_points>;

/// The tiles that one fill has read. Each strip comes back to them, and a small cache may have dropped them.
class ReadTiles {
public:
    explicit ReadTiles(const TileGetter& get) : get_(get) {}

    /// It lasts until the next call.
    template <class Tile>
    const Tile& get(TileId id) {
        constexpr std::size_t most_kept = 64;
        auto found = std::find_if(tiles_.rbegin(), tiles_.rend(), [&](auto& own) { return own.first == id; });
        if (found != tiles_.rend()) return std::get<Tile>(*found->second);
        if (tiles_.size() == most_kept) tiles_.clear();
        return std::get<Tile>(*tiles_.emplace_back(id, get_(id)).second);
    }

private:
    const TileGetter& get_;
    std::vector<std::pair<TileId, TilePointer>> tiles_;
};

/// Two rows of a grid, each interpolated to a strip's columns. They serve every row of the lattice between.
template <class Value>
struct RowPair {
    int first = -1;
    std::array<Value, 2> rows{};
};

/// The four channels of a virtual texture along a strip.
using PlaneRows = RowPair<std::array<Row<float>, 4>>;

/// `Weighing`, for a row.
struct RowWeighing {
    Row<float> slope_degrees, altitude_m, ragged, per_paint, bare, unseen, left, all_paint;
    std::array<Row<float>, max_layers> paint, weights;
};

TALUS_VECTORISED void mix_plane(const PlaneRows& plane, float southwards, int count, int first_layer,
                                RowWeighing& row) {
    for (int channel = 0; channel < 4; ++channel)
        for (int x = 0; x < count; ++x)
            row.paint[first_layer + channel][x] =
                mix_page_rows(plane.rows[0][channel][x], plane.rows[1][channel][x], southwards);
}

TALUS_VECTORISED void find_raggedness(const Row<float>& east_m, float south_m, int count, RowWeighing& row) {
    for (int x = 0; x < count; ++x) row.ragged[x] = shader::raggedness({east_m[x], south_m}, 1);
}

TALUS_VECTORISED void weigh_row(std::span<const shader::Layer> layers, int planes, int count,
                                RowWeighing& row) {
    row.all_paint.fill(0);
    for (int first = 0; first < 4 * planes; first += 4)
        for (int x = 0; x < count; ++x)
            row.all_paint[x] += glm::dot(glm::vec4(row.paint[first][x], row.paint[first + 1][x],
                                                   row.paint[first + 2][x], row.paint[first + 3][x]),
                                         glm::vec4(1));
    const auto keep = [&](int x, const shader::Weighing& weighing) {
        row.bare[x] = weighing.bare;
        row.unseen[x] = weighing.unseen;
        row.left[x] = weighing.left;
    };
    const shader::uint first_flags = layers[0].flags;
    for (int x = 0; x < count; ++x) {
        const shader::Weighing weighing = shader::start_weighing(first_flags, row.all_paint[x], {0, 0}, 0);
        row.per_paint[x] = weighing.per_paint;
        keep(x, weighing);
    }
    for (int index = static_cast<int>(layers.size()) - 1; index > 0; --index) {
        const shader::Layer layer = layers[index];
        if (index >= 4 * planes) row.paint[index].fill(0);
        for (int x = 0; x < count; ++x) {
            const shader::Weighing weighing = shader::weigh_layer({{row.slope_degrees[x], row.altitude_m[x]},
                                                                   row.ragged[x],
                                                                   row.per_paint[x],
                                                                   row.bare[x],
                                                                   row.unseen[x],
                                                                   row.left[x],
                                                                   0},
                                                                  layer, row.paint[index][x]);
            row.weights[index][x] = weighing.weight;
            keep(x, weighing);
        }
    }
    row.weights[0] = row.left;
}

/// `row.paint` now holds what edits have painted.
TALUS_VECTORISED void paint_over_row(int layer_count, int count, RowWeighing& row) {
    row.all_paint.fill(0);
    for (int layer = 0; layer < layer_count; ++layer)
        for (int x = 0; x < count; ++x) row.all_paint[x] += row.paint[layer][x];
    for (int layer = 0; layer < layer_count; ++layer)
        for (int x = 0; x < count; ++x)
            row.weights[layer][x] =
                shader::under_paint(row.weights[layer][x], row.paint[layer][x], row.all_paint[x]);
}

/// Most points read a layer's map at one shift or not at all, so the reads are listed first.
TALUS_VECTORISED void add_layer(const AppearanceData& appearance, int layer, const Row<float>& weights,
                                const Row<float>& east_repeats, float south_repeats, int count,
                                Row<double>& rise_m) {
    int covered = 0;
    for (int x = 0; x < count; ++x) covered += weights[x] != 0 ? 1 : 0;
    if (covered == 0) return;

    const shader::uint flags = appearance.layers()[layer].flags;
    // None is cleared, which would take longer than filling it.
    std::array<Row<float>, 2> east;
    std::array<Row<float>, 2> south;
    std::array<Row<float>, 2> shares;
    for (int x = 0; x < count; ++x) {
        const shader::Shuffle shuffle = shader::shuffle_at(flags, {east_repeats[x], south_repeats});
        east[0][x] = shuffle.first.x;
        south[0][x] = shuffle.first.y;
        shares[0][x] = 1 - shuffle.blend;
        east[1][x] = shuffle.second.x;
        south[1][x] = shuffle.second.y;
        shares[1][x] = shuffle.blend;
    }

    const std::int32_t* map = appearance.displacement_map(layer).values().data();
    const int side = appearance.displacement_map(layer).width();
    Row<double> heights{};
    for (int shift = 0; shift < 2; ++shift) {
        Row<int> columns;
        Row<double> read;
        int reads = 0;
        for (int x = 0; x < count; ++x) {
            columns[reads] = x;
            east[shift][reads] = east[shift][x];
            south[shift][reads] = south[shift][x];
            reads += weights[x] != 0 && shares[shift][x] > 0 ? 1 : 0;
        }
        for (int at = 0; at < reads; ++at)
            read[at] = repeating_height(map, side, {east[shift][at], south[shift][at]});
        for (int at = 0; at < reads; ++at) heights[columns[at]] += read[at] * shares[shift][columns[at]];
    }
    const LayerStyle style = appearance.info().layers[layer].style;
    for (int x = 0; x < count; ++x) rise_m[x] += layer_rise_m(weights[x], heights[x], style);
}

class Strip {
public:
    Strip(const WorldInfo& world, const AppearanceData& appearance, bool is_painted, ReadTiles& tiles,
          int first_point, int count)
        : world_(world), appearance_(appearance), is_painted_(is_painted), tiles_(tiles), count_(count) {
        for (int x = 0; x < count; ++x) {
            places_[x] = place_of_point(first_point + x, appearance.displacement_level(), last_sample_.x);
            pattern_m_[x] = pattern_place_m(places_[x], world.shape.spacing_m.x);
            for (int layer = 0; layer < layer_count(); ++layer)
                repeats_[layer][x] = repeats_at(places_[x], world.shape.spacing_m.x, style_of(layer));
        }
    }

    void fill_row(int point, std::span<float> rise_m) {
        const double place = place_of_point(point, appearance_.displacement_level(), last_sample_.y);
        weigh(place);
        Row<double> sum_m{};
        for (int layer = 0; layer < layer_count(); ++layer)
            if (!appearance_.displacement_map(layer).values().empty())
                add_layer(appearance_, layer, row_.weights[layer], repeats_[layer],
                          repeats_at(place, world_.shape.spacing_m.y, style_of(layer)), count_, sum_m);
        for (int x = 0; x < count_; ++x) rise_m[x] = clamped_rise_m(sum_m[x], appearance_.info());
    }

private:
    int layer_count() const { return static_cast<int>(appearance_.layers().size()); }
    const LayerStyle& style_of(int layer) const { return appearance_.info().layers[layer].style; }

    void weigh(double place) {
        const int planes = appearance_.materials().control_planes();
        for (int plane = 0; plane < planes; ++plane) {
            const VirtualTexture& control = appearance_.virtual_textures()[plane];
            sample(control.layout, control.first_page, place, controls_[plane], 4 * plane);
        }
        if (appearance_.has_rules()) find_sites(place);
        weigh_row(appearance_.layers(), planes, count_, row_);
        if (!is_painted_) return;
        const VirtualTexture& light = appearance_.virtual_textures().back();
        for (int plane = 0; 4 * plane < layer_count(); ++plane)
            sample(light.layout, appearance_.page_count() + (first_paint_plane + plane) * light.page_count(),
                   place, decals_[plane], 4 * plane);
        paint_over_row(layer_count(), count_, row_);
    }

    void sample(const TileLayout& layout, int first_page, double place, PlaneRows& plane, int first_layer) {
        const PagePlace south(place, last_sample_.y, layout.last_sample().y);
        const PageCell cell(south.within);
        if (const int first = south.page * shader::tile_cells + cell.first;
            std::exchange(plane.first, first) != first) {
            const Page* page = nullptr;
            for (int x = 0, page_column = -1; x < count_; ++x) {
                const PagePlace east(places_[x], last_sample_.x, layout.last_sample().x);
                if (std::exchange(page_column, east.page) != east.page)
                    page = &tiles_.get<Page>(
                        {first_page + layout.index({0, {east.page, south.page}}), TileKind::pages});
                for (int row = 0; row < 2; ++row) {
                    const glm::vec4 value = along_page_row(*page, PageCell(east.within), cell.first + row);
                    for (int channel = 0; channel < 4; ++channel)
                        plane.rows[row][channel][x] = value[channel];
                }
            }
        }
        mix_plane(plane, cell.weight, count_, first_layer, row_);
    }

    void find_sites(double place) {
        const CellPlace south(place, last_sample_.y);
        if (std::exchange(sites_.first, south.cell) != south.cell) {
            for (int x = 0; x < count_; ++x) {
                const CellPlace east(places_[x], last_sample_.x);
                const glm::ivec2 tile = glm::ivec2(east.cell, south.cell) / shader::tile_cells;
                const SampleTile& samples =
                    tiles_.get<HeightTile>({appearance_.virtual_textures().back().layout.index({0, tile})})
                        .samples;
                for (int row = 0; row < 2; ++row)
                    sites_.rows[row][x] = east.between(
                        site_codes(samples, tile, {east.cell, south.cell + row}, last_sample_),
                        site_codes(samples, tile, {east.cell + 1, south.cell + row}, last_sample_));
            }
        }
        for (int x = 0; x < count_; ++x) {
            const glm::vec2 site = rule_site(
                gradient_and_altitude_of(world_, south.between(sites_.rows[0][x], sites_.rows[1][x])));
            row_.slope_degrees[x] = site.x;
            row_.altitude_m[x] = site.y;
        }
        find_raggedness(pattern_m_, pattern_place_m(place, world_.shape.spacing_m.y), count_, row_);
    }

    const WorldInfo& world_;
    const AppearanceData& appearance_;
    bool is_painted_;
    ReadTiles& tiles_;
    int count_;
    glm::ivec2 last_sample_{world_.shape.width - 1, world_.shape.height - 1};
    Row<double> places_{};
    Row<float> pattern_m_{};
    std::array<Row<float>, max_layers> repeats_{};
    std::array<PlaneRows, max_layers / 4> controls_;
    std::array<PlaneRows, max_layers / 4> decals_;
    RowPair<Row<glm::dvec3>> sites_;
    RowWeighing row_{};
};

}  // namespace
}  // namespace ground_formulas

void GroundProbe::fill(GridRect points, std::span<float> rise_m) {
    ground_formulas::ReadTiles tiles(get_);
    const int width = points.size().x;
    for (int x = 0; x < width; x += ground_formulas::strip_points) {
        const int count = std::min(width - x, ground_formulas::strip_points);
        // On the heap, since a host's jobs may have small stacks.
        const auto strip = std::make_unique<ground_formulas::Strip>(world_, appearance_, is_painted_, tiles,
                                                                    points.first.x + x, count);
        for (int z = 0; z < points.size().y; ++z)
            strip->fill_row(points.first.y + z,
                            rise_m.subspan(static_cast<std::size_t>(z) * width + x, count));
    }
}

}  // namespace talus
