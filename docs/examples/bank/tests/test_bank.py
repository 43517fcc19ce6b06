import pytest

from bank import deposit, withdraw


def test_deposit():
    assert deposit(10, 5) == 15


def test_withdraw():
    assert withdraw(10, 4) == 6


def test_withdraw_all():
    assert withdraw(10, 10) == 0


def test_withdraw_too_much():
    with pytest.raises(ValueError):
        withdraw(10, 11)
