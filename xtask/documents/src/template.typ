// How both documents look. The converter calls these functions and sets no style itself.

#let accent = rgb("#1f4e79")
#let shade = luma(246)

// For text with long words: a line may break after a separator, or anywhere if there is none.
#let loose(body) = {
  show regex("[_/]|::"): separator => separator + box()
  show regex("[^ _/:]{25,}"): word => word.text.clusters().join(box())
  body
}

// A typed line, framed so that it stands apart from the next.
#let key(line) = box(
  inset: (x: 3.4pt),
  outset: (x: -1pt, y: 1.9pt),
  radius: 2pt,
  stroke: 0.4pt + luma(110),
  line,
)

#let book(title, anchor, opening, body) = {
  set document(title: title)
  set page(
    paper: "us-letter",
    margin: (x: 2.4cm, y: 2.3cm),
    footer: context {
      set text(9pt, luma(90))
      [#title #h(1fr) #counter(page).display("1 of 1", both: true)]
    },
  )
  set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", ligatures: false)
  set par(leading: 0.6em, spacing: 0.95em)
  set list(indent: 0.6em)
  set enum(indent: 0.6em)
  show raw: set text(font: "DejaVu Sans Mono", size: 1.03em)
  // Shading shows where a piece of code ends, and a short one such as `0 2` is never split.
  show raw.where(block: false): code => {
    let shaded = highlight(code, extent: 0.8pt, radius: 1.5pt)
    if code.text.ends-with("↵") and code.text.len() <= 24 {
      key(code)
    } else if code.text.len() <= 9 {
      box(inset: (x: 1.2pt), shaded)
    } else {
      shaded
    }
  }
  set highlight(fill: luma(238))
  show heading: set highlight(fill: none)
  show link: set text(accent)
  show heading: set text(accent)
  show heading.where(level: 1): set text(17pt)
  show heading.where(level: 1): set block(above: 1.5em, below: 0.8em)
  show heading.where(level: 2): set text(13pt)
  show heading.where(level: 2): set block(above: 1.5em, below: 0.75em)
  show heading.where(level: 3): set text(11pt)
  show heading.where(level: 3): set block(above: 1.5em, below: 0.65em)
  show outline.entry.where(level: 1): set block(above: 1em)
  show outline.entry.where(level: 1): set text(weight: "bold")

  [#block(below: 0.7em, text(26pt, accent, weight: "bold", title))#anchor]
  line(length: 100%, stroke: 1pt + accent)
  opening
  outline(title: [Contents], depth: 2)
  body
}

// What fits on one page stays on one.
#let whole(body) = layout(room => {
  block(breakable: measure(body, width: room.width).height > room.height - 2cm, body)
})

// A board stands between blank lines, so a long listing breaks only at one, and never between a
// move and the board that shows it.
#let listing(code) = whole(block(width: 100%, fill: shade, inset: 7pt, radius: 2pt, {
  set text(9pt)
  set par(leading: 0.38em)
  show regex("<<.*>>"): strong
  let parts = code.split(regex("\n *\n"))
  for (at, part) in parts.enumerate() {
    let lines = part.split("\n")
    let fit = if lines.any(line => line.len() > 90) { loose } else { body => body }
    block(
      breakable: lines.len() > 40,
      sticky: at + 1 < parts.len() and not part.contains("---"),
      spacing: 1em,
      fit(raw(part, block: true)),
    )
  }
}))

#let fields(..cells) = block(above: 0.7em, whole({
  set text(10pt)
  set enum(indent: 0pt, spacing: 0.5em)
  set list(indent: 0pt, spacing: 0.55em)
  grid(
    columns: (7.2em, 1fr),
    row-gutter: 0.55em,
    ..cells.pos().enumerate().map(((at, cell)) => if calc.even(at) { emph(cell) } else { cell }),
  )
}))

#let tabulate(columns, ..cells) = {
  let (heading, rest) = (cells.pos().slice(0, columns.len()), cells.pos().slice(columns.len()))
  set text(9.5pt)
  set par(leading: 0.5em)
  set table.cell(breakable: false)
  table(
    columns: columns.map(array.first),
    align: columns.map(array.last),
    inset: (x: 5pt, y: 4.5pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.8pt + accent } else { 0.4pt + luma(200) }),
    fill: (_, y) => if y == 0 { shade },
    table.header(..heading.map(strong)),
    ..rest,
  )
}

// A chart shrinks to the width of the page, and to a height at which two can share one.
#let chart(svg) = layout(room => {
  let picture(width) = image(bytes(svg), format: "svg", width: width, alt: "A flow chart")
  let natural = measure(picture(auto))
  let scale = calc.min(0.8, room.width / natural.width, 9.6cm / natural.height)
  align(center, picture(natural.width * scale))
})
