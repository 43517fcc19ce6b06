#include "source/compose.hpp"

#include "source/file_kinds.hpp"
#include "source/mentions.hpp"
#include "source/names.hpp"
#include "source/needed.hpp"
#include "source/source_file.hpp"

namespace grader {
namespace {

using Owner = SourceFile::Owner;

std::string stem_of(const std::string& name) {
  return lower(without_extension(base_name(without_txt(name))));
}

bool has_main(const Submission& source, const std::string& name) {
  return has_entry(code_of(tokenize(source.text_of(name), source.language.syntax)), source.language);
}

class Composer {
 public:
  Composer(const Submission& student, const Suite& suite)
      : student_(student),
        suite_(suite),
        folder_(folder_of(student.main())),
        entry_(student.main()),
        result_{student} {}

  void borrow(const Strings& student_files, const Submission& model) {
    if (model.language.name != source().language.name &&
        !(model.language.is_linked() && source().language.is_linked()))
      result_.lack = Built::Lack::same_language;
    for (const std::string& module : model.language.imported) {
      if (!has(source().language.imported, module)) source().language.imported.push_back(module);
    }
    Strings asked = suite_.submission;
    for (const auto& [name, file] : model.files) {
      if (suite_.submission.empty()) asked.push_back(base_name(name));
    }
    Strings replaced;
    for (const std::string& name : asked) {
      const auto own = handed_in_as(student_, asked, name);
      const auto models = handed_in_as(model, asked, name);
      const bool is_students = has(student_files, name);
      if (!is_students && own) source().files.erase(*own);
      if (!is_students) continue;
      if (models) replaced.push_back(*models);
      if (own && models == model.main()) entry_ = *own;
      if (!own && !(source().language.is_header(name) && suite_.starter_files.contains(name)))
        result_.absent_files.push_back(name);
    }
    if (!result_.absent_files.empty()) result_.lack = Built::Lack::file;

    // A name that nobody can guess keeps a student's #include from reading it.
    const std::string secret_folder = "." + digest_of(model.files) + "/";
    for (const auto& [name, file] : model.files) {
      if (has(replaced, name) || holds(base_name(name))) continue;
      const bool is_hidden = model.language.is_linked() && !model.language.is_header(name);
      const std::string placed = (is_hidden ? secret_folder : folder_) + base_name(name);
      add(placed, file, Owner::reference);
      if (name == model.main() && (!model.language.needs_entry || has_main(model, name))) entry_ = placed;
    }
  }

  void add_provided() {
    for (const auto& [name, bytes] : suite_.provided_files) {
      if (!belongs(name)) continue;
      add(folder_ + name, read_source(bytes, suite_.encoding), Owner::provided);
      const bool is_a_copy = name != base_name(name) && suite_.provided_files.contains(base_name(name));
      if (!is_a_copy && is_a_client(folder_ + name)) entry_ = folder_ + name;
    }
    for (const std::string& asked : suite_.submission) {
      if (holds(base_name(asked)) || (asked != base_name(asked) && !suite_.test_sets.empty())) continue;
      const auto own = handed_in_as(student_, suite_.submission, asked);
      if (!own && source().language.is_header(asked) && suite_.starter_files.contains(asked))
        add(folder_ + asked, read_source(suite_.starter_files.at(asked), suite_.encoding), Owner::provided);
      // Other files import or include it by the name that was asked for.
      const bool is_named = own && source().files.contains(*own) &&
                            extension_of(script_name(*own)) == extension_of(script_name(asked)) &&
                            std::ranges::any_of(source().files, [&](const auto& file) {
                              return is_named_by(source(), file.first, asked);
                            });
      if (is_named && (source().language.is_header(asked) || !source().language.is_linked()))
        add(folder_ + asked, source().files.at(*own), Owner::provided);
    }
  }

  void take_out_students_tests() {
    std::erase_if(source().files, [&](const auto& file) { return is_students_test(suite_, file.first); });
  }

  Composed finish() {
    if (source().files != student_.files) choose_units(source(), entry_);
    if (source().units.empty() && !source().files.empty() && !suite_.test_sets.empty())
      source().units = {source().files.begin()->first};
    if (source().units.empty()) result_.lack = Built::Lack::file;
    if (source().units.empty() && result_.absent_files.empty()) result_.absent_files = {suite_.first_asked()};
    return std::move(result_);
  }

 private:
  Submission& source() { return result_.source; }

  bool holds(const std::string& name) {
    return std::ranges::any_of(source().files, [&](const auto& file) {
      return base_name(script_name(file.first)) == script_name(name);
    });
  }

