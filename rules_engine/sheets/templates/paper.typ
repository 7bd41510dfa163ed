// Pages to cut up. Every picture and label comes with its exact place.

#import "style.typ": *

#show: styled
#set page(margin: 0mm)

#let label(it, width, height) = context {
  let words(size) = {
    set text(size: size, fill: rgb(it.ink))
    if it.display { display(it.text) } else { rich(it.text) }
  }
  // A word cannot wrap, so each has to fit the width by itself.
  let one-a-line = it.text.map(run => run.text).join().split().join("\n", default: "")
  let face = if it.display { (font: face-of(it.text).family, weight: face-of(it.text).weight) } else { (:) }
  let widest = calc.max(1pt, measure(text(size: 10pt, ..face, one-a-line)).width)
  let size = calc.min(it.size * 1pt, 9.9pt * (width / widest))
  while measure(words(size), width: width).height > height {
    size *= 0.94
  }
  let side = (left: left, center: center, right: right).at(it.align)
  block(width: width, height: height, align(side + horizon, words(size)))
}

#for sheet in data.document {
  page(for it in sheet.layers {
    let (x, y, width, height) = it.area.map(length => length * 1mm)
    place(dx: x, dy: y, if it.kind == "Art" {
      image(it.picture, width: width, height: height, fit: "stretch")
    } else {
      label(it, width, height)
    })
  })
}
