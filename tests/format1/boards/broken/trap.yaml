name: Trap
goal: 8
dice: 1d2
squares:
  3: goto 0
  4: goto 0
