// Each edit's numbers, with their ranges. docs/reference/file-format.md gives the bytes.
#include "talus/edits.hpp"
#include "talus/height_grid.hpp"
#include "talus/layer_style.hpp"
#include "terrain/format/records.hpp"

namespace talus {
namespace {

constexpr std::uint8_t edit_version = 1;
constexpr std::uint8_t named_bit = 128;  // Of the kind: a layer's name ends the edit.
constexpr double farthest_m = 1e11;      // Beyond the widest map, at the furthest origin.
constexpr double least_size_m = 1e-6;

template <class Given, class Kind>
concept EditOf = std::same_as<std::remove_const_t<Given>, Kind>;

void visit_place(auto& position_m, auto& visit) {
    visit("x in metres", position_m.x, -farthest_m, farthest_m);
    visit("z in metres", position_m.y, -farthest_m, farthest_m);
}

void visit_disc(auto& disc, auto& visit) {
    visit_place(disc.centre_m, visit);
    visit("radius in metres", disc.radius_m, least_size_m, farthest_m);
}

void visit_brush(auto& brush, auto& visit) {
    visit_disc(brush, visit);
    visit("softness", brush.softness, 0, 1);
}

/// A switch, and then the value if that is on.
template <class Optional>
void visit_optional(const char* name, Optional& value, double low, double high, auto& visit) {
    bool is_given = value.has_value();
    visit("switch", is_given, 0, 1);
    auto given = value.value_or(0);
    if (is_given) visit(name, given, low, high);
    if constexpr (!std::is_const_v<Optional>) value = is_given ? Optional(given) : std::nullopt;
}

void visit_edit(EditOf<Crater> auto& crater, auto& visit) {
    visit_disc(crater, visit);
    visit("depth in metres", crater.depth_m, 0, 2 * max_height_m);
    visit("rim's share of the depth", crater.rim, 0, 1);
    visit("scorch", crater.scorch, 0, 1);
}

template <class Move>
    requires EditOf<Move, Raise> || EditOf<Move, Lower>
void visit_edit(Move& move, auto& visit) {
    visit_brush(move.brush, visit);
    visit("change of height in metres", move.by_m, -2 * max_height_m, 2 * max_height_m);
}

void visit_edit(EditOf<Flatten> auto& flatten, auto& visit) {
    visit_brush(flatten.brush, visit);
    visit_optional("height in metres", flatten.height_m, -farthest_m, farthest_m, visit);
    visit("strength", flatten.strength, 0, 1);
}

void visit_edit(EditOf<Smooth> auto& smooth, auto& visit) {
    visit_brush(smooth.brush, visit);
    visit("strength", smooth.strength, 0, 1);
    visit("reach in cells", smooth.reach_cells, 1, 64);
}

template <EditOf<Stamp> Given>
void visit_edit(Given& stamp, auto& visit) {
    visit_place(stamp.centre_m, visit);
    for (int axis = 0; axis < 2; ++axis) {
        visit("stamp's extent in metres", stamp.extent_m[axis], least_size_m, farthest_m);
        visit("stamp's direction", stamp.along[axis], -farthest_m, farthest_m);
        visit("stamp's count of samples along a side", stamp.size[axis], 2, max_side_samples);
    }
    if (std::abs(stamp.along.x) + std::abs(stamp.along.y) < least_size_m)
        fail("the stamp's direction has no length");
    int mode = static_cast<int>(stamp.mode);
    visit("stamp's mode", mode, 0, static_cast<int>(StampMode::lowest));
    visit("softness", stamp.softness, 0, 1);
    const std::int64_t count = std::int64_t{stamp.size.x} * stamp.size.y;
    if (count > max_edit_samples)
        fail("the stamp has {} samples, and the limit is {}", count, max_edit_samples);
    if constexpr (!std::is_const_v<Given>) {
        stamp.mode = static_cast<StampMode>(mode);
        // Memory only for as many as have arrived.
        stamp.heights_m.resize(std::min<std::size_t>(count, visit.rest.size() / sizeof(float)));
    }
    if (std::ssize(stamp.heights_m) != count)
        fail("a stamp of {}x{} needs {} heights, but has {}", stamp.size.x, stamp.size.y, count,
             stamp.heights_m.size());
    for (auto& height_m : stamp.heights_m) {
        visit.raw(height_m);
        if (std::abs(height_m) > farthest_m) fail("the stamp has a height of {} m", height_m);
    }
}

template <EditOf<Road> Given>
void visit_edit(Given& road, auto& visit) {
    visit("road's width in metres", road.width_m, least_size_m, farthest_m);
    visit("road's shoulder in metres", road.shoulder_m, 0, farthest_m);
    visit_optional("layer", road.layer, 0, max_layers - 1, visit);
    visit_length("count of the road's points", road.points_m, max_road_points, visit);
    if (road.points_m.size() < 2) fail("a road needs at least two points");
    for (auto& point_m : road.points_m) {
        visit("x in metres", point_m.x, -farthest_m, farthest_m);
        visit.raw(point_m.y);
        if (std::abs(point_m.y) > farthest_m) fail("the road has a height of {} m", point_m.y);
        visit("z in metres", point_m.z, -farthest_m, farthest_m);
    }
}

void visit_edit(EditOf<Paint> auto& paint, auto& visit) {
    visit_brush(paint.brush, visit);
    visit("layer", paint.layer, 0, max_layers - 1);
    visit("strength", paint.strength, 0, 1);
}

void visit_edit(EditOf<Hole> auto& hole, auto& visit) {
    visit_disc(hole, visit);
    visit("switch", hole.closes, 0, 1);
}

template <class Given>
concept NamesLayer = EditOf<Given, Road> || EditOf<Given, Paint>;

bool is_named(const Edit& edit) {
    return std::visit(
        []<class Given>(const Given& own) {
            if constexpr (NamesLayer<Given>) return !own.layer_name.empty();
            return false;
        },
        edit);
}

void visit_record(auto& edit, bool has_name, auto& visit) {
    std::visit(
        [&]<class Given>(Given& own) {
            visit_edit(own, visit);
            if (!has_name) return;
            if constexpr (NamesLayer<Given>) {
                visit_layer_name(own.layer_name, visit);
            } else {
                fail("an edit of kind {} names no layer", edit.index());
            }
        },
        edit);
}

template <std::size_t Kind = 0>
Edit edit_of_kind(std::size_t kind) {
    if constexpr (Kind == std::variant_size_v<Edit>) {
        fail("there is no kind of edit {}; use a newer Talus", kind);
    } else {
        return kind == Kind ? Edit(std::in_place_index<Kind>) : edit_of_kind<Kind + 1>(kind);
    }
}

}  // namespace

Result<> validate(const Edit& edit) {
    const RangeCheck check;
    return guarded([&] { visit_record(edit, is_named(edit), check); });
}

Result<std::vector<std::byte>> encode_edit(const Edit& edit) {
    return guarded([&] {
        RecordWriter writer;
        writer.raw(edit_version);
        writer.raw(static_cast<std::uint8_t>(edit.index() | (is_named(edit) ? named_bit : 0U)));
        visit_record(edit, is_named(edit), writer);
        return writer.bytes;
    });
}

Result<Edit> decode_edit(std::span<const std::byte> bytes) {
    return guarded([&] {
        RecordReader reader{bytes};
        std::uint8_t version = 0;
        std::uint8_t kind = 0;
        reader.raw(version);
        if (version != edit_version)
            fail("the edit has version {}, and this Talus reads version {}", version, edit_version);
        reader.raw(kind);
        Edit edit = edit_of_kind(kind % named_bit);
        visit_record(edit, kind >= named_bit, reader);
        if (!reader.rest.empty()) fail("{} bytes follow the edit; pass one edit alone", reader.rest.size());
        return edit;
    });
}

}  // namespace talus
