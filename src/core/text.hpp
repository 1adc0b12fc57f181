#pragma once

// Steps that readers of text share. None depends on the locale.

#include <algorithm>
#include <charconv>
#include <locale>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace talus {

/// Spreadsheets and Notepad start a UTF-8 text with it.
inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

inline std::string_view without_bom(std::string_view text) {
    return text.substr(text.starts_with(utf8_bom) ? utf8_bom.size() : 0);
}

inline std::string_view trimmed(std::string_view text, std::string_view blanks = " \t\r\n") {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Takes what comes before the first of the separators off the text, with that separator.
inline std::string_view take_until(std::string_view& text, std::string_view separators) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::use_facet<std::ctype<char>>(std::locale::classic())
        .tolower(lower.data(), lower.data() + lower.size());
    return lower;
}

/// Nothing unless the whole text is one number of that type.
template <class Number>
std::optional<Number> number_from_text(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const char* last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
    return error == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

}  // namespace talus
