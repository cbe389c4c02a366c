#include "io/deap/pickle.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/cursor.hpp"
#include "io/deap/numpy_objects.hpp"
#include "io/limits.hpp"

namespace sulcus {
namespace {

using Kind = PickleValue::Kind;

constexpr std::size_t longest_short_string = 128;

/// As Python's pickletools names them.
enum class Opcode : std::uint8_t {
  mark = '(',
  empty_tuple = ')',
  stop = '.',
  binbytes = 'B',
  short_binbytes = 'C',
  binfloat = 'G',
  binint = 'J',
  binint1 = 'K',
  binint2 = 'M',
  none = 'N',
  reduce = 'R',
  binstring = 'T',
  short_binstring = 'U',
  binunicode = 'X',
  empty_list = ']',
  append = 'a',
  build = 'b',
  global = 'c',
  appends = 'e',
  binget = 'h',
  inst = 'i',
  long_binget = 'j',
  binput = 'q',
  long_binput = 'r',
  setitem = 's',
  tuple = 't',
  setitems = 'u',
  empty_dict = '}',
  proto = 0x80,
  tuple1 = 0x85,
  tuple2 = 0x86,
  tuple3 = 0x87,
  newtrue = 0x88,
  newfalse = 0x89,
  long1 = 0x8A,
  short_binunicode = 0x8C,
  binunicode8 = 0x8D,
  binbytes8 = 0x8E,
  stack_global = 0x93,
  memoize = 0x94,
  frame = 0x95,
  bytearray8 = 0x96,
};

class Unpickler {
 public:
  Unpickler(const File& file, std::deque<PickleValue>& values) : cursor_(file), values_(&values) {}

  const PickleValue& run() {
    constexpr double steps_for_a_value = 4;
    for (double steps = 0;; ++steps) {
      check_limit(file().path, std::max<double>(steps / steps_for_a_value, values_->size()), limits::values);
      const auto opcode = cursor_.take<Opcode>();
      if (opcode == Opcode::stop) {
        return pop();
      }
      if (!push_number(opcode) && !push_string(opcode) && !fill_container(opcode) && !make_object(opcode) &&
          !keep_books(opcode)) {
        throw file_error(file().path, concat("has the pickle instruction ", static_cast<int>(opcode), " at byte ",
                                             cursor_.position() - 1, ", which plain NumPy data doesn't need."));
      }
    }
  }

 private:
  [[nodiscard]] const File& file() const { return cursor_.file(); }
  [[nodiscard]] Error damaged() const {
    return file_error(file().path, concat("is a damaged pickle, at byte ", cursor_.position(), "."));
  }

  bool push(PickleValue value) {
    stack_.push_back(&values_->emplace_back(std::move(value)));
    return true;
  }

  PickleValue& top() {
    if (stack_.empty()) {
      throw damaged();
    }
    return *stack_.back();
  }

  PickleValue& pop() {
    PickleValue& value = top();
    stack_.pop_back();
    return value;
  }

  std::size_t count_since_mark() {
    if (marks_.empty() || marks_.back() > stack_.size()) {
      throw damaged();
    }
    const std::size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return count;
  }

  void move_items(std::size_t count, PickleValue& container) {
    if (count > stack_.size()) {
      throw damaged();
    }
    for (PickleValue* const item : std::span(stack_).last(count)) {
      container.items.push_back(item);
      container.depth = std::max(container.depth, item->depth + 1);
      check_limit(file().path, container.depth, limits::nesting);
    }
    stack_.resize(stack_.size() - count);
  }

  bool push_tuple(std::size_t count) {
    PickleValue tuple{.kind = Kind::sequence};
    move_items(count, tuple);
    return push(std::move(tuple));
  }

  /// The container lies below its new items.
  bool extend(Kind kind, std::size_t count) {
    if (count >= stack_.size() || stack_[stack_.size() - count - 1]->kind != kind) {
      throw damaged();
    }
    move_items(count, *stack_[stack_.size() - count - 1]);
    return true;
  }

  double take_big_endian_double() {
    std::array<std::byte, sizeof(double)> bytes{};
    std::ranges::reverse_copy(bytes_of(cursor_.take(bytes.size())), bytes.begin());
    return decode_number(SampleType::f64, bytes.data());
  }

  double take_long() {
    const std::string_view bytes = cursor_.take(cursor_.take<std::uint8_t>());
    double value = !bytes.empty() && static_cast<std::int8_t>(bytes.back()) < 0 ? -1 : 0;
    for (std::size_t at = bytes.size(); at-- > 0;) {
      value = (value * 256) + static_cast<std::uint8_t>(bytes[at]);
    }
    return value;
  }

  std::string take_line() {
    std::string line;
    for (char letter = cursor_.take<char>(); letter != '\n'; letter = cursor_.take<char>()) {
      if (line.size() == longest_short_string) {
        throw damaged();
      }
      line += letter;
    }
    return line;
  }

