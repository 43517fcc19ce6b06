exit: 0
cases:
  - name: files
    group: another-start
    args: [note.txt]
    files: {note.txt: "kept\n", other.txt: {from: starter.cpp}}
    expect-files: {note.txt: "kept\n"}
    may-raise: true
    ignore: [trailing-space, blank-lines, space-amount, outer-space, carriage-returns, letter-case]
    tolerance: {absolute: 0.01, relative: 0, exact-integers: true}
    stdin: "2\n"
    stdout: "up to? the sum is 4.\n"
