const int START = 0;
int sum_to(int n);
