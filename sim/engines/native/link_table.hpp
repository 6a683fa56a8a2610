#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <unordered_map>

#include "sim/model/types.hpp"

namespace isocube {

/// A number for each link, at first 0. It is an array whose pages cost nothing until they are
/// used, or a hash table where there are far more links than nodes could keep busy.
class LinkTable {
 public:
  LinkTable(LinkId links, Rank nodes) : links_(links) {
    if (links <= std::max<LinkId>(LinkId{64} * nodes, 1U << 22U)) {
      allocate();
    }
  }

  std::uint32_t& operator[](LinkId link) { return dense_ ? dense_.get()[link] : find(link); }

  /// Gives the links `number` in turn, and stops with false at one whose number is `taken` or more.
  [[gnu::always_inline]] bool claim(std::span<const LinkId> links, std::uint32_t taken,
                                    std::uint32_t number) {
    std::uint32_t* const dense = dense_.get();
    if (dense == nullptr) [[unlikely]] {
      return claim_sparse(links, taken, number);
    }
    for (const LinkId link : links) {
      if (dense[link] >= taken) {
        return false;
      }
      dense[link] = number;
    }
    return true;
  }

  void reset(LinkId link) {
    if (dense_) {
      dense_.get()[link] = 0;
    } else {
      sparse_.erase(link);
    }
  }

  /// Whether numbers that no longer mean anything can be left in it at no cost.
  bool is_dense() const { return dense_ != nullptr; }
  /// For a dense table. It writes only where it must, to leave unused pages alone.
  void reset_below(std::uint32_t bound) {
    std::replace_if(
        dense_.get(), dense_.get() + links_,
        [bound](std::uint32_t number) { return number != 0 && number < bound; }, 0);
  }

 private:
  struct Free {
    void operator()(std::uint32_t* memory) const { std::free(memory); }
  };

  void allocate() {
    dense_.reset(static_cast<std::uint32_t*>(std::calloc(links_ + 1, sizeof(std::uint32_t))));
    if (!dense_) {
      throw std::bad_alloc();
    }
  }
  [[gnu::noinline]] std::uint32_t& find(LinkId link) { return sparse_[link]; }

  [[gnu::noinline]] bool claim_sparse(std::span<const LinkId> links, std::uint32_t taken,
                                      std::uint32_t number) {
    return std::ranges::all_of(links, [&](LinkId link) {
      std::uint32_t& held = sparse_[link];
      const bool is_free = held < taken;
      held = is_free ? number : held;
      return is_free;
    });
  }

  LinkId links_;
  std::unique_ptr<std::uint32_t, Free> dense_;
  std::unordered_map<LinkId, std::uint32_t> sparse_;
};

}  // namespace isocube
