#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace talus::tool {

/// The text after a flag. Each reading throws a UsageError that names the flag and what it takes.
class FlagValue {
public:
    FlagValue(std::string flag, std::string text) : flag_(std::move(flag)), text_(std::move(text)) {}

    const std::string& text() const { return text_; }

    double number(double low, double high) const;
    /// NaN and infinities too.
    double any_number() const;
    std::int64_t whole_number(std::int64_t low, std::int64_t high) const;
    /// `form` shows what is expected, such as "LOW,HIGH".
    glm::dvec2 pair(const char* form) const;
    /// "M" or "M,M".
    glm::dvec2 lengths_m(double low_m, double high_m) const;
    glm::dvec3 point() const;
    glm::ivec2 size_px() const;

    /// The value of the choice that the text names.
    template <class T>
    T choice(std::initializer_list<std::pair<const char*, T>> choices) const {
        std::string names;
        for (const auto& [name, value] : choices) {
            if (text_ == name) return value;
            names += std::string(names.empty() ? "one of " : ", ") + name;
        }
        refuse(names);
    }

    [[noreturn]] void refuse(const std::string& expected) const;

private:
    std::string flag_;
    std::string text_;
};

}  // namespace talus::tool
