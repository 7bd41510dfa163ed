// One function for each kind of block in content.py, and the rows and cells that hold them.

#import "style.typ": *

#let gap = 0.9em
#let column-gap = 4mm
#let panel-inset = 2.6mm

#let title(it) = grid(
  columns: (auto, 1fr),
  gutter: 2.5mm,
  align: horizon,
  heading(display(fill: accent, it.text)),
  line(length: 100%, stroke: (paint: accent.lighten(55%), thickness: 0.7mm, cap: "round", dash: (0pt, 1.7mm))),
)

#let paragraph(it) = if it.size == "lead" {
  par(leading: 0.5em, display(size: 1.12em, it.text))
} else {
  par(text(size: if it.size == "fine" { 9pt } else { 1em }, rich(it.text)))
}

#let item-list(items, numbered, spacing: 0.82em, first: 0) = {
  let marker(index) = if numbered {
    let digit = align(center + horizon, display(fill: white, str(index + 1)))
    place(dy: -0.3em, box(width: 1.25em, height: 1.25em, radius: 50%, fill: accent, digit))
  } else {
    place(dy: 0.14em, circle(radius: 0.85mm, fill: pop))
  }
  grid(
    columns: (if numbered { 1.7em } else { 3.2mm }, 1fr),
    row-gutter: spacing,
    ..items.enumerate(start: first).map(((index, item)) => (marker(index), rich(item))).flatten(),
  )
}

#let filling(picture) = image(picture, width: 100%, height: 100%, fit: "contain")

#let illustration(it, height) = grid(
  columns: 1fr,
  rows: if it.caption == () { height } else { (height, auto) },
  gutter: 2mm,
  filling(it.picture),
  ..if it.caption != () { (rich(it.caption),) },
)

// With `snug`, a wide picture beside its words takes only the height that it fills.
#let gallery(it, extra, snug: false) = {
  let exhibit(shown) = {
    let picture = block(height: it.height * 1mm + extra, width: 100%, filling(shown.picture))
    if snug { picture = image(shown.picture, width: 100%) }
    let title = if shown.title != "" { (display(shown.title),) }
    let words = stack(spacing: 0.58em, ..title, ..if shown.text != () { (rich(shown.text),) })
    if it.beside {
      grid(columns: (it.height * 1mm, 1fr), gutter: 2.2mm, picture, pad(top: 0.4mm, words))
    } else {
      align(center, stack(spacing: 1.8mm, picture, words))
    }
  }
  grid(columns: it.columns.map(share => share * 1fr), gutter: 3mm, ..it.exhibits.map(exhibit))
}

#let caution(it) = block(
  stroke: 0.35mm + ink,
  radius: 2.5mm,
  inset: 2.4mm,
  grid(columns: (10mm, 1fr), gutter: 2.4mm, align: horizon, image(it.picture, width: 100%), rich(it.text)),
)

#let command(it) = block(
  width: 100%,
  fill: ink.lighten(91%),
  radius: 1.2mm,
  inset: (x: 2mm, y: 1.8mm),
  squeezed(it.text),
)

#let framed(body) = block(radius: 2.5mm, clip: true, stroke: 0.3mm + accent, body)

#let text-table(it) = framed(table(
  columns: if it.head.len() == 2 { (auto, 1fr) } else { (1fr,) * it.head.len() },
  stroke: none,
  inset: (x: 2.4mm, y: 1.9mm),
  fill: (_, y) => if y == 0 { accent } else if calc.even(y) { soft },
  table.header(..it.head.map(display.with(fill: white))),
  ..it.rows.map(cells => cells.map(rich)).flatten(),
))

#let score-pad(it, height) = {
  let boxes(fill) = (table.cell(fill: fill)[],) * it.players
  let cells = (table.cell(colspan: 2, fill: soft, display(it.corner)), ..boxes(soft))
  for (name, lines) in it.groups {
    cells.push(table.cell(rowspan: lines.len(), fill: accent, display(fill: white, name)))
    for (index, words) in lines.enumerate() {
      let is-sum = index == lines.len() - 1
      let fill = if is-sum { soft }
      cells += (table.cell(fill: fill, text(weight: if is-sum { 700 } else { 400 }, words)), ..boxes(fill))
    }
    cells.push(table.hline(stroke: 0.45mm + ink))
  }
  framed(block(height: height, table(
    columns: (auto, auto) + (1fr,) * it.players,
    rows: 1fr,
    align: horizon,
    inset: (x: 2mm, y: 0mm),
    stroke: 0.2mm + accent,
    ..cells.slice(0, -1),
  )))
}

