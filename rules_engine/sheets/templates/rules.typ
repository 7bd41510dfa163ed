// A rule sheet. The text is as large as both pages allow, and the pictures grow into what is left.

#import "blocks.typ": *

#let sheet = data.document
#let row-gap = 4mm
#let room = (
  width: data.paper.at(0) * 1mm - 2 * margin,
  height: data.paper.at(1) * 1mm - 2 * margin - footer-height,
)

#show: styled
#show: with-footer.with(sheet.footnote)

// A page's cells as measured, and its spare height. Needs a context.
#let planned(index, rows) = {
  let top = if index == 0 { (masthead(sheet.masthead),) } else { () }
  let cells = rows.map(row => measured(row, room.width))
  let heights = top.map(it => measure(it, width: room.width).height) + cells.map(tallest)
  (top: top, rows: rows.zip(cells), spare: room.height - heights.sum() - row-gap * (heights.len() - 1))
}

#let full-page(plan) = {
  // What the pictures do not take goes between the rows, as air.
  let share = calc.min(1mm, 0.8 * plan.spare / plan.rows.map(((row, _)) => row.grow).sum())
  let rows = plan.rows.map(((row, cells)) => show-row(cells, tallest(cells) + share * row.grow))
  block(height: 100%, stack(..(plan.top + rows).intersperse(1fr)))
}

// Each try is a text size, and the height that it has to leave for the pictures to grow into.
#let fitted((size, wanted), ..smaller) = {
  set text(size: size)
  context {
    let plans = ()
    for (index, rows) in sheet.pages.enumerate() {
      let plan = planned(index, rows)
      if plan.spare < wanted {
        assert(smaller.pos() != (), message: "overfull by " + repr(-plan.spare.mm()))
        return fitted(..smaller)
      }
      plans.push(plan)
    }
    plans.map(full-page).join()
  }
}

#fitted((11pt, 26mm), (10pt, 0mm))
