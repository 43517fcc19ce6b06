package grader_support;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes any Java value as a literal. See model/value.hpp. */
final class grader_driver_values {
  private static final int DEEPEST_FIELD = 150;

  /** What is shown has no types and no fields, and few digits, since right programs differ in the last. */
  private final boolean isShown;
  private final Map<Object, Integer> open = new IdentityHashMap<>();
  private int objectsLeft = 100_000;

  grader_driver_values(boolean isShown) {
    this.isShown = isShown;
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

  private String real(Number value) {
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

  private String typed(String name, String literal) {
    return isShown ? literal : "@java." + name + " " + literal;
  }

  String result(Object value) {
    return value instanceof Integer || value instanceof Long || value instanceof Character
            || value instanceof Boolean
        ? typed("primitive", literal(value))
        : literal(value);
  }

  String literal(Object value) {
    if (value instanceof Double || value instanceof Float)
      return real((Number) value);
    if (value == null || value instanceof Boolean
        || (value instanceof Number && value.getClass().getModule().isNamed()))
      return String.valueOf(value);
    if (value instanceof Character)
      return quoted(value.toString(), '\'');
    if (value instanceof CharSequence)
      return typed("String", quoted(value.toString(), '"'));
    if (value instanceof Optional)
      return literal(((Optional<?>) value).orElse(null));

    List<String> items = new ArrayList<>();
    if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); ++i) items.add(literal(Array.get(value, i)));
    } else if (value instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet())
        items.add(literal(entry.getKey()) + ": " + literal(entry.getValue()));
    } else if (value instanceof Collection) {
      for (Object item : (Collection<?>) value) items.add(literal(item));
    } else {
      return object(value);
    }
    if (!(value instanceof Map || value instanceof Set))
      return typed(value instanceof Collection ? "List" : "array", "[" + String.join(", ", items) + "]");
    Collections.sort(items);
    return typed(value instanceof Map ? "Map" : "Set", "{" + String.join(", ", items) + "}");
  }

  private String object(Object value) {
    Class<?> type = value.getClass();
    String text;
    try {
      text = String.valueOf(value.toString());
    } catch (RuntimeException | StackOverflowError error) {
      if (open.isEmpty())
        throw error;
      text = "";
    }
    text = text.startsWith(type.getName() + "@") ? "" : text;
    String fields = isShown ? "" : fieldsOf(value);
    if (text.isEmpty() && fields.isEmpty())
      return "?";
    String opener = !isShown && type.getSuperclass().getName().equals("java.lang.Record") ? "<=" : "<";
    return typed(type.getSimpleName(), opener + quoted(text, '"') + (isShown ? ">" : " {" + fields + "}>"));
  }

  private String fieldsOf(Object value) {
    if (open.size() > DEEPEST_FIELD || --objectsLeft < 0)
      return "";
    if (open.putIfAbsent(value, open.size()) != null)
      return "\"steps back\": " + (open.size() - open.get(value));
    List<String> fields = new ArrayList<>();
    for (Class<?> type = value.getClass(); !type.getModule().isNamed(); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic() || !field.trySetAccessible())
          continue;
        try {
          fields.add(quoted(field.getName(), '"') + ": " + literal(field.get(value)));
        } catch (IllegalAccessException error) {
          throw new IllegalStateException(error);
        }
      }
    }
    open.remove(value);
    return String.join(", ", fields);
  }
}
