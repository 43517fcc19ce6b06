// The only file that knows of JavaScript. web/src/worker/judge.ts is its other side.

#include <emscripten/bind.h>

#include "text/error.hpp"
#include "web/self_check.hpp"

namespace grader {
namespace {

using emscripten::val;

val to_script(std::string_view bytes) {
  return val::global("Uint8Array")
      .new_(
          emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const unsigned char*>(bytes.data())));
}

val to_script(const FileSet& files) {
  val map = val::global("Map").new_();
  for (const auto& [name, bytes] : files) map.call<void>("set", name, to_script(bytes));
  return map;
}

FileSet files_from(const val& map) {
  FileSet files;
  for (const val& entry : emscripten::vecFromJSArray<val>(val::global("Array").call<val>("from", map)))
    files[entry[0].as<std::string>()] = entry[1].as<std::string>();
  return files;
}

val to_script(const Start& start, std::size_t number) {
  Strings wanted = start.request.wanted_files;
  append(wanted, start.program.reports);
  Strings args = start.program.arguments;
  append(args, start.request.conditions.args);
  val object = val::object();
  object.set("number", start.program.role == Role::compiler ? 0 : number);
  object.set("executable", start.program.executable.native());
  object.set("args", val::array(args));
  object.set("environment", val::array(start.environment));
  object.set("readable", val::array(Strings(start.program.readable.begin(), start.program.readable.end())));
  object.set("files", to_script(start.request.conditions.files));
  object.set("wanted", start.request.want_all_files ? val::null() : val::array(wanted));
  object.set("milliseconds", static_cast<double>(start.request.conditions.limits.time));
  object.set("memory", static_cast<double>(start.request.conditions.limits.memory));
  return object;
}

Finish finish_from(const val& object) {
  const int signal = object["signal"].as<int>();
  return {signal == 0 ? Ending(Exited{object["status"].as<int>()}) : Signalled{signal},
          files_from(object["files"])};
}

std::optional<std::size_t> unless_zero(std::size_t number) {
  return number == 0 ? std::nullopt : std::optional(number);
}

// JSON, with "refusal" for what the student can mend.
std::string answer(const std::function<Json()>& work) {
  try {
    return work().dump();
  } catch (const Error& error) {
    return Json{{"refusal", json_text(capitalised(error.what()) + ".")}}.dump();
  }
}

std::unique_ptr<SelfCheck> task;

std::string open_task(const std::string& sealed_suite, const val& run) {
  return answer([&] {
    task = std::make_unique<SelfCheck>(sealed_suite, [run](const Start& start, Dialogue& dialogue) {
      return finish_from(
          run(to_script(start, task->runs()), val(&dialogue, emscripten::allow_raw_pointers())));
    });
    return Json::object();
  });
}

std::string take(const val& files) {
  return answer([&] { return task->take(files_from(files)); });
}

std::string read_files_of(const val& files) {
  return answer([&] { return task->read(files_from(files)); });
}

std::string name_for_text(const std::string& text) { return task->name_for(text); }

std::string check(std::size_t stuck_run, const val& on_progress) {
  return answer([&] {
    return task->check(unless_zero(stuck_run),
                       [&](std::size_t done, std::size_t all) { on_progress(done, all); });
  });
}

std::string play(const std::string& case_name, const val& lines, unsigned secret, std::size_t stuck_run) {
  return answer([&] {
    return task->play(case_name, emscripten::vecFromJSArray<std::string>(lines), secret,
                      unless_zero(stuck_run));
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(grader) {
  using emscripten::optional_override;
  emscripten::class_<Dialogue>("Dialogue")
      .function("print",
                optional_override([](Dialogue& self, const std::string& bytes) { self.print(bytes); }))
      .function("complain",
                optional_override([](Dialogue& self, const std::string& bytes) { self.complain(bytes); }))
      .function("read", optional_override([](Dialogue& self) { return to_script(self.read()); }))
      .function("look", optional_override([](Dialogue& self, double used, std::size_t memory) {
                  self.look(static_cast<Milliseconds>(used), memory);
                }))
      .function("measure", optional_override([](Dialogue& self, double used, std::size_t memory) {
                  self.measure(static_cast<Milliseconds>(used), memory);
                }))
      .function("timeOfDay", &Dialogue::time_of_day)
      .function("timeSinceStart", &Dialogue::time_since_start)
      .function("clockReadings", &Dialogue::clock_readings)
      .function("pause", &Dialogue::pause)
      .function("oversleep", &Dialogue::oversleep)
      .function("noteFileSize", &Dialogue::note_file_size)
      .function("doubt", &Dialogue::doubt)
      .function("lack", &Dialogue::lack)
      .function("isStopped", &Dialogue::is_stopped);
  emscripten::function("open", &open_task);
  emscripten::function("take", &take);
  emscripten::function("read", &read_files_of);
  emscripten::function("nameFor", &name_for_text);
  emscripten::function("check", &check);
  emscripten::function("play", &play);
}

}  // namespace grader
