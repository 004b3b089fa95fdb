// The pages of a printed game. All that a board says arrives as JSON strings, so none of it is read as markup.
#let game = json(bytes(sys.inputs.game))
#let ink = rgb("#25313a")
#let dashed = (paint: luma(110), thickness: 0.5pt, dash: "dashed")
#let picture(svg, ..size) = image(bytes(svg), format: "svg", ..size)
#let (margin, overlap) = (game.margin * 1mm, game.overlap * 1mm)

#set document(title: game.title, date: none)
#set text(font: "Libertinus Serif", size: 11pt, fill: ink, lang: game.language, hyphenate: false)
// A very long word may break anywhere.
#show regex("[\p{Latin}\p{Cyrillic}\p{Greek}0-9!-/:-@\[-`{-~]{18,}"): word => word.text.clusters().join(sym.zws)

// The board, on one sheet or several.
#{
  let (width, height) = game.size.map(side => side * 1mm)
  let (wide, high) = game.page.map(side => side * 1mm - 2 * margin)
  let spare-x = game.across * (wide - overlap) + overlap - width
  let spare-y = game.down * (high - overlap) + overlap - height
  set page(width: wide + 2 * margin, height: high + 2 * margin, margin: margin)
  for tile in game.tiles {
    pagebreak(weak: true)
    let dx = spare-x / 2 - tile.column * (wide - overlap)
    let dy = spare-y / 2 - tile.row * (high - overlap)
    let board = box(width: width, height: height, picture(game.board, width: width, height: height))
    place(box(width: wide, height: high, clip: true, place(dx: dx, dy: dy, board)))
    // Marks in the margins show where to cut, so that no line crosses the board.
    if tile.column > 0 {
      for y in (-5mm, high) { place(dx: overlap / 2, dy: y, line(angle: 90deg, length: 5mm, stroke: 0.6pt)) }
    }
    if tile.row > 0 {
      for x in (-5mm, wide) { place(dx: x, dy: overlap / 2, line(length: 5mm, stroke: 0.6pt)) }
    }
    place(dx: overlap, dy: high + 1.5mm, text(size: 8pt, tile.note))
  }
}

#set page(width: game.paper.at(0) * 1mm, height: game.paper.at(1) * 1mm, margin: (x: 18mm, y: 16mm))
#show heading: set block(above: 1.3em, below: 0.7em)
#show heading.where(level: 1): set text(size: 20pt)

// The rule sheet.
#heading(game.title)
#emph(game.description)
#for section in game.sections {
  heading(level: 2, section.heading)
  for item in section.items {
    let said = if item.term == "" { item.text } else [#strong(item.term + ":") #item.text]
    block(spacing: 0.75em, if item.swatch == none { said } else {
      grid(columns: (11mm, 1fr), align: horizon, picture(item.swatch, width: 8.5mm), said)
    })
  }
}

// Cards. The text shrinks to fit, and a card that still cannot hold it grows.
#let card(face) = layout(space => {
  let body(size) = text(size: size)[#strong(face.text) #parbreak() #text(size: 0.85em, face.effect)]
  let sizes = (15pt, 13pt, 11pt, 9pt, 8pt)
  let size = sizes.find(size => measure(body(size), width: space.width).height <= 42mm)
  let fitted = body(if size == none { sizes.last() } else { size })
  grid(
    columns: 1fr,
    rows: (auto, calc.max(42mm, measure(fitted, width: space.width).height)),
    row-gutter: 3mm,
    align: center + horizon,
    block(width: 100%, fill: luma(235), radius: 2mm, inset: 2mm, text(size: 9pt, face.name)),
    fitted,
  )
})
#for deck in game.decks {
  set page(margin: (x: margin, y: 14mm), header: text(size: 9pt, deck.cut))
  let across = int((game.paper.at(0) * 1mm - 2 * margin) / 62mm)
  let cells = deck.cards.map(face => grid.cell(breakable: face.text.len() > 1500, stroke: dashed, card(face)))
  align(center, grid(columns: (62mm,) * across, inset: 4mm, ..cells))
}

// The answers, on pages of their own for whoever asks.
#for deck in game.decks.filter(deck => deck.key != none) {
  pagebreak(weak: true)
  heading(deck.key)
  table(
    columns: (auto, 3fr, 2fr),
    stroke: (x: none, y: 0.4pt + luma(170)),
    inset: 7pt,
    ..deck.cards.enumerate(start: 1).map(((number, face)) => (str(number), face.text, strong(face.answer))).flatten(),
  )
}
