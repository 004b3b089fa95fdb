name: Pig
description: Throw one die. A 1 loses the turn's total; otherwise add it, and throw again or bank. Your square is your score.
goal: 100
overshoot: finish
counters:
  total: {max: 110}
rules:
  bank:
    when: before_throw
    if: total > 0 and (here + total >= goal or wants("Bank your total?"))
    effect: advance total and set total to 0 and end turn
  throw:
    when: instead_of_move
    effect: if roll == 1 then set total to 0 else gain roll total and roll again
