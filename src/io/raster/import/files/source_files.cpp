#include "io/raster/import/files/source_files.hpp"

#include <algorithm>
#include <tuple>

#include <cpl_string.h>
#include <gdal.h>

#include "core/failure.hpp"
#include "core/input_file.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/files/local_dataset.hpp"
#include "io/raster/import/formats/open_map.hpp"
#include "talus/import.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

/// Empty for a file that is no archive.
std::string archive_prefix(const fs::path& path) {
    const std::string name = CPLString(path.filename().string()).tolower();
    if (name.ends_with(".zip")) return "/vsizip/";
    return name.ends_with(".tar") || name.ends_with(".tar.gz") || name.ends_with(".tgz") ? "/vsitar/" : "";
}

SourceFile source_file(const fs::path& name, const std::string& gdal_path) {
    const bool is_gzipped = EQUAL(name.extension().c_str(), ".gz");
    const fs::path inner = is_gzipped ? name.stem() : name.filename();
    return {name.string(), (is_gzipped ? "/vsigzip/" : "") + gdal_path, inner.stem().string(),
            CPLString(inner.extension().string()).tolower()};
}

bool has_extension_among(const SourceFile& file, std::initializer_list<std::string_view> extensions) {
    return std::ranges::find(extensions, file.extension) != extensions.end();
}

bool could_hold_heights(const SourceFile& file) {
    // macOS adds a hidden file for each one. GDAL knows an Arc/Info grid by any of its parts.
    if (file.stem.starts_with('.') || (file.extension == ".adf" && !EQUAL(file.stem.c_str(), "w001001")))
        return false;
    if (has_extension_among(file, {".aux", ".hdr", ".msk", ".ovr", ".pdf", ".prj", ".rrd", ".xml"}))
        return false;
    return has_extension_among(file, {".exr", ".xyz"}) || has_raw_extension(file) ||
           !format_of(file.gdal_path).empty();
}

bool is_picture_file(const SourceFile& file) {
    return has_extension_among(file, {".bmp", ".gif", ".jpeg", ".jpg", ".png", ".webp"});
}

/// Up to 32, since more make no better heights.
int sample_bits_of(const SourceFile& file) {
    if (file.extension == ".r8") return 8;
    if (file.extension == ".r32" || file.extension == ".exr") return 32;
    const GdalMessages quiet;
    const auto dataset = guarded([&] { return open_local_dataset(file.gdal_path).dataset; });
    // A damaged grid must still beat its preview, so that the user hears of the damage.
    if (!dataset || !*dataset || GDALGetRasterCount(dataset->get()) == 0)
        return is_picture_file(file) ? 8 : 16;
    return std::min(GDALGetDataTypeSizeBits(GDALGetRasterDataType(GDALGetRasterBand(dataset->get(), 1))), 32);
}

/// Downloads come with previews and hillshades. The heights are the files of the same kind as the one with
/// the deepest samples; among equals, a grid goes before a picture, and then the largest.
void keep_likeliest_kind(const fs::path& archive, std::vector<SourceFile>& files,
                         std::vector<std::string>& notes) {
    if (std::ranges::all_of(
            files, [&](const SourceFile& file) { return file.extension == files.front().extension; }))
        return;
    std::vector<std::tuple<int, bool, std::uint64_t>> ranks;
    ranks.reserve(files.size());
    for (const SourceFile& file : files)
        ranks.emplace_back(sample_bits_of(file), !is_picture_file(file), vsi_size_bytes(file.gdal_path));
    const SourceFile best = files[std::ranges::max_element(ranks) - ranks.begin()];
    const auto is_other = [&](const SourceFile& file) { return file.extension != best.extension; };
    const std::string example = std::ranges::find_if(files, is_other)->name;
    const std::size_t dropped = std::erase_if(files, is_other);
    notes.push_back(
        fmt::format("taking '{}' for heights, and leaving out {} of the files in '{}' (a path such as '{}' "
                    "picks another)",
                    best.name, dropped, archive.string(), example));
}

