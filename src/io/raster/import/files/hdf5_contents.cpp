#include "io/raster/import/files/hdf5_contents.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <string_view>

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

/// A file driver by which HDF5 reads just the bytes that it needs, from inside an archive too.
class VsiDriver : private H5FD_t {
public:
    struct Source {
        VSILFILE* file;
        haddr_t size_bytes;
    };

    static hid_t register_driver() {
        H5FD_class_t driver{};
#ifdef H5FD_CLASS_VERSION
        driver.version = H5FD_CLASS_VERSION;
        driver.value = H5_VFD_RESERVED;
#endif
        driver.name = "talus_vsi";
        driver.maxaddr = std::numeric_limits<std::int64_t>::max();
        driver.fc_degree = H5F_CLOSE_WEAK;
        driver.fapl_size = sizeof(Source);
        driver.open = [](const char*, unsigned, hid_t access, haddr_t) -> H5FD_t* {
            const auto* source = static_cast<const Source*>(H5Pget_driver_info(access));
            return source ? new (std::nothrow) VsiDriver(*source) : nullptr;
        };
        driver.close = [](H5FD_t* file) {
            delete static_cast<VsiDriver*>(file);
            return 0;
        };
        driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t) {
            return static_cast<const VsiDriver*>(file)->end_of_addresses_;
        };
        driver.set_eoa = [](H5FD_t* file, H5FD_mem_t, haddr_t end) {
            static_cast<VsiDriver*>(file)->end_of_addresses_ = end;
            return 0;
        };
        driver.get_eof = [](const H5FD_t* file, H5FD_mem_t) {
            return static_cast<const VsiDriver*>(file)->source_.size_bytes;
        };
        driver.read = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t offset, std::size_t count, void* bytes) {
            return static_cast<VsiDriver*>(file)->read(offset, count, bytes) ? 0 : -1;
        };
        driver.write = [](H5FD_t*, H5FD_mem_t, hid_t, haddr_t, std::size_t, const void*) { return -1; };
        return H5FDregister(&driver);
    }

private:
    explicit VsiDriver(Source source) : H5FD_t{}, source_(source) {}

    /// HDF5 expects zeros beyond the end.
    bool read(haddr_t offset, std::size_t count, void* bytes) const {
        std::memset(bytes, 0, count);
        if (offset >= source_.size_bytes) return true;
        const std::size_t held = std::min<haddr_t>(count, source_.size_bytes - offset);
        return VSIFSeekL(source_.file, offset, SEEK_SET) == 0 &&
               VSIFReadL(bytes, 1, held, source_.file) == held;
    }

    Source source_;
    haddr_t end_of_addresses_ = 0;
};

/// Positive if it leads to another file, and negative if that cannot be told.
herr_t inspect_link(hid_t root, const char* name, const H5L_info_t* link, void* contents) {
    // Whatever a soft link leads to is visited under its own name.
    if (link->type != H5L_TYPE_HARD) return link->type == H5L_TYPE_SOFT ? 0 : 1;
    const Hdf5Id object(H5Oopen(root, name, H5P_DEFAULT));
    if (object.get() < 0) return -1;
    if (H5Iget_type(object.get()) != H5I_DATASET) return 0;
    // Files from before netCDF 4.4.1 have no other sign.
    if (H5Aexists(object.get(), "DIMENSION_LIST") > 0) static_cast<Hdf5Contents*>(contents)->is_netcdf = true;
    const Hdf5Id storage(H5Dget_create_plist(object.get()));
    return H5Pget_layout(storage.get()) == H5D_VIRTUAL ? 1 : H5Pget_external_count(storage.get());
}

}  // namespace

Hdf5Contents inspect_hdf5(const std::string& gdal_path) {
    const VsiFile bytes(VSIFOpenL(gdal_path.c_str(), "rb"));
    if (!bytes || !has_hdf5_signature(*bytes)) return {};
    const Hdf5Silence quiet;
    const Hdf5Id driver(VsiDriver::register_driver());
    const Hdf5Id access(H5Pcreate(H5P_FILE_ACCESS));
    const VsiDriver::Source source{bytes.get(), vsi_size_bytes(gdal_path)};
    H5Pset_driver(access.get(), driver.get(), &source);
    const Hdf5Id file(H5Fopen(gdal_path.c_str(), H5F_ACC_RDONLY, access.get()));
    Hdf5Contents contents{.is_netcdf = H5Aexists_by_name(file.get(), "/", "_NCProperties", H5P_DEFAULT) > 0};
    const herr_t found = H5Lvisit(file.get(), H5_INDEX_NAME, H5_ITER_NATIVE, inspect_link, &contents);
    if (found < 0) fail("'{}' is corrupt or cut short; copy or make it again", gdal_path);
    if (found > 0)
        fail(
            "'{}' takes data from other files, which could be any private ones; if you trust it, save its "
            "heights with gdal_translate",
            gdal_path);
    return contents;
}

}  // namespace talus
