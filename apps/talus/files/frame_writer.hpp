#pragma once

#include <deque>
#include <future>
#include <string>
#include <vector>

#include "files/frame_files.hpp"
#include "talus/output_file.hpp"

namespace talus::tool {

/// Encodes frames on other threads. No file gets its name until all are safely on the disk.
class FrameWriter {
public:
    FrameWriter();

    /// Waits if every core is busy with an earlier frame. Returns a picture whose memory can be used again.
    Picture write(FrameFiles files, Picture picture, std::string statistics);
    void commit();

private:
    struct Written {
        std::vector<OutputFile> files;
        Picture picture;
    };

    Picture finish_oldest();

    std::vector<OutputFile> finished_;
    std::deque<std::future<Written>> writing_;
};

}  // namespace talus::tool
