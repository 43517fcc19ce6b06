#include "languages/java/isolation.hpp"

#include <re2/re2.h>

#include <map>

#include "languages/java/endless_loops.hpp"

namespace grader {
namespace {

// These keep nothing outside their own objects. A nested class counts as the one that it is in.
bool keeps_to_itself(std::string_view owner) {
  static const std::map<std::string, Strings, std::less<>> by_package{
      {"java/lang",
       words_of(R"(Object String StringBuilder StringBuffer CharSequence Math StrictMath Number Integer
         Long Short Byte Double Float Character Boolean Enum Record Comparable Iterable Cloneable AutoCloseable
         Runnable Throwable AssertionError IncompatibleClassChangeError)")},
      {"java/lang/invoke", words_of("StringConcatFactory LambdaMetafactory")},
      {"java/lang/runtime", words_of("ObjectMethods")},
      {"java/math", words_of("BigDecimal BigInteger MathContext RoundingMode")},
      {"java/text", words_of("DecimalFormat DecimalFormatSymbols NumberFormat")},
      {"java/security", words_of("SecureRandom")},
      {"java/nio/charset", words_of("StandardCharsets")},
      {"java/io", words_of(R"(PrintStream PrintWriter InputStream OutputStream Reader Writer InputStreamReader
         OutputStreamWriter BufferedReader BufferedWriter BufferedInputStream BufferedOutputStream File
         FileReader FileWriter FileInputStream FileOutputStream StreamTokenizer Serializable)")},
      {"java/util",
       words_of(R"(Scanner Random Arrays Collections Objects Optional OptionalInt OptionalDouble Locale
         Comparator Iterator ListIterator Collection List ArrayList LinkedList Vector Stack Queue Deque
         ArrayDeque PriorityQueue Map HashMap LinkedHashMap TreeMap Set HashSet LinkedHashSet TreeSet
         StringTokenizer StringJoiner)")},
      {"java/util/regex", words_of("Pattern Matcher")},
      {"java/util/stream", words_of("Stream IntStream DoubleStream LongStream")}};
  const std::size_t slash = owner.rfind('/');
  const std::string_view package = owner.substr(0, slash);
  const std::string_view name = owner.substr(slash + 1, owner.find('$') - slash - 1);
  const auto known = by_package.find(package);
  return owner.starts_with('[') || package == "java/util/function" ||
         (known != by_package.end() && (has(known->second, name) || name.ends_with("Exception")));
}

bool is_isolated(const ClassFile::Member& member, bool is_own) {
  const std::string& name = member.name;
  if (one_of(name, {"wait", "notify", "notifyAll", "intern", "setDefault", "deleteOnExit", "createTempFile",
                    "getStackTrace", "getProvider", "toURI", "toURL", "toPath", "getChannel"}) ||
      name.starts_with("parallel") ||
      (one_of(name, {"hashCode", "hash"}) && member.owner != "java/lang/String"))
    return false;
  if (member.owner == "java/lang/System")
    return one_of(name, {"in", "out", "err", "exit", "arraycopy", "lineSeparator", "getenv"});
  if (member.owner == "java/lang/Class")
    return one_of(name, {"getName", "getSimpleName", "desiredAssertionStatus"});
  if (member.owner == "java/util/stream/Collectors") return one_of(name, {"toList", "joining"});
  return is_own || keeps_to_itself(member.owner);
}

// No program can have a class of one of these names besides, since javac would refuse the two.
bool is_among(const Strings& ours, const std::string& name) {
  static const Strings nested = words_of(
      "grader_driver$grader_function grader_driver$grader_procedure "
      "GraderTrials$Stop GraderTrials$Loader GraderTrials$Screen GraderDraws$Plain GraderDraws$LocalRandom "
      "GraderDraws$Secure");
  return has(ours, name.substr(0, name.find('$'))) && (!contains(name, "$") || has(nested, base_name(name)));
}

bool orders_by_hash(const ClassFile::Member& member) {
  return one_of(member.owner, {"java/util/HashMap", "java/util/HashSet"}) ||
         (one_of(member.owner, {"java/util/Map", "java/util/Set"}) &&
          one_of(member.name, {"of", "ofEntries", "copyOf"}));
}

}  // namespace

std::optional<FileSet> isolated_classes(const FileSet& built, const Strings& ours) {
  std::map<std::string, ClassFile> classes;
  for (const auto& [path, bytes] : built) {
    if (!path.ends_with(".class")) continue;
    auto file = read_class_file(bytes);
    if (!file || file->name + ".class" != path || file->name.starts_with("java/") ||
        file->name.starts_with(host_class))
      return std::nullopt;
    classes.emplace(without_extension(path), std::move(*file));
  }
  FileSet isolated;
  bool uses_hash_order = false;
  bool makes_own_objects = false;
  for (const auto& [name, file] : classes) {
    // The library would call a finalizer later, and a server cannot read /proc.
    const auto is_telling = [](const std::string& text) {
      return text == "finalize" || contains(text, "/proc");
    };
    const auto is_known = [&](const std::string& parent) {
      return classes.contains(parent) || keeps_to_itself(parent);
    };
    const bool is_trusted = is_among(ours, name);
    if (!is_trusted &&
        (std::ranges::any_of(file.texts, is_telling) || !std::ranges::all_of(file.parents, is_known)))
      return std::nullopt;
    const bool is_ours = name.starts_with("grader_support/");
    std::string& bytes = isolated[name + ".class"] = built.at(name + ".class");
    AddedConstants added(file);
    for (const ClassFile::Member& member : file.members) {
      const bool is_own = classes.contains(member.owner) &&
                          !(has(ours, member.owner) && one_of(member.name, {"main", "call"}));
      if (!is_trusted && !is_isolated(member, is_own)) return std::nullopt;
      uses_hash_order = uses_hash_order || (!is_ours && orders_by_hash(member));
      makes_own_objects = makes_own_objects ||
                          (is_own && member.name == "<init>" && !member.owner.starts_with("grader_support/"));
      const bool asks_for_its_case = name == "grader_support/grader_driver" && member.name == "getenv";
      if (member.owner == "java/lang/System" && (member.name == "exit" || asks_for_its_case))
        bytes.replace(member.offset, 2, bytes_of(added.type(host_class)));
    }
    if (!is_ours) bytes = with_word_of_endless_loops(bytes, file, added);
    bytes = added.put_in(bytes);
  }
  // An object with no hash of its own gets one that depends on how many came before.
  if (uses_hash_order && makes_own_objects) return std::nullopt;
  return isolated;
}

bool shows_the_host(const std::string& written) {
  static const RE2 hash_or_trace(R"(@[0-9a-f]{4}|\n\tat |<local\d)", RE2::Latin1);
  return RE2::PartialMatch(written, hash_or_trace);
}

}  // namespace grader
