"""A small dialogue task in three languages, and a class for it: of 20, 12 are right, 6 have one fault and 2 do not build."""

import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

import yaml

Edit = tuple[str, str]

CPP = r"""#include <iomanip>
#include <iostream>
#include <string>
using namespace std;

double postage(int grams) {
  if (grams <= 100) return 1.5;
  if (grams <= 500) return 3.25;
  return 3.25 + (grams - 500) * 0.01;
}

int main() {
  string name;
  cout << "Sender: ";
  getline(cin, name);
  int count = 0, heaviest = 0, grams = SERIAL;
  double total = 0;
  cout << "Grams (0 ends): ";
  cin >> grams;
  while (grams != 0) {
    count += 1;
    total += postage(grams);
    if (grams > heaviest) heaviest = grams;
    cout << "Grams (0 ends): ";
    cin >> grams;
  }
  if (count >= 4) total = total * 0.9;
  cout << name << " sends " << count << " parcels" << endl;
  cout << "Heaviest: " << heaviest << endl;
  cout << "Total: " << fixed << setprecision(2) << total << endl;
  return 0;
}
"""
PYTHON = """def postage(grams):
    if grams <= 100:
        return 1.5
    if grams <= 500:
        return 3.25
    return 3.25 + (grams - 500) * 0.01


name = input("Sender: ")
count, heaviest, grams = 0, 0, SERIAL
total = 0
grams = int(input("Grams (0 ends): "))
while grams != 0:
    count += 1
    total += postage(grams)
    if grams > heaviest:
        heaviest = grams
    grams = int(input("Grams (0 ends): "))
if count >= 4:
    total = total * 0.9
print(name, "sends", count, "parcels")
print("Heaviest:", heaviest)
print(f"Total: {total:.2f}")
"""
JAVA = """import java.util.Scanner;

public class Post {
  static double postage(int grams) {
    if (grams <= 100) return 1.5;
    if (grams <= 500) return 3.25;
    return 3.25 + (grams - 500) * 0.01;
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    System.out.print("Sender: ");
    String name = in.nextLine();
    int count = 0, heaviest = 0, grams = SERIAL;
    double total = 0;
    System.out.print("Grams (0 ends): ");
    grams = in.nextInt();
    while (grams != 0) {
      count += 1;
      total += postage(grams);
      if (grams > heaviest) heaviest = grams;
      System.out.print("Grams (0 ends): ");
      grams = in.nextInt();
    }
    if (count >= 4) total = total * 0.9;
    System.out.println(name + " sends " + count + " parcels");
    System.out.println("Heaviest: " + heaviest);
    System.out.printf("Total: %.2f%n", total);
  }
}
"""
BRACED_FUNCTION = "int rateN(int zone) {\n  int sum = N;\n  for (int i = 0; i < zone; i++) sum += i;\n  return sum;\n}\n"
INDENTED_FUNCTION = "def rateN(zone):\n    total = N\n    for i in range(zone):\n        total += i\n    return total\n"
FAULTS = [("grams <= 100", "grams < 100"), ("count >= 4", "count > 4"), ("Heaviest:", "heaviest:"), ("grams > heaviest", "grams < heaviest"),
          ("total += postage", "total = postage"), ("grams - 500", "grams - 100")]
BUILD_ERROR = ("count += 1", "count += (1")


@dataclass
class Task:
    language: str
    file: str
    program: str
    build: str
    run: str
    second_read: str
    # One that nothing calls, and what it goes before.
    function: Edit

    def write_program(self, folder: Path, serial: int, edit: Edit = ("", ""), more_functions: int = 0) -> None:
        assert edit[0] in self.program
        function, before = self.function
        program = self.program.replace(before, "".join(function.replace("N", str(i)) for i in range(more_functions)) + before, 1)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / self.file).write_text(program.replace(*edit).replace("SERIAL", str(serial)))

    def edit_for(self, index: int, has_a_loop: bool) -> Edit:
        place = index % 20
        if place == 19 and has_a_loop:
            return (self.second_read, "")
        return BUILD_ERROR if place in (9, 19) else FAULTS[place // 3] if place % 3 == 1 else ("", "")

    def write_suite(self, folder: Path, size: int) -> None:
        """With the same cases as files, for the loop."""
        self.write_program(folder / "solution", 0)
        subprocess.run(self.build, shell=True, cwd=folder / "solution", check=True)
        chance = random.Random(1)
        cases = []
        for i in range(size):
            weights = [chance.choice((100, 500, chance.randint(1, 500), 500 + 100 * chance.randint(1, 9))) for _ in range(i % 6)]
            lines = [f"Sender {i}", *map(str, weights), "0"]
            cases.append({"name": f"case-{i}", "input": lines})
            typed = "".join(f"{line}\n" for line in lines).encode()
            (folder / f"case-{i}.in").write_bytes(typed)
            (folder / f"case-{i}.out").write_bytes(subprocess.check_output(self.run, shell=True, cwd=folder / "solution", input=typed))
        (folder / "suite.yaml").write_text(yaml.safe_dump({"reference": f"solution/{self.file}", "cases": cases}))


TASKS = [
    Task("C++", "post.cpp", CPP, "g++ post.cpp -o post", "./post", '    cout << "Grams (0 ends): ";\n    cin >> grams;\n',
         (BRACED_FUNCTION, "int main")),
    Task("Python", "post.py", PYTHON, "true", "/usr/bin/python3 post.py", '    grams = int(input("Grams (0 ends): "))\n',
         (INDENTED_FUNCTION, "name = ")),
    Task("Java", "Post.java", JAVA, "javac Post.java", "java Post", '      System.out.print("Grams (0 ends): ");\n      grams = in.nextInt();\n',
         ("static " + BRACED_FUNCTION, "  public static void main")),
]
