import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Writes values for steps_agent.c. No method of the program's own is called, since that could change what it
 * does.
 */
public final class GraderSteps {
  private static final int MOST_ITEMS = 20;
  private static final int MOST_LETTERS = 60;
  private static final int ENOUGH = 140;

  private GraderSteps() {}

  private static String quoted(CharSequence text, char quote) {
    StringBuilder out = new StringBuilder().append(quote);
    for (int i = 0; i < Math.min(text.length(), MOST_LETTERS); ++i) {
      char letter = text.charAt(i);
      int known = "\n\t\r\\".indexOf(letter);
      if (known >= 0 || letter == quote)
        out.append('\\').append(known >= 0 ? "ntr\\".charAt(known) : quote);
      else if (letter < ' ' || Character.isSurrogate(letter))
        out.append("\\u").append(Integer.toHexString(0x10000 + letter), 1, 5);
      else
        out.append(letter);
    }
    return out.append(quote).append(text.length() > MOST_LETTERS ? "..." : "").toString();
  }

  /** Null unless it is an array or one of the library's collections. */
  private static Collection<?> itemsOf(Object value) {
    if (value == null || !value.getClass().isArray() && value.getClass().getClassLoader() != null)
      return null;
    if (!value.getClass().isArray())
      return value instanceof Map       ? ((Map<?, ?>) value).entrySet()
          : value instanceof Collection ? (Collection<?>) value
                                        : null;
    return new AbstractList<Object>() {
      @Override
      public Object get(int index) {
        return Array.get(value, index);
      }

      @Override
      public int size() {
        return Array.getLength(value);
      }
    };
  }

  private static List<Field> fieldsOf(Class<?> type, boolean statics) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; owner != null && owner.getClassLoader() != null;
         owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        int kind = field.getModifiers();
        boolean isConstant = statics && Modifier.isFinal(kind)
            && (field.getType().isPrimitive() || field.getType() == String.class);
        if (Modifier.isStatic(kind) == statics && !isConstant && !field.isSynthetic()
            && field.trySetAccessible())
          fields.add(field);
      }
    }
    return fields;
  }

  private static String part(Object value, int room) throws IllegalAccessException {
    String text =
        room < 0 && value != null && (itemsOf(value) != null || value.getClass().getClassLoader() != null)
        ? "..."
        : show(value, room);
    return text != null ? text : value.getClass().getSimpleName();
  }

  private static String joined(Collection<?> parts, Object owner, int room) throws IllegalAccessException {
    StringBuilder out = new StringBuilder();
    int index = 0;
    for (Object each : parts) {
      out.append(index == 0 ? "" : ", ");
      if (index++ == MOST_ITEMS || out.length() > room)
        return out.append("...").toString();
      int rest = Math.min(room - out.length(), room * 2 / 3) - 4;
      if (each instanceof Field)
        out.append(((Field) each).getName()).append('=').append(part(((Field) each).get(owner), rest));
      else if (owner instanceof Map)
        out.append(part(((Map.Entry<?, ?>) each).getKey(), rest))
            .append('=')
            .append(part(((Map.Entry<?, ?>) each).getValue(), rest));
      else
        out.append(part(each, rest));
    }
    return out.toString();
  }

  /** Null for what is not data, such as a Scanner. */
  private static String show(Object value, int room) throws IllegalAccessException {
    if (value == null)
      return "null";
    if (value instanceof Enum)
      return ((Enum<?>) value).name();
    Collection<?> items = itemsOf(value);
    if (items != null)
      return value instanceof Map ? "{" + joined(items, value, room) + "}"
                                  : "[" + joined(items, value, room) + "]";
    if (value.getClass().getClassLoader() != null)
      return value.getClass().isSynthetic() ? null
                                            : value.getClass().getSimpleName() + "("
              + joined(fieldsOf(value.getClass(), false), value, room) + ")";
    if (value instanceof Character)
      return quoted(value.toString(), '\'');
    if (value instanceof CharSequence)
      return quoted((CharSequence) value, '"');
    String text = value instanceof Number || value instanceof Boolean ? value.toString() : null;
    return text != null && text.length() > ENOUGH ? "(a huge number)" : text;
  }

  public static String variable(String name, Object value) throws IllegalAccessException {
    String text = show(value, ENOUGH);
    Collection<?> items = value instanceof Map ? null : itemsOf(value);
    int size = value instanceof String ? ((String) value).length() : items == null ? -1 : items.size();
    return text == null ? "" : "\t" + name + "\t" + text + "\t" + size;
  }

  /**
   * The virtual machine keeps a boolean or a char as an int, and these two serve for every primitive type.
   */
  public static String whole(String name, char type, long value) throws IllegalAccessException {
    return type == 'Z' ? variable(name, value != 0)
        : type == 'C'  ? variable(name, (char) value)
                       : variable(name, value);
  }

  public static String fraction(String name, char type, double value) throws IllegalAccessException {
    return type == 'F' ? variable(name, (float) value) : variable(name, value);
  }

  public static String statics(Class<?> owner) throws IllegalAccessException {
    StringBuilder out = new StringBuilder();
    for (Field field : fieldsOf(owner, true)) out.append(variable(field.getName(), field.get(null)));
    return out.toString();
  }

  public static void flush() {
    System.out.flush();
  }
}
