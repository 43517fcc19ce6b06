import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/**
 * Runs one snippet. See toolchain/driver.hpp for the report. The collections are named in full, since a
 * student's class may have any of their names.
 */
abstract class grader_driver {
  interface Function {
    Object call() throws Throwable;
  }

  interface Procedure {
    void call() throws Throwable;
  }

  abstract void run() throws Throwable;

  static void returns(Function function) throws Throwable {
    report("returned\n" + literal(function.call(), false));
  }

  static void returns(Procedure procedure) throws Throwable {
    procedure.call();
  }

  static void show(Object value) {
    System.out.println(literal(value, true));
  }

  private static void report(String text) throws IOException {
    Files.write(Paths.get(".grader-result"), (text + "\n").getBytes(StandardCharsets.UTF_8));
  }

  private static String quoted(String text, char quote) {
    StringBuilder literal = new StringBuilder().append(quote);
    for (char c : text.toCharArray()) {
      if (c == quote || c == '\\')
        literal.append('\\');
      literal.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : c < ' ' ? String.format("\\x%02x", (int) c) : c);
    }
    return literal.append(quote).toString();
  }

  /** What is shown has few digits, since right programs differ in the last. */
  private static String real(Number value, boolean isShown) {
    double number = value.doubleValue() + 0.0;
    if (Double.isNaN(number))
      return "nan";
    if (Double.isInfinite(number))
      return number < 0 ? "-inf" : "inf";
    if (!isShown)
      return value instanceof Float ? value + "f" : Double.toString(number);
    return Double.toString(
        new BigDecimal(number).round(new MathContext(value instanceof Float ? 6 : 10)).doubleValue());
  }

  private static String literal(Object value, boolean isShown) {
    if (value instanceof Double || value instanceof Float)
      return real((Number) value, isShown);
    if (value == null || value instanceof Boolean || value instanceof Number)
      return String.valueOf(value);
    if (value instanceof Character)
      return quoted(value.toString(), '\'');
    if (value instanceof CharSequence)
      return quoted(value.toString(), '"');
    if (value instanceof java.util.Optional)
      return literal(((java.util.Optional<?>) value).orElse(null), isShown);

    java.util.List<String> items = new java.util.ArrayList<>();
    if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); ++i) items.add(literal(Array.get(value, i), isShown));
    } else if (value instanceof java.util.Map) {
      for (java.util.Map.Entry<?, ?> entry : ((java.util.Map<?, ?>) value).entrySet())
        items.add(literal(entry.getKey(), isShown) + ": " + literal(entry.getValue(), isShown));
    } else if (value instanceof java.util.Collection) {
      for (Object item : (java.util.Collection<?>) value) items.add(literal(item, isShown));
    } else {
      String text = value.toString();
      return text.startsWith(value.getClass().getName() + "@") ? "?" : "<" + quoted(text, '"') + ">";
    }
    boolean isOrdered = !(value instanceof java.util.Map || value instanceof java.util.Set);
    if (!isOrdered)
      java.util.Collections.sort(items);
    return (isOrdered ? "[" : "{") + String.join(", ", items) + (isOrdered ? "]" : "}");
  }

  private static void reportError(Throwable error) throws IOException {
    StringBuilder text = new StringBuilder("raised\n").append(error.getClass().getName().replace('$', '.'));
    for (Class<?> base = error.getClass().getSuperclass(); base != null; base = base.getSuperclass())
      text.append('\t').append(base.getName().replace('$', '.'));
    text.append('\n').append(error.getMessage() == null ? "" : error.getMessage().replace('\n', ' '));
    for (StackTraceElement frame : error.getStackTrace()) {
      if (!frame.getClassName().startsWith("java"))
        text.append('\n').append(frame.getFileName()).append('\n').append(frame.getLineNumber());
    }
    report(text.toString());
  }

  public static void main(String[] arguments) throws Exception {
    String name =
        grader_driver.class.getName().replace("grader_driver", "grader_case_") + System.getenv("GRADER_CASE");
    grader_driver snippet = (grader_driver) Class.forName(name).getDeclaredConstructor().newInstance();
    try {
      snippet.run();
    } catch (Throwable error) {
      reportError(error);
      System.exit(1);
    }
  }
}
