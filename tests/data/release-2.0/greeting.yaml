name: Greeting
total: 10
late: {due: "2025-03-04 23:59 UTC", per-day: 10%}
cases:
  - {name: greets, stdout: "Hello\n"}
