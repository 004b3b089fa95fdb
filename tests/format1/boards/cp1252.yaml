name: La cigüeña
goal: 20
squares:
  cigüeña: {at: [3, 9], effect: say “¡Olé! 5 €!”; goto next ciguena or stay}
