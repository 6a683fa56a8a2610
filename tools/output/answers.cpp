#include "tools/output/answers.hpp"
namespace isocube {
std::string answers_text(const Value&) { return ""; }
}  // namespace isocube
