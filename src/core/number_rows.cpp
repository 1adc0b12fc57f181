#include "talus/number_rows.hpp"

#include <cerrno>
#include <system_error>

#include "core/failure.hpp"
#include "core/number_table.hpp"
#include "core/system_file.hpp"

namespace talus {

Result<> read_number_rows(std::FILE& stream, const std::string& name, const RowFormat& format,
                          const RowCallback& take_row) {
    return guarded([&] {
        NumberTable table(format, name);
        for (int byte = 0; (byte = std::getc(&stream)) != EOF;)
            table.read_byte(static_cast<char>(byte), take_row);
        if (std::ferror(&stream) != 0)
            fail("cannot read {}: {}; give a text file", name, std::generic_category().message(errno));
        table.finish(take_row);
    });
}

Result<> read_number_rows(const std::filesystem::path& path, const RowFormat& format,
                          const RowCallback& take_row) {
    return guarded([&] {
        const std::string name = fmt::format("'{}'", path.string());
        const system_file::Handle file = system_file::open(path, system_file::Mode::read);
        if (!file)
            fail("cannot open {}: {}; check the path and its permissions", name,
                 std::generic_category().message(errno));
        value_or_fail(read_number_rows(*file, name, format, take_row));
    });
}

}  // namespace talus
