import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Lists where fields and final variables get their values, in the files of this folder. See
 * toolchain/code_graph.hpp. Arguments: the names to look for.
 */
final class grader_driver_constants extends TreePathScanner<Void, String> {
  private final SourcePositions positions;
  private final List<String> names;

  private grader_driver_constants(SourcePositions positions, List<String> names) {
    this.positions = positions;
    this.names = names;
  }

  private static String offset(String text, long position) {
    return String.valueOf(text.substring(0, (int) position).getBytes(StandardCharsets.UTF_8).length);
  }

  @Override
  public Void visitVariable(VariableTree variable, String text) {
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    String name = variable.getName().toString();
    boolean isLasting = getCurrentPath().getParentPath().getLeaf() instanceof ClassTree
        || variable.getModifiers().getFlags().contains(Modifier.FINAL);
    long end =
        variable.getInitializer() == null ? -1 : positions.getEndPosition(unit, variable.getInitializer());
    if (isLasting && names.contains(name) && end >= 0)
      System.out.println(
          String.join("\t", "constant", name, new File(unit.getSourceFile().getName()).getName(),
              offset(text, positions.getStartPosition(unit, variable.getInitializer())), offset(text, end)));
    return super.visitVariable(variable, text);
  }

  public static void main(String[] arguments) throws IOException {
    JavacTask task =
        grader_driver_javac.taskFor(List.of(new File(".").list((folder, name) -> name.endsWith(".java"))));
    SourcePositions positions = Trees.instance(task).getSourcePositions();
    for (CompilationUnitTree unit : task.parse())
      new grader_driver_constants(positions, List.of(arguments))
          .scan(unit, unit.getSourceFile().getCharContent(true).toString());
  }
}
