package grader_support;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs javac many times in one virtual machine, which has warmed up after the first. See shim/server.h. */
public final class GraderCompiler {
  private static final int FOUND_ERRORS = 1;

  private GraderCompiler() {}

  public static void main(String[] unused) throws IOException {
    System.load(System.getenv("GRADER_SHIM"));
    Path orders = Path.of(".grader-command");
    while (true) {
      GraderHost.awaitCase(false);
      List<String> command = Files.readAllLines(orders);
      Files.delete(orders);
      PrintWriter log = new PrintWriter(System.err);
      int status = com.sun.tools.javac.Main.compile(
          command.stream().skip(1).filter(word -> !word.startsWith("-J")).toArray(String[] ::new), log);
      log.flush();
      GraderHost.endCase(status > FOUND_ERRORS ? GraderHost.IN_DOUBT : status);
    }
  }
}
