#include "flag_values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "errors.hpp"
#include "talus/camera.hpp"

namespace talus::tool {
namespace {

/// Empty unless every part is a number.
std::vector<double> split_numbers(std::string_view text, std::string_view separators = ",") {
    std::vector<double> numbers;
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

bool are(const std::vector<double>& numbers, std::size_t count, double low, double high) {
    return numbers.size() == count &&
           std::ranges::all_of(numbers, [=](double n) { return n >= low && n <= high; });
}

bool are_whole(const std::vector<double>& numbers) {
    return std::ranges::all_of(numbers, [](double n) { return n == std::floor(n); });
}

}  // namespace

void FlagValue::refuse(const std::string& expected) const {
    throw UsageError(fmt::format("{} cannot be '{}'; give {}", flag_, text_, expected));
}

double FlagValue::number(double low, double high) const {
    const auto numbers = split_numbers(text_);
    if (!are(numbers, 1, low, high)) refuse(fmt::format("a number from {:g} to {:g}", low, high));
    return numbers[0];
}

double FlagValue::any_number() const {
    const auto numbers = split_numbers(text_);
    if (numbers.size() != 1) refuse("a number");
    return numbers[0];
}

std::int64_t FlagValue::whole_number(std::int64_t low, std::int64_t high) const {
    const auto numbers = split_numbers(text_);
    if (!are(numbers, 1, static_cast<double>(low), static_cast<double>(high)) || !are_whole(numbers))
        refuse(fmt::format("a whole number from {} to {}", low, high));
    return static_cast<std::int64_t>(numbers[0]);
}

glm::dvec2 FlagValue::pair(const char* form) const {
    const auto numbers = split_numbers(text_);
    if (!are(numbers, 2, -max_coordinate_m, max_coordinate_m))
        refuse(fmt::format("two numbers, as {}", form));
    return {numbers[0], numbers[1]};
}

glm::dvec2 FlagValue::lengths_m(double low_m, double high_m) const {
    const auto numbers = split_numbers(text_);
    if (!are(numbers, 1, low_m, high_m) && !are(numbers, 2, low_m, high_m))
        refuse(fmt::format("metres from {:g} to {:g}, as M or M,M", low_m, high_m));
    return {numbers.front(), numbers.back()};
}

glm::dvec3 FlagValue::point() const {
    const auto numbers = split_numbers(text_);
    if (!are(numbers, 3, -max_coordinate_m, max_coordinate_m))
        refuse(fmt::format("three numbers within {:g} of zero, as X,Y,Z", max_coordinate_m));
    return {numbers[0], numbers[1], numbers[2]};
}

glm::ivec2 FlagValue::size_px() const {
    const auto numbers = split_numbers(text_, "xX");
    if (!are(numbers, 2, 1, max_picture_side_px) || !are_whole(numbers))
        refuse(fmt::format("WxH, each from 1 to {} pixels", max_picture_side_px));
    return {numbers[0], numbers[1]};
}

}  // namespace talus::tool
