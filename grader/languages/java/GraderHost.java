package grader_support;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs the cases of many programs in one virtual machine, each on a new thread with its classes loaded
 * afresh. Only for a program that isolation.cpp has found unable to keep anything. See shim/server.h.
 */
public final class GraderHost implements Runnable {
  // The negatives of that file's events.
  static final int IN_DOUBT = -2;
  private static final int THREW = -3;
  private static final int ENDLESS = -4;
  private static final int MOST_PARKED = 24;
  private static final long STACK_BYTES = 8L << 20;
  private static final SynchronousQueue<Integer> ENDINGS = new SynchronousQueue<>();
  private static volatile int parked;
  private static volatile String variable;

  private final String[] arguments;

  private GraderHost(String[] arguments) {
    this.arguments = arguments;
  }

  static native void awaitCase(boolean isWornOut);

  static native void endCase(int status);

  private static final class Loader extends ClassLoader {
    private final Map<String, byte[]> files = new HashMap<>();

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> known = findLoadedClass(name);
      byte[] code = files.get(name.replace('.', '/').concat(".class"));
      return known != null ? known
          : code == null   ? super.loadClass(name, resolve)
                           : defineClass(name, code, 0, code.length);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
      return files.containsKey(name) ? new ByteArrayInputStream(files.get(name)) : null;
    }
  }

  /** The program must not find the file. */
  private static byte[] take(String name) throws IOException {
    File file = new File(name);
    if (!file.exists())
      return new byte[0];
    try (FileInputStream stream = new FileInputStream(file)) {
      return stream.readAllBytes();
    } finally {
      file.delete();
    }
  }

  private static String textIn(DataInputStream parcel) throws IOException {
    return new String(parcel.readNBytes(parcel.readInt()), StandardCharsets.UTF_8);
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
    park(status & 0xFF);
  }

  /** Called from a loop that endless_loops.cpp has proved it will never leave. */
  public static void endless() {
    park(ENDLESS);
  }

  /** In place of System.getenv(), for the driver, which asks only for its case. */
  public static String getenv(String name) {
    return variable.substring(name.length() + 1);
  }

  private static void park(int status) {
    ++parked;
    report(status);
    while (true) LockSupport.park();
  }

  private int runProgram() throws IOException, ReflectiveOperationException {
    variable = new String(take(".grader-environment"), StandardCharsets.UTF_8);
    DataInputStream parcel = new DataInputStream(new ByteArrayInputStream(take(".grader-classes")));
    String[] command = textIn(parcel).split(" ");
    Loader loader = new Loader();
    while (parcel.available() > 0) loader.files.put(textIn(parcel), parcel.readNBytes(parcel.readInt()));
    Method main = loader.loadClass(command[0]).getMethod("main", String[].class);
    if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class)
      return IN_DOUBT;
    String[] words = Arrays.copyOfRange(command, 1, command.length + arguments.length);
    System.arraycopy(arguments, 0, words, command.length - 1, arguments.length);
    main.setAccessible(true);
    try {
      main.invoke(null, (Object) words);
      return 0;
    } catch (InvocationTargetException uncaught) {
      System.err.print("Exception in thread \"main\" ");
      uncaught.getCause().printStackTrace();
      return THREW;
    }
  }

  @Override
  public void run() {
    int status = IN_DOUBT;
    try {
      status = runProgram();
    } catch (IOException | ReflectiveOperationException | LinkageError failure) {
      // A launch of its own will show that in the right words.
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
