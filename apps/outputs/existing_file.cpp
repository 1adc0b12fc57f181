#include "existing_file.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <string>
#include <string_view>

#include <boost/algorithm/string/case_conv.hpp>

namespace talus::outputs {

Format format_of(const std::filesystem::path& file) {
    using namespace std::string_view_literals;
    constexpr std::array<std::pair<std::string_view, Format>, 9> signatures{{{"\x89TALUS"sv, Format::world},
                                                                             {"II*\0"sv, Format::tiff},
                                                                             {"MM\0*"sv, Format::tiff},
                                                                             {"II+\0"sv, Format::tiff},
                                                                             {"MM\0+"sv, Format::tiff},
                                                                             {"v/1\1"sv, Format::exr},
                                                                             {"\x89PNG"sv, Format::png},
                                                                             {"TESM"sv, Format::navmesh},
                                                                             {"Pf\n"sv, Format::pfm}}};
    std::array<char, 4096> bytes{};
    std::ifstream(file, std::ios::binary).read(bytes.data(), bytes.size());
    const std::string_view start(bytes.data(), bytes.size());
    for (const auto& [signature, format] : signatures)
        if (start.starts_with(signature)) return format;
    return start.starts_with('{') && start.find("\"hidden_triangles\"") != std::string_view::npos
               ? Format::statistics
               : Format::other;
}

bool may_hold_heights(const std::filesystem::path& file) {
    const Format format = format_of(file);
    // Nothing tells a picture from a splat map, or from heights that are coded as colours.
    if (format != Format::other)
        return format == Format::tiff || format == Format::exr || format == Format::png;
    // Heights come under any name, so only the names of Talus's other outputs are above suspicion.
    constexpr auto extensions = std::to_array<std::string_view>(
        {".glb", ".gltf", ".json", ".navmesh", ".obj", ".pfm", ".png", ".talus", ".tif", ".toml"});
    return std::ranges::count(extensions, boost::to_lower_copy(file.extension().string())) == 0;
}

}  // namespace talus::outputs
