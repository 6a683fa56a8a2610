#include "sim/run/packing.hpp"

#include <array>
#include <cstdint>

namespace isocube {
namespace {

enum class Kind : std::uint8_t { null, no, yes, number, text, list, object };

template <class T>
void put(T plain, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&plain), sizeof plain);
}

void put_size(std::size_t size, std::string& bytes) {
  put(static_cast<std::uint32_t>(size), bytes);
}

void put_text(const std::string& text, std::string& bytes) {
  put_size(text.size(), bytes);
  bytes += text;
}

template <class T>
T take(std::string_view& bytes) {
  T plain;
  bytes.copy(reinterpret_cast<char*>(&plain), sizeof plain);
  bytes.remove_prefix(sizeof plain);
  return plain;
}

std::string_view take_text(std::string_view& bytes) {
  const auto length = take<std::uint32_t>(bytes);
  const std::string_view text = bytes.substr(0, length);
  bytes.remove_prefix(length);
  return text;
}

/// The runs of a sweep repeat the same few names and formulas, so recent ones are stored once.
Value shared_text(std::string_view text) {
  if (text.size() > 512) {
    return text;
  }
  thread_local std::array<Value, 512> recent;
  Value& known = recent.at(std::hash<std::string_view>{}(text) % recent.size());
  if (!known.is_text() || known.text() != text) {
    known = text;
  }
  return known;
}

}  // namespace

void pack(const Value& value, std::string& bytes) {
  if (value.is_number()) {
    put(Kind::number, bytes);
    put(value.number(), bytes);
  } else if (value.is_text()) {
    put(Kind::text, bytes);
    put_text(value.text(), bytes);
  } else if (value.is_list()) {
    put(Kind::list, bytes);
    put_size(value.list().size(), bytes);
    for (const Value& item : value.list()) {
      pack(item, bytes);
    }
  } else if (value.is_object()) {
    put(Kind::object, bytes);
    put_size(value.members().size(), bytes);
    for (const auto& [key, member] : value.members()) {
      put_text(key, bytes);
      pack(member, bytes);
    }
  } else if (value.is_flag()) {
    put(value.flag() ? Kind::yes : Kind::no, bytes);
  } else {
    put(Kind::null, bytes);
  }
}

Value unpack(std::string_view& bytes) {
  const auto kind = take<Kind>(bytes);
  switch (kind) {
    case Kind::number:
      return take<double>(bytes);
    case Kind::text:
      return shared_text(take_text(bytes));
    case Kind::list: {
      Value::List items(take<std::uint32_t>(bytes));
      for (Value& item : items) {
        item = unpack(bytes);
      }
      return items;
    }
    case Kind::object: {
      Value::Object members(take<std::uint32_t>(bytes));
      for (auto& [key, member] : members) {
        key = take_text(bytes);
        member = unpack(bytes);
      }
      return members;
    }
    default:
      return kind == Kind::null ? Value() : Value(kind == Kind::yes);
  }
}

}  // namespace isocube
