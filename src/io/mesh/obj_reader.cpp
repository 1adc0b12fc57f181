#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <glm/gtc/color_space.hpp>

#include "core/failure.hpp"
#include "core/text.hpp"
#include "io/mesh/obj.hpp"

namespace talus::model_files {
namespace {

/// The indices of a position, a UV and a normal, from 0. The last two may be -1, for none.
using ObjCorner = std::array<int, 3>;
constexpr std::array obj_list_names{"vertex", "UV", "normal"};

struct ObjFace {
    std::size_t corner_count = 0;
    const int* material = nullptr;
};

/// What the statements say. A face may name vertices and materials that come further down.
struct ObjContents {
    std::array<std::vector<glm::vec3>, 3> lists;  ///< In the order of a corner's indices.
    std::vector<glm::vec3> colors;                ///< Of each position.
    std::vector<ObjCorner> corners;
    std::vector<ObjFace> faces;
    std::size_t triangle_count = 0;
    std::set<std::string> libraries;
    std::map<std::string, int> materials;  ///< Those that are used. Their indices are found last.
    const int* current_material = nullptr;
};

bool fits_float(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max();
}

void add_position(ObjContents& obj, const std::vector<double>& numbers) {
    if (numbers.size() < 3 || !std::ranges::all_of(numbers, fits_float))
        fail("a vertex is not three finite numbers, such as 1.5");
    obj.lists[0].emplace_back(numbers[0], numbers[1], numbers[2]);
    obj.colors.push_back(numbers.size() < 6 ? glm::vec3(1) : glm::vec3(numbers[3], numbers[4], numbers[5]));
}

/// Exporters leave NaNs at degenerate faces. Those are read as 0.
glm::vec3 uv_or_normal(std::vector<double> numbers) {
    if (numbers.empty()) fail("a UV or a normal is not numbers, such as 0.5");
    std::ranges::replace_if(numbers, std::not_fn(fits_float), 0.0);
    numbers.resize(3);
    return {numbers[0], numbers[1], numbers[2]};
}

ObjCorner corner_of(const ObjContents& obj, std::string_view text) {
    ObjCorner corner{-1, -1, -1};
    for (std::size_t list = 0; list < corner.size(); ++list) {
        const std::string_view word = take_until(text, "/");
        if (word.empty() && list > 0) continue;
        const int index = number_from_text<int>(word).value_or(0);
        if (index == 0) fail("it is not valid OBJ: a face takes whole numbers, counted from 1");
        corner[list] = index > 0 ? index - 1 : static_cast<int>(obj.lists[list].size()) + index;
        if (corner[list] < 0) fail("a face counts back to a {} before the first", obj_list_names[list]);
    }
    return corner;
}

void add_face(ObjContents& obj, std::string_view text, std::vector<std::string>& notes) {
    std::size_t count = 0;
    for (text = trimmed(take_until(text, "#")); !text.empty(); ++count) {
        if (count == max_polygon_corners)
            fail("a face has too many corners; divide it into ones of up to {}", count);
        obj.corners.push_back(corner_of(obj, next_word(text)));
    }
    if (count < 3) {
        add_note(notes, "faces with fewer than three corners are left out");
        obj.corners.resize(obj.corners.size() - count);
        return;
    }
    obj.faces.push_back({count, obj.current_material});
    obj.triangle_count += count - 2;
    check_triangle_count(obj.triangle_count);
}

ObjContents read_contents(const std::filesystem::path& path, std::vector<std::string>& notes) {
    ObjContents obj;
    for_each_statement(path, [&](const std::string& keyword, std::string_view rest) {
        if (keyword == "v") add_position(obj, numbers_of(rest));
        if (keyword == "vt") obj.lists[1].push_back(uv_or_normal(numbers_of(rest)));
        if (keyword == "vn") obj.lists[2].push_back(uv_or_normal(numbers_of(rest)));
        if (keyword == "f") add_face(obj, rest, notes);
        if (keyword == "l" || keyword == "p") add_note(notes, "points and lines are left out");
        if (keyword == "mtllib") obj.libraries.emplace(rest);
        if (keyword == "usemtl") obj.current_material = &obj.materials[std::string(rest)];
    });
    if (std::ranges::all_of(obj.colors, [](glm::vec3 color) { return color == glm::vec3(1); }))
        obj.colors.clear();
    // Scanners often count colours to 255.
    const bool are_bytes = std::ranges::any_of(
        obj.colors, [](glm::vec3 color) { return std::max({color.r, color.g, color.b}) >= 2; });
    for (glm::vec3& color : obj.colors)
        color = glm::convertSRGBToLinear(glm::clamp(are_bytes ? color / 255.0f : color, 0.0f, 1.0f));
    return obj;
}

void add_polygon(ModelPart& part, const ObjContents& obj, std::span<const ObjCorner> corners, bool has_uvs) {
    const std::size_t first = part.positions.size();
    for (const ObjCorner& corner : corners) {
        const auto item = [&](std::size_t list) {
            if (corner[list] >= std::ssize(obj.lists[list]))
                fail("a face names {} {}, but there are {}", obj_list_names[list], corner[list] + 1,
                     obj.lists[list].size());
            return corner[list] < 0 ? glm::vec3(0) : obj.lists[list][corner[list]];
        };
        part.positions.push_back(item(0));
        if (has_uvs) part.uvs.emplace_back(item(1));
        part.normals.push_back(item(2));
        if (!obj.colors.empty()) part.colors.emplace_back(obj.colors[corner[0]], 1);
    }
    for (const std::uint32_t corner : triangulate(std::span(part.positions).subspan(first)))
        part.indices.push_back(static_cast<std::uint32_t>(first) + corner);
}

}  // namespace

std::string_view next_word(std::string_view& text) {
    const std::string_view word = take_until(text, " \t");
    text = trimmed(text);
    return word;
}

std::vector<double> numbers_of(std::string_view text) {
    std::vector<double> numbers;
    for (text = trimmed(take_until(text, "#")); !text.empty();) {
        const std::optional<double> number = number_from_text<double>(next_word(text));
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

void for_each_statement(const std::filesystem::path& path,
                        const std::function<void(const std::string&, std::string_view)>& take) {
    const Bytes bytes = read_bytes(path);
    std::string_view text = without_bom({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    text = text.substr(0, text.find_last_not_of('\0') + 1);
    if (text.find('\0') != std::string_view::npos) fail("{} is not text in UTF-8", path.string());
    std::string statement;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view before = text;
        const std::string_view line = take_until(text, "\r\n");
        if (before.substr(line.size()).starts_with("\r\n")) text.remove_prefix(1);
        statement += trimmed(line);
        if (statement.ends_with('\\') && !statement.starts_with('#') && !text.empty()) {
            statement.back() = ' ';
            continue;
        }
        std::string_view rest = statement;
        const std::string keyword = lower_case(next_word(rest));
        if (const Result<> taken = guarded([&] { take(keyword, rest); }); !taken)
            fail_as(taken.error().kind, "line {}: {}", number, taken.error().message);
        statement.clear();
    }
}

ModelFile read_obj(const std::filesystem::path& path) {
    ModelFile file;
    ObjContents obj = read_contents(path, file.notes);
    MaterialLibraries libraries(path.parent_path(), obj.libraries, file);
    for (auto& [name, index] : obj.materials) index = libraries.index_of(name);

    // For each material, the faces without UVs and those with.
    std::map<int, std::array<ModelPart, 2>> parts;
    std::span<const ObjCorner> left = obj.corners;
    for (const ObjFace& face : obj.faces) {
        const std::span corners = left.first(face.corner_count);
        const bool has_uvs =
            std::ranges::all_of(corners, [](const ObjCorner& corner) { return corner[1] >= 0; });
        add_polygon(parts[face.material ? *face.material : -1][has_uvs ? 1 : 0], obj, corners, has_uvs);
        left = left.subspan(face.corner_count);
    }
    for (auto& [material, pair] : parts) {
        if (material >= 0) file.source.materials.push_back(libraries.material(material));
        for (ModelPart& part : pair) {
            part.material = static_cast<int>(file.source.materials.size()) - 1;
            for (glm::vec2& uv : part.uvs) {
                uv = libraries.placed_uv(material, uv);
                // OBJ counts from a picture's bottom.
                uv.y = 1 - uv.y;
            }
            if (!part.indices.empty()) file.source.parts.push_back(std::move(part));
        }
    }
    return file;
}

}  // namespace talus::model_files
