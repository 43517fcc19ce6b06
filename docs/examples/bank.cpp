// A bank account driven by a menu. All amounts are whole numbers.

#include <iostream>

constexpr int kFee = 1;
constexpr int kFeeThreshold = 100;

// Shows the prompt and reads a whole number. Returns false if there is none to read.
bool ask(const char* prompt, int& number) {
  std::cout << prompt;
  return static_cast<bool>(std::cin >> number);
}

// Takes the amount out, or returns false if the balance is too small.
bool withdraw(long long& balance, int amount) {
  if (amount > balance) {
    std::cout << "Insufficient funds.\n";
    return false;
  }
  balance -= amount;
  std::cout << "Withdrew " << amount << ".\n";
  // A large withdrawal costs a fee, unless what is left cannot cover it.
  if (amount >= kFeeThreshold && balance >= kFee) {
    balance -= kFee;
    std::cout << "A fee of " << kFee << " was charged.\n";
  }
  return true;
}

int main() {
  long long balance = 0;
  int transactions = 0;  // Only deposits and withdrawals that went through.

  while (true) {
    std::cout << "1) Deposit\n2) Withdraw\n3) Balance\n4) Quit\n";
    int choice = 0;
    if (!ask("Choice: ", choice) || choice == 4) {
      break;
    }
    if (choice == 1 || choice == 2) {
      int amount = 0;
      if (!ask("Amount: ", amount)) {
        break;
      }
      if (amount <= 0) {
        std::cout << "The amount must be positive.\n";
      } else if (choice == 1) {
        balance += amount;
        transactions++;
        std::cout << "Deposited " << amount << ".\n";
      } else if (withdraw(balance, amount)) {
        transactions++;
      }
    } else if (choice == 3) {
      std::cout << "Balance: " << balance << "\n";
    } else {
      std::cout << "Invalid choice. Enter 1 to 4.\n";
    }
  }

  std::cout << "Closing balance: " << balance << " after " << transactions << " transaction(s).\n";
  return 0;
}
