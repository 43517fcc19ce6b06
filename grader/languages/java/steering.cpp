#include "languages/java/steering.hpp"

#include <re2/re2.h>

#include <array>
#include <set>
#include <stdexcept>

#include "languages/java/bytecode.hpp"
#include "source/tokens.hpp"
#include "toolchain/driver.hpp"

namespace grader {
namespace {

constexpr const char* draws_class = "grader_support/GraderDraws";
// Its name is as long as ThreadLocalRandom's, so one can be written over the other, in descriptors too.
constexpr const char* local_random = "grader_support/GraderDraws$LocalRandom";

std::string stand_in_for(std::string_view type) {
  if (type == "java/util/Random") return std::string(draws_class) + "$Plain";
  return type == "java/security/SecureRandom" ? std::string(draws_class) + "$Secure" : "";
}

bool is_maths_random(const ClassFile::Member& member) {
  return member.name == "random" && one_of(member.owner, {"java/lang/Math", "java/lang/StrictMath"});
}

// A fraction that goes to a multiplication, at once or through a local variable, travels as a token:
// GraderDraws.held() gives it, and times() takes it. Before any other use, plain() makes it a number.
class MethodSteerer {
 public:
  MethodSteerer(std::string code, const ClassFile& file, AddedConstants& added)
      : code_(std::move(code)), file_(file), added_(added), starts_(instruction_starts(code_)) {}

  std::string steered() {
    for (std::size_t i = 0; i + 1 < starts_.size(); ++i) steer_at(i);
    for (std::size_t i = 0; i + 1 < starts_.size(); ++i) {
      if (const auto slot = slot_of(i, fload, fload_0); slot && holding_.contains(*slot))
        follow(i, opcode(i) == fload || (opcode(i) >= fload_0 && opcode(i) < fload_0 + 4) ? "F" : "D");
    }
    return with_calls(steered_, file_, calls_);
  }

 private:
  // The loads, stores and multiplication of doubles follow those of floats.
  static constexpr std::size_t nop = 0, fload = 23, fload_0 = 34, fstore = 56, fstore_0 = 67, fmul = 106,
                               f2d = 141, d2f = 144, invokevirtual = 182, invokestatic = 184,
                               invokeinterface = 185, new_object = 187;

  [[nodiscard]] std::size_t opcode(std::size_t i) const { return number_at(code_, starts_.at(i), 1); }
  [[nodiscard]] std::size_t constant(std::size_t i) const { return number_at(code_, starts_[i] + 1); }
  // A token is the same as a float and as a double.
  [[nodiscard]] std::size_t after(std::size_t i) const {
    return i + (opcode(i + 1) == f2d || opcode(i + 1) == d2f ? 2 : 1);
  }
  [[nodiscard]] bool multiplies(std::size_t i) const { return opcode(i) == fmul || opcode(i) == fmul + 1; }

  [[nodiscard]] const ClassFile::Member& callee_of(std::size_t i) const {
    const auto found = std::ranges::find(file_.members, constant(i), &ClassFile::Member::index);
    return file_.members.at(static_cast<std::size_t>(found - file_.members.begin()));
  }

  [[nodiscard]] std::optional<std::size_t> slot_of(std::size_t i, std::size_t usual,
                                                   std::size_t brief) const {
    if (opcode(i) == usual || opcode(i) == usual + 1) return number_at(code_, starts_[i] + 1, 1);
    return opcode(i) >= brief && opcode(i) < brief + 8 ? std::optional((opcode(i) - brief) % 4)
                                                       : std::nullopt;
  }

  // How many values it takes from the stack to leave one there. Nothing for any other kind, such as a jump.
  [[nodiscard]] std::optional<std::size_t> operands(std::size_t i) const {
    // Constants and variables; elements; arithmetic; negation; bits; conversions; fields; lengths; casts.
    static constexpr std::array<std::array<std::size_t, 3>, 10> ranges{{{1, 45, 0},
                                                                        {46, 53, 2},
                                                                        {96, 115, 2},
                                                                        {116, 119, 1},
                                                                        {120, 131, 2},
                                                                        {133, 147, 1},
                                                                        {178, 178, 0},
                                                                        {180, 180, 1},
                                                                        {190, 190, 1},
                                                                        {192, 192, 1}}};
    for (const auto& [first, last, count] : ranges) {
      if (opcode(i) >= first && opcode(i) <= last) return count;
    }
    if (opcode(i) < invokevirtual || opcode(i) > invokeinterface) return std::nullopt;
    static const RE2 parameter(R"([(\[]*(?:L[^;]*;|\w))", RE2::Latin1);
    const std::string& descriptor = callee_of(i).descriptor;
    std::size_t count = opcode(i) == invokestatic ? 0 : 1;
    for (re2::StringPiece rest(descriptor); RE2::Consume(&rest, parameter);) ++count;
    return descriptor.ends_with(")V") ? std::nullopt : std::optional(count);
  }

  // The instruction that takes this one's value, or the first that cannot be seen past.
  [[nodiscard]] std::size_t user_of(std::size_t i) const {
    i = after(i);
    for (std::size_t above = 0;; ++i) {
      const auto taken = operands(i);
      if (!taken || *taken > above) return i;
      above = above + 1 - *taken;
    }
  }

