// The look of a printed book. The volume follows, as calls to these functions.

#let grey = luma(95)
#let hairline = 0.4pt + luma(130)

// Insets and strokes know only left and right.
#let at-start(value) = if text.dir == rtl { (right: value) } else { (left: value) }

// A long book is set in parts, whose links are tied up when they are joined.
#let destination(name) = if "part" in sys.inputs { "turnto:" + name } else { label(name) }

// The first and the last paragraph on the page being set, for its running head.
#let on-page = state("on-page", (none, none))

#let ornament() = align(center, block(above: 1.2em, below: 1.2em, stack(
  dir: ltr,
  spacing: 0.6em,
  move(dy: 1.6pt, line(length: 2.5em, stroke: hairline)),
  rotate(45deg, square(size: 3.2pt, fill: grey)),
  move(dy: 1.6pt, line(length: 2.5em, stroke: hairline)),
)))

// Pages have no numbers, which a reader would take for paragraphs.
#let running-head(title, margin) = context {
  let (first, last) = on-page.get()
  if last == none { return }
  let numbers = strong(if first in (none, last) [#last] else [#first–#last])
  let name = text(size: 0.85em, fill: grey, tracking: 0.04em, smallcaps(title))
  let recto = calc.odd(here().page()) != (text.dir == rtl)
  place(top, block(
    width: 100%,
    height: margin.top - 5mm,
    inset: if recto { (left: margin.inside, right: margin.outside) } else {
      (left: margin.outside, right: margin.inside)
    },
    align(bottom + left, {
      let (on-left, on-right) = if recto { (name, numbers) } else { (numbers, name) }
      stack(dir: ltr, on-left, 1fr, on-right)
    }),
  ))
}

#let book(
  title: "", author: "", description: "", cover: "", language: "en", direction: "ltr", paper: "a5", body,
) = {
  let large = paper in ("a4", "us-letter")
  let margin = if large { (inside: 36mm, outside: 32mm, top: 28mm, bottom: 28mm) } else {
    (inside: 18mm, outside: 15mm, top: 19mm, bottom: 17mm)
  }
  set document(title: title, author: if author == "" { () } else { author }, description: description, date: none)
  set text(font: "Libertinus Serif", size: if large { 11.5pt } else { 10pt }, lang: language)
  set text(dir: if direction == "rtl" { rtl } else { ltr })
  set par(justify: true, leading: 0.56em, spacing: 0.85em)
  set list(indent: 0.6em)
  set enum(indent: 0.6em)
  set page(paper: paper, margin: margin)
  show heading: set text(hyphenate: false)
  show heading: set par(justify: false)

  page(align(center, {
    set par(justify: false)
    set text(hyphenate: false)
    v(1fr)
    par(leading: 0.4em, text(size: 2.8em, title))
    ornament()
    if author != "" { par(text(size: 1.3em, tracking: 0.05em, smallcaps(author))) }
    if cover != "" { block(above: 2.5em, image(cover, width: 100%, height: 45%, fit: "contain", alt: title)) }
    block(above: 2.5em, width: 82%, text(size: 1.1em, style: "italic", description))
    v(1.5fr)
  }))

  // The foreground is set after the page's text, so it knows the last paragraph on it.
  set page(header: on-page.update(((_, last)) => (none, last)), foreground: running-head(title, margin))
  body
}

#let chapter(id, title, body, reference: false, fresh-page: true) = {
  if fresh-page { pagebreak(weak: true) }
  on-page.update((none, none))
  {
    show heading: it => block(above: 2.6em, below: 1em, width: 100%, sticky: true, align(center, {
      text(size: 16pt, weight: "regular", it.body)
      v(-0.4em)
      ornament()
    }))
    [#heading(level: 1, title)#label(id)]
  }
  set text(size: 0.9em) if reference
  body
}

#let story(title) = {
  pagebreak(weak: true)
  show heading: none
  heading(level: 1, title)
}

#let passage(number, title, body) = {
  block(above: 1.9em, below: 0.8em, width: 100%, sticky: true, breakable: false, align(center, {
    on-page.update(((first, _)) => (if first == none { number } else { first }, number))
    show heading: it => text(size: 13pt, weight: "bold", it.body)
    [#heading(level: 2, str(number))#label("p" + str(number))]
    if title != "" { block(above: 0.6em, text(tracking: 0.04em, smallcaps(title))) }
  }))
  body
}

#let to(number) = link(destination("p" + str(number)), text(weight: "bold", style: "normal", str(number)))

