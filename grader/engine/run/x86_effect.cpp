#include "run/x86_effect.hpp"

#include <stdexcept>
#include <utility>

#include "text/strings.hpp"

namespace grader {
namespace {

// The opcodes are those of volume 2 of Intel's manual. What is not known throws std::out_of_range.
class X86Decoder {
 public:
  X86Decoder(std::string_view code, const X86State& state) : code_(code), state_(state) {}

  Effect decode() {
    unsigned op = next();
    for (; has(std::array{0x2EU, 0x3EU, 0x64U, 0x66U, 0xF2U, 0xF3U}, op); op = next()) {
      if (op == 0x64) segment_ = state_.thread_base;
      if (op >= 0x66 && prefix_ != 0 && prefix_ != op) refuse();
      if (op >= 0x66) prefix_ = op;
    }
    if (op / 16 == 4) rex_ = std::exchange(op, next());
    size_ = (rex_ & 8U) != 0 ? 8 : prefix_ == 0x66 ? 2 : 4;
    op == 0x0F ? decode_second(next()) : decode_first(op);
    return effect_;
  }

 private:
  [[noreturn]] static void refuse() { throw std::out_of_range("an unknown instruction"); }
  unsigned next() { return static_cast<unsigned char>(code_.at(at_++)); }
  [[nodiscard]] unsigned extended(unsigned number, unsigned bit) const {
    return number % 8 + ((rex_ & bit) != 0 ? 8 : 0);
  }
  [[nodiscard]] unsigned group() const { return static_cast<unsigned char>(code_.at(at_)) / 8U % 8U; }
  [[nodiscard]] std::uint64_t immediate() const { return std::min<std::uint64_t>(size_, 4); }

  [[nodiscard]] Stretch general(unsigned number, std::uint64_t size) const {
    const bool is_high = size == 1 && rex_ == 0 && number >= 4;
    return is_high ? Stretch{general_register(number - 4).start + 1, 1} : general_register(number, size);
  }

  std::uint64_t value_of(unsigned number) {
    effect_.deciders.push_back(general_register(number));
    return state_.general.at(number);
  }

  // The operand that the next bytes name, which `after` more bytes follow. It sets the other's number too.
  Stretch operand(std::uint64_t size, std::uint64_t after = 0, bool is_float = false) {
    const unsigned byte = next();
    const unsigned mode = byte / 64;
    other_ = extended(byte / 8, 4);
    if (mode == 3)
      return is_float ? float_register(extended(byte, 1), size) : general(extended(byte, 1), size);
    const unsigned base = byte % 8 == 4 ? next() : byte;
    const bool has_no_base = mode == 0 && base % 8 == 5;
    std::uint64_t address = segment_ + (has_no_base ? 0 : value_of(extended(base, 1)));
    if (byte % 8 == 4 && extended(base / 8, 2) != rsp)
      address += value_of(extended(base / 8, 2)) << (base / 64);
    std::uint32_t offset = 0;
    for (unsigned i = 0; i < (mode == 1 ? 1 : mode == 2 || has_no_base ? 4 : 0); ++i)
      offset |= next() << (8 * i);
    address += static_cast<std::uint64_t>(mode == 1 ? static_cast<std::int8_t>(offset)
                                                    : static_cast<std::int32_t>(offset));
    return {address + (has_no_base && byte % 8 != 4 ? state_.address + at_ + after : 0), size};
  }

  void flow(std::vector<Stretch> from, const std::vector<Stretch>& to) {
    effect_.reads = std::move(from);
    for (Stretch each : to) {
      // Writing the lower half of a general register clears the upper.
      if (each.size == 4 && each.start >= first_register && each.start < float_register(0).start)
        each.size = 8;
      effect_.writes.push_back(each);
    }
  }

  // In the order add, or, adc, sbb, and, sub, xor, cmp. A constant is an empty stretch.
  void arithmetic(unsigned kind, Stretch target, Stretch source) {
    if (kind == 7) return flow({target, source}, {status_flags});
    if (kind >= 5 && target == source) return flow({}, {target, status_flags});
    flow({target, source, kind / 2 == 1 ? status_flags : Stretch{}}, {target, status_flags});
  }

  // The stack pointer decides, so it is the same in every round.
  void push(Stretch value) { flow({value}, {{value_of(rsp) - 8, 8}}); }

