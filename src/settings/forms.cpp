// A setting's way from text and back.
#include "settings/forms.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace talus {
namespace {

std::optional<SettingValue> split_numbers(std::string_view text, std::string_view separators) {
    SettingValue value;
    while (value.count < value.numbers.size()) {
        const std::size_t end = text.find_first_of(separators);
        const std::optional<double> number = number_from_text<double>(trimmed(text.substr(0, end), " "));
        if (!number) break;
        value.numbers[value.count++] = *number;
        if (end == std::string_view::npos) return value;
        text.remove_prefix(end + 1);
    }
    return std::nullopt;
}

}  // namespace

std::span<const char* const> SettingForm::choices() const {
    return {names.begin(), std::ranges::find(names, nullptr)};
}

std::string SettingForm::shape() const {
    return *placeholder != 0 ? placeholder : fmt::to_string(fmt::join(choices(), "|"));
}

std::string SettingForm::expected() const {
    const std::string list = fmt::to_string(fmt::join(choices(), ", "));
    return fmt::format(fmt::runtime(description), fmt::arg("low", low), fmt::arg("high", high),
                       fmt::arg("choices", list));
}

bool SettingForm::accepts(const SettingValue& value) const {
    if (kind == Kind::text || kind == Kind::file) {
        const auto bytes = static_cast<double>(value.text.size());
        return bytes >= low && bytes <= high && value.text.find('\0') == std::string::npos;
    }
    if (value.count < least_count || value.count > most_count) return false;
    for (const double number : std::span(value.numbers).first(value.count)) {
        const bool is_in_range = std::isinf(low) || (number >= low && number <= high);
        if (!is_in_range || (is_whole && number != std::floor(number))) return false;
    }
    return condition == nullptr || condition(value);
}

std::optional<SettingValue> SettingForm::parse(std::string_view text) const {
    if (text.empty()) return std::nullopt;
    std::optional<SettingValue> value;
    if (kind == Kind::text || kind == Kind::file) {
        value = {.text = std::string(kind == Kind::file && text == no_file_text ? "" : text)};
    } else if (kind == Kind::choice || kind == Kind::on_off) {
        const std::span<const char* const> all = choices();
        value = {{static_cast<double>(
                     std::ranges::find(all, text, [](std::string_view name) { return name; }) - all.begin())},
                 1};
    } else {
        value = split_numbers(text, kind == Kind::size ? "xX" : ",");
    }
    if (value && kind == Kind::limits)
        for (double& limit : value->numbers)
            if (std::isinf(limit)) limit = std::clamp(limit, low, high);
    return value && accepts(*value) ? value : std::nullopt;
}

std::string SettingForm::print(const SettingValue& value) const {
    if (kind == Kind::file && value.text.empty()) return no_file_text;
    if (kind == Kind::file && value.text == no_file_text) return "./" + value.text;
    if (kind == Kind::text || kind == Kind::file) return value.text;
    if ((kind == Kind::choice || kind == Kind::on_off) && accepts(value))
        return names[static_cast<std::size_t>(value.numbers[0])];
    return fmt::to_string(
        fmt::join(std::span(value.numbers).first(value.count), kind == Kind::size ? "x" : ","));
}

}  // namespace talus
