#pragma once

#include <string>
#include <string_view>

#include "sim/model/value.hpp"

namespace isocube {

/// A value as bytes for another process of the same program. It is ten times as quick as JSON, and
/// the parent of a sweep reads every result.
void pack(const Value& value, std::string& bytes);

/// Takes one packed value from the front of `bytes`.
Value unpack(std::string_view& bytes);

}  // namespace isocube
