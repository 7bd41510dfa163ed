// A print guide. It runs to as many pages as its plates need.

#import "blocks.typ": *

#let guide = data.document

#show: styled
#show: with-footer.with(guide.footnote)

#masthead(guide.masthead)

#for row in guide.rows {
  let blocks = row.cells.first().blocks
  v(5.5mm, weak: true)
  if blocks.last().kind == "Checklist" {
    // Only a list of plates may run over a page, and its heading stays with it.
    block(sticky: true, breakable: false, below: gap, stack(spacing: gap, ..blocks.slice(0, -1).map(show-block)))
    show-block(blocks.last())
  } else {
    block(breakable: false, layout(room => {
      let cells = measured(row, room.width)
      show-row(cells, tallest(cells))
    }))
  }
}
