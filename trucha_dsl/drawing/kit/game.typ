// Binds a kit's pages. All that a board says is inside their SVG, so none of it is read as markup.
#let kit = json("kit.json")
#let mm(pair) = pair.map(length => length * 1mm)
#let at(corner, body) = place(dx: corner.at(0) * 1mm, dy: corner.at(1) * 1mm, body)

#set document(title: kit.title, date: none)
#set text(lang: kit.language)
#for sheet in kit.pages {
  let (width, height) = mm(sheet.size)
  page(width: width, height: height, margin: 0mm, for layer in sheet.layers {
    let (wide, high) = mm(layer.size)
    let (window-wide, window-high) = mm(layer.window.size)
    let picture = box(width: wide, height: high, image(layer.file, width: wide, height: high, fit: "contain"))
    at(layer.window.corner, box(width: window-wide, height: window-high, clip: true, at(layer.corner, picture)))
  })
}
