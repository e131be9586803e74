# Turns the ```c and ```cpp blocks of Markdown files into sources in the current folder:
#   program_N.c    each C block that has a main
#   examples.c     the other C blocks, as function bodies unless they define functions themselves
#   examples.cpp   every C++ block, each in a namespace, and a main that runs those that have their own
# A block marked in any other way, such as ```cpp excerpt, is left out.

function emit_c(    file) {
  if (is_program) {
    file = "program_" count ".c"
    printf "%s%s", place, text > file
  } else {
    c = c (defines ? place text : "void example_" count "(void) {\n" place text "}\n")
  }
}

function emit_cpp() {
  if (is_program) {
    sub(/int main\(\)/, "auto run()", text)
    calls = calls "  example_" count "::run();\n"
  } else {
    text = "using namespace weft;\nusing namespace given;\n" (defines ? place text : "void body() {\n" place text "}\n")
  }
  cpp = cpp "namespace example_" count " {\n" place text "}\n"
}

language && /^```/ {
  if (language == "c") emit_c()
  else emit_cpp()
  language = ""
  next
}

language {
  if (/^int main\(/) is_program = 1
  if (/^[A-Za-z].*\) *\{/ && !/^(for|if|while|switch|do|try)[ (]/ && !/=/ || /^WEFT_STRUCT/) defines = 1
  if (language == "cpp" && /^#include/) {
    includes = includes $0 "\n"
    $0 = ""
  }
  text = text $0 "\n"
}

/^```(c|cpp)$/ {
  language = substr($0, 4)
  place = "#line " (FNR + 1) " \"" FILENAME "\"\n"
  text = ""
  is_program = defines = 0
  count++
}

END {
  printf "#include \"given.h\"\n%s", c > "examples.c"
  printf "%s#include \"given.hpp\"\n%s\nint main() {\n%s}\n", includes, cpp, calls > "examples.cpp"
  print count " examples"
  exit count == 0
}
