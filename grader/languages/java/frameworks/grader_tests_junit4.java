package grader_support;

import java.lang.reflect.Modifier;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.model.TestClass;

/** Runs tests through JUnit 4. */
public final class grader_tests_junit4 extends RunListener {
  private static String nameOf(Description test) {
    return grader_tests.nameOf(test.getClassName(), test.getMethodName() == null ? "" : test.getMethodName());
  }

  private static void describe(Description each) {
    if (each.getMethodName() != null)
      grader_tests.describe(nameOf(each), each.getClassName(), each.getMethodName().split("\\[")[0]);
    for (Description child : each.getChildren()) describe(child);
  }

  @Override
  public void testRunStarted(Description all) {
    describe(all);
  }

  @Override
  public void testStarted(Description test) {
    grader_tests.tell("start", nameOf(test));
  }

  @Override
  public void testFinished(Description test) {
    grader_tests.end(nameOf(test));
  }

  @Override
  public void testFailure(Failure failure) {
    Description test = failure.getDescription();
    boolean isOfAll = test.getMethodName() == null || test.getMethodName().equals("initializationError");
    grader_tests.report(isOfAll ? "all-" : "",
        isOfAll ? grader_tests.nameOf(test.getClassName(), "") : nameOf(test), failure.getException());
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    Description test = failure.getDescription();
    grader_tests.tell(
        test.getMethodName() == null ? "all-skip" : "skip", nameOf(test), "", failure.getMessage());
  }

  @Override
  public void testIgnored(Description test) {
    grader_tests.tell("skip", nameOf(test));
  }

  static void run(Class<?> type) {
    boolean hasTests = !Modifier.isAbstract(type.getModifiers()) && type.getConstructors().length < 2
        && (type.isAnnotationPresent(RunWith.class) || TestCase.class.isAssignableFrom(type)
            || !new TestClass(type).getAnnotatedMethods(Test.class).isEmpty());
    if (!hasTests)
      return;
    grader_tests.tell("enter", grader_tests.nameOf(type.getName(), ""));
    JUnitCore core = new JUnitCore();
    core.addListener(new grader_tests_junit4());
    core.run(Request.aClass(type).filterWith(new Filter() {
      @Override
      public boolean shouldRun(Description test) {
        return test.isSuite() || !grader_tests.isPassedOver(nameOf(test));
      }

      @Override
      public String describe() {
        return "the tests that are left";
      }
    }));
  }

  public static void main(String[] names) throws Exception {
    for (Class<?> type : grader_tests.begin(names)) run(type);
    grader_tests.finish();
  }
}
