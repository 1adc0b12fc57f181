#include <array>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>

#include "core/failure.hpp"
#include "io/raster/export/picture/picture_writer.hpp"

namespace talus::exports {
namespace {

class ExrStream final : public Imf::OStream {
public:
    ExrStream(OutputFile& file, const std::string& name) : Imf::OStream(name.c_str()), file_(file) {}

    void write(const char* bytes, int count) override {
        value_or_fail(file_.write(std::as_bytes(std::span(bytes, count))));
        offset_bytes_ += count;
    }

    std::uint64_t tellp() override { return offset_bytes_; }

    void seekp(std::uint64_t offset_bytes) override {
        value_or_fail(file_.seek(offset_bytes));
        offset_bytes_ = offset_bytes;
    }

private:
    OutputFile& file_;
    std::uint64_t offset_bytes_ = 0;
};

class ExrWriter final : public PictureWriter {
public:
    ExrWriter(OutputFile& file, const PictureLayout& layout)
        : stream_(file, layout.name), row_(static_cast<std::size_t>(layout.size.x) * layout.channels) {
        constexpr std::array colours{"R", "G", "B", "A"};
        Imf::Header header(layout.size.x, layout.size.y);
        Imf::FrameBuffer frame;
        for (int channel = 0; channel < layout.channels; ++channel) {
            const char* name = layout.channels == 1 ? "Y" : colours.at(channel);
            header.channels().insert(name, Imf::Channel(Imf::FLOAT));
            // With no stride between rows, each is taken from the same buffer.
            frame.insert(name, Imf::Slice(Imf::FLOAT, reinterpret_cast<char*>(&row_[channel]),
                                          sizeof(float) * layout.channels, 0));
        }
        picture_ = std::make_unique<Imf::OutputFile>(stream_, header);
        picture_->setFrameBuffer(frame);
    }

    void write_row(int /*row*/, std::span<const float> stored) override {
        std::ranges::copy(stored, row_.begin());
        picture_->writePixels(1);
    }

    void finish() override {
        // This writes the table of rows and hides any failure, which the file remembers.
        picture_.reset();
    }

private:
    ExrStream stream_;
    std::vector<float> row_;
    std::unique_ptr<Imf::OutputFile> picture_;
};

}  // namespace

std::unique_ptr<PictureWriter> exr_writer(OutputFile& file, const PictureLayout& layout) {
    return std::make_unique<ExrWriter>(file, layout);
}

}  // namespace talus::exports
