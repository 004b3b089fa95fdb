name: Small
description: Small enough to solve at once.
goal: 12
dice: 1d3
squares:
  2: if ask("Leap?", 30%) then advance 3
  4: wait until another lands
  6: skip 1
  7: draw luck
  9: wait until another passes
decks:
  luck: [{text: Onward, effect: roll again, copies: 2}, {text: Back, effect: chosen back 2}]
options:
  dry: {description: No waiting., change: {squares: {4: null, 9: null}}}
  quick: {description: No bouncing., change: {overshoot: finish}}
