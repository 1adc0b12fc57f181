#pragma once

// Changes single values of a TOML text and keeps every other byte, which toml++ cannot: it drops comments and
// sorts keys. It does tell where each value stands, in a table with a heading, an inline one or a dotted one.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace talus {

/// A table at the top of the document, or one of an array of tables there.
struct TomlTable {
    std::string section;
    std::size_t index = 0;
};

/// The text must be valid, and values are given as TOML. Each function throws if either is not.
class TomlEditor {
public:
    explicit TomlEditor(std::string text) : text_(std::move(text)) {}

    const std::string& text() const { return text_; }
    bool has(const TomlTable& table, std::string_view key) const;

    /// A new key goes last in its table, and a new table last in the text.
    void set(const TomlTable& table, const std::string& key, const std::string& value);
    /// Turns the key, which must be there, into a comment. With a `value` it is then given anew.
    void comment_out(const TomlTable& table, const std::string& key,
                     const std::optional<std::string>& value = {});

    /// Gives the value that is to replace a string, or nothing to keep it.
    using Rewrite = std::function<std::optional<std::string>(const TomlTable& table, std::string_view key,
                                                             const std::string& string)>;
    /// Offers every string of every table, those in arrays too.
    void rewrite_strings(const Rewrite& rewrite);

private:
    std::string line_break() const;
    void add_line(std::size_t after_byte, const std::string& line);

    std::string text_;
};

}  // namespace talus
