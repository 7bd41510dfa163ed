// A booklet. It runs to as many pages as its rows need.

#import "blocks.typ": *

#let booklet = data.document

#show: styled
#show: with-footer.with(booklet.footnote)

#masthead(booklet.masthead)

#for row in booklet.rows {
  let blocks = row.cells.first().blocks
  v(5.5mm, weak: true)
  if blocks.last().kind == "Checklist" {
    // Only a checklist may run over a page, and its heading stays with it.
    block(sticky: true, breakable: false, below: gap, stack(spacing: gap, ..blocks.slice(0, -1).map(show-block)))
    show-block(blocks.last())
  } else {
    block(breakable: false, layout(room => {
      let cells = measured(row, room.width)
      show-row(cells, tallest(cells))
    }))
  }
}
