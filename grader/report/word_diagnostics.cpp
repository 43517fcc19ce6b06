// Compilers' messages in plain words.

#include <array>
#include <span>

#include "report/word_build_errors.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// A pattern is matched against the message, a newline, and the line of source. The first that fits is used.
struct Translation {
  const char* pattern;
  const char* sentence;
};

constexpr auto of_streams_and_headers = std::to_array<Translation>({
    {R"(operator<<'.*\n.*\bcin\s*<<)", "The arrows point the wrong way: reading is `cin >> x`."},
    {R"(operator>>'.*\n.*\bcout\b.*>>)", "The arrows point the wrong way: printing is `cout << x`."},
    {R"(operator>>'.*\n.*>>\s*(?:std::)?endl)",
     "`endl` is only for printing; take it out of the `cin` statement."},
    {R"(operator>>'.*\n.*\bcin\b)",
     "`cin >>` can only read into a variable of a simple type, such as a number or a string."},
    {R"(operator([<>])'.*\n.*\bc(?:out|in)\b)",
     "Here a single `\\1` meets `cout` or `cin`: double it, or put the comparison in brackets."},
    {R"(operator<<'.*'void'\))",
     "This prints a call of a `void` function, which gives nothing to print; call it on a line of its own."},
    {R"(operator<<'.*ostream.* and '(.*)'\))",
     "`cout` cannot print a whole `\\1`; print its parts one by one."},
    {R"(overloaded function type.*\n.*\bcout\b.*(\^|==|&&|\|\|))",
     "Put the part with `\\1` in brackets, or it is mixed up with `<<`; note that `^` is not a power."},
    {R"(overloaded function type.*operator<<)",
     "Something in this `cout` statement is not joined with `<<`, or `cout` itself is missing."},
    {R"(^'?studio\.h'?(?:: No such| file not found))",
     "There is no header `studio.h`; it is spelt `stdio.h`."},
    {R"(^'?([^ :']+)'?(?:: No such file| file not found))",
     "There is no header `\\1`; check its spelling, and hand it in if it is your own."},
    {R"(#include expects|empty filename)",
     "An `#include` needs a header's name, between `<` and `>` or in quotes."},
    {R"(invalid preprocessing directive (#\w+))", "There is no `\\1`; check its spelling."},
    {R"(no macro name|macro names must)", "A `#define` needs a name, and then a value."},
    {R"(stray '#')", "A `#` can only start a line such as `#include`; comments start with `//`."},
    {R"(stray '(.+)' in program|illegal character: '(.+)')",
     "The character `\\1\\2` cannot stand here, outside quotes."},
});

