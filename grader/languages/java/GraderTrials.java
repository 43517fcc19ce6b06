package grader_support;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a switchboard once for each tweak, with its classes loaded afresh. See examine/trials.hpp. */
public final class GraderTrials {
  private static final int LOG_SIZE = 400_000;
  private static final Map<String, byte[]> CLASSES = new HashMap<>();
  private static final StringBuilder LOG = new StringBuilder();
  private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();

  public static int number;
  private static long steps;
  private static long mostSteps;
  private static long watchUntil;
  private static int mostOutput;
  /** Set once the trial is over, so that a program which catches everything still ends. */
  private static Stop stop;

  private GraderTrials() {}

  @SuppressWarnings("serial")
  private static final class Stop extends Error {
    final int status;

    Stop(int status) {
      super(null, null, false, false);
      this.status = status;
    }
  }

  private static final class Loader extends ClassLoader {
    Loader() {
      super(Loader.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (name.startsWith("java.") || name.startsWith(GraderTrials.class.getName()))
        return super.loadClass(name, resolve);
      Class<?> known = findLoadedClass(name);
      byte[] code = CLASSES.computeIfAbsent(name, Loader::read);
      return known != null ? known
          : code == null   ? super.loadClass(name, resolve)
                           : defineClass(name, code, 0, code.length);
    }

    private static byte[] read(String name) {
      try (InputStream file = Loader.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
        return file == null ? null : file.readAllBytes();
      } catch (IOException absent) {
        return null;
      }
    }
  }

  private static final class Screen extends OutputStream {
    @Override
    public void write(int one) {
      if (PRINTED.size() >= mostOutput || stop != null)
        exit(-1);
      PRINTED.write(one);
    }
  }

  public static void exit(int status) {
    if (stop == null)
      stop = new Stop(status);
    throw stop;
  }

  public static void at(int where) {
    set(where, null, 0);
  }

  public static void set(int where, String name, double value) {
    if (PRINTED.size() <= watchUntil && LOG.length() < LOG_SIZE) {
      LOG.append(where).append(' ').append(PRINTED.size());
      if (name != null)
        LOG.append(' ').append(name).append(' ').append(value);
      LOG.append('\n');
    }
    if (++steps > mostSteps || stop != null)
      exit(-1);
  }

  public static byte unset(int plain) {
    return 0;
  }

  public static char unset(char plain) {
    return plain;
  }

  public static boolean unset(boolean plain) {
    return false;
  }

  public static void drop(Object value) {}

  private static int runOnce(String[] arguments, InputStream typed) throws IOException {
    steps = 0;
    stop = null;
    PRINTED.reset();
    System.setIn(typed);
    System.setOut(new PrintStream(new Screen(), true, "UTF-8"));
    try {
      GraderMain.call(
          new Loader().loadClass(arguments[0]), Arrays.copyOfRange(arguments, 1, arguments.length));
    } catch (InvocationTargetException | LinkageError | Stop ended) {
      return stop == null ? -1 : stop.status;
    } catch (ReflectiveOperationException error) {
      throw new IOException(error);
    }
    return stop == null ? 0 : stop.status;
  }

  public static void main(String[] arguments) throws IOException {
    List<String> list = Files.readAllLines(Path.of(".grader-trials"));
    String[] settings = list.get(0).split(" ", 4);
    long allowed = mostSteps = Long.parseLong(settings[0]);
    mostOutput = Integer.parseInt(settings[1]);
    watchUntil = Long.parseLong(settings[2]);
    Path kept = Path.of(settings[3]);
    byte[] typed = Files.readAllBytes(Path.of(".grader-typed"));
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    try (PrintStream tried = new PrintStream(new FileOutputStream(".grader-tried"))) {
      long stepsLeft = 20 * allowed;
      for (int i = 1; i < list.size() && stepsLeft > 0; ++i, stepsLeft -= steps) {
        number = Integer.parseInt(list.get(i));
        int status = runOnce(arguments, new ByteArrayInputStream(typed));
        byte[] file = Files.exists(kept) ? Files.readAllBytes(kept) : new byte[0];
        Files.deleteIfExists(kept);
        tried.println(number + " " + status + " " + PRINTED.size() + " " + file.length);
        PRINTED.writeTo(tried);
        tried.write(file, 0, file.length);
        if (number != 0)
          continue;
        Files.writeString(Path.of(".grader-steps"), LOG.append(LOG.length() < LOG_SIZE ? "end\n" : ""));
        watchUntil = -1;
        mostSteps = allowed / 100 + (status < 0 ? 0 : 10 * steps);
      }
    }
    // A thread of the program's would keep it going, and a host allows none.
    if (GraderTrials.class.getClassLoader() == ClassLoader.getSystemClassLoader())
      Runtime.getRuntime().halt(0);
  }
}
