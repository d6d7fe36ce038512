#set page(paper:"a4",margin:16mm)
#set text(font:"Carlito",size:10.5pt)
#show heading: h => block(above:20pt,below:9pt,text(11pt,fill:rgb("#9a4a12"),tracking:1pt,upper(h.body)))
#let row(a,b) = block(below:13pt,grid(columns:(19mm,1fr),gutter:4mm,align(right,text(9pt,fill:luma(90),a)),b))
#grid(columns:(50mm,1fr),gutter:8mm,block(fill:rgb("#f8efe6"),inset:4mm,width:100%,height:100%)[
#text(25pt)[*Wanjiru* \ *Kamau*]

Development professional
= Contact
wanjiru.kamau\@example.org \ +254 700 555 014 \ P.O. Box 4410, Nairobi
= Skills
- Stata
- KoboToolbox
- Power BI
- Survey design
- Grant writing

= Languages
English – fluent \ Kiswahili – fluent \ Kikuyu – native
],[
= Profile
Ten years of measuring what aid programmes achieve, and of helping field teams act on the findings.
= Relevant experience
#row[since 03.2021][*Monitoring, Evaluation and Learning Manager* \
_Maji Safi International_ · Nairobi
- Oversee results reporting for water projects in five counties worth USD 9 million
- Trained 60 enumerators in mobile data collection
]
#row[07.2016 – 02.2021][*Programme Officer* \
_Savannah Health Trust_ · Kisumu
- Coordinated maternal health outreach with 24 clinics
- Wrote quarterly donor reports and two successful proposals
]
#row[01.2014 – 08.2015][*Field Supervisor* \
_Rift Insight Research_ · Nakuru
- Led household survey teams of up to twelve
]
= Education
#row[2015 – 2016][*MA Development Studies* \
University of Sussex]
#row[2009 – 2013][*BSc Statistics* \
Kenyatta University]
= Training
#row[2019][Impact evaluation methods, Lakeside Policy Centre]
])
