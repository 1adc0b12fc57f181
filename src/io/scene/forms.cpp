#include "io/scene/forms.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "core/failure.hpp"

namespace talus::forms {
namespace {

using Numbers = std::vector<double>;

/// Empty unless every part is a number.
Numbers split_numbers(std::string_view text, std::string_view separators) {
    Numbers numbers;
    while (true) {
        const std::size_t end = text.find_first_of(separators);
        std::string_view part = text.substr(0, end);
        while (part.starts_with(' ')) part.remove_prefix(1);
        while (part.ends_with(' ')) part.remove_suffix(1);
        if (part.starts_with('+') && !part.starts_with("+-")) part.remove_prefix(1);
        const auto [stop, error] =
            std::from_chars(part.data(), part.data() + part.size(), numbers.emplace_back());
        if (error != std::errc() || stop != part.data() + part.size()) return {};
        if (end == std::string_view::npos) return numbers;
        text.remove_prefix(end + 1);
    }
}

bool are(const Numbers& numbers, std::size_t count, double low = -max_coordinate_m,
         double high = max_coordinate_m) {
    return numbers.size() == count &&
           std::ranges::all_of(numbers, [=](double n) { return n >= low && n <= high; });
}

bool are_whole(const Numbers& numbers, std::size_t count, double low, double high) {
    return are(numbers, count, low, high) &&
           std::ranges::all_of(numbers, [](double n) { return n == std::floor(n); });
}

template <class T>
T from_numbers(const Numbers& numbers) {
    if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<T>(numbers[0]);
    } else if constexpr (std::is_same_v<T, glm::dvec3>) {
        return {numbers[0], numbers[1], numbers[2]};
    } else if constexpr (std::is_same_v<T, Region>) {
        return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    } else if constexpr (std::is_same_v<T, ModelPlace>) {
        if (numbers.size() == 2) return {numbers[0], std::nullopt, numbers[1]};
        return {numbers[0], numbers[1], numbers[2], numbers.size() == 4 ? numbers[3] : 0};
    } else {
        return {numbers.front(), numbers.back()};
    }
}

template <class T>
Numbers to_numbers(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return {static_cast<double>(value)};
    } else if constexpr (std::is_same_v<T, HeightRange>) {
        return {value.low_m, value.high_m};
    } else if constexpr (std::is_same_v<T, glm::dvec3>) {
        return {value.x, value.y, value.z};
    } else if constexpr (std::is_same_v<T, Region>) {
        return {value.from_m.x, value.from_m.y, value.to_m.x, value.to_m.y};
    } else if constexpr (std::is_same_v<T, ModelPlace>) {
        if (value.turn_degrees != 0) return {value.x_m, value.y_m.value_or(0), value.z_m, value.turn_degrees};
        return value.y_m ? Numbers{value.x_m, *value.y_m, value.z_m} : Numbers{value.x_m, value.z_m};
    } else {
        return {static_cast<double>(value.x), static_cast<double>(value.y)};
    }
}

template <class T>
Form<T> numeric(Syntax syntax, const std::function<bool(const Numbers&)>& accept) {
    const bool is_size = syntax.kind == Kind::size;
    return {
        std::move(syntax),
        [=](std::string_view text) {
            const Numbers numbers = split_numbers(text, is_size ? "xX" : ",");
            return accept(numbers) ? std::optional(from_numbers<T>(numbers)) : std::nullopt;
        },
        [=](const T& value) { return fmt::to_string(fmt::join(to_numbers(value), is_size ? "x" : ",")); }};
}

}  // namespace

void Syntax::refuse(const Setting& setting) const {
    fail("--{} cannot be '{}'; give {}{}", setting.name, setting.text, expected,
         kind == Kind::list || kind == Kind::size ? ", as " + shape : "");
}

Form<double> number(const char* shape, double low, double high) {
    return numeric<double>({Kind::number, shape, fmt::format("a number from {:g} to {:g}", low, high)},
                           [=](const Numbers& n) { return are(n, 1, low, high); });
}

Form<double> any_number() {
    return numeric<double>({Kind::number, "V", "a number"}, [](const Numbers& n) { return n.size() == 1; });
}

Form<std::int64_t> whole_number(std::int64_t low, std::int64_t high) {
    return numeric<std::int64_t>(
        {Kind::number, "N", fmt::format("a whole number from {} to {}", low, high)}, [=](const Numbers& n) {
            return are_whole(n, 1, static_cast<double>(low), static_cast<double>(high));
        });
}

