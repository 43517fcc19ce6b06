package grader_support;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the drivers of JUnit 4 and 5 share. See toolchain/test_events.hpp. */
final class grader_tests {
  private static final PrintStream PRINTED = System.out;
  private static final FileOutputStream EVENTS = new FileOutputStream(FileDescriptor.out);
  private static List<String> plan;
  private static boolean hasTimedOut;

  private grader_tests() {}

  static List<Class<?>> begin(String[] names) throws IOException, ClassNotFoundException {
    plan = Files.readAllLines(Paths.get(".grader-plan"));
    Files.delete(Paths.get(".grader-plan"));
    // A test that closes this stream would close ours too.
    System.setOut(new PrintStream(PRINTED, true, StandardCharsets.UTF_8) {
      @Override
      public void close() {
        flush();
      }
    });
    List<Class<?>> classes = new ArrayList<>();
    for (String name : names) {
      if (!isPassedOver(nameOf(name, "")))
        classes.add(Class.forName(name, false, grader_tests.class.getClassLoader()));
    }
    return classes;
  }

  /** With no package, since a student's editor may have chosen that. */
  static String nameOf(String type, String method) {
    return type.substring(type.lastIndexOf('.') + 1).replace('$', '.') + "." + method;
  }

  static boolean isPassedOver(String name) {
    return plan.contains(name);
  }

  static synchronized void tell(String... fields) {
    StringBuilder line = new StringBuilder("\n").append(plan.get(0));
    for (String field : fields) {
      String text = field == null ? "" : field.substring(0, Math.min(field.length(), 4000));
      line.append('\t').append(text.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n"));
    }
    PRINTED.flush();
    try {
      EVENTS.write(line.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  static void describe(String name, String type, String method) {
    tell("about", name, nameOf(type, "").split("\\.")[0] + ".java", "", "", method);
  }

  /**
   * A method of the tests that does not compile against the program leaves word, which no `catch` can hide.
   */
  private static boolean reportUnfit(String scope, String name) {
    String said = System.clearProperty("grader_unfit");
    if (said != null)
      tell(scope + "unfit", name, said.split("\t", -1)[0], said.split("\t", -1)[1]);
    return said != null;
  }

  static void end(String name) {
    reportUnfit("", name);
    tell("end", name);
    // The thread that JUnit gave up on would go on using the later tests' time and memory.
    if (hasTimedOut)
      Runtime.getRuntime().halt(1);
  }

  static void report(String scope, String name, Throwable thrown) {
    Throwable error = thrown instanceof ExceptionInInitializerError ? thrown.getCause() : thrown;
    if (reportUnfit(scope, name))
      return;
    hasTimedOut = String.valueOf(error.getMessage()).contains("timed out after");
    List<String> fields = new ArrayList<>(
        Arrays.asList(scope + (error instanceof AssertionError || hasTimedOut ? "fail" : "raise"), name,
            error.getClass().getName(), error.getMessage()));
    for (Throwable each : error.getCause() == null ? List.of(error) : List.of(error.getCause(), error)) {
      for (StackTraceElement frame : each.getStackTrace()) {
        if (fields.size() < 60 && frame.getModuleName() == null && !frame.getClassName().startsWith("org."))
          fields.addAll(Arrays.asList(frame.getFileName(), Integer.toString(frame.getLineNumber())));
      }
    }
    tell(fields.toArray(new String[0]));
  }

  static void finish() {
    tell("done");
    Runtime.getRuntime().halt(0);
  }
}
