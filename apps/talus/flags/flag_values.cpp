#include "flags/flag_values.hpp"

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "errors.hpp"
#include "talus/setting_field.hpp"

namespace talus::tool {
namespace {

constexpr double largest = 1e12;

std::string without_margins(const std::string& text) {
    return boost::trim_copy_if(text, [](char c) { return c == ' '; });
}

Result<double> any_number(const std::string& text) {
    return read_number({"", text}, -largest, largest);
}

}  // namespace

void refuse(const Setting& flag, const std::string& expected) {
    fail<UsageError>("--{} cannot be '{}'; give {}", flag.name, flag.text, expected);
}

std::array<double, 4> numbers_of(const Setting& flag, std::size_t count, const char* expected) {
    const SettingForm form{SettingForm::Kind::list, "", "", -largest, largest, count, count};
    const std::optional<SettingValue> value = form.parse(flag.text);
    if (!value) refuse(flag, expected);
    return value->numbers;
}

Region region_of(const Setting& flag) {
    const auto numbers = numbers_of(flag, 4, "two opposite corners in metres, as X0,Z0,X1,Z1");
    return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

FlagParts::FlagParts(Setting flag, std::string form) : flag_(std::move(flag)), form_(std::move(form)) {
    std::vector<std::string> parts;
    for (const std::string& part : boost::split(parts, flag_.text, [](char c) { return c == ','; })) {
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