Form<std::int64_t> triangle_budget() {
    constexpr double most = 1e15;  // Every whole number up to here is a double.
    return numeric<std::int64_t>(
        {Kind::number, "N",
         fmt::format("a whole number from {} to {:g}, or 0 for no cap", min_triangle_budget, most)},
        [](const Numbers& n) { return are(n, 1, 0, 0) || are_whole(n, 1, min_triangle_budget, most); });
}

Form<int> power_of_two(int most) {
    std::vector<std::string> names;
    for (int value = 1; value <= most; value *= 2) names.push_back(fmt::to_string(value));
    Syntax syntax = choice(names).syntax;
    syntax.kind = Kind::number;
    return numeric<int>(syntax, [=](const Numbers& n) {
        return are_whole(n, 1, 1, most) && std::has_single_bit(static_cast<unsigned>(n[0]));
    });
}

Form<glm::dvec2> lengths_m(double low_m, double high_m) {
    return numeric<glm::dvec2>(
        {Kind::list, "M[,M]", fmt::format("one or two lengths from {:g} to {:g} m", low_m, high_m)},
        [=](const Numbers& n) { return are(n, 1, low_m, high_m) || are(n, 2, low_m, high_m); });
}

Form<HeightRange> height_range() {
    return numeric<HeightRange>({Kind::list, "LOW,HIGH", "two heights, the lower first"},
                                [](const Numbers& n) { return are(n, 2) && n[0] < n[1]; });
}

Form<glm::dvec2> sun_degrees() {
    return numeric<glm::dvec2>({Kind::list, "AZIMUTH,ELEVATION", "two angles, the second from -90 to 90"},
                               [](const Numbers& n) { return are(n, 2) && std::abs(n[1]) <= 90; });
}

Form<glm::dvec2> limits(const char* unit, double low, double high) {
    Form<glm::dvec2> form = numeric<glm::dvec2>(
        {Kind::list, "MIN,MAX",
         fmt::format("two limits from {:g} to {:g} {}, the lower first", low, high, unit)},
        [=](const Numbers& n) {
            const auto fits = [=](double limit) {
                return std::isinf(limit) || (limit >= low && limit <= high);
            };
            return n.size() == 2 && fits(n[0]) && fits(n[1]) && n[0] <= n[1];
        });
    form.parse = [=, parse = form.parse](std::string_view text) {
        const std::optional<glm::dvec2> given = parse(text);
        return given ? std::optional(glm::clamp(*given, low, high)) : std::nullopt;
    };
    return form;
}

Form<glm::dvec3> linear_color(double most) {
    return numeric<glm::dvec3>(
        {Kind::list, "R,G,B",
         fmt::format("linear red, green and blue from 0 to {:g}, where 1 is white", most)},
        [=](const Numbers& n) { return are(n, 3, 0, most); });
}

Form<glm::dvec3> point() {
    return numeric<glm::dvec3>(
        {Kind::list, "X,Y,Z", fmt::format("three numbers within {:g} of zero", max_coordinate_m)},
        [](const Numbers& n) { return are(n, 3); });
}

Form<glm::dvec3> direction(const char* what) {
    return numeric<glm::dvec3>({Kind::list, "X,Y,Z", fmt::format("{} that is not zero", what)},
                               [](const Numbers& n) { return are(n, 3) && !are(n, 3, 0, 0); });
}

Form<Region> region() {
    return numeric<Region>({Kind::list, "X0,Z0,X1,Z1", "two opposite corners in metres"},
                           [](const Numbers& n) { return are(n, 4) && n[0] != n[2] && n[1] != n[3]; });
}

Form<ModelPlace> model_place() {
    return numeric<ModelPlace>(
        {Kind::list, "X,Y,Z", "[X, Z] on the ground, [X, Y, Z, TURN], or three numbers"},
        [](const Numbers& n) { return are(n, 2) || are(n, 3) || are(n, 4); });
}

Form<glm::ivec2> picture_size() {
    return numeric<glm::ivec2>(
        {Kind::size, "WxH", fmt::format("two sides from 1 to {} pixels", max_picture_side_px)},
        [](const Numbers& n) { return are_whole(n, 2, 1, max_picture_side_px); });
}

Form<glm::ivec2> map_size() {
    return numeric<glm::ivec2>(
        {Kind::size, "WxH", fmt::format("two sides from 2 to {} samples", max_side_samples)},
        [](const Numbers& n) { return are_whole(n, 2, 2, max_side_samples); });
}

}  // namespace talus::forms
