#pragma once

// The forms that a setting's text can take, each with its way from text and back.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "talus/scene.hpp"

namespace talus::forms {

/// The text of a value that is left empty.
inline constexpr const char* automatic = "auto";
/// The text of an empty path.
inline constexpr const char* no_file = "none";

/// What a value is in a scene file.
enum class Kind : std::uint8_t {
    number,
    list,  ///< An array; as text, parted by commas.
    size,  ///< An array; as text, parted by an x.
    on_off,
    word,
    file,
};

struct Syntax {
    Kind kind = Kind::number;
    std::string shape;     ///< Such as "X,Y,Z".
    std::string expected;  ///< Follows "give" in a refusal.

    [[noreturn]] void refuse(const Setting& setting) const;
};

template <class T>
struct Form {
    Syntax syntax;
    std::function<std::optional<T>(std::string_view)> parse;
    /// Exact: `parse` gives the value back.
    std::function<std::string(const T&)> print;
};

Form<double> number(const char* shape, double low, double high);
/// NaN and infinities too.
Form<double> any_number();
Form<std::int64_t> whole_number(std::int64_t low, std::int64_t high);
Form<std::int64_t> triangle_budget();
/// From 1 to `most`, which is one too.
Form<int> power_of_two(int most);
Form<glm::dvec2> lengths_m(double low_m, double high_m);
Form<HeightRange> height_range();
Form<glm::dvec2> sun_degrees();
/// The lower first. An infinity stands for the end of the range.
Form<glm::dvec2> limits(const char* unit, double low, double high);
Form<glm::dvec3> linear_color(double most);
Form<glm::dvec3> point();
/// `what` is as in "an up direction".
Form<glm::dvec3> direction(const char* what);
Form<Region> region();
Form<ModelPlace> model_place();
Form<glm::ivec2> picture_size();
Form<glm::ivec2> map_size();
Form<bool> on_off();
Form<std::filesystem::path> file_or_none();
Form<std::string> words(std::size_t most_bytes);
/// The index of a name.
Form<std::size_t> choice(const std::vector<std::string>& names);

/// A choice among an enum's values, from the first to `last`.
template <class Enum>
Form<std::size_t> choice_up_to(Enum last) {
    std::vector<std::string> names;
    for (int value = 0; value <= static_cast<int>(last); ++value)
        names.emplace_back(name_of(static_cast<Enum>(value)));
    return choice(names);
}

}  // namespace talus::forms
