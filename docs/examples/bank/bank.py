def deposit(balance, amount):
    """The new balance."""


def withdraw(balance, amount):
    """The new balance. Raises ValueError if there is too little."""