constexpr auto of_functions = std::to_array<Translation>({
    {R"(too (few|many) arguments to function '(?:[^(']*[ :])?(\w+))",
     "This call gives `\\2` too \\1 arguments; compare it with the function's heading."},
    {R"(no matching function for call to '(\w+)::\w+\(\)'\n\s*\w+\s+\w+\s*[;\[])",
     "An object of the class `\\1` cannot be made with no arguments; give it those that its constructor "
     "takes."},
    {R"(no matching function for call to '(?:.*?::)?(\w+)[('])",
     "The arguments here do not fit `\\1`; check how many there are, and their types."},
    {R"((?:method|constructor) (\w+) in .*cannot be applied|no suitable \w+ found for (\w+))",
     "The arguments here do not fit `\\1\\2`; check how many there are, and their types."},
    {R"(call of overloaded '(\w+).*ambiguous|reference to '?(\w+)'? is ambiguous)",
     "`\\1\\2` could mean two things here; rename your own, or give it exact types."},
    {R"(invalid use of (?:non-static )?member function '[^(]*?(\w+)\()",
     "`\\1` is a function, so it needs brackets: `\\1()`."},
    {R"('(\w+)' cannot be used as a function|called object '(\w+)'|no match for call to|expression cannot be used as a function|called object is not)",
     "Something that is not a function is called here; look for a missing operator, or a variable with a "
     "function's name."},
    {R"(void value not ignored|'void' type not allowed|void cannot be converted|invalid use of void)",
     "This uses the result of a `void` function, which returns nothing."},
    {R"(return-statement with a value|unexpected return value|'return' with a value)",
     "This function is `void`, so it cannot return a value; change its type, or the `return`."},
    {R"(return-statement with no value|missing return value|'return' with no value)",
     "This function must return a value, and this `return` gives none."},
    {R"(missing return statement|control reaches end|no return statement)",
     "This function can reach its end here without returning a value; add a `return`."},
    {R"(return type required|forbids declaration of '\w+' with no type|defaults to 'int')",
     "A type is missing in this heading, such as `int` or `void` before a name."},
    {R"(non-static \w+ (\w+).* static context)",
     "`\\1` belongs to an object, and there is none here; make it `static`, or use an object."},
    {R"(cannot call member function '[^(]*?(\w+)\(.*without object)",
     "`\\1` must be called on an object, as in `thing.\\1()`."},
    {R"(no declaration matches '[^(]*?(\w+::~?\w+)|conflicting types for '(\w+)'|ambiguating new declaration of '[^(]*?(\w+)\()",
     "This heading of `\\1\\2\\3` does not match its earlier declaration or use; make its types and any "
     "`const` the same, and declare it before it is used."},
    {R"(cannot convert '\w+::(\w+)' from type)", "`\\1` is a function, so it needs brackets: `\\1()`."},
    {R"(SyntaxError: expected '\(')", "A function needs `()` after its name."},
    {R"(cannot bind non-const lvalue reference)",
     "A reference parameter needs a variable of exactly its type, and not a value or a sum."},
    {R"(function-definition is not allowed here)",
     "A function cannot be defined inside another; close the one before it, or move this one out."},
    {R"(missing method body)", "Delete the `;` between the method's heading and its body."},
    {R"('::main' must return 'int')", "`main` must be declared as `int main()`."},
    {R"(unreported exception (?:\w+\.)*(\w+))",
     "This can throw `\\1`; catch it, or add `throws \\1` to the method's heading."},
    {R"('[^']*?(\w+)(?:\(.*)?' is (?:private|protected)|(\w+)(?:\(.*\))? has private access)",
     "`\\1\\2` is private, so only its own class can use it."},
    {R"(discards qualifiers)",
     "A function that may change its object is called on a `const` one; mark the function `const`."},
});

