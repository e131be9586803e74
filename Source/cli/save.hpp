// Writing the files that the program makes itself.
#pragma once

#include <string>

// The file appears whole or not at all. "-" is the standard output.
void save(const std::string& bytes, const std::string& path);