  bool push_number(Opcode opcode) {
    const auto number = [&](double value) { return push({.kind = Kind::number, .number = value}); };
    switch (opcode) {
      case Opcode::none:
        return push({});
      case Opcode::newfalse:
        return number(0);
      case Opcode::newtrue:
        return number(1);
      case Opcode::binint:
        return number(cursor_.take<std::int32_t>());
      case Opcode::binint1:
        return number(cursor_.take<std::uint8_t>());
      case Opcode::binint2:
        return number(cursor_.take<std::uint16_t>());
      case Opcode::long1:
        return number(take_long());
      case Opcode::binfloat:
        return number(take_big_endian_double());
      default:
        return false;
    }
  }

  bool push_string(Kind kind, std::uint64_t size) {
    if (size <= longest_short_string) {
      return push({.kind = kind, .text = std::string(cursor_.take(size))});
    }
    const StoredArray stored{.file = file(), .offset = cursor_.position(), .shape = {size}};
    cursor_.skip(size);
    return push({.kind = kind, .stored = std::make_shared<StoredArray>(stored)});
  }

  bool push_string(Opcode opcode) {
    switch (opcode) {
      case Opcode::short_binstring:
      case Opcode::short_binbytes:
        return push_string(Kind::bytes, cursor_.take<std::uint8_t>());
      case Opcode::binstring:
      case Opcode::binbytes:
        return push_string(Kind::bytes, cursor_.take<std::uint32_t>());
      case Opcode::binbytes8:
      case Opcode::bytearray8:
        return push_string(Kind::bytes, cursor_.take<std::uint64_t>());
      case Opcode::short_binunicode:
        return push_string(Kind::text, cursor_.take<std::uint8_t>());
      case Opcode::binunicode:
        return push_string(Kind::text, cursor_.take<std::uint32_t>());
      case Opcode::binunicode8:
        return push_string(Kind::text, cursor_.take<std::uint64_t>());
      default:
        return false;
    }
  }

  bool fill_container(Opcode opcode) {
    switch (opcode) {
      case Opcode::empty_list:
      case Opcode::empty_tuple:
        return push_tuple(0);
      case Opcode::empty_dict:
        return push({.kind = Kind::dictionary});
      case Opcode::tuple:
        return push_tuple(count_since_mark());
      case Opcode::tuple1:
        return push_tuple(1);
      case Opcode::tuple2:
        return push_tuple(2);
      case Opcode::tuple3:
        return push_tuple(3);
      case Opcode::append:
        return extend(Kind::sequence, 1);
      case Opcode::appends:
        return extend(Kind::sequence, count_since_mark());
      case Opcode::setitem:
        return extend(Kind::dictionary, 2);
      case Opcode::setitems:
        return extend(Kind::dictionary, count_since_mark());
      default:
        return false;
    }
  }

  bool make_object(Opcode opcode) {
    if (opcode == Opcode::global || opcode == Opcode::inst) {
      const std::string module = take_line();
      return push(numpy_global(file(), module, take_line()));
    }
    if (opcode != Opcode::stack_global && opcode != Opcode::reduce && opcode != Opcode::build) {
      return false;
    }
    const PickleValue& last = pop();
    if (opcode == Opcode::build) {
      numpy_set_state(file(), top(), last);
      return true;
    }
    const PickleValue& first = pop();
    return push(opcode == Opcode::reduce ? numpy_call(file(), first, last)
                                         : numpy_global(file(), first.text, last.text));
  }

  void recall(std::uint32_t key) {
    const auto found = memo_.find(key);
    if (found == memo_.end()) {
      throw damaged();
    }
    stack_.push_back(found->second);
  }

  void remember(std::uint32_t key) { memo_[key] = &top(); }

  bool keep_books(Opcode opcode) {
    switch (opcode) {
      case Opcode::proto:
        cursor_.skip(1);
        break;
      case Opcode::frame:
        cursor_.skip(8);
        break;
      case Opcode::mark:
        marks_.push_back(stack_.size());
        check_limit(file().path, marks_.size(), limits::nesting);
        break;
      case Opcode::binput:
        remember(cursor_.take<std::uint8_t>());
        break;
      case Opcode::long_binput:
        remember(cursor_.take<std::uint32_t>());
        break;
      case Opcode::memoize:
        remember(memo_.size());
        break;
      case Opcode::binget:
        recall(cursor_.take<std::uint8_t>());
        break;
      case Opcode::long_binget:
        recall(cursor_.take<std::uint32_t>());
        break;
      default:
        return false;
    }
    return true;
  }

  Cursor cursor_;
  std::deque<PickleValue>* values_;
  std::vector<PickleValue*> stack_;
  std::vector<std::size_t> marks_;
  std::unordered_map<std::uint32_t, PickleValue*> memo_;
};

}  // namespace

const PickleValue* PickleValue::find(std::string_view key) const {
  for (std::size_t index = 0; kind == Kind::dictionary && index + 1 < items.size(); index += 2) {
    if (items[index]->text == key) {
      return items[index + 1];
    }
  }
  return nullptr;
}

Pickle::Pickle(const File& file) : root_(&Unpickler(file, values_).run()) {}

bool starts_like_pickle(std::string_view start) {
  return start.size() >= 2 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5;
}

}  // namespace sulcus
