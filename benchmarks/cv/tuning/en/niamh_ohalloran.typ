#set page(paper: "a4", margin: 1.9cm, header: align(right, text(8pt, gray, style: "italic")[Last updated in Feb 2025]), footer: context align(center, text(8pt, gray, style: "italic")[Niamh O’Halloran -- #counter(page).display("1/1", both: true)]))
#set text(font: "Lato", size: 10pt)
#let navy = rgb(0, 79, 144)
#show heading: it => block(above: 16pt, below: 9pt, text(navy, 14pt)[#it.body #box(width: 1fr, line(length: 100%, stroke: .5pt + navy))])
#let entry(org, role, place, dates, body) = block(below: 12pt, grid(columns: (1fr, 4cm), column-gutter: 8pt, [*#org*, #role #body], align(right)[#place \ #dates]))
#align(center)[#text(28pt, navy, weight: "bold")[Niamh O’Halloran]

#text(navy)[Dublin, Ireland #h(14pt) niamh.ohalloran\@example.com #h(14pt) +353 85 555 0138 #h(14pt) niamh.example.com]]
= Summary
Engineer who takes speech and language models from experiment to regulated product.
= Experience
#entry[Corrib Health AI][Senior Machine Learning Engineer][Dublin, Ireland][Oct 2022 – present][
- Lead development of a speech model that drafts clinical notes for 700 general practitioners
- Reduced word error rate on Irish accents from 14% to 8%
- Set up monitoring and release checks for medical device certification
]
#entry[Fernhill Language Technologies][Machine Learning Engineer][Edinburgh, UK][Sept 2019 – Sept 2022][
- Trained translation models for eleven low-resource languages
- Lowered serving costs by 55% through distillation
]
#entry[Atlantic Ledger][Graduate Software Developer][Galway, Ireland][July 2016 – Aug 2018][
- Maintained Java services that reconcile card payments
]
= Education
#entry[University of Edinburgh][MSc in Speech and Language Processing][Edinburgh, UK][Sept 2018 – Aug 2019][
- Awarded with distinction
]
#entry[University of Galway][BSc in Computer Science and Information Technology][Galway, Ireland][Sept 2012 – May 2016][
- First class honours
]
= Projects
#entry[Focal][open-source pronunciation dictionary][][2021][
- Collected 40,000 recordings from volunteers in three dialects
]
= Skills
*Programming:* Python, Java, C++

*Machine learning:* PyTorch, ONNX, Ray, MLflow

*Spoken languages:* English, Irish
