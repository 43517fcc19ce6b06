import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/**
 * Lists the methods, calls and loops of Java files, without running them. See toolchain/code_graph.hpp.
 * Arguments: the files, then "--", then the signatures to look for.
 */
final class grader_driver_facts extends TreePathScanner<Void, String> {
  private static final Map<Tree.Kind, String> LOOPS = Map.of(Tree.Kind.FOR_LOOP, "for",
      Tree.Kind.ENHANCED_FOR_LOOP, "for", Tree.Kind.WHILE_LOOP, "while", Tree.Kind.DO_WHILE_LOOP, "do");
  private static final Pattern SIGNATURE = Pattern.compile(
      "\\s*((?:(?:public|protected|private|static|final)\\s+)*)(.*?)\\s*([\\w.$]+)\\s*\\((.*)\\).*");

  private final Trees trees;
  private final List<ExecutableElement> methods = new ArrayList<>();
  private CompilationUnitTree unit;

  private grader_driver_facts(Trees trees) {
    this.trees = trees;
  }

  private static void say(Object... fields) {
    System.out.println(String.join("\t", Arrays.stream(fields).map(String::valueOf).toArray(String[] ::new)));
  }

  private static String id(Element method) {
    return method.getEnclosingElement() + "." + method;
  }

  private static String name(Element method) {
    Object owner = method.getEnclosingElement().getSimpleName();
    return owner + "::" + (method.getKind() == ElementKind.CONSTRUCTOR ? owner : method.getSimpleName());
  }

  private long line(long position) {
    return unit.getLineMap().getLineNumber(Math.max(position, 0));
  }

  @Override
  public Void scan(Tree tree, String caller) {
    if (tree == null)
      return null;
    String file = unit.getSourceFile().getName();
    long first = line(trees.getSourcePositions().getStartPosition(unit, tree));
    long end = trees.getSourcePositions().getEndPosition(unit, tree);
    Tree.Kind kind = tree.getKind();
    boolean isCall = kind == Tree.Kind.METHOD_INVOCATION || kind == Tree.Kind.NEW_CLASS;
    Element element = isCall || tree instanceof MethodTree || kind == Tree.Kind.MEMBER_REFERENCE
        ? trees.getElement(new TreePath(getCurrentPath(), tree))
        : null;
    if (LOOPS.containsKey(kind))
      say("loop", LOOPS.get(kind), file, first);
    sayDeclaration(tree, element, file, first);
    if (element instanceof ExecutableElement && tree instanceof MethodTree) {
      // A constructor that nobody wrote has no end.
      if (end >= 0 && ((MethodTree) tree).getBody() != null)
        say("function", id(element), name(element), file, first, line(end));
      if (element.getSimpleName().contentEquals("main") || element.getSimpleName().contentEquals("toString"))
        say("root", id(element));
      methods.add((ExecutableElement) element);
      return super.scan(tree, id(element));
    }
    if (element instanceof ExecutableElement) {
      TreePath definition = trees.getPath(element);
      say(isDead(new TreePath(getCurrentPath(), tree)) ? "mentions" : "calls", caller, id(element));
      if (end >= 0)
        say("call", name(element), file, first,
            definition == null ? "" : definition.getCompilationUnit().getSourceFile().getName());
    }
    return super.scan(tree, tree instanceof ClassTree && caller.isEmpty() ? "fields" : caller);
  }

  /** Java refuses any other code that can never run. */
  private static boolean isDead(TreePath path) {
    for (; path.getParentPath() != null; path = path.getParentPath()) {
      Tree parent = path.getParentPath().getLeaf();
      if (!(parent instanceof IfTree))
        continue;
      String never = path.getLeaf() == ((IfTree) parent).getThenStatement() ? "(false)" : "(true)";
      if (((IfTree) parent).getCondition().toString().equals(never))
        return true;
    }
    return false;
  }

  private static void sayDeclaration(Tree tree, Element called, String file, long line) {
    if (tree instanceof ImportTree)
      say("import", ((ImportTree) tree).getQualifiedIdentifier(), file, line);
    if (tree.getKind() == Tree.Kind.NEW_ARRAY)
      say("array", "new[]", file, line);
    String owner = called == null ? "" : called.getEnclosingElement().toString();
    if (called != null && !(tree instanceof MethodTree) && owner.startsWith("java."))
      say("import", owner, file, line);
    if (tree.getKind() == Tree.Kind.NEW_CLASS && owner.matches("java\\.util\\.(ArrayList|Vector)"))
      say("array", owner, file, line);
    if (tree instanceof VariableTree) {
      Set<Modifier> modifiers = ((VariableTree) tree).getModifiers().getFlags();
      if (modifiers.contains(Modifier.STATIC) && !modifiers.contains(Modifier.FINAL))
        say("global", ((VariableTree) tree).getName(), file, line);
    }
  }

  /** Without packages, spaces or a parameter's name. */
  private static String plain(String type) {
    return type.replaceAll("\\b(?:final\\s+|(?:\\w+\\.)+(?=\\w))", "")
        .replace("...", "[]")
        .replaceAll("(?<=[\\w>\\]])\\s+\\w+\\s*(?=,|$|\\[)", "")
        .replaceAll("\\s", "");
  }

  private boolean has(String signature) {
    Matcher parts = SIGNATURE.matcher(signature);
    if (!parts.matches())
      return false;
    for (ExecutableElement method : methods) {
      String types = String.join(
          ",", method.getParameters().stream().map(each -> each.asType().toString()).toArray(String[] ::new));
      String result = method.getKind() == ElementKind.CONSTRUCTOR ? "" : method.getReturnType().toString();
      boolean hasModifiers =
          Arrays.stream(parts.group(1).split("\\s+"))
              .allMatch(word
                  -> word.isEmpty() || method.getModifiers().contains(Modifier.valueOf(word.toUpperCase())));
      if (hasModifiers && ("::" + name(method)).endsWith("::" + parts.group(3).replace(".", "::"))
          && plain(types).equals(plain(parts.group(4))) && plain(result).equals(plain(parts.group(2))))
        return true;
    }
    return false;
  }

  public static void main(String[] arguments) throws IOException {
    List<String> all = Arrays.asList(arguments);
    JavacTask task = grader_driver_javac.taskFor(all.subList(0, all.indexOf("--")));
    Iterable<? extends CompilationUnitTree> units = task.parse();
    task.analyze();
    grader_driver_facts facts = new grader_driver_facts(Trees.instance(task));
    say("root", "fields");
    for (CompilationUnitTree unit : units) {
      facts.unit = unit;
      facts.scan(new TreePath(unit), "");
    }
    // A call of a method may be one of any that overrides it.
    for (ExecutableElement method : facts.methods) {
      for (ExecutableElement other : facts.methods) {
        if (task.getElements().overrides(method, other, (TypeElement) method.getEnclosingElement()))
          say(other.getModifiers().contains(Modifier.ABSTRACT) ? "calls" : "mentions", id(other), id(method));
      }
    }
    for (String signature : all.subList(all.indexOf("--") + 1, all.size())) {
      if (facts.has(signature))
        say("signature", signature);
    }
  }
}
