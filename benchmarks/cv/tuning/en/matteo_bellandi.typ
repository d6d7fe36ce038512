#set page(paper: "a4", margin: (x: 1.6cm, y: 1.8cm))
#set text(font: "Libertinus Serif", size: 11pt)
#set list(indent: 8pt, marker: [‣])
#show heading: it => block(above: 15pt, below: 8pt, stack(spacing: 4pt, text(13pt, rgb("#26428b"), weight: "regular", tracking: .6pt, smallcaps(it.body)), line(length: 100%, stroke: .8pt)))
#let entry(org, role, place, dates, body) = block(below: 12pt)[*#role* #h(1fr) #dates \ #org #h(1fr) _#place;_ #body]
#let icon(c) = text(font: "FontAwesome", size: 9pt, c)
#text(24pt, rgb("#26428b"), weight: "bold")[Matteo Bellandi]

#icon("\u{f095}") +39 345 555 0171 | #icon("\u{f0e0}") matteo.bellandi\@example.net | #icon("\u{f015}") Milan, Italy | EU citizen
= Education
#entry[Bocconi University][MSc in Finance][Milan, Italy][2023 - 2025][
- Courses: Corporate Valuation, Derivatives, Econometrics
]
#entry[University of Bologna][BSc in Economics and Finance][Bologna, Italy][2019 - 2022][
- Final grade: 110/110 cum laude
]
= Work Experience
#entry[Navigli Capital Partners][M&A Summer Analyst][Milan, Italy][Jun 2024 - Aug 2024][
- Built discounted cash flow and comparables models for the sale of a packaging manufacturer
- Screened 150 potential buyers and drafted the teaser
]
#entry[Moselle Fund Services][Risk Intern][Luxembourg][Jan 2023 - Jun 2023][
- Produced daily liquidity reports for 35 bond funds
- Automated limit checks in VBA, saving an hour every morning
]
#entry[Self-employed][Private Mathematics Tutor][Bologna, Italy][2020 - 2022][
- Prepared eight secondary school pupils for their final exams
]
= Extracurricular Activities
#entry[Student Value Investing Society][Head of Research][Milan, Italy][Sep 2023 - Present][
- Edit a monthly equity report written by 20 members
]
= Skills & Interests
*Technical:* Excel, VBA, Bloomberg Terminal, Stata, PowerPoint

*Languages:* Italian (native), English (C2), French (B1)

*Interests:* Road cycling, chess, regional cooking
