player: player.py
cases:
  - {name: twelve, with: {number: 12, factors: [2, 2, 3]}}
