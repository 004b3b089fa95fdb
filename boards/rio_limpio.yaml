# Un tablero para el aula. Tiene un poco de todo: preguntas, cartas, un contador y efectos sobre otros.
nombre: Río limpio
descripción: Baja del manantial al mar, recoge basura por el camino y demuestra lo que sabes del río.
forma: serpiente

meta: 40
dados: 1d6
al_pasarse: llega  # no hace falta sacar los puntos justos

contadores:
  bolsas: {máximo: 6}  # bolsas de basura recogidas; cada jugador lleva las suyas

casillas:
  pregunta:
    en: [3, 8, 13, 18, 23, 28, 33, 37]
    # El 70% solo cuenta cuando no hay nadie que conteste: con --auto, o en analyze.
    efecto: si aciertas(preguntas, 70%) entonces avanza 2 casillas si no retrocede una casilla
    etiqueta: la pregunta
    icono: pregunta
    color: "#8fd18f"
  sorpresa:
    en: [6, 16, 26, 34]
    efecto: roba una carta de sorpresas
    etiqueta: la sorpresa
    icono: carta
    color: "#f7d154"
  orilla:
    en: [4, 11, 19, 24]
    efecto: gana una bolsa
    etiqueta: la orilla sucia
    icono: moneda
    color: "#d9b382"
  equipo:
    en: [14, 29]
    efecto: el elegido avanza 2 casillas; vuelve a tirar
    etiqueta: el equipo
    icono: estrella
    color: "#e6a8d7"
  vertido: {en: 21, efecto: pierde un turno, etiqueta: el vertido, icono: raspa, color: "#ef8a80"}
  punto_limpio:
    en: 31
    efecto: avanza bolsas; pon bolsas a 0  # una casilla por cada bolsa entregada
    etiqueta: el punto limpio
    icono: posada
    color: "#9fa8da"
  mar: {en: 40, etiqueta: el mar, icono: bandera, color: "#4fb3d9"}
  # Un grupo sin efecto es una zona: solo da color, y puede solaparse con los demás.
  río: {en: 1-39, etiqueta: "", color: "#a8dcf0"}

mazos:
  preguntas:
    - {pregunta: "¿Cómo se llama el lugar donde un río llega al mar?", respuesta: Desembocadura}
    - {pregunta: "¿Cómo se llama un río que vierte sus aguas en otro?", respuesta: Afluente}
    - {pregunta: "¿Por dónde respiran las truchas?", respuesta: Por las branquias}
    - {pregunta: "¿Adónde hay que llevar el aceite usado?", respuesta: "Al punto limpio, nunca al fregadero"}
    - {pregunta: "¿Dónde se limpia el agua sucia antes de volver al río?", respuesta: En la depuradora}
    - {pregunta: "¿Qué gas disuelto en el agua necesitan los peces?", respuesta: Oxígeno}
    - {pregunta: "¿Cómo se llama el bosque que crece junto a un río?", respuesta: Bosque de ribera}
    - {pregunta: "¿Se pueden tirar las toallitas al váter?", respuesta: "No, van a la basura"}
    - {pregunta: "¿Cómo se llama la cantidad de agua que lleva un río?", respuesta: Caudal}
    - {pregunta: "¿En qué se convierte un renacuajo?", respuesta: En una rana o un sapo}
  sorpresas:
    - {texto: Plantas un aliso en la orilla., efecto: avanza 3 casillas, copias: 2}
    - {texto: Te enredas en un sedal abandonado., efecto: pierde un turno}
    - {texto: Encuentras botellas entre los juncos., efecto: gana 2 bolsas}
    - {texto: Una crecida sorprende a quien va en cabeza., efecto: el líder retrocede 3 casillas}
    - {texto: Una nutria guía a quien se ha quedado atrás., efecto: el último avanza 3 casillas}

# Límites a lo que se bloquea, a la ventaja de salir antes y a lo que dura: validate los comprueba.
equilibrio:
  - {jugadores: 2, bloqueadas: 0%, ventaja: 13%, minutos: 4-6}

# Las pruebas del tablero: validate juega cada guion y comprueba el resultado.
ejemplos:
  - {nombre: acertar avanza dos, guion: 3 sí, resultado: {posiciones: [5, 0]}}
  - {nombre: fallar retrocede una, guion: 3 no, resultado: {posiciones: [2, 0]}}
  - {nombre: el aliso avanza tres, guion: 6 carta1, resultado: {posiciones: [9, 0]}}
  - {nombre: el sedal cuesta un turno, guion: 6 carta2, resultado: {turnos_sin_tirar: [1, 0]}}
  - {nombre: las botellas son dos bolsas, guion: 6 carta3, resultado: {contadores: {bolsas: [2, 0]}}}
  - {nombre: la crecida frena a quien va en cabeza, posiciones: [0, 20], guion: 6 carta4, resultado: {posiciones: [6, 17]}}
  - {nombre: la nutria ayuda a quien va detrás, guion: 6 carta5, resultado: {posiciones: [6, 3]}}
  - {nombre: en la orilla se recoge una bolsa, guion: "4", resultado: {contadores: {bolsas: [1, 0]}}}
  - nombre: en el equipo se ayuda a otro y se vuelve a tirar
    posiciones: [12, 5, 7]
    guion: 2 jugador3
    resultado: {posiciones: [14, 5, 9], turno: 1}
  - {nombre: el vertido cuesta un turno, posiciones: [20, 0], guion: "1", resultado: {turnos_sin_tirar: [1, 0]}}
  - nombre: cada bolsa entregada avanza una casilla
    posiciones: [30, 0]
    contadores: {bolsas: [4, 0]}
    guion: "1"
    resultado: {posiciones: [35, 0], contadores: {bolsas: [0, 0]}}
  - {nombre: al mar se llega aunque sobren puntos, posiciones: [38, 0], guion: "6", resultado: {ganador: 1}}
