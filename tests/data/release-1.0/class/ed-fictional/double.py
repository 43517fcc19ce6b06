import sys
print("Twice that is", 2 * int(input("Number? ")))
print("Goodbye.")
open("copy.txt", "w").write(open(sys.argv[1]).read())