constexpr auto of_names_and_types = std::to_array<Translation>({
    {R"((?:redeclaration|redefinition|conflicting declaration|multiple definition)(?: of)? [`'](?:[^'(\[]*[ :*&])?(\w+)|'(\w+)' redeclared|\w+ (\w+)\S* is already defined)",
     "`\\1\\2\\3` is declared a second time; leave out the type to use the first, or choose another name."},
    {R"(declaration of '.*?(\w+)' shadows a parameter)",
     "`\\1` is already a parameter of this function; do not declare it again."},
    {R"(variable (\w+) might not have been initialized|'(\w+)' (?:is|may be) used uninitialized)",
     "`\\1\\2` may be read here before it has a value; give it one where it is declared."},
    {R"(read-only|final variable)", "This changes a constant, which keeps its first value for good."},
    {R"(uninitialized 'const|uninitialized const)",
     "A constant must be given its value where it is declared."},
    {R"((?:lvalue required|unexpected type|cannot assign to).*\n.*\b(?:if|while|elif)\b)",
     "This test has `=`, which sets a variable; to compare, write `==`."},
    {R"(lvalue required|unexpected type|cannot assign to)",
     "Only a variable can be given a value; it goes on the left of the `=`."},
    {R"(cannot be converted to boolean\n.*[^=!<>]=[^=])",
     "This test has `=`, which sets a variable; to compare, write `==`."},
    {R"(from 'const char\*' to '(?:char|int)'|comparison between pointer and integer|String cannot be converted to char|incomparable types: (?:char and String|String and char))",
     "Text and a single value are mixed here: a character takes single quotes ('a'), and a string double "
     "quotes."},
    {R"(unclosed character literal|empty character|character constant too long)",
     "Single quotes hold exactly one character; put text in double quotes."},
    {R"(possible lossy conversion from (\w+) to (\w+))",
     "A value of type `\\1` does not fit into `\\2` without loss; change the variable's type, or cast with "
     "`(\\2)`."},
    {R"(incompatible types: (\S+) cannot be converted to (\S+)|(?:invalid conversion from|cannot convert|could not convert '.*' from|conversion from) '([^']*)' to (?:non-scalar type )?'([^']*)')",
     "This gives a value of type `\\1\\3` where `\\2\\4` is needed."},
    {R"(assignment to expression with array type|invalid array assignment|incompatible types in assignment|array must be initialized)",
     "A whole array cannot be set with `=`; set its items one by one, or use `strcpy` for text."},
    {R"(invalid operands.*(?:double|float).*(?:operator%|binary %)|invalid operands to binary % )",
     "`%` works only on whole numbers, and one side here is not."},
    {R"(invalid operands.*(?:operator\^|binary \^)|invalid operands to binary \^)",
     "`^` is not a power; use `pow(a, b)`, or multiply."},
    {"invalid operands to binary expression",
     "An operator here cannot be used on these types of value; check what is on each side of it."},
    {R"(no match for 'operator(\S+?)'|invalid operands.*'operator(\S+)'|invalid operands to binary (\S+)|bad operand types? .*operator '(\S+)'|incomparable types)",
     "The operator `\\1\\2\\3\\4` cannot be used on these types of value; check what is on each side of it."},
    {R"(invalid types .* for array subscript|subscripted value|array required|array subscript is not)",
     "`[ ]` needs an array before it and a whole number inside it."},
    {R"(cannot be dereferenced|which is of non-class type|not a structure or union)",
     "What stands before the `.` is not an object, so it has no members."},
    {R"(is a pointer; did you mean|which is of pointer type)",
     "This is a pointer, so use `->` in place of `.`."},
    {R"(method length\(\).*\[\])", "An array's length takes no brackets: write `.length`."},
    {R"(variable length .*String\n)", "A String's length needs brackets: write `.length()`."},
    {R"(no member named '(\w+)'|symbol: +\w+ (\w+))",
     "This kind of object has nothing called `\\1\\2`; check the name, and whether it takes `()`."},
    {R"(package (\S+) does not exist)", "There is no package `\\1`; check its spelling."},
    {R"(variable-sized object may not)",
     "An array whose size is a variable cannot be given values in its declaration; use a loop."},
    {R"(storage size of|array size missing|array dimension missing|array type has incomplete|must have bounds|incomplete type)",
     "The size or type of something declared here is not known; give each array its size."},
    {R"(too many initializers)", "This array is given more values than it has room for."},
    {R"(switch quantity not|case label does not|constant expression|not usable in a constant)",
     "A `switch` and its cases take only fixed whole numbers or single characters."},
    {R"(duplicate case)", "Two cases of this `switch` have the same value."},
    {R"(jump to case label)", "The case before this one declares a variable, so it needs braces around it."},
    {R"(unused (?:variable|parameter) '(\w+)'|variable '(\w+)' set but not used)",
     "`\\1\\2` is never used, which this task does not allow."},
    {R"(format '(.*?)' expects|too many arguments for format)",
     "The format here does not fit the values after it."},
    {R"(compact source file does not have main)",
     "A method or variable in this file is outside every class; check the braces where the class ends."},
    {R"(integer number too large)", "This number is too large for an `int`; write an `L` after it."},
    {R"(class (\w+) is public, should be declared)",
     "The public class `\\1` needs a file of its own, called \\1.java."},
});

