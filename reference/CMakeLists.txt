foreach(name hilo range-guess guess-1000)
  add_executable(${name} ${name}.cpp)
  target_compile_options(${name} PRIVATE -Wall -Wextra)
endforeach()

# The handout's sample runs come from Microsoft's rand(), so the model answer is linked with that one.
target_sources(hilo PRIVATE microsoft_rand.c)
