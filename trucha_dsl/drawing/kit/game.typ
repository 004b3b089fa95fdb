// Binds a kit's pages. All that a board says is inside their SVG, so none of it is read as markup.
#let kit = json(bytes(sys.inputs.kit))
#let at(corner, body) = place(dx: corner.at(0) * 1mm, dy: corner.at(1) * 1mm, body)
#let sized(size) = (width: size.at(0) * 1mm, height: size.at(1) * 1mm)

#let laid(picture) = {
  let square = sized((picture.side, picture.side))
  let whole = box(..square, image(picture.file, ..square, fit: "contain"))
  at(picture.window.corner, box(..sized(picture.window.size), clip: true, at(picture.corner, whole)))
}

#set document(title: kit.title, date: none)
#set text(lang: kit.language)
#for sheet in kit.pages {
  page(..sized(sheet.size), margin: 0mm, {
    for picture in sheet.pictures.filter(picture => picture.under) { laid(picture) }
    place(image(bytes(sheet.svg), format: "svg", ..sized(sheet.size)))
    for picture in sheet.pictures.filter(picture => not picture.under) { laid(picture) }
  })
}
