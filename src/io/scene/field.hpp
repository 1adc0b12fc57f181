#pragma once

#include "io/scene/forms.hpp"

namespace talus {

/// Reads and writes one member of a scene.
struct Field {
    forms::Syntax syntax;
    /// False, with nothing changed, for a text that it does not take.
    std::function<bool(std::string_view)> read;
    std::function<std::string()> text;
};

/// `Value` may be an enum or another integer than the form's.
template <class Value, class T>
Field field(Value& value, const forms::Form<T>& form) {
    return {form.syntax,
            [&value, parse = form.parse](std::string_view text) {
                const std::optional<T> parsed = parse(text);
                if (parsed) value = static_cast<Value>(*parsed);
                return parsed.has_value();
            },
            [&value, print = form.print] { return print(static_cast<T>(value)); }};
}

template <class Value, class T>
Field field(std::optional<Value>& value, const forms::Form<T>& form) {
    return {
        form.syntax,
        [&value, parse = form.parse](std::string_view text) {
            const std::optional<T> parsed = parse(text);
            if (parsed) value = static_cast<Value>(*parsed);
            if (text == forms::automatic) value.reset();
            return parsed || text == forms::automatic;
        },
        [&value, print = form.print] { return value ? print(static_cast<T>(*value)) : forms::automatic; }};
}

/// Two numbers that are kept apart, and written as one pair.
inline Field field(double& first, double& second, const forms::Form<glm::dvec2>& form) {
    return {form.syntax,
            [&first, &second, parse = form.parse](std::string_view text) {
                const std::optional<glm::dvec2> pair = parse(text);
                if (!pair) return false;
                first = pair->x;
                second = pair->y;
                return true;
            },
            [&first, &second, print = form.print] { return print({first, second}); }};
}

}  // namespace talus
