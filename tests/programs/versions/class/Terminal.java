public class Terminal {
  public static void main(String[] words) {
    System.out.println("Hello, " + System.console().readLine("Name? ") + ".");
  }
}
