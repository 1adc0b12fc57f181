#include "io/mesh/obj_text.hpp"

#include <algorithm>
#include <charconv>

#include "core/failure.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/polygons.hpp"
#include "io/mesh/side_files.hpp"

namespace talus::model_files {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Takes it off the text.
std::string_view next_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trimmed(text.substr(word.size()));
    return word;
}

std::string_view next_line(std::string_view& text) {
    const std::string_view line(text.begin(), std::ranges::find_if(text, [](char letter) {
                                    return letter == '\n' || letter == '\r';
                                }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return trimmed(line);
}

std::string_view without_comment(std::string_view line) {
    return trimmed(line.substr(0, line.find('#')));
}

bool is_number(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double number = 0;
    const char* first = std::to_address(word.begin());
    const auto [end, error] = std::from_chars(first, first + word.size(), number);
    return error == std::errc() && end == first + word.size();
}

/// 0 if any word is something else, which tinyobjloader would take for 0 or read in part.
std::size_t count_numbers(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count)
        if (!is_number(next_word(text))) return 0;
    return count;
}

/// tinyobjloader would wrap one that does not fit an int around to another vertex.
bool has_huge_index(std::string_view face) {
    int digits = 0;
    return std::ranges::any_of(face, [&](char letter) {
        digits = letter >= '0' && letter <= '9' ? digits + 1 : 0;
        return digits > 9;
    });
}

void add_face(ObjText& file, std::string_view face, std::size_t number) {
    if (face.find_first_not_of("0123456789+-/ \t") != std::string_view::npos)
        fail("line {} does not give a face as whole numbers", number);
    if (has_huge_index(face)) fail("line {} has an index of more than nine digits", number);
    std::string line = "f";
    std::size_t corners = 0;
    for (; !face.empty(); ++corners) {
        // After a last slash, tinyobjloader would read on into the next corner.
        const std::string_view corner = next_word(face);
        if (corner.starts_with('/')) fail("line {} has a corner with no vertex", number);
        line.append(" ").append(corner.substr(0, corner.find_last_not_of('/') + 1));
    }
    if (corners < 3) {
        add_note(file.notes, "faces with fewer than three corners are left out");
        return;
    }
    if (corners > max_polygon_corners)
        fail("line {} has a face of {} corners; divide it into ones of up to {}", number, corners,
             max_polygon_corners);
    file.faces.push_back({corners, file.current_material});
    file.triangles += corners - 2;
    check_triangle_count(file.triangles);
    file.text += line;
}

/// A UV or a normal may be NaN, as exporters leave them at degenerate faces. It is read as 0.
void add_vertex(ObjText& file, std::string_view keyword, std::string_view numbers, std::size_t number) {
    const std::size_t count = count_numbers(numbers);
    if (keyword == "v" && (count < 3 || numbers.find_first_of("nN") != std::string_view::npos))
        fail("line {} does not give a vertex as three finite numbers, such as 1.5", number);
    if (count == 0) fail("line {} does not give a UV or a normal as numbers, such as 0.5", number);
    file.text.append(keyword).append(" ").append(numbers);
}

void add_color(ObjText& file, std::string_view numbers) {
    const std::size_t count = count_numbers(numbers);
    if (count == 1)
        file.text += fmt::format("Kd {0} {0} {0}", numbers);
    else if (count >= 3)
        file.text.append("Kd ").append(numbers);
    else
        add_note(file.notes,
                 fmt::format("the colour 'Kd {:.60}' is left out; give three numbers, such as 0.5", numbers));
}

/// Takes a map's options off its line, which leaves the file's name. Some take one to three numbers, but
/// tinyobjloader would take that name for a missing one, so all three are written out.
std::string next_options(std::string_view& rest) {
    std::string options;
    while (rest.starts_with('-')) {
        const std::string_view option = next_word(rest);
        options.append(" ").append(option);
        const bool takes_three = option == "-s" || option == "-o" || option == "-t";
        int count = option == "-mm" ? 2 : 1;
        if (takes_three) count = 3;
        for (int i = 0; i < count; ++i) {
            std::string_view ahead = rest;
            const bool is_given = !takes_three || is_number(next_word(ahead));
            const std::string_view otherwise = option == "-s" ? "1" : "0";
            options.append(" ").append(is_given ? next_word(rest) : otherwise);
        }
    }
    return options;
}

bool is_map(std::string_view keyword) {
    return keyword.starts_with("map_") || keyword == "bump" || keyword == "norm" || keyword == "disp" ||
           keyword == "decal" || keyword == "refl";
}

void add_map(ObjText& file, std::string_view keyword, std::string_view rest) {
    const std::string options = next_options(rest);
    if (!rest.empty()) file.pictures.emplace(rest);
    if (keyword == "map_kd" || keyword == "map_bump" || keyword == "bump" || keyword == "norm" ||
        keyword == "map_d")
        file.text += fmt::format("{}{} {}", keyword == "map_kd" ? "map_Kd" : keyword, options, rest);
}

/// What nothing uses is dropped: some of tinyobjloader's own extensions allocate whatever a line asks for.
void add_line(ObjText& file, std::string_view line, std::size_t number) {
    const std::string keyword = lower_case(std::string(next_word(line)));
    if (keyword == "v" || keyword == "vt" || keyword == "vn") {
        add_vertex(file, keyword, without_comment(line), number);
    } else if (keyword == "f") {
        add_face(file, without_comment(line), number);
    } else if (keyword == "l" || keyword == "p") {
        add_note(file.notes, "points and lines are left out");
    } else if (keyword == "mtllib") {
        file.libraries.emplace(line);
    } else if (keyword == "usemtl") {
        const auto next = static_cast<int>(file.used_materials.size());
        file.current_material = file.used_materials.emplace(line, next).first->second;
    } else if (keyword == "newmtl") {
        // With no colour, a material would be black, or darken its picture.
        file.text += fmt::format("newmtl {}\nKd 1 1 1", line);
    } else if (keyword == "kd") {
        add_color(file, without_comment(line));
    } else if (keyword == "ns" || keyword == "pr") {
        file.text.append(keyword == "ns" ? "Ns " : "Pr ").append(line);
    } else if (is_map(keyword)) {
        add_map(file, keyword, line);
    }
}

}  // namespace

ObjText read_obj_text(const std::filesystem::path& path) {
    const Bytes bytes = read_bytes(path);
    std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (text.substr(0, text.find_last_not_of('\0') + 1).find('\0') != std::string_view::npos)
        fail("{} is not text in UTF-8", path.string());
    ObjText file;
    std::string line;
    for (std::size_t number = 1; !text.empty(); ++number) {
        line += next_line(text);
        if (line.ends_with('\\') && !line.starts_with('#') && !text.empty()) {
            line.back() = ' ';
        } else {
            add_line(file, line, number);
            line.clear();
        }
        file.text += '\n';
    }
    return file;
}

}  // namespace talus::model_files
