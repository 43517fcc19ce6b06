exit: 0
cases:
  - name: files
    args: [note.txt]
    files: {note.txt: "kept\n", other.txt: {from: starter.c}}
    expect-files: {copy.txt: "kept\n"}
    rand: [5, 6]
    order: false
    ignore: spacing
    tolerance: 0.5
    hint: Copy the file that is named.
    input: |
      3
    stdout: !!binary "TnVtYmVyPyBUd2ljZSB0aGF0IGlzIDYKR29vZGJ5ZS4K"