#let text-block(body) = block(width: 100%, body + parbreak())
#let illustrated(body) = block(width: 100%, body)
#let aside(body) = text(style: "italic", body)
#let instruction(body) = text-block(aside(body))
#let with-next(body) = block(width: 100%, sticky: true, body)
#let name(body) = text(style: "normal", hyphenate: false, smallcaps(body))
#let gloss(body) = text(style: "normal", body)
#let smaller(body) = text(size: 0.85em, body)
#let centred(body) = align(center, body)
#let quotation(body) = pad(x: 1.5em, body)
#let subheading(body) = block(above: 1.3em, below: 0.7em, sticky: true, text(size: 1.1em, weight: "bold", body))
#let small-block(body) = text-block(smaller(body))
#let caption(body) = align(center, block(width: 90%, par(justify: false, smaller(body))))
#let ending(body) = align(center, block(above: 1.1em, text(tracking: 0.12em, weight: "bold", smallcaps(body))))

#let choice(body) = context block(width: 100%, inset: at-start(1.4em), breakable: false, {
  let (base, tip, dx) = if text.dir == rtl { (0.4em, 0em, 0.9em) } else { (0em, 0.4em, -0.9em) }
  place(start, dx: dx, dy: 0.16em, polygon(fill: grey, (base, 0em), (tip, 0.22em), (base, 0.44em)))
  set par(justify: false)
  body + parbreak()
})
#let turn(body) = {
  box(width: 1fr, inset: (x: 0.2em), text(fill: grey, repeat(gap: 0.3em, justify: false)[.]))
  sym.wj
  box(body)
}

#let case(body) = context pad(..at-start(0.5em), block(
  width: 100%,
  stroke: at-start(0.7pt + luma(160)),
  inset: at-start(0.8em),
  outset: (bottom: 0.1em),
  body,
))
#let panel(body) = block(width: 100%, fill: luma(242), inset: (x: 0.9em, y: 0.65em), radius: 2pt, {
  set par(justify: false, spacing: 0.65em)
  set text(size: 0.95em)
  body
})

// Kept on one page, unless it is too tall for that.
#let whole(body) = block(above: 1.2em, layout(room => {
  block(breakable: measure(body, width: room.width).height > 135mm, body)
}))
#let entry(body) = whole(block(width: 100%, body))
#let card(body) = whole(block(width: 100%, stroke: hairline, inset: 0.9em, radius: 2pt, {
  set par(justify: false)
  body
}))

// A board has a width in cells. An illustration keeps its size, unless the page is too small for that.
#let picture(file, description, cells) = align(center, block(above: 1em, below: 1em, layout(room => {
  let width = calc.min(room.width, if cells > 0 { cells * 9mm } else { measure(image(file)).width })
  let shape = measure(image(file, width: width))
  let tallest = if cells > 0 { 140mm } else { 110mm }
  image(file, alt: description, width: width * calc.min(1, tallest / shape.height))
})))

#let figures(alignments, ..cells) = align(center, {
  set par(justify: false)
  set text(size: 0.95em)
  let (columns, cells) = (alignments.len(), cells.pos())
  block(breakable: cells.len() > 10 * columns, stroke: (y: 0.6pt + grey), above: 0.9em, below: 1em, table(
    columns: columns,
    align: alignments,
    inset: (x: 0.55em, y: 0.36em),
    stroke: (_, y) => if y == 1 { (top: hairline) },
    table.header(..cells.slice(0, columns).map(strong)),
    ..cells.slice(columns),
  ))
})

#let tally(columns, ..cells) = table(
  columns: (auto,) + (1fr,) * (columns - 1),
  stroke: hairline,
  inset: (x: 0.5em, y: 0.55em),
  table.header(..cells.pos().slice(0, columns).map(strong)),
  ..cells.pos().slice(columns),
)
#let tick-box(_) = box(width: 0.8em, height: 0.8em, baseline: 0.1em, stroke: 0.5pt)
#let writing-line(_) = block(width: 100%, height: 1.55em, spacing: 0em, stroke: (bottom: hairline))
#let halves(..cells) = block(above: 0em, grid(
  columns: (1fr, 1fr),
  column-gutter: 1.5em,
  ..cells.pos().map(writing-line),
))
#let rest-of-page(_) = {
  writing-line(none)
  block(height: 1fr, spacing: 0em, layout(room => for _ in range(int(room.height / 1.55em.to-absolute())) {
    writing-line(none)
  }))
}
#let field(body) = body
#let fields(..cells) = block(above: 0.7em, {
  set par(justify: false, leading: 0.35em)
  grid(
    columns: (1fr,) * if cells.pos().len() < 4 { 3 } else { 4 },
    ..cells.pos().map(body => grid.cell(stroke: hairline, inset: 3pt, breakable: false, body + v(1.5em))),
  )
})
#let ticks(..cells) = par(justify: false, leading: 0.8em, cells.pos().map(box).join(h(1.2em, weak: true) + " "))