std::vector<SourceFile> heightmaps_in(const fs::path& archive, const std::string& root,
                                      std::vector<std::string>& notes) {
    const CPLStringList entries(VSIReadDirRecursive(root.c_str()));
    if (entries.empty())
        fail("'{}' is corrupt, cut short or has no files; copy or make it again", archive.string());
    if (entries.size() > max_mosaic_files)
        fail("'{}' holds {} files, beyond the limit of {}; unpack it, and give the heightmaps",
             archive.string(), entries.size(), max_mosaic_files);
    std::vector<SourceFile> files;
    for (int index = 0; index < entries.size(); ++index) {
        const std::string entry = entries[index];
        SourceFile file = source_file(archive.string() + "/" + entry, fmt::format("{}/{}", root, entry));
        file.was_found_in_archive = true;
        if (!entry.ends_with('/') && could_hold_heights(file)) files.push_back(std::move(file));
    }
    if (files.empty())
        fail("'{}' holds no heightmap that Talus knows; unpack it, and give the file itself",
             archive.string());

    std::ranges::sort(files, {}, &SourceFile::name);
    keep_likeliest_kind(archive, files, notes);
    return files;
}

}  // namespace

std::vector<SourceFile> find_source_files(const fs::path& path, std::vector<std::string>& notes) {
    std::error_code ignored;
    for (fs::path outer = path.parent_path(); outer.has_relative_path(); outer = outer.parent_path()) {
        if (archive_prefix(outer).empty() || !is_regular_file(outer, ignored)) continue;
        const std::string inner = archive_prefix(outer) + absolute(path).string();
        if (!vsi_file_exists(inner))
            fail("cannot open '{}': the archive has no such file; check the name", path.string());
        return {source_file(path, inner)};
    }

    if (is_directory(path, ignored)) {
        // Without a final slash or dot, so that the side files which GDAL finds are the ones that are
        // checked.
        const fs::path whole = canonical(path, ignored);
        if (!whole.empty() && !format_of(whole.string()).empty())
            return {{.name = path.string(),
                     .gdal_path = whole.string(),
                     .stem = whole.stem().string(),
                     .extension = ""}};
    }

    const InputFile readable(path);
    const std::string prefix = archive_prefix(path);
    if (prefix.empty()) return {source_file(path, absolute(path).string())};
    std::vector<SourceFile> files = heightmaps_in(path, prefix + absolute(path).string(), notes);
    if (files.size() > 1)
        notes.push_back(
            fmt::format("taking the {} {} files in '{}' as one map (a path such as '{}' picks one)",
                        files.size(), files.front().extension, path.string(), files.front().name));
    return files;
}

bool vsi_file_exists(const std::string& gdal_path) {
    VSIStatBufL status{};
    return VSIStatExL(gdal_path.c_str(), &status, VSI_STAT_EXISTS_FLAG) == 0;
}

std::string vsi_first_bytes(const std::string& gdal_path, std::size_t count) {
    std::string bytes(count, '\0');
    if (const VsiFile file{VSIFOpenL(gdal_path.c_str(), "rb")}) VSIFReadL(bytes.data(), 1, count, file.get());
    return bytes;
}

std::uint64_t vsi_size_bytes(const std::string& gdal_path) {
    VSIStatBufL status{};
    return VSIStatL(gdal_path.c_str(), &status) == 0 ? status.st_size : 0;
}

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

bool gdal_swaps_samples_of(const std::string& gdal_path) {
    constexpr int bit_depth_offset = 24;
    constexpr int interlace_method_offset = 28;
    const std::string header = vsi_first_bytes(gdal_path, interlace_method_offset + 1);
    return header.starts_with("\x89PNG") && header[bit_depth_offset] == 16 &&
           header[interlace_method_offset] != 0 &&
           CPLAtoGIntBig(GDALVersionInfo("VERSION_NUM")) < GDAL_COMPUTE_VERSION(3, 10, 1);
}

}  // namespace talus
