name: Effects
goal: 30
squares:
  pond: {at: [2, 3], effect: goto next pond}
  4: goto nowhere
  5: others roll again
  6: advance doubles
  7: advance 2 and
