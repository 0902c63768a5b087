// Large arrays are quicker to touch for the first time, and to jump about in, on huge pages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace qipan {

// Only advice, which the system may ignore.
inline void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (bytes >= 2 * kHugePage && std::align(kHugePage, kHugePage, start, bytes)) {
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
#endif
}

// A zeroed array, which costs nothing until it is touched. One that `is_sparse` keeps to small
// pages.
template <class T>
class Pages {
 public:
  Pages() = default;
  explicit Pages(std::size_t size, bool is_sparse = false)
      : block_(std::calloc(size * sizeof(T) + kPage, 1)), size_(size) {
    if (!block_) throw std::bad_alloc();
    const auto address = reinterpret_cast<std::uintptr_t>(block_.get());
    items_ = reinterpret_cast<T*>(static_cast<char*>(block_.get()) + (kPage - address % kPage));
    if (!is_sparse) prefer_huge_pages(items_, size * sizeof(T));
  }

  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return items_[index]; }

 private:
  static constexpr std::size_t kPage = 4096;
  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  std::unique_ptr<void, Free> block_;
  T* items_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace qipan
