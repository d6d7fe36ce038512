#set page(paper: "a4", margin: 1.5cm)
#set text(font: "Lato", size: 10pt, fill: luma(60))
#let accent = rgb("#7a1f3d")
#let icon(s) = text(font: "FontAwesome", fill: accent, s)
#let tag(s) = box(stroke: 0.5pt + gray, radius: 3pt, inset: 4pt, s)
#let dots(n) = range(5).map(i => box(circle(radius: 3.5pt, fill: if i < n { accent } else { silver }))).join(h(2pt))
#show heading: it => block(above: 20pt, below: 10pt, stack(spacing: 5pt, text(font: "Caladea", fill: accent, upper(it.body)), line(length: 100%, stroke: 1.5pt + rgb("#d9a441"))))
#text(27pt, weight: "bold")[#upper[Amara Nwosu]]

#text(13pt, fill: accent)[UX Researcher and Service Designer]

#icon("\u{f041}") Manchester, UK #h(10pt) #icon("\u{f095}") +44 161 496 0733 #h(10pt) #icon("\u{f0e0}") amara\@example.com #h(10pt) #icon("\u{f0ac}") amaranwosu.example.com
#v(12pt)
#grid(columns: (3fr, 2fr), gutter: 22pt, [
= Experience
#text(12pt)[Lead User Researcher] \
#text(fill: accent, weight: "bold")[Northern Civic Digital] \
#text(9pt)[#box(width: 60%)[#icon("\u{f073}") September 2022 -- Ongoing]#icon("\u{f041}") Manchester]
- Plan research across housing, benefits and parking services for five councils
- Redesigned a repairs form, raising completion from 54% to 88%
- Coach four researchers and run the participant panel

#line(length: 100%, stroke: (paint: silver, dash: "dashed"))
#text(12pt)[Service Designer] \
#text(fill: accent, weight: "bold")[Thimble Studio] \
#text(9pt)[#box(width: 60%)[#icon("\u{f073}") April 2019 -- August 2022]#icon("\u{f041}") Liverpool]
- Mapped patient journeys for a chain of community pharmacies
- Facilitated more than 50 design workshops with front-line staff

#line(length: 100%, stroke: (paint: silver, dash: "dashed"))
#text(12pt)[Junior UX Designer] \
#text(fill: accent, weight: "bold")[Railhopper] \
#text(9pt)[#box(width: 60%)[#icon("\u{f073}") January 2017 -- March 2019]#icon("\u{f041}") York]
- Prototyped and tested mobile ticket flows with commuters

= Volunteering
#text(12pt)[Digital Skills Tutor] \
#text(fill: accent, weight: "bold")[Moss Side Library Friends] \
#text(9pt)[#box(width: 60%)[#icon("\u{f073}") January 2020 -- Ongoing]#icon("\u{f041}") Manchester]
- Help older residents get online on Saturday mornings

], [
= Most Proud Of
#icon("\u{f091}") Making a housing service usable by people with no broadband

#icon("\u{f091}") Founding a meetup for Black researchers in the North West

= Skills
#tag[Interviewing]
#tag[Usability testing]
#tag[Figma]
#tag[Accessibility]
#tag[Journey mapping]
#tag[Survey design]
= Languages
English #h(1fr) #dots(5)

Igbo #h(1fr) #dots(3)
= Education
#text(12pt)[MSc Human-Centred Interactive Technologies] \
#text(fill: accent, weight: "bold")[University of York] \
#text(9pt)[#box(width: 100%)[#icon("\u{f073}") September 2015 -- September 2016]]

#line(length: 100%, stroke: (paint: silver, dash: "dashed"))
#text(12pt)[BSc Sociology] \
#text(fill: accent, weight: "bold")[University of Leicester] \
#text(9pt)[#box(width: 100%)[#icon("\u{f073}") September 2012 -- June 2015]]

])