#let reminder(it) = {
  set text(size: 10pt)
  let (width, height) = it.size.map(length => length * 1mm)
  let (band, inset) = (10.5mm, 2.6mm)
  let head = grid(columns: (1fr, auto), rows: band - 2mm, align: horizon,
    squeezed(display(size: 13pt, fill: accent, it.title)), image(it.picture, height: band - 2mm))
  let steps = item-list(it.steps, true, spacing: 2.7mm)
  let closing = align(center, rich(it.closing))
  let face = context {
    let needed = measure(stack(spacing: 2mm, steps, closing), width: width - 2 * inset).height
    assert(needed <= height - band - 2 * inset, message: "overfull")
    block(fill: soft, width: 100%, inset: (x: inset, y: 1mm), head)
    block(height: height - band, inset: inset, stack(0.5fr, steps, 1fr, closing, 0.2fr))
  }
  let edge = (paint: ink, thickness: 0.3mm, dash: (1.6mm, 1mm))
  align(right, block(width: width, align(left, stack(
    spacing: 1.8mm,
    block(width: width, height: height, radius: 3mm, clip: true, stroke: edge, face),
    align(center, squeezed(text(size: 9pt, it.hint))),
  ))))
}

#let checklist-item(it) = {
  let tick-box = box(width: 5mm, height: 5mm, radius: 1mm, fill: white, stroke: 0.4mm + ink)
  let number = box(width: 6mm, height: 6mm, radius: 3mm, fill: accent, align(center + horizon, text(fill: white, weight: 700, str(it.number))))
  let tags = stack(spacing: 1.8mm, ..it.tags.map(run => if is-long(run) { span(run) } else { squeezed(span(run)) }))
  let notes = it.notes.map(name => squeezed(text(size: 9pt, fill: accent, weight: 700, name)))
  // Tinted, so that a white thing shows.
  let picture = block(height: 22mm, width: 100%, fill: accent.lighten(62%), radius: 2mm, inset: 0.5mm, filling(it.picture))
  stack(
    spacing: 1.7mm,
    grid(columns: (auto, 1fr, auto), gutter: 1.6mm, number, pad(top: 1.3mm, tags), tick-box),
    grid(columns: (30mm, 1fr), gutter: 2mm, align: horizon, picture, stack(spacing: 1.7mm, ..it.lines.map(squeezed))),
    ..notes,
  )
}

#let checklist(it) = for items in it.items.chunks(3) {
  block(breakable: false, below: 2mm, layout(room => {
    let width = (room.width - 4mm) / 3
    let card = block.with(width: width, fill: soft, radius: 3mm, inset: 1.8mm)
    let height = calc.max(..items.map(one => measure(card(checklist-item(one))).height))
    stack(dir: ltr, spacing: 2mm, ..items.map(one => card(height: height, checklist-item(one))))
  }))
}

// The least height of a block that can grow, or none.
#let least-height(it) = if it.kind == "Illustration" or (it.kind == "Gallery" and not it.beside) {
  it.height * 1mm
} else if it.kind == "ScorePad" {
  (1 + it.groups.map(group => group.at(1).len()).sum()) * 5.2mm
}

#let show-block(it, extra: 0mm) = (
  Heading: title,
  Paragraph: paragraph,
  ItemList: it => item-list(it.items, it.numbered),
  Illustration: it => illustration(it, least-height(it) + extra),
  Gallery: it => gallery(it, if it.beside { 0mm } else { extra }),
  Caution: caution,
  Command: command,
  TextTable: text-table,
  ScorePad: it => score-pad(it, least-height(it) + extra),
  Reminder: reminder,
  Checklist: checklist,
).at(it.kind)(it)

// A cell whose pictures share `spare` height between them.
#let show-cell(cell, spare: 0mm, height: auto) = {
  let growing = cell.blocks.filter(it => least-height(it) != none).len()
  block(
    width: 100%,
    height: height,
    ..if cell.tinted { (fill: soft, radius: 3mm, inset: panel-inset) },
    {
      if cell.centred { v(spare / 2) }
      stack(spacing: gap, ..cell.blocks.map(show-block.with(extra: spare / calc.max(growing, 1))))
    },
  )
}

// A row's cells with their widths and least heights. Needs a context.
#let measured(row, width) = {
  let share = (width - column-gap * (row.cells.len() - 1)) / row.cells.map(cell => cell.width).sum()
  row.cells.map(cell => {
    let width = share * cell.width
    (cell: cell, width: width, height: measure(show-cell(cell), width: width).height)
  })
}

#let tallest(cells) = calc.max(..cells.map(it => it.height))

#let show-row(cells, height) = grid(
  columns: cells.map(it => it.width),
  gutter: column-gap,
  ..cells.map(it => show-cell(it.cell, spare: height - it.height, height: height)),
)
