#include "io/raster/import/files/hdf5_contents.hpp"

#include <array>
#include <string_view>
#include <vector>

#include <hdf5.h>

#include "core/failure.hpp"
#include "io/raster/import/files/source_files.hpp"

namespace talus {
namespace {

/// Negative if the call that made it failed. Calls that are given such an id fail in turn.
class Hdf5Id {
public:
    explicit Hdf5Id(hid_t id) : id_(id) {}
    Hdf5Id(const Hdf5Id&) = delete;
    Hdf5Id& operator=(const Hdf5Id&) = delete;
    ~Hdf5Id() { H5Idec_ref(id_); }

    hid_t get() const { return id_; }

private:
    hid_t id_;
};

/// While one lives, HDF5 does not print its errors.
class Hdf5Silence {
public:
    Hdf5Silence() {
        H5Eget_auto2(H5E_DEFAULT, &print_, &data_);
        H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    }
    Hdf5Silence(const Hdf5Silence&) = delete;
    Hdf5Silence& operator=(const Hdf5Silence&) = delete;
    ~Hdf5Silence() { H5Eset_auto2(H5E_DEFAULT, print_, data_); }

private:
    H5E_auto2_t print_ = nullptr;
    void* data_ = nullptr;
};

/// It lies at the start, or after a user's block of 512 bytes times a power of two.
bool has_hdf5_signature(VSILFILE& file) {
    std::array<char, 8> bytes{};
    for (vsi_l_offset offset = 0;
         VSIFSeekL(&file, offset, SEEK_SET) == 0 && VSIFReadL(bytes.data(), bytes.size(), 1, &file) == 1;
         offset = offset == 0 ? 512 : 2 * offset)
        if (std::string_view(bytes.data(), bytes.size()) == "\x89HDF\r\n\x1a\n") return true;
    return false;
}

hid_t open_hdf5(const std::string& gdal_path, VSILFILE& file) {
    const Hdf5Id access(H5Pcreate(H5P_FILE_ACCESS));
    if (!gdal_path.starts_with("/vsi")) {
        // Under its usual driver, HDF5 would refuse a file that netCDF has open with other settings.
        H5Pset_fapl_stdio(access.get());
        return H5Fopen(gdal_path.c_str(), H5F_ACC_RDONLY, access.get());
    }
    H5Pset_fapl_core(access.get(), 1, false);
    if (std::vector<char> image(vsi_size_bytes(gdal_path));
        VSIFSeekL(&file, 0, SEEK_SET) != 0 || VSIFReadL(image.data(), image.size(), 1, &file) != 1 ||
        H5Pset_file_image(access.get(), image.data(), image.size()) < 0)
        return H5I_INVALID_HID;
    return H5Fopen(gdal_path.c_str(), H5F_ACC_RDONLY, access.get());
}

/// Positive if it leads to another file, and negative if that cannot be told.
herr_t inspect_link(hid_t root, const char* name, const H5L_info_t* link, void* /*data*/) {
    // Whatever a soft link leads to is visited under its own name.
    if (link->type != H5L_TYPE_HARD) return link->type == H5L_TYPE_SOFT ? 0 : 1;
    const Hdf5Id object(H5Oopen(root, name, H5P_DEFAULT));
    if (object.get() < 0) return -1;
    if (H5Iget_type(object.get()) != H5I_DATASET) return 0;
    const Hdf5Id storage(H5Dget_create_plist(object.get()));
    return H5Pget_layout(storage.get()) == H5D_VIRTUAL ? 1 : H5Pget_external_count(storage.get());
}

}  // namespace

void check_hdf5_is_self_contained(const std::string& gdal_path) {
    const VsiFile bytes(VSIFOpenL(gdal_path.c_str(), "rb"));
    if (!bytes || !has_hdf5_signature(*bytes)) return;
    const Hdf5Silence quiet;
    const Hdf5Id file(open_hdf5(gdal_path, *bytes));
    const herr_t found = H5Lvisit(file.get(), H5_INDEX_NAME, H5_ITER_NATIVE, inspect_link, nullptr);
    if (found < 0) fail("'{}' is corrupt or cut short; copy or make it again", gdal_path);
    if (found > 0)
        fail(
            "'{}' takes data from other files, which could be any private ones; if you trust it, save its "
            "heights with gdal_translate",
            gdal_path);
}

}  // namespace talus
