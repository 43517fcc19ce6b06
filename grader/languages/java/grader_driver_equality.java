package grader_support;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Asks a value's own `equals` about an edited copy of it. See judge/value_edits.hpp. */
public final class grader_driver_equality {
  private grader_driver_equality() {}

  public static boolean equalsWhenEdited(Object value) throws IOException, ReflectiveOperationException {
    Object one = value;
    Object other = value;
    for (String edit : Files.readAllLines(Paths.get(".grader-edits"))) {
      one = edit.equals("versus") ? other : one;
      other = edit.equals("versus") ? value : edited(other, edit.split("\t", -1), 2);
    }
    return Objects.deepEquals(one, other);
  }

  private static Object edited(Object value, String[] edit, int step) throws ReflectiveOperationException {
    if (step == edit.length)
      return edit[0].equals("copy") ? copy(value, edit, step) : replacement(value, edit[0], edit[1]);
    if (!Character.isDigit(edit[step].charAt(0)))
      return copy(value, edit, step);
    Object[] items = value instanceof List ? ((List<?>) value).toArray() : ((Object[]) value).clone();
    int index = Integer.parseInt(edit[step]);
    items[index] = edited(items[index], edit, step + 1);
    return value instanceof List ? new ArrayList<>(Arrays.asList(items)) : items;
  }

  private static Object replacement(Object value, String kind, String text)
      throws ReflectiveOperationException {
    Class<?> type = value.getClass();
    if (kind.equals("literal"))
      return type.getMethod("valueOf", String.class).invoke(null, text);
    if (kind.equals("unknown"))
      return null;
    byte[] bytes = new BigInteger("01".concat(text), 16).toByteArray();
    String letters = new String(bytes, 1, bytes.length - 1, StandardCharsets.UTF_8);
    return value instanceof Character ? (Object) letters.charAt(0) : letters;
  }

  /** No constructor runs, since it may count its objects or put its arguments in order. */
  private static Object copy(Object value, String[] edit, int step) throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object twin =
        unsafe.getMethod("allocateInstance", Class.class).invoke(instance.get(null), value.getClass());
    for (Class<?> type = value.getClass(); type != Object.class; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()))
          continue;
        field.setAccessible(true);
        boolean isEdited = step < edit.length && field.getName().equals(edit[step]);
        field.set(twin, isEdited ? edited(field.get(value), edit, step + 1) : field.get(value));
      }
    }
    return twin;
  }
}
