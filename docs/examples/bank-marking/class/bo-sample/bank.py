def deposit(balance, amount):
    return balance + amount


def withdraw(balance, amount):
    if amount >= balance:
        raise ValueError("too little")
    return balance - amount
