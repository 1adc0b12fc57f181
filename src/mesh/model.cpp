#include <algorithm>
#include <map>

#include "mesh/patches.hpp"
#include "mesh/stages.hpp"
#include "terrain/material/appearance/bitmaps.hpp"

namespace talus::models {
namespace {

void repair(Mesh& mesh, std::vector<std::string>& notes) {
    const float tolerance = weld_tolerance(mesh);
    if (const Span3 span = mesh.span(); tolerance > 1e-4f * span.diagonal() && span.diagonal() > 0)
        notes.push_back(
            fmt::format("the model lies {:.3g} from its origin, where floats cannot tell apart points within "
                        "{:.2g}; move it to its origin, and place it in a scene",
                        span.reach(), tolerance));
    weld(mesh, tolerance);
    if (const std::size_t dropped = drop_collapsed_faces(mesh); dropped > 0)
        notes.push_back(fmt::format("triangles left out, with two corners at one point: {}", dropped));
    if (mesh.faces.empty()) fail("every triangle of the model has two corners at one point");
    if (const std::size_t cuts = split_junctions(mesh, tolerance); cuts > 0) {
        notes.push_back(fmt::format("T-junctions mended: {}", cuts));
        // At a very sharp corner one point can cut both edges.
        drop_collapsed_faces(mesh);
    }
}

/// Keeps the order within a material.
void sort_by_material(std::vector<Face>& faces, std::size_t material_count) {
    std::vector<std::vector<Face>> runs(material_count + 1);
    for (const Face& face : faces) runs[face.material + 1].push_back(face);
    faces.clear();
    for (const std::vector<Face>& run : runs) faces.insert(faces.end(), run.begin(), run.end());
}

Bitmap8 with_four_channels(const Bitmap8& picture) {
    const Texels texels = texels_of(picture);
    const std::uint8_t* first = &texels.values().front().r;
    return {picture.size_px, 4, {first, first + 4 * texels.values().size()}};
}

std::vector<ModelData::Run> runs_of(const Mesh& mesh, const ModelSource& source) {
    std::map<const Bitmap8*, SharedBitmap> widened;
    const auto give_four_channels = [&](SharedBitmap& picture) {
        if (picture.empty() || picture->channels == 4) return;
        SharedBitmap& wide = widened[picture.get()];
        if (wide.empty()) wide = with_four_channels(*picture);
        picture = wide;
    };
    std::vector<ModelData::Run> runs;
    for (int face = 0; face < std::ssize(mesh.faces); ++face) {
        const int material = mesh.faces[face].material;
        if (face == 0 || material != mesh.faces[face - 1].material) {
            runs.push_back({.first_triangle = face,
                            .material = material < 0 ? ModelMaterial{.color = {0.5f, 0.5f, 0.5f, 1}}
                                                     : source.materials[material]});
            give_four_channels(runs.back().material.albedo);
            give_four_channels(runs.back().material.normal);
        }
        ++runs.back().triangle_count;
    }
    return runs;
}

void note_missing_uvs(const Mesh& mesh, const ModelSource& source, ModelData& data) {
    const auto count = std::ranges::count_if(mesh.faces, [&](const Face& face) {
        const ModelMaterial* material = face.material < 0 ? nullptr : &source.materials[face.material];
        return !face.has_uvs && (!data.displacement_map.values.empty() ||
                                 (material && !(material->albedo.empty() && material->normal.empty())));
    });
    if (count > 0)
        data.info.notes.push_back(
            fmt::format("triangles with no UVs, which take each map's top left corner: {}", count));
}

void list_names(const ModelSource& source, ModelInfo& info) {
    for (const ModelNode& node : source.nodes) info.nodes.push_back(node.name);
    for (const ModelAnimation& animation : source.animations) {
        double duration_s = 0;
        for (const ModelChannel& channel : animation.channels)
            duration_s = std::max<double>(duration_s, channel.times_s.back());
        info.animations.push_back({animation.name, duration_s});
    }
}

void measure(const Mesh& mesh, const std::shared_ptr<ModelData>& data) {
    Poser poser;
    Span3 span;
    const std::span joints = poser.pose({.model = Model(data)}, 0, glm::dvec3(0));
    for (const shader::PosedVertex& vertex : pose_vertices(*data, joints, Winding::counter_clockwise)) {
        if (!std::isfinite(glm::length(vertex.position)))
            fail("the model's nodes scale it beyond what floats hold");
        span.add(vertex.position);
    }
    data->info.low = span.low;
    data->info.high = span.high;
    data->info.triangles = mesh.faces.size();
    data->info.vertices = data->vertices.size();
    // An animation may grow it from nothing.
    data->diagonal = span.diagonal() > weld_tolerance(mesh) ? span.diagonal() : mesh.span().diagonal();
    if (data->diagonal == 0) fail("all of the model's vertices are at one point");
}

std::shared_ptr<ModelData> prepare(const ModelSource& source, const ModelSettings& settings) {
    check_source(source, settings);
    auto data = std::make_shared<ModelData>();
    list_names(source, data->info);
    PlacedParts placed = place_parts(source, !settings.replace_normals);
    data->joint_count = static_cast<int>(placed.joints.size());
    data->rig = make_rig(source, std::move(placed.joints));

    Mesh& mesh = placed.mesh;
    repair(mesh, data->info.notes);
    sort_by_material(mesh.faces, source.materials.size());
    data->runs = runs_of(mesh, source);
    const CornerGroups edges = edges_of(mesh);
    make_vertices(mesh, corner_normals(mesh, edges, settings.crease_degrees), settings.displacement, *data);
    name_sides(mesh, edges, *data);
    data->has_vertex_colors = std::ranges::any_of(
        data->vertices, [](const shader::ModelVertex& vertex) { return vertex.color != 0xffffffff; });
    data->is_solid =
        data->info.open_edges == 0 && std::ranges::none_of(data->runs, [](const ModelData::Run& run) {
            return run.material.alpha_cutoff > 0 || run.material.is_double_sided;
        });
    measure(mesh, data);
    set_displacement(settings.displacement, *data);
    note_missing_uvs(mesh, source, *data);
    data->limbs = make_limbs(mesh, *data);
    return data;
}

}  // namespace
}  // namespace talus::models

namespace talus {

Result<Model> Model::create(const ModelSource& source, const ModelSettings& settings) {
    return guarded([&] { return Model(models::prepare(source, settings)); });
}

const ModelInfo& Model::info() const {
    return data_->info;
}

}  // namespace talus
