#pragma once

// A mesh that is ready to be rounded and displaced without tearing. Lengths are in the model's own units.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/mat4x4.hpp>

#include "talus/appearance.hpp"
#include "talus/result.hpp"

namespace talus {

inline constexpr std::size_t max_model_triangles = std::size_t{1} << 20;
inline constexpr std::size_t max_model_nodes = std::size_t{1} << 14;
inline constexpr int max_model_texture_side_px = 8192;

enum class Wrapping : std::uint8_t { repeat, clamp, mirror };

/// How a material's pictures are read.
struct Sampling {
    Wrapping along_u = Wrapping::repeat;
    Wrapping along_v = Wrapping::repeat;
    bool is_pixelated = false;  ///< Close up, texels are squares and do not blend, as a palette needs.

    bool operator==(const Sampling&) const = default;
};

/// A picture that never changes. Copies share their texels, so materials that are given copies of one hold it
/// once, in memory and on the device.
class SharedBitmap {
public:
    SharedBitmap() = default;
    /// Implicit, so that a material takes a plain bitmap too.
    SharedBitmap(Bitmap8 bitmap)
        : bitmap_(bitmap.values.empty() ? nullptr : std::make_shared<const Bitmap8>(std::move(bitmap))) {}

    bool empty() const { return !bitmap_; }
    /// The same for all copies, and so what tells pictures apart. Null if it is empty.
    const Bitmap8* get() const { return bitmap_.get(); }
    /// An empty one gives a bitmap with no values.
    const Bitmap8& operator*() const {
        static const Bitmap8 none;
        return bitmap_ ? *bitmap_ : none;
    }
    const Bitmap8* operator->() const { return &**this; }

private:
    std::shared_ptr<const Bitmap8> bitmap_;
};

/// A dielectric. Any of its pictures may be left out.
struct ModelMaterial {
    glm::vec4 color{1, 1, 1, 1};  ///< Linear, with alpha. It multiplies the albedo and the vertices' colours.
    float roughness = 0.8f;
    SharedBitmap albedo;     ///< In sRGB.
    SharedBitmap normal;     ///< In tangent space, with green up the picture, as for OpenGL and glTF.
    float normal_scale = 1;  ///< Multiplies its x and y.
    float alpha_cutoff = 0;  ///< What has less alpha is cut out. Nothing is translucent.
    bool is_double_sided = false;
    Sampling sampling;
};

/// Triangles of one material. Each list of vertices is as long as `positions`, or empty.
struct ModelPart {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;   ///< As in glTF: the bitangent is cross(normal, xyz) * w.
    std::vector<glm::vec2> uvs;        ///< (0, 0) is a picture's top left corner.
    std::vector<glm::vec4> colors;     ///< Linear.
    std::vector<glm::u16vec4> joints;  ///< Among those of its skin.
    std::vector<glm::vec4> weights;
    std::vector<std::uint32_t> indices;  ///< If empty, each three vertices make a triangle.
    int material = -1;                   ///< -1 for plain grey.
    int node = -1;                       ///< What places it, unless it has a skin; -1 for nothing.
    int skin = -1;
};

struct ModelNode {
    std::string name;
    int parent = -1;
    glm::vec3 translation{0, 0, 0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1, 1, 1};
    /// Lets `Instance::model_from_node` move it, as it can a skin's joints and the nodes that are animated.
    /// Any other node is fixed to its parent, so that their parts can be joined.
    bool is_movable = false;
};

struct ModelSkin {
    std::vector<int> nodes;                  ///< One for each joint.
    std::vector<glm::mat4> joint_from_rest;  ///< The inverse bind matrices. If empty, identities.
};

/// One property of one node over time, as in glTF.
struct ModelChannel {
    enum class Property : std::uint8_t { translation, rotation, scale };
    enum class Curve : std::uint8_t { linear, step, cubic };

    int node = 0;
    Property property = Property::translation;
    Curve curve = Curve::linear;
    std::vector<float> times_s;  ///< Rising.
    /// A rotation is x, y, z and w. A cubic curve has three for each time: slope in, value and slope out.
    std::vector<glm::vec4> values;
};

struct ModelAnimation {
    std::string name;
    std::vector<ModelChannel> channels;
};

struct ModelSource {
    std::vector<ModelPart> parts;
    std::vector<ModelMaterial> materials;
    std::vector<ModelNode> nodes;
    std::vector<ModelSkin> skins;
    std::vector<ModelAnimation> animations;
};

enum class DisplacementKind : std::uint8_t {
    none,
    scalar,  ///< By the map's first channel.
    vector,  ///< By its first three, along the model's x, y and z.
    noise    ///< By three octaves of it, in the model's space, so it needs no UVs.
};

/// A value v, from 0 to 1, moves the surface by (v - midlevel) * scale. It turns with the skin.
struct Displacement {
    DisplacementKind kind = DisplacementKind::none;
    Bitmap16 map;
    std::optional<double> scale;  ///< If empty, a fiftieth of the model's diagonal.
    double midlevel = 0.5;
    /// For a scalar map or noise. If empty, the mean of the normals that meet at each point.
    std::optional<glm::dvec3> direction;
    std::optional<double> noise_size;  ///< Of the broadest bumps. If empty, a twentieth of the diagonal.
    std::uint32_t noise_seed = 0;
};

struct ModelSettings {
    Displacement displacement;
    /// Where normals are generated, faces that meet at more than this keep a hard edge. From 0 to 180.
    double crease_degrees = 60;
    /// Generates normals even where the source has its own. Flat ones would keep a model from being rounded.
    bool replace_normals = false;
};

struct AnimationInfo {
    std::string name;
    double duration_s = 0;
};

struct ModelInfo {
    std::size_t triangles = 0;  ///< Each is a patch.
    std::size_t vertices = 0;
    std::size_t open_edges = 0;  ///< With a triangle on one side only. A closed mesh has none.
    /// Of the base mesh, with its nodes as the source has them.
    glm::dvec3 low{0, 0, 0};
    glm::dvec3 high{0, 0, 0};
    std::vector<std::string> nodes;
    std::vector<AnimationInfo> animations;
    std::vector<std::string> notes;  ///< What was mended or left out, for the user to read.
};

struct ModelData;

/// A cheap handle to data that never changes; any thread may use it.
class Model {
public:
    /// Joins the vertices that coincide, across parts too, and generates missing normals and tangents.
    [[nodiscard]] static Result<Model> create(const ModelSource& source, const ModelSettings& settings = {});

    const ModelInfo& info() const;

    /// For Talus's other libraries.
    const std::shared_ptr<const ModelData>& data() const { return data_; }
    explicit Model(std::shared_ptr<const ModelData> data) : data_(std::move(data)) {}

private:
    std::shared_ptr<const ModelData> data_;
};

}  // namespace talus
