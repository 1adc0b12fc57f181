#include "terrain/edit/sculpting.hpp"

namespace talus {

glm::dvec2 from_corner_m(const WorldInfo& world, glm::dvec2 position_m) {
    return position_m - glm::dvec2(world.origin_m.x, world.origin_m.z);
}

GridRect samples_in(const WorldInfo& world, glm::dvec2 low_m, glm::dvec2 high_m, const char* what) {
    const GridShape& shape = world.shape;
    const glm::dvec2 size(shape.width, shape.height);
    const GridRect samples{glm::clamp(glm::ceil(low_m / shape.spacing_m), glm::dvec2(0), size),
                           glm::clamp(glm::floor(high_m / shape.spacing_m) + 1.0, glm::dvec2(0), size)};
    if (samples.is_empty()) {
        if (const glm::dvec2 middle_m = (low_m + high_m) / 2.0;
            glm::clamp(middle_m, glm::dvec2(0), shape.extent_m()) == middle_m)
            fail("the {} covers no sample, since those are {:g} by {:g} m apart; make it larger", what,
                 shape.spacing_m.x, shape.spacing_m.y);
        const glm::dvec2 corner_m(world.origin_m.x, world.origin_m.z);
        const glm::dvec2 far_m = corner_m + shape.extent_m();
        fail("the {} covers no sample: the map runs from {},{} to {},{}, with samples {:g} by {:g} m apart",
             what, corner_m.x, corner_m.y, far_m.x, far_m.y, shape.spacing_m.x, shape.spacing_m.y);
    }
    if (samples.count() > max_edit_samples)
        fail("the {} covers {}x{} samples, and the limit for one edit is {}; make it in parts", what,
             samples.size().x, samples.size().y, max_edit_samples);
    return samples;
}

double ground_m(const Draft& draft, glm::dvec2 position_m, const char* what) {
    const WorldData& world = draft.world();
    const std::optional<glm::dvec2> at_m = world.info().on_map(position_m);
    if (!at_m) fail("the {} at {},{} is off the map, so it needs a height", what, position_m.x, position_m.y);
    const glm::ivec2 cell = world.cell_at(*at_m, 0);
    const glm::dvec2 weight = world.within_cell(*at_m, 0);
    const Band<std::int32_t> codes = draft.heights(0, {cell, cell + 2});
    // Not `std::lerp`, whose rounding each library chooses.
    const auto row = [&](int z) {
        return glm::mix<double>(codes(cell.x, z), codes(cell.x + 1, z), weight.x);
    };
    const WorldInfo& info = world.info();
    return info.origin_m.y + info.offset_m + info.step_m * glm::mix(row(cell.y), row(cell.y + 1), weight.y);
}

void fail_beyond_heights(const WorldInfo& world) {
    const double reach_m = max_code * world.step_m;
    fail("the edit would take the ground beyond the heights that this world can hold, {:.0f} to {:.0f} m",
         world.origin_m.y + std::max(-max_height_m, world.offset_m - reach_m),
         world.origin_m.y + std::min(max_height_m, world.offset_m + reach_m));
}

int layer_to_paint(const Step& step, int number, const std::string& name) {
    const AppearanceData& appearance = step.draft().world().appearance();
    if (name.empty()) {
        if (number >= appearance.paintable_layers())
            fail("there is no layer {} to paint with; this world has layers 0 to {}", number,
                 appearance.paintable_layers() - 1);
        return number;
    }
    const std::vector<PaintName> layers = appearance.paint_names();
    if (const auto found = std::ranges::find(layers, name, &PaintName::name); found != layers.end())
        return static_cast<int>(found - layers.begin());
    std::string list;
    for (const PaintName& layer : layers) list += (list.empty() ? "'" : ", '") + layer.name + "'";
    fail("there is no layer '{}' to paint with; this world has {}", name, list);
}

void paint_over(Step& step, GridRect samples, int layer,
                const std::function<double(glm::ivec2)>& fraction_at) {
    const AppearanceData& appearance = step.draft().world().appearance();
    for (int plane = 0; plane < decal_planes; ++plane) {
        glm::dvec4 paint(0);
        if (plane == first_paint_plane + layer / 4) {
            paint[layer % 4] = 255;
        } else if (!step.draft().world().tile_source().has_decals(plane, appearance.decals(plane).top())) {
            continue;
        }
        Band<glm::u8vec4> texels = step.draft().decals(plane, 0, samples);
        samples.for_each([&](glm::ivec2 at) {
            glm::u8vec4& texel = texels(at.x, at.y);
            texel = glm::mix(glm::dvec4(texel), paint, fraction_at(at)) + 0.5;
        });
        step.put_decals(plane, texels, samples);
    }
}

}  // namespace talus
