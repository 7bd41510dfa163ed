// The look that all documents share. Everything that they say comes from data.json.

#let data = json("data.json")
#let (ink, accent, soft, pop) = ("ink", "accent", "soft", "pop").map(name => rgb(data.colors.at(name)))
#let margin = 12.7mm
#let footer-height = 7mm

// One line, made smaller if it is wider than this. Needs a context.
#let at-most(limit, body) = {
  let width = measure(body).width
  if width <= limit { body } else { scale(100% * (limit / width), reflow: true, box(width: width + 0.1pt, body)) }
}

#let squeezed(body) = layout(room => at-most(room.width, body))

// A name that would be too small to read on one line, and so wraps.
#let is-long(run) = run.text.clusters().len() > 28

#let span(run, bold: 700) = {
  if run.icon != none {
    // The icon is placed, so that it does not push the lines apart.
    let icon = place(horizon, box(height: 1.15em, image(run.icon, width: 1.15em)))
    let name = text(weight: bold, run.text)
    // A user's name for a colour is never wider than the narrowest column.
    if run.text.len() > 12 { name = context box(at-most(48mm, name)) }
    let badge = box(width: 1.33em, height: 0.6em, icon)
    let word(it) = context box(at-most(30mm, text(weight: bold, it)))
    if is-long(run) { badge + sym.wj + run.text.split(" ").map(word).join(" ") } else { box(badge + name) }
  } else if run.style == "bold" {
    text(weight: bold, run.text)
  } else if run.style == "code" {
    // A box, so that a flag never breaks at its hyphens.
    box(fill: ink.lighten(91%), radius: 0.7mm, inset: (x: 0.7mm), outset: (y: 0.8mm), run.text)
  } else if run.style == "ours" {
    set text(font: data.display.family, weight: data.display.weight)
    text(fill: pop, size: 1.12em, top-edge: 0pt, baseline: 0.1em, run.text)
  } else {
    run.text
  }
}

#let rich(runs) = runs.map(span).join()

// The one display face that has every letter of these runs.
#let face-of(runs) = data.faces.at(runs.map(run => run.text).sum(default: ""), default: data.display)

// Words are a string or runs.
#let display(words, ..looks) = {
  let runs = if type(words) == str { ((text: words, style: "plain", icon: none),) } else { words }
  let (family, weight) = face-of(runs)
  text(font: family, weight: weight, ..looks, runs.map(span.with(bold: weight)).join())
}

#let styled(body) = {
  set document(title: data.title, date: none)
  set page(width: data.paper.at(0) * 1mm, height: data.paper.at(1) * 1mm)
  set text(font: "Source Sans Pro", size: 10pt, fill: ink, lang: data.lang, ligatures: false)
  set par(leading: 0.53em, spacing: 0pt)
  set block(spacing: 0pt)
  show heading: it => it.body
  body
}

// Pages with a footer, which lies inside the margins too.
#let with-footer(footnote, body) = {
  let footer = context {
    set text(size: 9pt)
    let number = str(counter(page).get().first()) + " / " + str(counter(page).final().first())
    grid(columns: (1fr, auto), gutter: 4mm, squeezed(rich(footnote)), display(fill: accent, number))
  }
  set page(margin: (rest: margin, bottom: margin + footer-height), footer: footer, footer-descent: 4mm)
  body
}

#let masthead(head) = {
  let pill(words, fill: white, color: ink) = box(
    fill: fill,
    stroke: 0.35mm + ink,
    radius: 3mm,
    inset: (x: 2.8mm, y: 1.6mm),
    display(fill: color, words),
  )
  let pills = (pill(head.subtitle, fill: ink, color: white), ..head.badges.map(pill))
  block(radius: 4mm, clip: true, image(head.banner, width: 100%, alt: head.title))
  v(-3.2mm)
  pad(x: 4mm, text(size: 10pt, squeezed(pills.join(h(0.45em)))))
}
