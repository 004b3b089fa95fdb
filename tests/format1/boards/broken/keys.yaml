name: Keys
goal: 30
dise: 2d6
overshoot: bounse
squares:
  40: stay
  a: {at: 3, effect: stay}
  b: {at: 3, effect: skip 1}