  void decode_first(unsigned op) {
    if (prefix_ > 0x66 || (prefix_ != 0 && (op / 16 == 5 || op >= 0xC3) && op != 0xC7)) refuse();
    const bool has_a_byte_form =
        op < 0x40 || (op >= 0x80 && op <= 0x8B) || has(std::array{0xA8U, 0xC6U, 0xF6U}, op);
    if (has_a_byte_form && op % 2 == 0) size_ = 1;
    if (op < 0x40 && op % 8 >= 4) return op % 8 < 6 ? arithmetic(op / 8, general(rax, size_), {}) : refuse();
    if (op < 0x40 || op / 2 == 0x42 || op / 4 == 0x22) {
      Stretch target = operand(size_);
      Stretch source = general(other_, size_);
      if ((op & 2U) != 0) std::swap(target, source);
      return op >= 0x88 ? flow({source}, {target}) : arithmetic(std::min(op / 8, 7U), target, source);
    }
    if (op / 8 == 0x0A) return push(general_register(extended(op, 1)));
    if (op / 8 == 0x0B) return flow({{value_of(rsp), 8}}, {general_register(extended(op, 1))});
    if (op / 16 == 7) return effect_.deciders.push_back(status_flags);
    if (op / 8 == 0x17) return flow({}, {general(extended(op, 1), size_)});
    switch (op) {
      case 0x63: return move_in(operand(4));
      case 0x69:
      case 0x6B:
        move_in(operand(size_, op == 0x69 ? immediate() : 1));
        return effect_.writes.push_back(status_flags);
      case 0x80:
      case 0x81:
      case 0x83: {
        const unsigned kind = group();
        return arithmetic(kind, operand(size_, op == 0x81 ? immediate() : 1), {});
      }
      case 0x8D: operand(0); return flow(std::exchange(effect_.deciders, {}), {general(other_, size_)});
      case 0x90: return rex_ == 0 ? void() : refuse();
      case 0x98: return flow({general(rax, size_ / 2)}, {general(rax, size_)});
      case 0x99: return flow({general(rax, size_)}, {general(rdx, size_)});
      case 0xA8:
      case 0xA9: return arithmetic(7, general(rax, size_), {});
      case 0xC1:
      case 0xD1: {
        if (group() < 4) refuse();
        const Stretch target = operand(size_, op == 0xC1 ? 1 : 0);
        // A shift by nothing would leave the flags as they were.
        return op == 0xD1 || next() % (size_ == 8 ? 64 : 32) != 0 ? arithmetic(0, target, {}) : refuse();
      }
      case 0xC3: return effect_.deciders.push_back({value_of(rsp), 8});
      case 0xC6:
      case 0xC7: return group() == 0 ? flow({}, {operand(size_, immediate())}) : refuse();
      case 0xC9: return flow({{value_of(rbp), 8}}, {general_register(rbp)});
      case 0xE8: return push({});
      case 0xE9:
      case 0xEB: return;
      case 0xF6:
      case 0xF7: return decode_unary();
      case 0xFF: {
        const unsigned kind = group();
        if (kind != 2 && kind != 4) refuse();
        const Stretch target = operand(8);
        effect_.deciders.push_back(target);
        return kind == 2 ? push({}) : void();
      }
      default: refuse();
    }
  }

  void move_in(Stretch source) { flow({source}, {general(other_, size_)}); }

  // test, not, neg, and then multiplications and divisions.
  void decode_unary() {
    const unsigned kind = group();
    if (kind == 1 || (kind >= 4 && size_ < 4)) refuse();
    const Stretch value = operand(size_, kind == 0 ? immediate() : 0);
    if (kind == 2) return flow({value}, {value});
    if (kind < 4) return arithmetic(kind == 0 ? 7 : 0, value, {});
    flow({value, general(rax, size_), kind >= 6 ? general(rdx, size_) : Stretch{}},
         {general(rax, size_), general(rdx, size_), status_flags});
    if (kind >= 6) append(effect_.deciders, effect_.reads);
  }

  void decode_second(unsigned op) {
    if (op == 0x1F || (op == 0x1E && next() == 0xFA)) return;
    if (op / 16 == 8) return effect_.deciders.push_back(status_flags);
    if (op / 16 == 9) return flow({status_flags}, {operand(1)});
    if (prefix_ <= 0x66 && has(std::array{0xB6U, 0xB7U, 0xBEU, 0xBFU}, op))
      return move_in(operand(1 + op % 2));
    if (prefix_ > 0x66 || (op != 0xAF && op / 16 != 4)) return decode_float(op);
    const Stretch source = operand(size_);
    const Stretch target = general(other_, size_);
    return op == 0xAF ? arithmetic(0, target, source) : flow({source, target, status_flags}, {target});
  }

  void decode_float(unsigned op) {
    const std::uint64_t width = prefix_ == 0xF2 ? 8 : prefix_ == 0xF3 ? 4 : 16;
    const std::uint64_t whole = size_ == 8 ? 8 : 4;
    const auto number = [&](std::uint64_t size) { return operand(size, 0, true); };
    // A load from memory clears the rest of the register.
    const auto load = [&](Stretch source, bool clears) {
      flow({source}, {float_register(other_, clears ? 16 : width)});
    };
    const auto store = [&](Stretch target) { flow({float_register(other_, target.size)}, {target}); };
    if (op == 0x10 || op == 0x28) {
      const Stretch source = number(width);
      return load(source, source.start < first_register);
    }
    if (op == 0x11 || op == 0x29) return store(number(width));
    if (prefix_ == 0x66 && op == 0x6E) return load(operand(whole), true);
    if (prefix_ == 0x66 && op == 0x7E) return store(operand(whole));
    if (prefix_ == 0xF3 && op == 0x7E) return load(number(8), true);
    if (width < 16 && op == 0x2A) return load(operand(whole), false);
    if (width < 16 && op == 0x2C) return move_in(number(width));
    const bool compares = width == 16 && op / 2 == 0x17;
    const bool is_xor = (prefix_ == 0x66 && op == 0xEF) || (width == 16 && op == 0x57);
    if (!compares && !is_xor && (width == 16 || !has(std::array{0x58U, 0x59U, 0x5AU, 0x5CU, 0x5EU}, op)))
      refuse();
    const Stretch source = number(!compares ? width : prefix_ == 0x66 ? 8 : 4);
    const Stretch target = float_register(other_, source.size);
    if (op == 0x5A) return flow({source}, {float_register(other_, 12 - width)});
    if (is_xor && source == target) return flow({}, {target});
    flow({source, target}, {compares ? status_flags : target});
  }

  std::string_view code_;
  const X86State& state_;
  Effect effect_;
  std::size_t at_ = 0;
  std::uint64_t segment_ = 0;
  unsigned prefix_ = 0;
  unsigned rex_ = 0;
  std::uint64_t size_ = 4;
  unsigned other_ = 0;
};

}  // namespace

std::optional<Effect> effect_of(std::string_view code, const X86State& state) try {
  return X86Decoder(code, state).decode();
} catch (const std::out_of_range&) {
  return std::nullopt;
}

}  // namespace grader
