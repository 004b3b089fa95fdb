format: 1
name: Every action
description: Each action and subject, in each spelling.
source: Written for the tests
language: en
start: 0
goal: 40
dice: 1d6
overshoot: bounce
layout: snake
counters:
  coins: {start: 5, min: -2, max: 9, shared: false}
  keys: {}
  pot: {start: 1, shared: true}
squares:
  frog: &frog {at: [2, 21], effect: advance to next frog or previous frog or stay; roll again; roll again, icon: 🐸}
  toad: {<<: *frog, at: "3, 22", effect: go to nearest frog or 1, label: the toad, color: "#81c784", image: toad.svg}
  marsh: {at: 1-12, label: "", color: lightblue}
  reeds: {at: [11-13, 39]}
  4: advance 3 squares and land
  5: go back 1 square; continue 2 squares
  6: others back 2 and skip 1 and me gain 1 keys
  7: draw luck
  8: skip 2 turns
  9: lose 1 turn; say 'one'; say “two”; say «three»
  010: wait until another passes
  11: wait 2 turns or until another lands
  well: {at: 12, effect: wait until another lands, icon: well}
  13: release others; say "free"
  14: swap with leader
  15: chosen back 3 and lose 4 coins; swap with chosen
  16: everyone gain 2 coins and gain 1 pot
  17: last advance 4 and leader back 1
  18: next_player skip 1 turn and previous_player goto previous toad or start
  19:
    effect:
      - set coins to pot * 2
      - set pot to 0
  20: if ask("Leap?", 70%) then { advance 5; land } else if ask("Stay?") then stay else back -1
  23-24: if ask(sums, 60%) then advance 2 else back 2; gain 1 keys
  25:
    effect: |
      if players > 2 and count(everyone) > 2
      then retire and others advance 1
      else lose 2 turns
  26: others advance to next reeds or stay
  27: others wait 1 turn or until another passes
  28: advance to well and land
  29: advance -2; skip 0; if ask(sums) then roll again
  30: swap with others
  38: continue roll and land
  goal: {at: 40, effect: if keys == 0 then gain 1 keys and back 5}
rules:
  six: {when: instead_of_move, if: first_throw and roll == 6, effect: goto 19 and land, label: the flying start}
  crowd: {when: after_move, if: occupied and here > 30, effect: occupants goto origin and lose 1 coins}
  look: {when: after_move, effect: stay}
decks:
  luck:
    - {text: Onward, effect: advance 1d4 and land, copies: 3}
    - {text: Again, effect: draw luck}
    - {text: Nothing}
  sums:
    - {text: Two and two?, answer: Four}
    - {text: Three and three?, answer: Six}
options:
  exact: {description: A throw past the goal is lost., change: {overshoot: stay}}
  quick: {description: Any throw past the goal ends there., change: {overshoot: finish, squares: {well: null, 28: null}}}
  rich: {description: More coins., change: {counters: {coins: {start: 9}}}}
examples:
  - name: every field
    players: 2
    with: [rich]
    positions: [15, 0]
    counters: {coins: [1, 2], pot: 4}
    script: "1"
    expect: {status: unfinished, winner: null, turn: 2, turns: 1, positions: [16, 0], skips: [0, 0],
      waiting: [false, false], retired: [false, false], counters: {coins: [3, 4], pot: 6}}