  void call_after(std::size_t i, const char* name, const std::string& descriptor) {
    calls_[starts_[i + 1]] = added_.method(draws_class, name, descriptor);
  }

  void call_instead(std::size_t i, const char* name, const std::string& descriptor) {
    const std::size_t method = added_.method(draws_class, name, descriptor);
    steered_.replace(starts_[i], 3, bytes_of(invokestatic, 1) + bytes_of(method));
  }

  void follow(std::size_t i, const std::string& type) {
    const std::size_t user = user_of(i);
    // With a second factor, the first is not the size of the range.
    if (!multiplies(user) || multiplies(user_of(user)))
      return call_after(i, "plain", "(" + type + ")" + type);
    steered_[starts_[user]] = nop;
    call_after(user, "times", opcode(user) == fmul ? "(FF)F" : "(DD)D");
  }

  void steer_at(std::size_t i) {
    if (const std::string type = opcode(i) == new_object ? stand_in_for(file_.texts.at(constant(i))) : "";
        !type.empty())
      steered_.replace(starts_[i] + 1, 2, bytes_of(added_.type(type)));
    if (opcode(i) != invokevirtual && opcode(i) != invokestatic) return;
    const ClassFile::Member& callee = callee_of(i);
    if (callee.owner == "java/util/random/RandomGenerator" && callee.name == "getDefault")
      call_instead(i, "shared", "()Ljava/util/Random;");
    if (callee.owner == "java/security/SecureRandom" && callee.name.starts_with("getInstance"))
      call_after(i, "inPlaceOf", "(Ljava/security/SecureRandom;)Ljava/security/SecureRandom;");
    const bool is_generators = (callee.owner == local_random || !stand_in_for(callee.owner).empty()) &&
                               one_of(callee.name + callee.descriptor, {"nextDouble()D", "nextFloat()F"});
    if (!is_generators && !is_maths_random(callee)) return;
    const std::string type = callee.descriptor.substr(2);
    call_instead(i, type == "F" ? "heldFloat" : "held",
                 (is_generators ? "(Ljava/util/Random;)" : "()") + type);
    if (const auto slot = slot_of(after(i), fstore, fstore_0)) {
      holding_.insert(*slot);
    } else {
      follow(i, type);
    }
  }

  // Only the first is read, since `file_` does not have the constants that the second names.
  std::string code_;
  std::string steered_ = code_;
  const ClassFile& file_;
  AddedConstants& added_;
  std::vector<std::size_t> starts_;
  std::map<std::size_t, std::size_t> calls_;
  // The local variables that may have a token.
  std::set<std::size_t> holding_;
};

std::string steered_class(std::string bytes, const ClassFile& file) {
  AddedConstants added(file);
  if (const std::string parent = stand_in_for(file.parents.front()); !parent.empty())
    bytes.replace(file.end_of_constants + 4, 2, bytes_of(added.type(parent)));
  // These also serve a reference such as Math::random.
  for (const ClassFile::Member& member : file.members) {
    const bool is_shared =
        is_maths_random(member) || (member.owner == "java/util/Collections" &&
                                    member.name + member.descriptor == "shuffle(Ljava/util/List;)V");
    const std::string owner = is_shared                 ? draws_class
                              : member.name == "<init>" ? stand_in_for(member.owner)
                                                        : "";
    if (!owner.empty()) bytes.replace(member.offset, 2, bytes_of(added.type(owner)));
  }
  // From the last, so that those still to do stay where they are.
  for (auto at = file.codes.rbegin(); at != file.codes.rend(); ++at) {
    const std::size_t size = 6 + number_at(bytes, *at + 2, 4);
    bytes.replace(*at, size, MethodSteerer(bytes.substr(*at, size), file, added).steered());
  }
  return added.put_in(std::move(bytes));
}

}  // namespace

std::optional<Submission> with_our_generators(Submission source) {
  const auto may_draw = [&](const std::string& unit) {
    const Tokens code = code_of(tokenize(source.text_of(unit)));
    for (std::size_t i = 0; i < code.size(); ++i) {
      // An import alone draws nothing.
      if (text_at(code, i + 1) != ";" && one_of(code[i].text, {"random", "shuffle", "Random", "SecureRandom",
                                                               "ThreadLocalRandom", "RandomGenerator"}))
        return true;
    }
    return false;
  };
  if (std::ranges::none_of(source.units, may_draw)) return std::nullopt;
  source.files[source.units.emplace_back(std::string(draws_class) + ".java")] =
      generated_file(toolchain_file("java/GraderDraws.java"));
  return source;
}

std::optional<FileSet> steered_classes(const FileSet& built) try {
  if (!built.contains(std::string(draws_class) + ".class")) return std::nullopt;
  FileSet changed;
  for (const auto& [path, original] : built) {
    if (!path.ends_with(".class") || path.starts_with("grader_support/")) continue;
    const std::string bytes = replace_all(original, "java/util/concurrent/ThreadLocalRandom", local_random);
    const auto file = read_class_file(bytes);
    if (!file) return std::nullopt;
    if (std::string steered = steered_class(bytes, *file); steered != original)
      changed[path] = std::move(steered);
  }
  return changed;
} catch (const std::out_of_range&) {
  return std::nullopt;
}

}  // namespace grader
