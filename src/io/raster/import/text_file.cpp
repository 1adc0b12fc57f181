#include "io/raster/import/text_file.hpp"

#include "io/raster/import/gdal_messages.hpp"

namespace talus {

TextFile::TextFile(const SourceFile& file) : name_(file.name), buffer_(std::size_t{1} << 16, '\0') {
    const GdalMessages quiet;
    file_.reset(VSIFOpenL(file.gdal_path.c_str(), "rb"));
    if (!file_) fail_damaged(name_);
}

std::string_view TextFile::read() {
    const GdalMessages quiet;
    const std::size_t count = VSIFReadL(buffer_.data(), 1, buffer_.size(), file_.get());
    if (CPLGetLastErrorType() >= CE_Failure) fail_damaged(name_);
    return {buffer_.data(), count};
}

void TextFile::seek(std::uint64_t offset_bytes) {
    const GdalMessages quiet;
    if (VSIFSeekL(file_.get(), offset_bytes, SEEK_SET) != 0) fail_damaged(name_);
}

}  // namespace talus
