#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace talus {

inline std::string one_line(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
    return text;
}

/// "1,2" or "1x2" as "[1, 2]".
inline std::string as_array(std::string_view text) {
    std::string array;
    for (const char c : text)
        if (c != '[' && c != ']') array += c == ',' || c == 'x' ? ", " : std::string(1, c);
    return "[" + array + "]";
}

}  // namespace talus
