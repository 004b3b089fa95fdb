# The counters show the value of each term after every throw.
name: no
goal: "30"
start: 1
dice: if here < 10 then 2d4 else if throw_number > 1 then d6 else 2d[-1, 0, 2, 2, 5]
overshoot: wrap
layout: ring
counters:
  n: {min: -9999, max: 9999}
  Cárcel: {}
squares:
  pond: {at: 7}
  森: {at: 12-18}
  9: advance 0 and land
rules:
  doubled: {when: instead_of_move, if: doubles, effect: advance roll and roll again}
  paired: {when: instead_of_move, if: "rolled(2, 2) or rolled(4, 1)", effect: goto pond}
  numbers:
    when: after_move
    effect:
      - set n to roll + 10 * here - origin
      - set n to start + goal * players - pond
      - set n to -here / 4 + here mod -4 * (throw_number + 1)
      - set n to count(me) + 2 * count(others) + 20 * count(occupants)
      - set n to position(leader) * 100 + position(last) - position(occupants)
      - set n to position(next_player) * 100 + position(previous_player)
      - set n to min(here, 9, roll) + max(origin, 12)
      - SET N TO 1d[0, 1, 1, 2] - 2d6 + roll
      - gain (if at(pond, 森) then 2 else 1) carcel
  truths:
    when: after_move
    effect:
      - if first_throw == true and doubles != false then say "first doubles"
      - if not occupied and here <= 5 or here >= 25 then say "an end"
      - if rolled(2) or d2 == 1 then say "two"
      - if here > 20 and ask("Far?", 10%) then say "far"
