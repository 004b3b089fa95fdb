# Its names are words that later releases use. A board's own name wins, in either language.
name: Later words
language: es
goal: 30
counters:
  pay: {start: 3}
  all: {start: 2}
  lowest: {start: 1}
  highest: {start: 4, shared: true}
  none: {start: 2}
  tirada: {start: 1}
  y: {start: 2}
  dos: {start: 5}
  todos: {start: 1}
  turnos: {start: 9}
  moneda: {}
  monedas: {}
squares:
  take: {at: 2, effect: gain all pay; lose lowest all; advance highest}
  from: {at: 3, effect: goto end}
  end: {at: 4, effect: draw choose}
  dados: {at: [5, 15], effect: goto next dados or salida}
  salida: {at: 6, effect: if ask(wants) then goto meta else goto take}
  meta: {at: 7, effect: advance tirada + y; gain 1 tirada}
  el: {at: 8, effect: advance dos; lose 1 turnos}
  la: {at: 9, effect: goto el and land}
  a: {at: 10, effect: go to la}
  o: {at: 11, effect: advance to next o or a}
  si: {at: 12, effect: "if at(si, no) and none > 0 then goto no"}
  no: {at: 13, effect: draw roba}
  casilla: {at: 14, effect: others gain todos moneda; gain 2 monedas}
  siguiente: {at: 16, effect: goto previous casilla or from}
  efecto: {at: 17, effect: skip lowest turn; set none to highest - lowest}
  en: {at: 18, effect: back y}
  before_throw: {at: 19, effect: goto siguiente}
rules:
  cuando: {when: after_move, if: here == meta or here == salida, effect: gain lowest highest}
decks:
  choose:
    - {text: Paga, effect: lose 1 pay and goto from}
    - {text: Cobra, effect: set all to pay}
  wants: [{text: ¿Sí?, answer: Sí}]
  roba: [{text: Roba, effect: advance none}]
options:
  dados: {description: Dice chosen by a counter., change: {dice: if none > lowest then 1d4 else 2d3}}
