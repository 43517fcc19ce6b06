package grader_support;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/**
 * Runs one snippet. See toolchain/driver.hpp for the report. It has a package of its own, where no class of a
 * student's hides one of Java's.
 */
public abstract class grader_driver {
  // java_driver.cpp fills these in: the snippets' package, and the instructor's classes.
  private static final String PREFIX = "{package}";
  private static final String INSTRUCTORS = "{classes}";
  private static String ending = "ended";

  public interface grader_function {
    Object call() throws Throwable;
  }

  public interface grader_procedure {
    void call() throws Throwable;
  }

  protected grader_driver() {}

  protected abstract void grader_run() throws Throwable;

  protected static void grader_returns(grader_function function) throws Throwable {
    ending = "returned\n" + new grader_driver_values(false).result(function.call());
  }

  protected static void grader_returns(grader_procedure procedure) throws Throwable {
    procedure.call();
  }

  protected static void show(Object value) {
    System.out.println(new grader_driver_values(true).literal(value));
  }

  /**
   * The machine raises some exceptions in the program's own frames, but then its class does not name them.
   */
  private static boolean isDeliberate(Throwable error) throws IOException {
    StackTraceElement[] frames = error.getStackTrace();
    if (frames.length == 0 || frames[0].getModuleName() != null
        || frames[0].getClassName().contains("grader_") || error instanceof UnsupportedOperationException)
      return false;
    try (InputStream file = grader_driver.class.getClassLoader().getResourceAsStream(
             frames[0].getClassName().replace('.', '/') + ".class")) {
      return file != null
          && new String(file.readAllBytes(), StandardCharsets.UTF_8)
                 .contains(error.getClass().getName().replace('.', '/'));
    }
  }

  private static String describe(Throwable error) throws IOException {
    StringBuilder text = new StringBuilder(isDeliberate(error) ? "thrown\n" : "raised\n");
    text.append(error.getClass().getName().replace('$', '.'));
    for (Class<?> base = error.getClass().getSuperclass(); base != null; base = base.getSuperclass())
      text.append('\t').append(base.getName().replace('$', '.'));
    text.append('\n').append(error.getMessage() == null ? "" : error.getMessage().replace('\n', ' '));
    for (StackTraceElement frame : error.getStackTrace()) {
      if (!frame.getClassName().startsWith("java"))
        text.append('\n').append(frame.getFileName()).append('\n').append(frame.getLineNumber());
    }
    return text.toString();
  }

  public static void main(String[] arguments) throws Exception {
    String name = PREFIX.concat("grader_case_").concat(System.getenv("GRADER_CASE"));
    ClassLoader loader = grader_driver.class.getClassLoader();
    loader.setClassAssertionStatus(name, true);
    for (String each : INSTRUCTORS.split(" ")) loader.setClassAssertionStatus(each, true);
    grader_driver snippet = (grader_driver) loader.loadClass(name).getDeclaredConstructor().newInstance();
    boolean hasFailed = false;
    try {
      snippet.grader_run();
    } catch (Throwable error) {
      ending = describe(error);
      hasFailed = true;
    }
    try (FileOutputStream report = new FileOutputStream(".grader-result")) {
      report.write(ending.concat("\n").getBytes(StandardCharsets.UTF_8));
    }
    if (hasFailed)
      System.exit(1);
  }
}
