#pragma once

#include <cstdint>
#include <string>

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

    [[noreturn]] void refuse(const std::string& expected) const;

private:
    std::string flag_;
    std::string text_;
};

}  // namespace talus::tool
