# Un tablero para el aula. Tiene un poco de todo: preguntas, cartas, un contador y efectos sobre otros.
name: Río limpio
description: Baja del manantial al mar, recoge basura por el camino y demuestra lo que sabes del río.
language: es
layout: snake

goal: 40
dice: 1d6
overshoot: finish  # no hace falta sacar los puntos justos

counters:
  bolsas: {max: 6}  # bolsas de basura recogidas; cada jugador lleva las suyas

squares:
  pregunta:
    at: [3, 8, 13, 18, 23, 28, 33, 37]
    # El 70% solo cuenta cuando no hay nadie que conteste: con --auto, o en analyze.
    effect: if ask(preguntas, 70%) then advance 2 else back 1
    label: la pregunta
    icon: question
    color: "#8fd18f"
  sorpresa:
    at: [6, 16, 26, 34]
    effect: draw sorpresas
    label: la sorpresa
    icon: card
    color: "#f7d154"
  orilla:
    at: [4, 11, 19, 24]
    effect: gain 1 bolsas
    label: la orilla sucia
    icon: coin
    color: "#d9b382"
  equipo:
    at: [14, 29]
    effect: chosen advance 2; roll again
    label: el equipo
    icon: star
    color: "#e6a8d7"
  vertido: {at: 21, effect: skip 1 turn, label: el vertido, icon: fish_bones, color: "#ef8a80"}
  punto_limpio:
    at: 31
    effect: advance bolsas; set bolsas to 0
    label: el punto limpio
    icon: inn
    color: "#9fa8da"
  mar: {at: 40, label: el mar, icon: flag, color: "#4fb3d9"}
  río: {at: 1-39, label: "", color: "#a8dcf0"}

decks:
  preguntas:
    - {text: "¿Cómo se llama el lugar donde un río llega al mar?", answer: Desembocadura}
    - {text: "¿Cómo se llama un río que vierte sus aguas en otro?", answer: Afluente}
    - {text: "¿Por dónde respiran las truchas?", answer: Por las branquias}
    - {text: "¿Adónde hay que llevar el aceite usado?", answer: "Al punto limpio, nunca al fregadero"}
    - {text: "¿Dónde se limpia el agua sucia antes de volver al río?", answer: En la depuradora}
    - {text: "¿Qué gas disuelto en el agua necesitan los peces?", answer: Oxígeno}
    - {text: "¿Cómo se llama el bosque que crece junto a un río?", answer: Bosque de ribera}
    - {text: "¿Se pueden tirar las toallitas al váter?", answer: "No, van a la basura"}
    - {text: "¿Cómo se llama la cantidad de agua que lleva un río?", answer: Caudal}
    - {text: "¿En qué se convierte un renacuajo?", answer: En una rana o un sapo}
  sorpresas:
    - {text: Plantas un aliso en la orilla., effect: advance 3, copies: 2}
    - {text: Te enredas en un sedal abandonado., effect: skip 1 turn}
    - {text: Encuentras botellas entre los juncos., effect: gain 2 bolsas}
    - {text: Una crecida sorprende a quien va en cabeza., effect: leader back 3}
    - {text: Una nutria guía a quien se ha quedado atrás., effect: last advance 3}

examples:
  - {name: acertar avanza dos, script: 3 yes, expect: {positions: [5, 0]}}
  - {name: fallar retrocede una, script: 3 no, expect: {positions: [2, 0]}}
  - {name: el aliso avanza tres, script: 6 card1, expect: {positions: [9, 0]}}
  - {name: el sedal cuesta un turno, script: 6 card2, expect: {skips: [1, 0]}}
  - {name: las botellas son dos bolsas, script: 6 card3, expect: {counters: {bolsas: [2, 0]}}}
  - {name: la crecida frena a quien va en cabeza, positions: [0, 20], script: 6 card4, expect: {positions: [6, 17]}}
  - {name: la nutria ayuda a quien va detrás, script: 6 card5, expect: {positions: [6, 3]}}
  - {name: en la orilla se recoge una bolsa, script: "4", expect: {counters: {bolsas: [1, 0]}}}
  - name: en el equipo se ayuda a otro y se vuelve a tirar
    positions: [12, 5, 7]
    script: 2 seat3
    expect: {positions: [14, 5, 9], turn: 1}
  - {name: el vertido cuesta un turno, positions: [20, 0], script: "1", expect: {skips: [1, 0]}}
  - name: cada bolsa entregada avanza una casilla
    positions: [30, 0]
    counters: {bolsas: [4, 0]}
    script: "1"
    expect: {positions: [35, 0], counters: {bolsas: [0, 0]}}
  - {name: al mar se llega aunque sobren puntos, positions: [38, 0], script: "6", expect: {winner: 1}}
