#include "io/scene/toml_editor.hpp"

#include <algorithm>
#include <vector>

#include <toml++/toml.h>

#include "core/failure.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

struct ByteSpan {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
};

/// A text with its tree. The text must outlive it, and stay as it is while it is used.
class ParsedText {
public:
    explicit ParsedText(std::string_view text) : text_(text), root_(toml::parse(text)) {
        line_starts_.push_back(text.size() - without_bom(text).size());
        for (std::size_t at = 0; at < text.size(); ++at)
            if (text[at] == '\n') line_starts_.push_back(at + 1);
    }

    const toml::table& root() const { return root_; }

    /// Null if there is none.
    const toml::table* find(const TomlTable& table) const {
        const toml::node_view<const toml::node> node = root_[table.section];
        return node.is_array() ? node[table.index].as_table() : node.as_table();
    }

    ByteSpan span_of(const toml::source_region& region) const {
        return {byte_at(region.begin), byte_at(region.end)};
    }

    std::size_t line_start(std::size_t byte) const {
        return *std::prev(std::ranges::upper_bound(line_starts_, byte));
    }

    /// What stands before a key on its line: an indent, and for a dotted key its table's name.
    std::string lead_of(const toml::key& key) const {
        const std::size_t begin = byte_at(key.source().begin);
        return std::string(text_.substr(line_start(begin), begin - line_start(begin)));
    }

private:
    /// Lines and columns count from 1, and a column is a code point.
    std::size_t byte_at(const toml::source_position& position) const {
        const auto continues = [&](std::size_t at) {
            return at < text_.size() && (static_cast<unsigned char>(text_[at]) & 0xC0) == 0x80;
        };
        std::size_t at = line_starts_.at(position.line - 1);
        for (toml::source_index column = 1; column < position.column; ++column) {
            ++at;
            while (continues(at)) ++at;
        }
        return std::min(at, text_.size());
    }

    std::string_view text_;
    toml::table root_;
    std::vector<std::size_t> line_starts_;
};

/// A comment that is lined up with others keeps its column, if there is room.
void replace_value(std::string& text, ByteSpan old, std::string value) {
    constexpr std::size_t least_gap = 2;
    const std::size_t next = text.find_first_not_of(' ', old.end);
    if (next != std::string::npos && text[next] == '#' && next - old.end >= least_gap) {
        value.resize(std::max(value.size() + least_gap, next - old.begin), ' ');
        old.end = next;
    }
    text.replace(old.begin, old.size(), value);
}

std::string as_comment(std::string_view lines) {
    std::string comment = "# ";
    for (const char letter : lines) comment += letter == '\n' ? "\n# " : std::string(1, letter);
    return comment;
}

/// With the comma that parts it from a neighbour in an inline table.
ByteSpan with_comma(const std::string& text, ByteSpan pair) {
    if (const std::size_t next = text.find_first_not_of(" \t", pair.end); text[next] == ',')
        return {pair.begin, text.find_first_not_of(" \t", next + 1)};
    const std::size_t previous = text.find_last_not_of(" \t", pair.begin - 1);
    return {text[previous] == ',' ? previous : pair.begin, pair.end};
}

}  // namespace

bool TomlEditor::has(const TomlTable& table, std::string_view key) const {
    const ParsedText parsed(text_);
    const toml::table* keys = parsed.find(table);
    return keys != nullptr && keys->contains(key);
}

std::string TomlEditor::line_break() const {
    return text_.find("\r\n") == std::string::npos ? "\n" : "\r\n";
}

void TomlEditor::add_line(std::size_t after_byte, const std::string& line) {
    text_.insert(std::min(text_.find_first_of("\r\n", after_byte), text_.size()), line_break() + line);
}

void TomlEditor::set(const TomlTable& table, const std::string& key, const std::string& value) {
    const ParsedText parsed(text_);
    const toml::table* keys = parsed.find(table);
    const std::string pair = key + " = " + value;
    if (!keys) {
        const std::string end = line_break();
        if (!text_.empty() && !text_.ends_with('\n')) text_ += end;
        if (!text_.empty() && !text_.ends_with(end + end)) text_ += end;
        text_ += "[" + table.section + "]" + end + pair + end;
        return;
    }
    if (const toml::node* old = keys->get(key)) {
        replace_value(text_, parsed.span_of(old->source()), value);
        return;
    }
    std::size_t last_end = parsed.span_of(keys->source()).begin + 1;
    std::string lead;
    for (const auto& [other, node] : *keys) {
        if (const std::size_t end = parsed.span_of(node.source()).end; end > last_end) {
            last_end = end;
            lead = parsed.lead_of(other);
        }
    }
    if (keys->is_inline()) {
        text_.insert(last_end, keys->empty() ? pair : ", " + pair);
    } else {
        add_line(last_end, lead + pair);
    }
}

void TomlEditor::comment_out(const TomlTable& table, const std::string& key,
                             const std::optional<std::string>& value) {
    const ParsedText parsed(text_);
    const toml::table* keys = parsed.find(table);
    if (!keys || !keys->contains(key)) fail("[{}] has no '{}'", table.section, key);
    const auto entry = keys->find(key);
    const ByteSpan old = parsed.span_of(entry->second.source());
    const ByteSpan pair{parsed.span_of(entry->first.source()).begin, old.end};
    if (keys->is_inline()) {
        const std::size_t line = parsed.line_start(parsed.span_of(keys->source()).begin);
        const std::string comment = as_comment(text_.substr(pair.begin, pair.size())) + line_break();
        const ByteSpan gone = value ? old : with_comma(text_, pair);
        text_.replace(gone.begin, gone.size(), value.value_or(""));
        text_.insert(line, comment);
        return;
    }
    const ByteSpan lines{parsed.line_start(pair.begin), pair.end};
    if (value) add_line(lines.end, parsed.lead_of(entry->first) + key + " = " + *value);
    text_.replace(lines.begin, lines.size(), as_comment(text_.substr(lines.begin, lines.size())));
}

void TomlEditor::rewrite_strings(const Rewrite& rewrite) {
    const ParsedText parsed(text_);
    // An array gives its items, and anything else gives itself.
    const auto items_of = [](const toml::node& node) {
        if (!node.is_array()) return std::vector{&node};
        std::vector<const toml::node*> items;
        for (const toml::node& item : *node.as_array()) items.push_back(&item);
        return items;
    };
    std::vector<std::pair<ByteSpan, std::string>> rewritten;
    const auto offer = [&](const TomlTable& table, const toml::table& keys) {
        for (const auto& [key, node] : keys)
            for (const toml::node* item : items_of(node))
                if (const auto* string = item->as_string())
                    if (std::optional<std::string> value = rewrite(table, key.str(), **string))
                        rewritten.emplace_back(parsed.span_of(item->source()), std::move(*value));
    };
    for (const auto& [section, node] : parsed.root()) {
        TomlTable table{std::string(section.str())};
        for (const toml::node* item : items_of(node)) {
            if (item->is_table()) offer(table, *item->as_table());
            ++table.index;
        }
    }
    // From the end, so that each leaves the others' places as they are.
    std::ranges::sort(rewritten, std::greater(), [](const auto& one) { return one.first.begin; });
    for (const auto& [span, value] : rewritten) replace_value(text_, span, value);
}

}  // namespace talus
