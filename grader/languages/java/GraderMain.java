package grader_support;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Starts a program as the launcher of JDK 25 does, where main() need not be static or take anything. */
public final class GraderMain {
  private GraderMain() {}

  private static Method find(Class<?> program, Class<?>... parameters) {
    for (Class<?> owner = program; owner != null; owner = owner.getSuperclass()) {
      try {
        return owner.getDeclaredMethod("main", parameters);
      } catch (NoSuchMethodException absent) {
        continue;
      }
    }
    return null;
  }

  public static void call(Class<?> program, String[] arguments) throws ReflectiveOperationException {
    Method main = find(program, String[].class);
    Object[] given = main == null ? new Object[0] : new Object[] {arguments};
    if (main == null && (main = find(program)) == null)
      throw new NoSuchMethodException("main");
    Object self = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> maker = program.getDeclaredConstructor();
      maker.setAccessible(true);
      self = maker.newInstance();
    }
    main.setAccessible(true);
    main.invoke(self, given);
  }
}
