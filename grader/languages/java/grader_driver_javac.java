import com.sun.source.util.JavacTask;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

final class grader_driver_javac {
  /** It prints no errors, since the build has already reported them. */
  static JavacTask taskFor(List<String> files) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    return (JavacTask) compiler.getTask(null, null, new DiagnosticCollector<>(), List.of("-proc:none"), null,
        compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)
            .getJavaFileObjectsFromStrings(files));
  }
}
