rand: [59]
meanings:
  too-low: {says: a message that the guess is too low, any: [too low/small, go ... higher], none: [too-high]}
  too-high: {says: a message that the guess is too high, any: [too high/big, go ... lower], none: [too-low]}
  win: {says: a message that the guess is right, any: [correct*, got it], none: [too-low, too-high]}
cases:
  - name: low-then-right
    ends: either
    transcript: |
      {{anything !60}}<<45>>
      {{too-low !60}}<<60>>
      {{win}}
