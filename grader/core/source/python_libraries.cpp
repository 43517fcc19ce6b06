#include "source/python_libraries.hpp"

#include <re2/re2.h>

#include <set>

#include "source/source_file.hpp"
#include "source/tokens.hpp"

namespace grader {
namespace {

// Each is "module", or "module:package".
constexpr std::string_view window_libraries =
    "tkinter pygame pgzrun:pgzero pyglet arcade kivy PyQt5 PyQt6 PySide2 PySide6 wx:wxPython customtkinter "
    "easygui PySimpleGUI ttkbootstrap";
constexpr std::string_view other_libraries =
    "numpy pandas matplotlib mpl_toolkits:matplotlib pylab:matplotlib scipy seaborn sklearn:scikit-learn "
    "skimage:scikit-image statsmodels sympy mpmath numba networkx polars pyarrow xarray h5py openpyxl xlrd "
    "plotly altair bokeh folium geopandas shapely datascience PIL:pillow cv2:opencv-python imageio torch "
    "torchvision tensorflow keras jax xgboost nltk spacy Bio:biopython astropy requests bs4:beautifulsoup4 "
    "lxml yaml:PyYAML dateutil:python-dateutil pytz tabulate prettytable tqdm colorama termcolor rich emoji "
    "pyfiglet inflect cowsay fpdf:fpdf2 pyperclip pyinputplus sortedcontainers flask django jinja2 "
    "sqlalchemy pydantic cs50 pytest hypothesis IPython:ipython ipywidgets otter:otter-grader";

// Every Python has these, so none is asked about them. One that is left out only costs the asking.
constexpr std::string_view usual_modules =
    "__future__ abc argparse array ast base64 bisect builtins calendar cmath collections contextlib copy csv "
    "dataclasses datetime decimal difflib doctest enum fileinput fractions functools getpass glob hashlib "
    "heapq "
    "importlib inspect io itertools json locale logging math numbers operator os pathlib pickle platform "
    "pprint "
    "queue random re secrets shutil signal statistics string struct subprocess sys tempfile textwrap "
    "threading "
    "time timeit traceback turtle types typing unicodedata unittest uuid warnings";

std::optional<std::string> package_among(std::string_view libraries, std::string_view module) {
  for (const std::string& each : words_of(libraries)) {
    const auto names = split(each, ':');
    if (names.front() == module) return std::string(names.back());
  }
  return std::nullopt;
}

void add_imports(std::string_view text, const Syntax& syntax, std::set<std::string>& modules) {
  if (!contains(text, "import")) return;
  const Tokens code = code_of(tokenize(text, syntax));
  const auto past_dotted_name = [&](std::size_t at) {
    while (text_at(code, at) == "." || (text_at(code, at + 1) == "." && text_at(code, at) != "import")) ++at;
    return text_at(code, at) == "import" ? at : at + 1;
  };
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].text == "from" && text_at(code, past_dotted_name(i + 1)) == "import") {
      modules.emplace(text_at(code, i + 1));
      i = past_dotted_name(i + 1);
      continue;
    }
    for (bool has_more = code[i].text == "import"; has_more; has_more = text_at(code, i) == ",") {
      modules.emplace(text_at(code, i + 1));
      i = past_dotted_name(i + 1);
      if (text_at(code, i) == "as") i += 2;
      if (text_at(code, i) != ",") --i;
    }
  }
}

}  // namespace

void note_imports(Submission& submission, const Suite& suite) {
  constexpr std::size_t most_modules = 60;
  Language& language = submission.language;
  if (language.imports != Imports::modules) return;
  std::set<std::string> modules;
  Strings own = words_of(usual_modules);
  const auto add_own = [&](const std::string& path) {
    for (const std::string_view part : split(path, '/')) own.push_back(without_extension(part));
  };
  const auto add_files = [&](const FileSet& files) {
    for (const auto& [name, bytes] : files) {
      if (extension_of(script_name(name)) != ".py") continue;
      add_own(name);
      add_imports(read_source(bytes, suite.encoding).text, language.syntax, modules);
    }
  };
  for (const auto& [name, file] : submission.files) {
    add_own(name);
    add_imports(file.text, language.syntax, modules);
  }
  add_files(suite.provided_files);
  for (const TestSet& set : suite.test_sets) {
    add_files(set.files);
    if (set.framework == "pytest") modules.emplace("pytest");
  }
  for (const Case& each : suite.cases) {
    if (each.snippet && !each.test_set) add_imports(each.snippet->text, language.syntax, modules);
  }
  std::ranges::for_each(suite.submission, add_own);

  // A notebook is given a stand-in for IPython.
  const bool has_a_notebook =
      std::ranges::any_of(submission.files, [](const auto& file) { return !file.second.cells.empty(); });
  static const RE2 plain_name(R"([A-Za-z_]\w{0,60})");
  for (const std::string& module : modules) {
    const bool is_outside = module == "IPython" ? !has_a_notebook : package_of(module) || !has(own, module);
    if (is_outside && RE2::FullMatch(module, plain_name) && language.imported.size() < most_modules)
      language.imported.push_back(module);
  }
  const auto least = suite.requirements.versions.find(language.name);
  if (!language.imported.empty() && least != suite.requirements.versions.end())
    language.least_version = least->second;
}

std::optional<std::string> package_of(std::string_view module) {
  const auto package = package_among(other_libraries, module);
  return package ? package : package_among(window_libraries, module);
}

std::string script_to_run(const std::string& notebook) {
  const std::string stem = without_extension(base_name(notebook));
  const bool is_taken = package_of(stem) || has(words_of(usual_modules), stem);
  return without_extension(notebook) + (is_taken ? "_notebook.py" : ".py");
}

bool is_a_window_library(std::string_view module) {
  return package_among(window_libraries, module).has_value();
}

}  // namespace grader
