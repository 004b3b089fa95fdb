name: Fault
goal: 30
squares:
  8: goto here * 4
