#include "talus/file_mark.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"

namespace talus::test {
namespace {

std::string with_mark(const std::filesystem::path& path, const std::string& bytes) {
    OutputFile file = must(OutputFile::create(path));
    must(file.write(std::as_bytes(std::span(bytes))));
    must(append_mark(file));
    must(file.commit());
    return read_file(path);
}

TEST(FileMark, HoldsUntilAnyByteChanges) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder / "file";
    for (const std::string& bytes : {std::string("text\n"), read_file(fixture("ramp16.png"))}) {
        write_file(path, bytes);
        EXPECT_FALSE(has_mark(path));
        const std::string marked = with_mark(path, bytes);
        EXPECT_TRUE(has_mark(path));
        for (std::size_t index = 0; index < marked.size(); ++index) {
            std::string changed = marked;
            changed[index] ^= 1;
            for (const std::string& other : {changed, marked.substr(0, index)}) {
                write_file(path, other);
                ASSERT_FALSE(has_mark(path)) << index;
            }
        }
    }
    EXPECT_FALSE(has_mark(folder / "absent"));
    EXPECT_FALSE(has_mark(folder.path()));
}

TEST(FileMark, LeavesAPngEndingInItsLastChunk) {
    const ScratchFolder folder;
    const std::string png = read_file(fixture("ramp16.png"));
    const std::size_t end_bytes = png.size() - 12;
    const std::string marked = with_mark(folder / "a.png", png);
    EXPECT_TRUE(marked.starts_with(png.substr(0, end_bytes)));
    EXPECT_EQ(marked.substr(end_bytes + 4, 4), "tEXt");
    EXPECT_TRUE(marked.ends_with(png.substr(end_bytes)));
}

}  // namespace
}  // namespace talus::test
