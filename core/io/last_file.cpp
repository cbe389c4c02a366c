#include "io/last_file.hpp"

#include <utility>

namespace sulcus {

class LastFile::Kept final : public ByteSource {
 public:
  Kept(std::shared_ptr<const ByteSource> source, LastFile& last) : source_(std::move(source)), last_(&last) {}

  [[nodiscard]] std::uint64_t size() const override { return source_->size(); }
  void read(std::uint64_t offset, std::span<std::byte> into) const override { source_->read(offset, into); }
  [[nodiscard]] std::size_t call_cost() const override { return source_->call_cost(); }

  [[nodiscard]] std::optional<Tensor> whole() const override {
    if (last_->source_.lock() != source_) {
      *last_ = {};
      const auto count = static_cast<std::size_t>(size());
      const std::shared_ptr<std::byte[]> bytes = std::make_unique_for_overwrite<std::byte[]>(count);
      source_->read(0, {bytes.get(), count});
      last_->bytes_ = Tensor(ElementType::u8, {static_cast<std::ptrdiff_t>(count)}, {bytes.get(), count}, bytes);
      last_->source_ = source_;
    }
    return last_->bytes_;
  }

 private:
  std::shared_ptr<const ByteSource> source_;
  LastFile* last_;
};

std::shared_ptr<const ByteSource> LastFile::keeping(std::shared_ptr<const ByteSource> source) {
  constexpr std::uint64_t largest_kept = std::uint64_t{8} << 20U;
  return source->size() > largest_kept ? source : std::make_shared<const Kept>(std::move(source), *this);
}

}  // namespace sulcus
