package grader_support;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs a program's cases in one virtual machine, each on a new thread with its classes loaded afresh. Only
 * for a program that isolation.cpp has found unable to keep anything. See shim/server.h.
 */
public final class GraderHost implements Runnable {
  static final int IN_DOUBT = -1;
  private static final int MOST_PARKED = 24;
  private static final long STACK_BYTES = 8L << 20;
  private static final SynchronousQueue<Integer> ENDINGS = new SynchronousQueue<>();
  private static volatile int parked;

  /** The folder of classes, the main one, and the program's own arguments. */
  private final String[] words;

  private GraderHost(String[] words) {
    this.words = words;
  }

  static native void awaitCase(boolean isWornOut);

  static native void endCase(int status);

  private static final class Loader extends ClassLoader {
    private final String folder;

    Loader(String folder) {
      this.folder = folder;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> known = findLoadedClass(name);
      File file = new File(folder, name.replace('.', '/').concat(".class"));
      if (known != null || name.startsWith("java.") || !file.isFile())
        return known != null ? known : super.loadClass(name, resolve);
      try (FileInputStream stream = new FileInputStream(file)) {
        byte[] code = stream.readAllBytes();
        return defineClass(name, code, 0, code.length);
      } catch (IOException error) {
        throw new ClassNotFoundException(name, error);
      }
    }
  }

  private static void report(int status) {
    try {
      ENDINGS.put(status);
    } catch (InterruptedException error) {
      Runtime.getRuntime().halt(1);
    }
  }

  /**
   * In place of System.exit(). It never returns, since an exception would run the program's `finally`
   * blocks.
   */
  public static void exit(int status) {
    ++parked;
    report(status & 0xFF);
    while (true) LockSupport.park();
  }

  @Override
  public void run() {
    int status = IN_DOUBT;
    try {
      Method main = new Loader(words[0]).loadClass(words[1]).getMethod("main", String[].class);
      if (Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class) {
        main.setAccessible(true);
        main.invoke(null, (Object) Arrays.copyOfRange(words, 2, words.length));
        status = 0;
      }
    } catch (ReflectiveOperationException | LinkageError uncaught) {
      // A launch of its own will show that with the right trace.
    } finally {
      report(status);
    }
  }

  /** A new one each time, since a program may close it. */
  private static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
    FileDescriptor made = new FileDescriptor();
    Field field = FileDescriptor.class.getDeclaredField("fd");
    field.setAccessible(true);
    field.setInt(made, number);
    return made;
  }

  /** As this version of Java makes its own. */
  private static PrintStream screen(int number, String name) throws ReflectiveOperationException {
    String encoding = System.getProperty("sun.".concat(name), System.getProperty(name));
    for (Method maker : System.class.getDeclaredMethods()) {
      if (!maker.getName().equals("newPrintStream"))
        continue;
      maker.setAccessible(true);
      return (PrintStream) maker.invoke(null, new FileOutputStream(descriptor(number)), encoding);
    }
    throw new NoSuchMethodException("newPrintStream");
  }

  public static void main(String[] words) throws ReflectiveOperationException, InterruptedException {
    System.load(System.getenv("GRADER_SHIM"));
    while (true) {
      System.setIn(new BufferedInputStream(new FileInputStream(descriptor(0))));
      System.setOut(screen(1, "stdout.encoding"));
      System.setErr(screen(2, "stderr.encoding"));
      awaitCase(parked >= MOST_PARKED);
      new Thread(null, new GraderHost(words), "main", STACK_BYTES).start();
      endCase(ENDINGS.take());
    }
  }
}
