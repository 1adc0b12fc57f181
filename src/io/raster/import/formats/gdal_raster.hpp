#pragma once

#include "io/raster/import/files/local_dataset.hpp"
#include "io/raster/import/files/source_files.hpp"
#include "io/raster/import/formats/ascii_grid.hpp"
#include "io/raster/import/formats/colours.hpp"
#include "io/raster/import/raster.hpp"

namespace talus {

/// Spreadsheets and Notepad start a text with a byte order mark, after which GDAL does not know the format.
std::string path_past_bom(const SourceFile& file);

/// Fails, with the likeliest cause, if GDAL cannot open it.
LocalDataset open_gdal_file(const SourceFile& file);

/// A heightmap that GDAL has open.
class GdalRaster : public Raster {
public:
    /// Refuses what is no grid of heights.
    GdalRaster(SourceFile file, LocalDataset opened, const ImportSettings& settings = {});

    void read(glm::ivec2 first, glm::ivec2 size, std::span<double> values) override;
    void drop_cached_blocks() override;
    std::unique_ptr<Raster> copy_for_thread() const override;
    void add_note(std::string note) { facts_.notes.push_back(std::move(note)); }

protected:
    void read_coordinate_system();

private:
    GDALRasterBandH band(int number) const { return GDALGetRasterBand(dataset_.get(), number); }
    /// By the short name of GDAL's driver.
    bool has_format(const char* driver) const;
    void describe_samples();
    void describe_place();
    void find_mask();
    void find_inversion();
    void check_members_in_rows(int first_row, int end_row);

    SourceFile file_;
    ImportSettings settings_;
    GdalDataset dataset_;
    GDALRasterBandH heights_ = nullptr;
    std::optional<AsciiGrid> text_;
    std::vector<TextMember> unchecked_members_;
    std::optional<Colours> colours_;
    GDALRasterBandH mask_ = nullptr;
    // GDAL gives other values than such files hold.
    bool has_signed_bytes_ = false;
    bool has_swapped_bytes_ = false;
    bool is_white_zero_ = false;
    std::vector<double> scratch_;
};

}  // namespace talus
