#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "talus/reader.hpp"

namespace talus {

/// It keeps the file open, so one that is replaced by renaming goes on being read as it was.
std::shared_ptr<const Reader> file_reader(const std::filesystem::path& path);

std::shared_ptr<const Reader> memory_reader(std::string name, std::vector<std::byte> bytes);

}  // namespace talus
