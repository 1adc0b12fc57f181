#include "talus/camera_path.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

#include <boost/tokenizer.hpp>
#include <glm/ext/quaternion_geometric.hpp>

#include "base/failure.hpp"
#include "base/input_file.hpp"

namespace talus {
namespace {

constexpr std::array<std::string_view, 8> column_names{"time", "x", "y", "z", "qx", "qy", "qz", "qw"};
constexpr std::string_view blanks = " \t";
constexpr int max_lines_above_header = 1000;

struct Header {
    char separator;
    std::size_t column_count;
    std::array<std::size_t, column_names.size()> columns;
};

/// Trimmed, in lower case, and without the empty ones at the end.
std::vector<std::string> split_cells(std::string_view line, char separator) {
    using Rules = boost::escaped_list_separator<char>;
    std::vector<std::string> cells;
    for (std::string cell :
         boost::tokenizer<Rules, std::string_view::const_iterator>(line, Rules("", {separator}, "\""))) {
        cell.erase(0, cell.find_first_not_of(blanks));
        cell.erase(cell.find_last_not_of(blanks) + 1);
        for (char& letter : cell)
            letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        if (separator != ' ' || !cell.empty()) cells.push_back(std::move(cell));
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

std::optional<Header> as_header(std::string_view line) {
    // NumPy writes its header as a comment.
    if (line.starts_with('#')) line.remove_prefix(1);
    for (const char separator : {',', ';', '\t', ' '}) {
        const std::vector<std::string> cells = split_cells(line, separator);
        if (!std::ranges::all_of(column_names,
                                 [&](auto name) { return std::ranges::count(cells, name) > 0; }))
            continue;
        Header header{separator, cells.size()};
        for (std::size_t i = 0; i < column_names.size(); ++i) {
            if (std::ranges::count(cells, column_names[i]) > 1)
                fail("two columns are named {}; remove one", column_names[i]);
            header.columns[i] = std::ranges::find(cells, column_names[i]) - cells.begin();
        }
        return header;
    }
    return std::nullopt;
}

double number_in(const std::string& cell, std::string_view column, char separator) {
    std::string text = cell.substr(cell.starts_with('+') && !cell.starts_with("+-") ? 1 : 0);
    if (separator == ';') std::ranges::replace(text, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        fail("{} is '{}'; give a plain number, such as 1234.5", column, cell.substr(0, 40));
    return value;
}

TimedPose as_pose(std::vector<std::string> cells, const Header& header) {
    if (cells.size() > header.column_count)
        fail("it has {} cells and the header {}; name every column, and write decimals with a point",
             cells.size(), header.column_count);
    cells.resize(header.column_count);
    std::array<double, column_names.size()> values{};
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = number_in(cells[header.columns[i]], column_names[i], header.separator);
    const auto [time_s, x, y, z, qx, qy, qz, qw] = values;
    const glm::dquat rotation(qw, qx, qy, qz);
    // Rounded digits are mended, but angles or a column in the wrong place should not pass for a rotation.
    if (std::abs(glm::length(rotation) - 1) > 0.05)
        fail("qx, qy, qz and qw have a length of {:g}; give a unit quaternion", glm::length(rotation));
    const TimedPose pose{time_s, {x, y, z}, glm::normalize(rotation)};
    value_or_fail(validate(Camera{pose.eye_m, pose.world_from_view}));
    return pose;
}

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
    std::optional<Header> header;
    std::vector<TimedPose> poses;
    for (int number = 1; !text.empty() && (header || number <= max_lines_above_header); ++number) {
        const std::string_view line = take_line(text);
        const Result<> read = guarded([&] {
            if (!header) {
                header = as_header(line);
            } else if (auto cells = split_cells(line, header->separator);
                       !cells.empty() && !cells[0].starts_with('#')) {
                poses.push_back(as_pose(std::move(cells), *header));
            }
        });
        if (!read) fail("'{}', line {}: {}", name, number, read.error().message);
    }
    if (!header)
        fail("'{}' has no header that names every column; start it with time,x,y,z,qx,qy,qz,qw", name);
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

}  // namespace talus
