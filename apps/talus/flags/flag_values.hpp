#pragma once

// The values of flags that hold several things. What cannot be read throws a UsageError.

#include <array>
#include <map>
#include <optional>

#include "talus/region.hpp"
#include "talus/setting.hpp"

namespace talus::tool {

[[noreturn]] void refuse(const Setting& flag, const std::string& expected);

/// Just `count` of them, between commas.
std::array<double, 4> numbers_of(const Setting& flag, std::size_t count, const char* expected);
Region region_of(const Setting& flag);

/// A value such as "10,-20,5,rim=0.3": parts in a set order, and named ones anywhere among them.
class FlagParts {
public:
    /// `form` is as the help has it, such as "X,Z,RADIUS[,rim=SHARE]". It gives the names.
    FlagParts(Setting flag, std::string form);

    const Setting& flag() const { return flag_; }
    [[noreturn]] void refuse() const;

    /// Each takes the next of the unnamed parts.
    double number();
    glm::dvec2 position();
    /// All that are left, for a name, which may hold commas itself.
    std::string rest();
    bool is_at_end() const { return next_ == unnamed_.size(); }
    bool has_position_next() const;

    std::optional<Setting> named(const std::string& name) const;
    std::optional<double> named_number(const std::string& name) const;

private:
    Setting flag_;
    std::string form_;
    std::vector<std::string> unnamed_;
    std::size_t next_ = 0;
    std::map<std::string, std::string> named_;
};

}  // namespace talus::tool
