#include "cli/cli.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <csignal>

#include "cli/command.hpp"
#include "os/installation.hpp"
#include "os/system_error.hpp"
#include "report/json.hpp"
#include "suite/writer.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

namespace po = boost::program_options;

std::vector<Command> all_commands() {
  return {check_command(),      batch_command(), review_command(), merge_command(),  term_command(),
          similarity_command(), init_command(),  record_command(), update_command(), import_command(),
          generate_command(),   audit_command(), hunt_command(),   export_command(), doctor_command()};
}

std::string long_name(const Option& option) { return option.name.substr(0, option.name.find(',')); }

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      "grader checks interactive console programs against the dialogue that a task asks for.\n\nUsage: "
      "grader COMMAND ...\n\nCommands:\n";
  for (const Command& command : commands) text += fmt::format("  {:<12}{}\n", command.name, command.summary);
  return text +
         "\nExample:\n  grader check lab1 main.cpp\n\n"
         "A SUITE is a folder, a YAML file, or the name of a bundled suite. `grader COMMAND --help` says "
         "more.\n"
         "`grader --schema` prints the JSON Schema of a suite.\n"
         "Exit status: 0 all is well, 1 the thing examined fell short, 2 the grader could not do its job.\n";
}

std::string help_for(const Command& command) {
  std::string text = fmt::format("grader {}: {}\n\nUsage:\n", command.name, command.summary);
  for (const std::string& usage : command.usage) text += fmt::format("  grader {} {}\n", command.name, usage);
  text += "\nOptions:\n";
  for (const Option& option : command.options) {
    const std::string letter = contains(option.name, ",") ? fmt::format("-{}, ", option.name.back()) : "";
    text += fmt::format("  {:<24}{}\n", fmt::format("{}--{} {}", letter, long_name(option), option.value),
                        option.help);
  }
  return text + fmt::format("\nExample:\n  grader {} {}\n", command.name, command.example);
}

void parse(const Command& command, Strings words, Invocation& call) {
  if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
    call.after_dashes = Strings(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  po::options_description known;
  Strings names;
  for (const Option& option : command.options) {
    names.push_back("--" + long_name(option));
    known.add_options()(option.name.c_str(), new po::untyped_value(option.value.empty()));
  }
  const auto file_with_a_dash = [&](Strings& rest) {
    std::vector<po::option> taken;
    if (!rest.front().starts_with('-') || !contains(rest.front(), ".") || !fs::exists(rest.front()))
      return taken;
    taken.emplace_back().value = {rest.front()};
    rest.erase(rest.begin());
    return taken;
  };
  try {
    // An abbreviation that works today would stop working when a longer option is added.
    const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    for (const po::option& found : po::command_line_parser(words)
                                       .options(known)
                                       .style(style)
                                       .extra_style_parser(file_with_a_dash)
                                       .run()
                                       .options) {
      append(found.string_key.empty() ? call.operands : call.options[found.string_key],
             found.value.empty() ? Strings{""} : found.value);
    }
  } catch (const po::unknown_option& error) {
    fail("{} has no option {}; {}", command.name, in_quotes(error.get_option_name()),
         suggest(error.get_option_name(), names));
  } catch (const po::error& error) {
    fail("{}; see `grader {} --help`", error.what(), command.name);
  }
}

int dispatch(const Strings& arguments, std::ostream& out, std::ostream& errors) {
  const std::vector<Command> commands = all_commands();
  if (arguments.empty()) {
    errors << overview(commands);
    return exit_could_not;
  }
  if (arguments[0] == "help" && arguments.size() > 1) return dispatch({arguments[1], "--help"}, out, errors);
  if (arguments[0] == "--schema") {
    out << dump(Json::parse(suite_schema()));
    return exit_well;
  }
  if (one_of(arguments[0], {"--help", "-h", "help", "--version"})) {
    out << (arguments[0] == "--version" ? fmt::format("grader {}\n", version()) : overview(commands));
    return exit_well;
  }
  const auto found = std::ranges::find(commands, arguments[0], &Command::name);
  if (found == commands.end()) {
    Strings names;
    for (const Command& command : commands) names.push_back(command.name);
    fail("there is no command {}; {}", in_quotes(arguments[0]), suggest(arguments[0], names));
  }
  Command command = *found;
  command.options.push_back({"help,h", "", "show this text"});
  Invocation call{command.name, {}, {}, {}, out, errors};
  parse(command, {arguments.begin() + 1, arguments.end()}, call);
  if (call.has_option("help")) {
    out << help_for(command);
    return exit_well;
  }
  const bool takes_a_command = contains(command.usage.back(), "-- COMMAND");
  if (call.after_dashes && !takes_a_command) append(call.operands, *call.after_dashes);
  if (call.operands.size() < command.least_operands || call.operands.size() > command.most_operands) {
    fail("usage: grader {0} {1}\n  for example: grader {0} {2}", command.name, command.usage.front(),
         command.example);
  }
  return command.run(call);
}

void prepare_process() {
  // Otherwise a file that we open could become stdout.
  for (int stream = 0; stream <= 2; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 16'384));
  ::setrlimit(RLIMIT_NOFILE, &files);
  // A write past `ulimit -f` should be an error with a message, not a death.
  std::signal(SIGXFSZ, SIG_IGN);
  own_executable();
}

}  // namespace

int run_cli(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& errors) {
  try {
    prepare_process();
    const int status = dispatch(arguments, out, errors);
    if (!out.flush()) fail_system("write the results");
    return status;
  } catch (const fs::filesystem_error& error) {
    errors << "grader: " << visible(error.path1().native()) << ": " << error.code().message() << "\n";
  } catch (const std::exception& error) {
    errors << "grader: " << visible_lines(error.what()) << "\n";
  }
  return exit_could_not;
}

}  // namespace grader
