// The forms that are no numbers.
#include <algorithm>

#include <fmt/format.h>

#include "io/scene/forms.hpp"

namespace talus::forms {

Form<bool> on_off() {
    return {{Kind::on_off, "on|off", "on or off"},
            [](std::string_view text) {
                return text == "on" || text == "off" ? std::optional(text == "on") : std::nullopt;
            },
            [](bool on) { return on ? "on" : "off"; }};
}

Form<std::filesystem::path> file_or_none() {
    using std::filesystem::path;
    return {{Kind::file, "FILE", "a file's name"},
            [](std::string_view text) -> std::optional<path> {
                if (text.empty() || text.find('\0') != std::string_view::npos) return {};
                return text == no_file ? path() : path(text);
            },
            [](const path& file) -> std::string {
                if (file.empty()) return no_file;
                return file == no_file ? ("." / file).string() : file.string();
            }};
}

Form<std::string> words(std::size_t most_bytes) {
    return {{Kind::word, "TEXT", fmt::format("a text of 1 to {} bytes", most_bytes)},
            [=](std::string_view text) {
                const bool fits =
                    !text.empty() && text.size() <= most_bytes && text.find('\0') == std::string_view::npos;
                return fits ? std::optional<std::string>(text) : std::nullopt;
            },
            [](const std::string& text) { return text; }};
}

Form<std::size_t> choice(const std::vector<std::string>& names) {
    return {
        {Kind::word, fmt::to_string(fmt::join(names, "|")), fmt::format("one of {}", fmt::join(names, ", "))},
        [names](std::string_view text) {
            const std::size_t index = std::ranges::find(names, text) - names.begin();
            return index < names.size() ? std::optional(index) : std::nullopt;
        },
        [names](std::size_t index) { return index < names.size() ? names[index] : "unknown"; }};
}

}  // namespace talus::forms
