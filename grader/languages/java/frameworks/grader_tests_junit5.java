package grader_support;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests through JUnit 5. As a condition, it passes over single rounds of a test with parameters. */
public final class grader_tests_junit5 implements TestExecutionListener, ExecutionCondition {
  /** Such as "BankTest.withdraws[2]". That of a class ends with a dot. */
  private static String nameOf(String id) {
    StringBuilder name = new StringBuilder();
    for (UniqueId.Segment each : UniqueId.parse(id).getSegments()) {
      String value = each.getValue();
      if (each.getType().endsWith("class") || each.getType().equals("runner"))
        name.append(grader_tests.nameOf(value, ""));
      else if (value.startsWith("#"))
        name.append('[').append(value.substring(1)).append(']');
      else if (!each.getType().equals("engine"))
        name.append(value.split("\\(")[0]);
    }
    return name.toString();
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return grader_tests.isPassedOver(nameOf(context.getUniqueId())) ? ConditionEvaluationResult.disabled("")
                                                                    : ConditionEvaluationResult.enabled("");
  }

  @Override
  public void testPlanExecutionStarted(TestPlan plan) {
    for (TestIdentifier root : plan.getRoots())
      plan.getDescendants(root).forEach(this::dynamicTestRegistered);
  }

  @Override
  public void dynamicTestRegistered(TestIdentifier test) {
    Object source = test.getSource().orElse(null);
    if (test.isTest() && source instanceof MethodSource)
      grader_tests.describe(nameOf(test.getUniqueId()), ((MethodSource) source).getClassName(),
          ((MethodSource) source).getMethodName());
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    String name = nameOf(test.getUniqueId());
    if (!grader_tests.isPassedOver(name) && (test.isTest() || name.endsWith(".")))
      grader_tests.tell(test.isTest() ? "skip" : "all-skip", name, "", reason);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    String name = nameOf(test.getUniqueId());
    if (test.isTest() || name.endsWith("."))
      grader_tests.tell(test.isTest() ? "start" : "enter", name);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    String name = nameOf(test.getUniqueId());
    Throwable error = result.getThrowable().orElse(null);
    if (result.getStatus() == TestExecutionResult.Status.ABORTED)
      grader_tests.tell(
          test.isTest() ? "skip" : "all-skip", name, "", error == null ? "" : error.getMessage());
    else if (error != null)
      grader_tests.report(test.isTest() ? "" : "all-",
          test.isTest() || name.endsWith(".") || name.isEmpty() ? name : name + "[", error);
    if (test.isTest())
      grader_tests.end(name);
  }

  public static void main(String[] names) throws Exception {
    List<DiscoverySelector> classes = new ArrayList<>();
    for (Class<?> type : grader_tests.begin(names)) classes.add(DiscoverySelectors.selectClass(type));
    PostDiscoveryFilter filter =
        test -> FilterResult.includedIf(!grader_tests.isPassedOver(nameOf(test.getUniqueId().toString())));
    LauncherFactory.create().execute(
        LauncherDiscoveryRequestBuilder.request()
            .selectors(classes)
            .filters(filter)
            .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
            .build(),
        new grader_tests_junit5());
    grader_tests.finish();
  }
}
