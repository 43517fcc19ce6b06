import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/**
 * Starts the class named by its first argument, and records which line wrote each byte and read each line.
 * See toolchain/line_trace.hpp.
 */
public final class GraderTrace extends FileOutputStream {
  private static final int MOST_EVENTS = 20000;
  private static final int SAMPLES = 200;

  private final PrintStream log = new PrintStream(".grader-trace", "UTF-8");
  private long written;
  private int events;

  private GraderTrace() throws IOException {
    super(FileDescriptor.out);
  }

  private synchronized void record(char kind, int value, StackTraceElement[] frames) {
    if (++events > MOST_EVENTS && kind != 'T')
      return;
    StringBuilder line =
        new StringBuilder().append(kind).append('\t').append(value).append('\t').append(written);
    for (StackTraceElement frame : frames) {
      if (frame.getModuleName() == null)
        line.append('\t').append(frame.getFileName()).append('\t').append(frame.getLineNumber());
    }
    log.println(line);
  }

  @Override
  public void write(int one) throws IOException {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int size) throws IOException {
    record('W', size, new Throwable().getStackTrace());
    written += size;
    super.write(bytes, offset, size);
  }

  private void sample(Thread program, long delay) {
    try {
      Thread.sleep(delay);
      for (int i = 0; i < SAMPLES; ++i) {
        record('T', 0, program.getStackTrace());
        Thread.sleep(1);
      }
    } catch (InterruptedException error) {
      return;
    }
    Runtime.getRuntime().halt(1);
  }

  public static void main(String[] arguments) throws Throwable {
    GraderTrace trace = new GraderTrace();
    System.setOut(new PrintStream(trace, true, "UTF-8"));
    System.setIn(new FilterInputStream(System.in) {
      @Override
      public int read(byte[] bytes, int offset, int size) throws IOException {
        trace.record('I', 0, new Throwable().getStackTrace());
        return super.read(bytes, offset, size);
      }
    });
    long delay = Math.abs(Long.parseLong(System.getenv("GRADER_LINES")));
    Thread program = Thread.currentThread();
    Thread sampler = new Thread(() -> trace.sample(program, 300 + delay));
    sampler.setDaemon(true);
    if (delay != 0)
      sampler.start();
    try {
      grader_support.GraderMain.call(
          Class.forName(arguments[0]), Arrays.copyOfRange(arguments, 1, arguments.length));
    } catch (InvocationTargetException error) {
      throw error.getCause();
    }
  }
}
