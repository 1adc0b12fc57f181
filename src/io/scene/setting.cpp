#include "talus/setting.hpp"

#include "core/failure.hpp"
#include "io/scene/forms.hpp"

namespace talus {
namespace {

template <class T>
Result<T> read_as(const forms::Form<T>& form, const Setting& setting) {
    return guarded([&] {
        const std::optional<T> value = form.parse(setting.text);
        if (!value) form.syntax.refuse(setting);
        return *value;
    });
}

}  // namespace

Result<double> read_number(const Setting& setting, double low, double high) {
    return read_as(forms::number("", low, high), setting);
}

Result<std::int64_t> read_whole_number(const Setting& setting, std::int64_t low, std::int64_t high) {
    return read_as(forms::whole_number(low, high), setting);
}

Result<std::size_t> read_choice(const Setting& setting, const std::vector<std::string>& names) {
    return read_as(forms::choice(names), setting);
}

}  // namespace talus
