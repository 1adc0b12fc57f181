#include "flags/flag_values.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "errors.hpp"

namespace talus::tool {
namespace {

std::vector<std::string> parts_of(const std::string& text, const char* separators) {
    std::vector<std::string> parts;
    for (std::size_t begin = 0, end = 0; end != std::string::npos; begin = end + 1) {
        end = text.find_first_of(separators, begin);
        parts.push_back(text.substr(begin, end - begin));
    }
    return parts;
}

std::string without_margins(const std::string& text) {
    const std::size_t first = text.find_first_not_of(' ');
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

Result<double> any_number(const std::string& text) {
    constexpr double largest = 1e12;
    return read_number({"", without_margins(text)}, -largest, largest);
}

}  // namespace

void refuse(const Setting& flag, const std::string& expected) {
    throw UsageError(fmt::format("--{} cannot be '{}'; give {}", flag.name, flag.text, expected));
}

std::vector<double> numbers_of(const Setting& flag, const char* separators) {
    std::vector<double> numbers;
    for (const std::string& part : parts_of(flag.text, separators)) {
        const Result<double> number = any_number(part);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

Region region_of(const Setting& flag) {
    const std::vector<double> numbers = numbers_of(flag, ",");
    if (numbers.size() != 4) refuse(flag, "two opposite corners in metres, as X0,Z0,X1,Z1");
    return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

FlagParts::FlagParts(Setting flag, std::string form) : flag_(std::move(flag)), form_(std::move(form)) {
    for (const std::string& part : parts_of(flag_.text, ",")) {
        const std::size_t sign = part.find('=');
        const std::string name = without_margins(part.substr(0, sign));
        if (sign == std::string::npos || form_.find("[," + name + "=") == std::string::npos) {
            unnamed_.push_back(part);
        } else if (!named_.emplace(name, without_margins(part.substr(sign + 1))).second) {
            tool::refuse(flag_, name + " only once");
        }
    }
}

void FlagParts::refuse() const {
    tool::refuse(flag_, form_);
}

double FlagParts::number() {
    if (is_at_end()) refuse();
    const Result<double> value = any_number(unnamed_[next_++]);
    if (!value) refuse();
    return *value;
}

glm::dvec2 FlagParts::position() {
    const double x_m = number();
    return {x_m, number()};
}

std::string FlagParts::rest() {
    std::string joined;
    for (const char* separator = ""; !is_at_end(); separator = ",") joined += separator + unnamed_[next_++];
    joined = without_margins(joined);
    if (joined.empty()) refuse();
    return joined;
}

bool FlagParts::has_position_next() const {
    return next_ + 2 <= unnamed_.size() && any_number(unnamed_[next_]) && any_number(unnamed_[next_ + 1]);
}

std::optional<Setting> FlagParts::named(const std::string& name) const {
    const auto found = named_.find(name);
    if (found == named_.end()) return std::nullopt;
    return Setting{flag_.name + "'s " + name, found->second};
}

std::optional<double> FlagParts::named_number(const std::string& name) const {
    const std::optional<Setting> part = named(name);
    if (!part) return std::nullopt;
    const Result<double> value = any_number(part->text);
    if (!value) tool::refuse(*part, "a number");
    return *value;
}

}  // namespace talus::tool
