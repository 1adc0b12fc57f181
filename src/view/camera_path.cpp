#include "talus/camera_path.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <optional>
#include <string_view>

#include <fmt/format.h>
#include <boost/tokenizer.hpp>
#include <glm/ext/quaternion_geometric.hpp>

#include "base/failure.hpp"
#include "base/input_file.hpp"
#include "talus/output_file.hpp"

namespace talus {
namespace {

constexpr std::array<std::string_view, 8> column_names{"time", "x", "y", "z", "qx", "qy", "qz", "qw"};
constexpr std::string_view blanks = " \t";
constexpr int max_lines_above_header = 1000;

using Cells = std::vector<std::string>;

/// Trimmed, and without the empty ones at the end.
Cells split_cells(std::string_view line, char separator) {
    using Rules = boost::escaped_list_separator<char>;
    Cells cells;
    for (std::string cell :
         boost::tokenizer<Rules, std::string_view::const_iterator>(line, Rules("", {separator}, "\""))) {
        cell.erase(0, cell.find_first_not_of(blanks));
        cell.erase(cell.find_last_not_of(blanks) + 1);
        if (separator != ' ' || !cell.empty()) cells.push_back(std::move(cell));
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

/// A row that starts with a spreadsheet's #DIV/0!, #N/A or #### is none: to skip it would lose a frame.
bool is_comment(const Cells& cells) {
    const std::string& first = cells[0];
    const bool spreadsheet_error =
        cells.size() >= column_names.size() && first.size() > 2 && first[1] != '0' &&
        first.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ#/0!?") == std::string::npos;
    return first.starts_with('#') && !spreadsheet_error;
}

/// Takes a table line by line: first in search of the header, and then as poses.
class PoseTable {
public:
    bool has_header() const { return missing_.empty(); }
    /// Those that the line most like a header lacked.
    const std::vector<std::string_view>& missing_columns() const { return missing_; }

    void try_as_header(std::string line) {
        // NumPy writes its header as a comment.
        if (line.starts_with('#')) line.erase(0, 1);
        for (char& letter : line) letter = std::tolower(letter, std::locale::classic());
        for (const char separator : {',', ';', '\t', ' '}) {
            Cells cells = split_cells(line, separator);
            std::vector<std::string_view> missing;
            std::ranges::copy_if(column_names, std::back_inserter(missing),
                                 [&](std::string_view name) { return std::ranges::count(cells, name) == 0; });
            if (missing.size() >= missing_.size()) continue;
            missing_ = std::move(missing);
            header_ = std::move(cells);
            separator_ = separator;
        }
        for (const std::string_view name : column_names)
            if (has_header() && std::ranges::count(header_, name) > 1)
                fail("two columns are named {}; remove one", name);
    }

    /// Nothing for an empty row or a comment.
    std::optional<TimedPose> read_row(std::string_view line) {
        Cells cells = split_cells(line, separator_);
        if (cells.empty() || is_comment(cells)) return std::nullopt;
        if (std::ranges::count(line, '"') % 2 != 0)
            fail("a quote is left open; close it, and keep each cell on one line");
        if (cells.size() > header_.size())
            fail("it has {} cells and the header {}; name every column, and write decimals with a point",
                 cells.size(), header_.size());
        cells.resize(header_.size());
        std::array<double, column_names.size()> values{};
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = number_in(cells, column_names[i]);
        const auto [time_s, x, y, z, qx, qy, qz, qw] = values;
        const glm::dquat rotation(qw, qx, qy, qz);
        // Rounded digits are mended, but angles or a misplaced column should not pass for a rotation.
        if (std::abs(glm::length(rotation) - 1) > 0.05)
            fail("qx, qy, qz and qw have a length of {:g}; give a unit quaternion", glm::length(rotation));
        const TimedPose pose{time_s, {x, y, z}, glm::normalize(rotation)};
        value_or_fail(validate(Camera{pose.eye_m, pose.world_from_view}));
        return pose;
    }

private:
    double number_in(const Cells& cells, std::string_view column) {
        const std::string& cell = cells[std::ranges::find(header_, column) - header_.begin()];
        if (cell.empty()) fail("{} has no value; give a number", column);
        std::string text = cell.substr(cell.starts_with('+') && !cell.starts_with("+-") ? 1 : 0);
        if (separator_ == ';') std::ranges::replace(text, ',', '.');
        double value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
            fail("{} is '{}'; give a plain number, such as -1234.5", column, cell.substr(0, 40));

        // Beside 0,5 a spreadsheet's 1.500 means fifteen hundred.
        if (const std::size_t mark = cell.find_first_of(".,"); mark != std::string::npos) {
            if (first_decimal_.empty()) first_decimal_ = cell;
            if (first_decimal_.find(cell[mark]) == std::string::npos)
                fail(
                    "{} is '{}', but an earlier number is '{}'; use one decimal mark, and none for thousands",
                    column, cell.substr(0, 40), first_decimal_);
        }
        return value;
    }

    std::vector<std::string_view> missing_{column_names.begin(), column_names.end()};
    Cells header_;
    char separator_ = ',';
    std::string first_decimal_;
};

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::vector<TimedPose> parse_poses(std::string_view text, const std::string& name) {
    if (text.find('\0') != std::string_view::npos)
        fail("'{}' is not UTF-8 text; save it as 'CSV UTF-8'", name);
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    PoseTable table;
    std::vector<TimedPose> poses;
    for (int number = 1; !text.empty() && (table.has_header() || number <= max_lines_above_header);
         ++number) {
        const std::string_view line = take_line(text);
        const Result<> read = guarded([&] {
            if (!table.has_header()) {
                table.try_as_header(std::string(line));
            } else if (const std::optional<TimedPose> pose = table.read_row(line)) {
                poses.push_back(*pose);
            }
        });
        if (!read) fail("'{}', line {}: {}", name, number, read.error().message);
    }
    if (!table.has_header())
        fail("'{}' has no column named {}; start it with the header {}", name,
             fmt::join(table.missing_columns(), ", "), fmt::join(column_names, ","));
    if (poses.empty()) fail("'{}' has no rows under its header; add one for each frame", name);
    return poses;
}

}  // namespace

Result<std::vector<TimedPose>> read_camera_path(const std::filesystem::path& path) {
    return guarded([&] {
        const InputFile file(path);
        if (file.size_bytes() > max_camera_path_bytes)
            fail("'{}' is larger than the {} MB that a camera path may be; split it", file.name(),
                 max_camera_path_bytes >> 20);
        const std::vector<std::byte> bytes = file.read(0, file.size_bytes());
        return parse_poses({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, file.name());
    });
}

Result<> write_camera_path(const std::filesystem::path& path, std::span<const TimedPose> poses) {
    return guarded([&] {
        if (poses.empty()) fail("a camera path with no poses cannot be read back; give at least one");
        std::string text = fmt::format("{}\n", fmt::join(column_names, ","));
        for (const auto& [time_s, eye_m, rotation] : poses) {
            if (!std::isfinite(time_s)) fail("a pose's time is {}; give it in seconds", time_s);
            value_or_fail(validate(Camera{eye_m, rotation}));
            const std::array row{time_s,     eye_m.x,    eye_m.y,    eye_m.z,
                                 rotation.x, rotation.y, rotation.z, rotation.w};
            text += fmt::format("{}\n", fmt::join(row, ","));
        }
        if (text.size() > max_camera_path_bytes)
            fail("{} poses are more than the {} MB that a camera path may be; split them", poses.size(),
                 max_camera_path_bytes >> 20);
        OutputFile file = value_or_fail(OutputFile::create(path));
        value_or_fail(file.write(std::as_bytes(std::span(text))));
        value_or_fail(file.commit());
    });
}

}  // namespace talus
