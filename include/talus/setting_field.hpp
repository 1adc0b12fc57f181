#pragma once

// What the table of settings tells a program that offers them to its users, as flags or in a panel.

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace talus {

/// The text of a value that is left empty.
inline constexpr const char* automatic_text = "auto";
/// The text of an empty path.
inline constexpr const char* no_file_text = "none";

/// A setting's value, whatever the type of its member. A switch is 0 or 1, and a choice is its index.
struct SettingValue {
    std::array<double, 4> numbers{};
    std::size_t count = 0;
    std::string text;  ///< Of a file or a name, which have no numbers.

    bool empty() const { return count == 0 && text.empty(); }
    bool operator==(const SettingValue&) const = default;
};

/// The values that a setting takes, and how they are written.
struct SettingForm {
    enum class Kind : std::uint8_t {
        number,
        on_off,
        choice,
        text,
        file,
        // These are arrays in a scene file, and parted by commas as text.
        list,
        color,
        limits,  ///< The lower first. An infinity is read as the end of the range.
        size,    ///< Parted by an x.
    };

    Kind kind = Kind::number;
    const char* placeholder = "";  ///< Such as "X,Y,Z".
    const char* description = "";  ///< It may hold {low}, {high} and {choices}.
    /// Of each number, or of a text's length in bytes. With no lower limit, a NaN is taken too.
    double low = 0;
    double high = 0;
    std::size_t least_count = 1;
    std::size_t most_count = 1;
    bool is_whole = false;
    bool (*condition)(const SettingValue&) = nullptr;  ///< What else must hold.
    std::array<const char*, 12> names{};               ///< Of its choices, and then nulls.

    bool is_array() const { return kind >= Kind::list; }
    bool is_quoted() const { return kind == Kind::choice || kind == Kind::text || kind == Kind::file; }
    std::span<const char* const> choices() const;
    /// The placeholder, or the choices as "on|off".
    std::string shape() const;
    /// Such as "a number from 0 to 1".
    std::string expected() const;

    bool accepts(const SettingValue& value) const;
    std::optional<SettingValue> parse(std::string_view text) const;
    /// Exact: `parse` gives the value back.
    std::string print(const SettingValue& value) const;
};

/// A setting's place in a panel. Its form decides the kind of widget.
struct PanelRow {
    enum class Scale : std::uint8_t { linear, logarithmic };

    const char* group = "";  ///< Empty if no panel has it.
    const char* label = "";
    const char* format = "%.2f";  ///< For printf.
    Scale scale = Scale::linear;
    double low = NAN;  ///< The slider's ends, where they are not the form's.
    double high = NAN;
    const char* zero_text = nullptr;  ///< If 0 lies off the slider and means this.
};

/// One setting of one object, which must outlive it.
struct SettingField {
    std::string_view section;  ///< Of a scene file.
    std::string_view name;     ///< The flag without its dashes, the key in a scene file, and the name in C.
    SettingForm form;
    const char* help = "";
    std::array<PanelRow, 2> panel;  ///< The second is for the second number of a pair.
    bool is_optional = false;       ///< Whether it may be left empty.
    bool has_effect = true;         ///< On the picture, as the object was when the field was made.
    std::function<SettingValue()> get;
    /// The value must be one that the form accepts, or empty if the field is optional.
    std::function<void(const SettingValue&)> set;

    std::string text() const;
    /// False, with nothing changed, for a text that it does not take.
    bool read(std::string_view given) const;
};

using SettingFields = std::vector<SettingField>;

/// Null if there is none.
const SettingField* find_field(const SettingFields& fields, std::string_view name);

}  // namespace talus
