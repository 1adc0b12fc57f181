#include <algorithm>

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/formats/open_map.hpp"
#include "io/raster/import/textures/texture_file.hpp"
#include "talus/height_grid.hpp"

namespace talus {
namespace {

/// Lets OpenEXR read inside archives too.
class ExrStream final : public Imf::IStream {
public:
    explicit ExrStream(const SourceFile& file)
        : Imf::IStream(file.name.c_str()), file_(VSIFOpenL(file.gdal_path.c_str(), "rb")) {
        if (!file_) fail_damaged(file.name);
    }

    bool read(char* bytes, int count) override {
        if (VSIFReadL(bytes, 1, count, file_.get()) != static_cast<std::size_t>(count))
            throw Iex::InputExc("Early end of file.");
        return true;
    }
    std::uint64_t tellg() override { return VSIFTellL(file_.get()); }
    void seekg(std::uint64_t offset_bytes) override { VSIFSeekL(file_.get(), offset_bytes, SEEK_SET); }

private:
    VsiFile file_;
};

template <class Work>
auto reading_exr(const std::string& name, Work work) try {
    const GdalMessages quiet;
    return work();
} catch (const Iex::BaseExc& failure) {
    fail("'{}' is corrupt, cut short or no flat EXR picture ({}); copy or export it again", name,
         failure.what());
}

std::string height_channel(const Imf::ChannelList& channels, RasterFacts& facts) {
    std::vector<std::string> names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel)
        names.emplace_back(channel.name());
    if (names.size() == 1) return names.front();
    // Renderers put a layer's name before a channel's.
    for (const std::string_view wanted : {"Y", "R", ".Y", ".R"}) {
        const auto found = std::ranges::find_if(names, [&](const std::string& name) {
            return wanted.size() == 1 ? name == wanted : name.ends_with(wanted);
        });
        if (found == names.end()) continue;
        facts.notes.push_back(
            fmt::format("'{}' has {} channels; taking {} as its heights", facts.name, names.size(), *found));
        return *found;
    }
    fail("'{}' has no channel Y or R, only {}; save the heights as one of those", facts.name,
         fmt::join(names, ", "));
}

class ExrRaster final : public Raster {
public:
    explicit ExrRaster(const SourceFile& file) : stream_(file) {
        facts_.name = file.name;
        facts_.gdal_paths = {file.gdal_path};
        reading_exr(name(), [&] { file_ = std::make_unique<Imf::InputFile>(stream_, 0); });
        window_ = file_->header().dataWindow();
        facts_.size = {window_.max.x - window_.min.x + 1, window_.max.y - window_.min.y + 1};
        value_or_fail(validate(GridShape{facts_.size.x, facts_.size.y}));
        channel_ = height_channel(file_->header().channels(), facts_);
        // OpenEXR converts the channel's own type.
        facts_.type = {.is_float = true, .is_signed = true, .bits = 32};
        facts_.block = {facts_.size.x, 1};
    }

    void read(glm::ivec2 first, glm::ivec2 size, std::span<double> values) override {
        const int width = facts_.size.x;
        const int top = window_.min.y + first.y;
        rows_.resize(static_cast<std::size_t>(width) * size.y);
        reading_exr(name(), [&] {
            Imf::FrameBuffer frame;
            frame.insert(channel_, Imf::Slice::Make(Imf::FLOAT, rows_.data(), Imath::V2i(window_.min.x, top),
                                                    width, size.y));
            file_->setFrameBuffer(frame);
            file_->readPixels(top, top + size.y - 1);
        });
        for (std::size_t row = 0; std::cmp_less(row, size.y); ++row)
            std::copy_n(&rows_[row * width + first.x], size.x, &values[row * size.x]);
    }

private:
    ExrStream stream_;
    std::unique_ptr<Imf::InputFile> file_;
    Imath::Box2i window_;
    std::string channel_;
    std::vector<float> rows_;
};

/// OpenEXR's interface for colours converts luminance and chroma.
struct ExrColors {
    ExrStream stream;
    Imf::RgbaInputFile file{stream};

    explicit ExrColors(const SourceFile& source) : stream(source) {}
};

/// With all their bits, which OpenEXR's interface for colours would round to halves.
TextureRows exr_height_rows(const SourceFile& file) {
    const std::shared_ptr<Raster> raster = open_exr(file);
    return {file.name, raster->facts().size, 1, false, [raster](int row, std::span<float> values) {
                std::vector<double> read(values.size());
                raster->read({0, row}, {raster->facts().size.x, 1}, read);
                std::ranges::transform(read, values.begin(),
                                       [](double value) { return static_cast<float>(value); });
            }};
}

}  // namespace

std::unique_ptr<Raster> open_exr(const SourceFile& file) {
    return std::make_unique<ExrRaster>(file);
}

TextureRows exr_texture_rows(const SourceFile& file, TextureUse use) {
    if (use == TextureUse::height) return exr_height_rows(file);
    const auto colors = reading_exr(file.name, [&] { return std::make_shared<ExrColors>(file); });
    const std::shared_ptr<Imf::RgbaInputFile> exr(colors, &colors->file);
    const Imath::Box2i window = exr->dataWindow();
    const bool has_color = (exr->channels() & (Imf::WRITE_G | Imf::WRITE_B | Imf::WRITE_C)) != 0;
    if ((exr->channels() & (Imf::WRITE_R | Imf::WRITE_Y)) == 0)
        fail("'{}' has neither a channel R nor Y; save it as grey, RGB or RGBA", file.name);
    const int color_channels = (exr->channels() & Imf::WRITE_A) != 0 ? 4 : 3;
    const int channels = has_color ? color_channels : 1;
    const auto read = [=, name = file.name](int row, std::span<float> values) {
        std::vector<Imf::Rgba> pixels(values.size() / channels);
        reading_exr(name, [&] {
            exr->setFrameBuffer(pixels.data() - window.min.x, 1, 0);
            exr->readPixels(window.min.y + row);
        });
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            glm::vec4 color(float{pixels[x].r}, float{pixels[x].g}, float{pixels[x].b}, float{pixels[x].a});
            // An EXR's colours are linear.
            if (use == TextureUse::color) color = glm::convertLinearToSRGB(color);
            for (int channel = 0; channel < channels; ++channel)
                values[x * channels + channel] = color[channel];
        }
    };
    const Imath::V2i last = window.max - window.min;
    return {file.name, {last.x + 1, last.y + 1}, channels, false, read};
}

}  // namespace talus