constexpr auto of_layout = std::to_array<Translation>({
    {R"(expected an indented block)",
     "This line should be indented, since the line before it ends with `:`."},
    {R"(unexpected indent)",
     "This line is indented further than the one before it, for no reason; line them up."},
    {R"(unindent does not match|unexpected unindent)",
     "This line's indentation lines up with no line above it."},
    {R"(TabError)", "This line mixes tabs and spaces in its indentation; use only spaces."},
    {R"(expected ':'|invalid syntax\n(?:if|elif|else|while|for|def|class|try|except)\b[^:]*$)",
     "A colon (`:`) is missing at the end of this line."},
    {R"(Maybe you meant '==')", "This has `=`, which sets a variable; to compare, write `==`."},
    {R"(Missing parentheses in call to '(\w+)')",
     "`\\1` needs brackets around what it is given, as in `\\1(\"Hello\")`."},
    {R"('(.)' was never closed)", "A `\\1` on this line is never closed."},
    {R"(unmatched '(.)'|closing parenthesis '(.)' does not match)",
     "The `\\1\\2` on this line has no bracket of its kind to close."},
    {R"(triple-quoted)", "The text that starts here with three quotes is never closed."},
    {R"(f-string)", "In this f-string, each `{` needs a value after it and then a `}`."},
    {R"(forgot a comma)", "Something is missing between two values here: most likely a comma or a `+`."},
    {R"('except' or 'finally'|'try' without)", "This `try` has no `except` or `catch` after its block."},
    {R"(invalid syntax\n\w+\(.*\):$)", "A function's heading starts with `def`."},
    {R"(invalid decimal literal|invalid suffix)",
     "A name cannot start with a digit, and a product needs its `*`."},
    {R"('?(return|break|continue)'?(?: statement)? (?:outside|not within|not properly))",
     "This `\\1` is outside the function or loop that it belongs to; check the indentation and braces."},
    {R"('else' without|invalid syntax\n(?:else|elif)\b)",
     "This `else` has no `if` just before it; check the braces and the indentation."},
    {R"(unreachable statement)",
     "This statement can never run, since the one before it always leaves or never ends."},
    {R"(not a statement)", "This is a value with nothing done to it; it needs an `=` or a call."},
    {R"(expected .*expression before '%')", "A `%` cannot stand here; in `scanf`, a variable takes `&`."},
    {R"((?:expected .*expression|illegal start of).*\n.*(?:&&|\|\|)\s*(?:[<>]|[=!]=))",
     "Each comparison needs both of its sides, as in `x > 0 && x < 9`."},
    {R"(expected .*expression before '\]'|'\.class' expected)",
     "To pass an array, write only its name, with no type and no `[]`."},
    {R"(expected .*expression before '(int|double|float|char|bool|long)')",
     "The type `\\1` stands where a value is needed; a call's arguments take no types."},
    {R"(expected '\(' before|'\(' expected)", "A condition or a list in round brackets is missing here."},
    {R"(before '\{' token\n\s*\w+\s+\w+\s*\{)", "A function needs `()` after its name."},
    {R"(expected (?:unqualified-id|identifier or '\(') before '(?:if|for|while|return|else|do|switch)'|class, interface.* expected|illegal start of type)",
     "This statement is outside every function; move it into one, or check the braces above it."},
    {R"(expected (?:primary-)?expression before '(.+?)'|illegal start of expression)",
     "A value is missing on this line, or something stands where a value should."},
    {R"(at end of input|reached end of file|unexpected EOF)",
     "The file ends before the code here is finished."},
    {R"(<identifier> expected|expected (?:unqualified-id|identifier))",
     "A name is missing here, or a reserved word is used as one."},
    {R"(expected '([^']+)'(?: or '[^']+')? before (?:'([^']+)'|(\w+ constant))|expected (initializer) before '([^']+)')",
     "Something is missing or out of place on this line, just before `\\2\\3\\5`."},
    {R"('(.+)' expected)", "A `\\1` is missing on this line, or something before it is out of place."},
    {R"(invalid syntax|^expected )",
     "This line is not written as the language requires; check its brackets, commas and keywords."},
});

std::string without_inner_names(std::string text) {
  static const RE2 aside(
      R"( \{aka .*?\}| \[with .*\]| \[-[fW][^\]]*\]|, std::allocator<[^<>]*> ?|std::(?:__cxx11::)?|java\.lang\.)",
      RE2::Latin1);
  RE2::GlobalReplace(&text, aside, "");
  return replace_all(text, "basic_string<char>", "string");
}

}  // namespace

std::string in_plain_words(const Diagnostic& said, std::string_view line) {
  const std::string message = without_inner_names(said.text);
  const std::string subject =
      (said.notes.empty() ? message : message + " " + join(said.notes, " ")) + "\n" + std::string(line);
  for (const std::span<const Translation> table : std::initializer_list<std::span<const Translation>>{
           of_streams_and_headers, of_functions, of_names_and_types, of_layout}) {
    for (const auto& [pattern, sentence] : table) {
      std::string words;
      if (RE2::Extract(subject, regex_for(pattern, {.bytes = true}), sentence, &words))
        return shorten(replace_all(words, " ``", ""), 240);
    }
  }
  return "The compiler stops at this line, and says: " + shorten(message, 160) + ".";
}

}  // namespace grader
