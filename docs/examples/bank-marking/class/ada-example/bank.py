def deposit(balance, amount):
    return balance + amount


def withdraw(balance, amount):
    if amount > balance:
        raise ValueError("no funds")
    return balance - amount
