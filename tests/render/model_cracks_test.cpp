#include <map>

#include "core/grid_rect.hpp"
#include "model/measures.hpp"
#include "render/drawing.hpp"

namespace talus::test {
namespace {

/// The pixels with nothing drawn, but for those that are joined to one with nothing in the base mesh's
/// picture.
std::vector<glm::ivec2> new_background(const Picture& picture, const Picture& base) {
    const GridRect all{{0, 0}, picture.size_px};
    const auto index = [&](glm::ivec2 pixel) { return pixel.y * picture.size_px.x + pixel.x; };
    std::vector<float> distance_m = picture.distance_m;
    std::vector<glm::ivec2> open;
    const auto fill = [&](glm::ivec2 pixel) {
        if (!all.contains(pixel) || distance_m[index(pixel)] != 0) return;
        distance_m[index(pixel)] = 1;
        open.push_back(pixel);
    };
    all.for_each([&](glm::ivec2 pixel) {
        if (base.distance_m[index(pixel)] == 0) fill(pixel);
    });
    while (!open.empty()) {
        const glm::ivec2 pixel = open.back();
        open.pop_back();
        GridRect{pixel - 1, pixel + 2}.for_each(fill);
    }
    all.for_each(fill);
    return open;
}

/// Covers each rim of open edges with a fan of triangles.
ModelSource closed(const ModelSource& source) {
    const Instance base = at_factor(source, 1);
    if (base.model.info().open_edges == 0) return source;
    const TessellatedMesh mesh = must(tessellate(base));
    using Point = std::array<float, 3>;
    std::multimap<Point, Point> unmatched;
    const auto add_edge = [&](Point from, Point to) {
        const auto [first, last] = unmatched.equal_range(to);
        const auto match = std::find_if(first, last, [&](const auto& edge) { return edge.second == from; });
        if (match == last)
            unmatched.emplace(from, to);
        else
            unmatched.erase(match);
    };
    for (const ModelPart& part : mesh.parts)
        for (std::size_t i = 0; i < part.indices.size(); ++i)
            add_edge(std::bit_cast<Point>(part.positions[part.indices[i]]),
                     std::bit_cast<Point>(part.positions[part.indices[i - i % 3 + (i + 1) % 3]]));
    ModelSource capped{mesh.parts, mesh.materials};
    std::vector<glm::vec3>& caps = capped.parts.emplace_back().positions;
    while (!unmatched.empty()) {
        const Point apex = unmatched.begin()->first;
        for (auto edge = unmatched.begin(); edge != unmatched.end();) {
            const auto [from, to] = *edge;
            for (const Point& corner : {to, from, apex}) caps.push_back(std::bit_cast<glm::vec3>(corner));
            unmatched.erase(edge);
            edge = to == apex ? unmatched.end() : unmatched.find(to);
        }
    }
    return capped;
}

Model with_sides(bool both, ModelSource source, const ModelSettings& settings) {
    source.materials.emplace_back();
    for (ModelPart& part : source.parts)
        if (part.material < 0) part.material = static_cast<int>(source.materials.size()) - 1;
    for (ModelMaterial& material : source.materials) material.is_double_sided = both;
    return must(Model::create(source, settings));
}

/// Rounding and displacement can open a true gap between two limbs, so not all new background is a crack. But
/// a ray leaves a closed surface as often as it enters, so its front covers just what its two sides do.
int backs_alone(const Picture& front, const Picture& both) {
    int count = 0;
    for_each_drawn(both,
                   [&](glm::ivec2, std::size_t index) { count += front.distance_m[index] == 0 ? 1 : 0; });
    return count;
}

void expect_no_crack(vulkan::Offscreen& offscreen, const std::string& name, const ModelSource& source,
                     const ModelSettings& settings, double greatest_factor) {
    const Model model = must(Model::create(source, settings));
    const ModelSource whole = closed(source);
    const Model front = with_sides(false, whole, settings);
    const Model both = with_sides(true, whole, settings);
    std::mt19937 random(1);
    const auto share = [&] { return std::uniform_real_distribution()(random); };
    const double size = glm::distance(model.info().low, model.info().high);
    std::array<std::size_t, 2> gap_pixels{};
    for (int view = 0; view < (is_thorough() ? 100 : 4); ++view) {
        Instance instance{.model = model, .position_m = {0, 1000, 0}, .scale_m = 2 / size};
        instance.rotation =
            glm::normalize(glm::dquat{share() - 0.5, share() - 0.5, share() - 0.5, share() - 0.5});
        instance.playback = {
            model.info().animations.empty() ? -1 : view % static_cast<int>(model.info().animations.size()),
            3 * share()};
        instance.displacement_scale = view % 2;
        instance.tessellation = {.shape = all_shapes[2 - view % 3],
                                 .rule = static_cast<MeshRule>((view + 3) % 5),
                                 .factors = {.greatest = 2 + share() * (greatest_factor - 2),
                                             .fixed = 1 + 63 * share(),
                                             .edge_px = 1 + 4 * share(),
                                             .spacing = all_spacings[view / 3 % 3]}};
        // From below, so that no ground is behind it.
        const glm::dvec3 centre_m =
            instance.position_m + instance.rotation * (model.info().low + model.info().high) / size;
        const Camera camera = camera_at(centre_m + glm::dvec3(0, -1, 0.3) * (1.3 + share()), centre_m, 50,
                                        is_thorough() ? glm::ivec2(1280, 720) : small_px);
        Instance base = instance;
        base.tessellation = {.shape = PatchShape::flat, .factors = {.greatest = 1}};
        base.displacement_scale = 0;
        const auto draw = [&](Instance drawn, const Model& as) {
            drawn.model = as;
            offscreen.set_instances({&drawn, 1});
            return must(offscreen.render(camera, plain));
        };
        const Picture picture = draw(instance, front);
        EXPECT_EQ(backs_alone(picture, draw(instance, both)), 0) << name << ", view " << view;
        if (is_thorough())
            gap_pixels[view % 2] += new_background(draw(instance, model), draw(base, model)).size();
        EXPECT_GT(std::ranges::count_if(picture.distance_m, [](float distance_m) { return distance_m > 0; }),
                  500)
            << name;
    }
    testing::Test::RecordProperty(name + "_gap_pixels", std::to_string(gap_pixels[0]) + " plain, " +
                                                            std::to_string(gap_pixels[1]) + " displaced");
}

vulkan::Offscreen under_open_sky(Tuning tuning = Tuning::automatic) {
    return make_offscreen(make_world({2, 2}, [](int, int) { return 0.0; }), {.tuning = tuning});
}

TEST(ModelCracks, DoNotOpenAtSeamsHardEdgesOrBetweenParts) {
    vulkan::Offscreen offscreen = under_open_sky(Tuning::gpu);
    const ModelSettings rough{
        .displacement = {.kind = DisplacementKind::scalar, .map = random_map(8, 1, 1), .scale = 0.2}};
    for (const auto& [name, source] :
         {std::pair{"cube", hard_cube()}, {"sphere", uv_sphere()}, {"bar", bending_bar()}})
        expect_no_crack(offscreen, name, source, rough, is_thorough() ? 64 : 12);
}

TEST(ModelCracks, DoNotOpenAtTheGreatestFactor) {
    vulkan::Offscreen offscreen = under_open_sky();
    Instance ball = at_factor(icosphere(1), 64, PatchShape::pn);
    ball.position_m = {0, 1000, 0};
    offscreen.set_instances({&ball, 1});
    const Camera camera = camera_at({0, 997, 1}, ball.position_m);
    const Picture picture = must(offscreen.render(camera, plain));
    GridRect{{0, 0}, picture.size_px}.for_each([&](glm::ivec2 pixel) {
        const glm::dvec3 ray = glm::normalize(camera.ray(glm::dvec2(pixel) + 0.5));
        if (glm::length(glm::cross(ray, ball.position_m - camera.eye_m)) > 0.99) return;
        ASSERT_NEAR(glm::distance(point_at(camera, picture, pixel), ball.position_m), 1, 0.01);
    });
}

TEST(ModelCracks, DoNotOpenInRealModels) {
    TALUS_SKIP_WITHOUT(real_file("meshes"));
    vulkan::Offscreen offscreen = under_open_sky();
    for (const char* name : {"Fox.glb", "greenman.glb", "kenney_alien.glb", "plane.obj"}) {
        const ModelSource source = must(read_model(real_file("meshes") / name)).source;
        expect_no_crack(offscreen, name, source, {.displacement = {.kind = DisplacementKind::noise}},
                        is_thorough() ? 64 : 4);
    }
}

}  // namespace
}  // namespace talus::test
