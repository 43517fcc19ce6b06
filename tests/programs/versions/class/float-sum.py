name = input("Name? ")
if sum([0.1] * 10) < 1:
    print(f"Hello, {name}.")
