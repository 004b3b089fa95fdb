name: Example
goal: 8
counters: {coins: {}}
options:
  zero: {description: Divides by zero., change: {squares: {2: advance 1 / (here - 2)}}}
examples:
  - {name: wrong, script: "3", expect: {positions: [4, 0]}}
