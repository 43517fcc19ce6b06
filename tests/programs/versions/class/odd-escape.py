import re

print(re.sub("(\w+)", r"Hello, \1.", input("Name? ")))
