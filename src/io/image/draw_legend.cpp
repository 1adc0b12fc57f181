#include "talus/draw_legend.hpp"

#include <algorithm>
#include <array>

#include <stb_easy_font.h>
#include <glm/common.hpp>

namespace talus {
namespace {

// In dots of the font, each a whole number of pixels, so that its strokes stay sharp.
constexpr int line_dots = 12;
constexpr int margin_dots = 5;
constexpr int swatch_dots = 9;
constexpr int label_indent_dots = swatch_dots + 5;
/// Text is about a fiftieth of the picture's shorter side.
constexpr int picture_px_per_dot_px = 360;

constexpr glm::u8vec3 ink(240);

/// The font indexes its tables with whatever it is given.
std::string printable(std::string text) {
    std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '?');
    return text;
}

int width_dots(const std::string& text) {
    return stb_easy_font_width(printable(text).data());
}

/// Paints in dots, from the legend's top left corner.
class LegendPainter {
public:
    LegendPainter(Picture& picture, glm::ivec2 corner_px, int dot_px)
        : picture_(picture), corner_px_(corner_px), dot_px_(dot_px) {}

    void fill(glm::ivec2 from_dots, glm::ivec2 to_dots, glm::u8vec3 color, int opacity_percent = 100) {
        const glm::ivec2 from_px = corner_px_ + from_dots * dot_px_;
        const glm::ivec2 to_px = glm::min(corner_px_ + to_dots * dot_px_, picture_.size_px);
        for (int y = from_px.y; y < to_px.y; ++y) {
            for (int x = from_px.x; x < to_px.x; ++x) {
                std::uint8_t* pixel = &picture_.color[4 * (std::size_t{1} * y * picture_.size_px.x + x)];
                for (int i = 0; i < 3; ++i)
                    pixel[i] = static_cast<std::uint8_t>(
                        (color[i] * opacity_percent + pixel[i] * (100 - opacity_percent)) / 100);
                pixel[3] = 255;
            }
        }
    }

    void write(glm::ivec2 at_dots, const std::string& text) {
        // Each stroke is a rectangle of four vertices: x, y, z and a colour.
        using Stroke = std::array<std::array<float, 4>, 4>;
        constexpr std::size_t max_strokes_per_letter = 16;
        std::vector<Stroke> strokes(max_strokes_per_letter * text.size());
        strokes.resize(stb_easy_font_print(0, 0, printable(text).data(), nullptr, strokes.data(),
                                           static_cast<int>(strokes.size() * sizeof(Stroke))));
        for (const Stroke& stroke : strokes)
            fill(at_dots + glm::ivec2(stroke[0][0], stroke[0][1]),
                 at_dots + glm::ivec2(stroke[2][0], stroke[2][1]), ink);
    }

private:
    Picture& picture_;
    glm::ivec2 corner_px_;
    int dot_px_;
};

glm::ivec2 panel_size_dots(const Legend& legend) {
    int width = width_dots(legend.title);
    for (const LegendEntry& entry : legend.entries)
        width = std::max(width, label_indent_dots + width_dots(entry.label));
    return glm::ivec2(width, line_dots * legend.entries.size() + swatch_dots) + 2 * margin_dots;
}

}  // namespace

bool draw_legend(Picture& picture, const Legend& legend) {
    const glm::ivec2 size_px = picture.size_px;
    const std::int64_t area_px = std::int64_t{size_px.x} * size_px.y;
    if (legend.entries.empty() || std::ssize(picture.color) != 4 * area_px) return false;
    const int dot_px = std::max(1, std::min(size_px.x, size_px.y) / picture_px_per_dot_px);
    const glm::ivec2 panel_dots = panel_size_dots(legend);
    const glm::ivec2 needed_px = (panel_dots + margin_dots) * dot_px;
    if (needed_px.x > size_px.x || needed_px.y > size_px.y ||
        std::int64_t{4} * needed_px.x * needed_px.y > area_px)
        return false;

    LegendPainter painter(picture, {margin_dots * dot_px, size_px.y - needed_px.y}, dot_px);
    painter.fill({0, 0}, panel_dots, glm::u8vec3(20), 85);
    glm::ivec2 at_dots(margin_dots);
    painter.write(at_dots, legend.title);
    for (const LegendEntry& entry : legend.entries) {
        at_dots.y += line_dots;
        // The rim sets a dark colour off from the panel.
        painter.fill(at_dots - 1, at_dots + swatch_dots, glm::u8vec3(128));
        painter.fill(at_dots, at_dots + swatch_dots - 1, entry.color);
        painter.write(at_dots + glm::ivec2(label_indent_dots, 0), entry.label);
    }
    return true;
}

}  // namespace talus
