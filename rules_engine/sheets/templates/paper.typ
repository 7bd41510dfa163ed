// Pages to cut up. Every picture and label comes with its exact place.

#import "blocks.typ": *

#show: styled
#set page(margin: 0mm)

#let label(it, width, height) = context {
  if it.turned { return rotate(-90deg, reflow: true, label((..it, turned: false), height, width)) }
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

#let placed(area, body) = {
  let (x, y, width, height) = area.map(length => length * 1mm)
  place(dx: x, dy: y, body(width, height))
}

// The blocks, cut wherever an area may end. A heading stays with what follows it.
#let pieces(blocks) = {
  let (found, held) = ((), ())
  for it in blocks {
    if it.kind == "Heading" {
      held.push(pad(top: 0.3em, text(size: 0.9em, title(it))))
      continue
    }
    let parts = if it.kind == "ItemList" {
      it.items.enumerate().map(((index, item)) => item-list((item,), it.numbered, first: index))
    } else if it.kind == "Gallery" {
      it.exhibits.map(one => gallery((..it, exhibits: (one,), columns: (1,)), 0mm, snug: it.beside))
    } else {
      (show-block(it),)
    }
    found += (stack(spacing: gap, ..held, parts.first()), ..parts.slice(1))
    held = ()
  }
  found
}

// The pieces of each area, or none if there are too few areas. Needs a context.
#let shared-out(pieces, areas) = {
  let (width, height) = areas.first().slice(2).map(length => length * 1mm)
  let (filled, used) = ((), height)
  for piece in pieces {
    let own = measure(piece, width: width).height
    used += gap.to-absolute() + own
    if used > height {
      if own > height or filled.len() == areas.len() { return none }
      filled.push(())
      used = own
    }
    filled.last().push(piece)
  }
  filled
}

#let flow(it, sizes) = {
  assert(sizes != (), message: "overfull")
  set text(size: sizes.first() * 1pt)
  context {
    let filled = shared-out(pieces(it.blocks), it.areas)
    if filled == none { return flow(it, sizes.slice(1)) }
    for (index, area) in it.areas.enumerate() {
      let body = if index < filled.len() { stack(spacing: gap, ..filled.at(index)) } else { filling(it.filler) }
      placed(area, (width, height) => block(width: width, height: height, body))
    }
  }
}

#for sheet in data.document {
  let (width, height) = (if sheet.size == none { data.paper } else { sheet.size }).map(length => length * 1mm)
  page(width: width, height: height, bleed: sheet.bleed * 1mm, for it in sheet.layers {
    if it.kind == "Flow" {
      flow(it, it.sizes)
    } else if it.kind == "Art" {
      placed(it.area, (width, height) => image(it.picture, width: width, height: height, fit: "stretch"))
    } else {
      placed(it.area, label.with(it))
    }
  })
}