  bool is_named_by_student(const std::string& name) {
    return std::ranges::any_of(source().files, [&](const auto& file) {
      return file.second.is_students() && is_named_by(source(), file.first, name);
    });
  }

  bool belongs(const std::string& name) {
    const Language* language = language_of(suite_.languages, name);
    if (language == nullptr) return source().language.is_header(name);
    return language->name == source().language.name ||
           (language->is_linked() && source().language.is_linked());
  }

  void add(const std::string& name, SourceFile file, Owner owner) {
    file.owner = owner;
    source().files[name] = std::move(file);
    const Language* language = language_of(suite_.languages, name);
    if (language != nullptr && language->extends == source().language.name) source().language = *language;
  }

  // A provided library may have a main program too, for its own tests.
  bool is_a_client(const std::string& name) {
    const Language& language = source().language;
    if (language.needs_entry && !has_main(source(), name)) return false;
    if (language.is_linked() || (language.needs_entry && !has_main(student_, student_.main()))) return true;
    Strings modules = suite_.submission;
    append(modules, student_.units);
    const auto is_a_module = [&](const std::string& file) {
      return stem_of(file) != "main" && std::ranges::count(modules, stem_of(file), stem_of) > 0;
    };
    return !is_named_by_student(name) &&
           std::ranges::any_of(files_named_in(name, source().text_of(name), language), is_a_module);
  }

  const Submission& student_;
  const Suite& suite_;
  std::string folder_;
  std::string entry_;
  Composed result_;
};

}  // namespace

bool is_named_by(const Submission& source, const std::string& includer, const std::string& name) {
  return includer != name &&
         std::ranges::any_of(files_named_in(includer, source.text_of(includer), source.language),
                             [&](const std::string& named) {
                               return lower(base_name(named)) == lower(base_name(script_name(name)));
                             });
}

Composed compose(const Submission& student, const Suite& suite, const Target& target,
                 const Submission* model) {
  Composer composer(student, suite);
  composer.take_out_students_tests();
  if (target.student_files && model != nullptr) composer.borrow(*target.student_files, *model);
  composer.add_provided();
  return composer.finish();
}

void choose_units(Submission& source, const std::string& entry) {
  Strings units;
  for (const auto& [name, file] : source.files) {
    const auto includes_it = [&, &name = name, &file = file](const auto& other) {
      return (!file.is_secret() || other.second.is_secret()) && is_named_by(source, other.first, name);
    };
    if (!source.language.is_header(name) &&
        !(source.language.is_linked() && std::ranges::any_of(source.files, includes_it)))
      units.push_back(name);
  }
  std::stable_partition(units.begin(), units.end(), [&](const std::string& unit) { return unit == entry; });
  // A class may be all in its header.
  if (units.empty() && source.files.contains(entry)) units = {entry};
  source.units = std::move(units);
}

std::optional<std::string> handed_in_as(const Submission& student, const Strings& all_asked,
                                        const std::string& asked) {
  const auto is_of_a_kind = [&](const std::string& name) {
    return student.language.is_header(name) == student.language.is_header(asked);
  };
  const auto is_asked_for = [&](const std::string& name) {
    return std::ranges::any_of(all_asked, [&](const std::string& each) {
      return is_of_a_kind(each) && stem_of(each) == stem_of(name);
    });
  };
  Strings unclaimed;
  Strings stems;
  for (const auto& [name, file] : student.files) {
    if (!is_of_a_kind(name)) continue;
    if (stem_of(name) == stem_of(asked)) return name;
    stems.push_back(stem_of(name));
    if (!is_asked_for(name)) unclaimed.push_back(name);
  }
  Strings lacking;
  std::ranges::copy_if(all_asked, std::back_inserter(lacking), [&](const std::string& each) {
    return is_of_a_kind(each) && !has(stems, stem_of(each));
  });
  for (const std::string& name : unclaimed) {
    // "board-game (1)" is board-game, and not board.
    const auto fit = [&](const std::string& each) {
      return contains(stem_of(name), stem_of(each)) ? each.size() : 0;
    };
    if (fit(asked) > 0 &&
        std::ranges::none_of(lacking, [&](const std::string& each) { return fit(each) > fit(asked); }))
      return name;
  }
  const bool is_the_only_one =
      lacking.size() == 1 && unclaimed.size() == 1 && !student.language.is_header(asked);
  return is_the_only_one ? std::optional(unclaimed.front()) : std::nullopt;
}

}  // namespace grader
