#include "talus/url.hpp"

#include <algorithm>
#include <cctype>

namespace talus {

bool is_url(const std::filesystem::path& location) {
    const std::string text = location.string();
    const std::size_t scheme_size = text.find("://");
    // A single letter is a drive.
    return scheme_size != std::string::npos && scheme_size > 1 &&
           std::ranges::all_of(text.substr(0, scheme_size),
                               [](unsigned char c) { return std::isalnum(c) != 0; });
}

std::filesystem::path file_name_of(const std::filesystem::path& location) {
    if (!is_url(location)) return location.filename();
    std::string text = location.string();
    text = text.substr(0, text.find_first_of("?#"));
    const std::size_t last_slash = text.rfind('/');
    const bool has_name = last_slash > text.find("://") + 2 && last_slash + 1 < text.size();
    return has_name ? text.substr(last_slash + 1) : "world";
}

}  // namespace talus
