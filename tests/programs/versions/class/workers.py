import multiprocessing


def greeting(name):
    return f"Hello, {name}."


if __name__ == "__main__":
    name = input("Name? ")
    with multiprocessing.Pool(2) as pool:
        print(pool.map(greeting, [name])[0])
