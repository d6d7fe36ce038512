#set page(paper:"a4",margin:(x:1cm,y:1.8cm),background:place(left,rect(width:7.2cm,height:100%,fill:rgb("#e9efe4"))))
#set text(font:"Carlito",size:11pt,lang:"de")
#let green=rgb("#4d6b3c")
#show heading: it=>block(above:22pt,below:10pt,text(13pt,green,tracking:1pt,upper(it.body)))
#let dots(n)=for i in range(5){box(circle(radius:3pt,fill:if i < n {green} else {white}));h(2pt)}
#grid(columns:(5.6cm,1fr),gutter:1.5cm,[
#rect(width:3.8cm,height:4.8cm,fill:luma(200))
#text(24pt,weight:"bold")[Mai Linh \ Schröder]

\* 02.04.2002 in Troisdorf
= Kontakt
Pappelgasse 3 \ 53111 Bonn \ 0152 54599371 \ mailinh.schroeder\@example.org
= Software
- Personio
- SPSS
- Excel
- PowerPoint
- Canva
= Sprachen
Deutsch #h(1fr) #dots(5) #linebreak() Vietnamesisch #h(1fr) #dots(4) #linebreak() Englisch #h(1fr) #dots(4)
= Hobbys
Badminton, Töpfern
],[
#text(28pt,green)[Lebenslauf]
= Bildung
#grid(columns:(2.8cm,1fr),[Seit 10/21],[*Wirtschaftspsychologie (B.Sc.)* \ Hochschule Bonn-Rhein-Sieg \ Aktueller Schnitt: 1,9])
#grid(columns:(2.8cm,1fr),[2020],[*Abitur* \ Gesamtschule Siegaue \ Leistungskurse Deutsch und Biologie])
= Praktische Erfahrungen
#grid(columns:(2.8cm,1fr),[Seit 10/23],[*Werkstudentin Personal* \ #text(green)[Rheinkiesel Hotels GmbH · Köln]
- Vorauswahl von Bewerbungen und Planung der Vorstellungsgespräche
- Pflege der digitalen Personalakten
])
#grid(columns:(2.8cm,1fr),[03/23 – 08/23],[*Pflichtpraktikum Personalentwicklung* \ #text(green)[Bergische Bürstenfabrik KG · Wuppertal]
- Organisation von 14 internen Seminaren
- Auswertung der Mitarbeiterbefragung
])
#grid(columns:(2.8cm,1fr),[06/20 – 02/23],[*Servicekraft (Minijob)* \ #text(green)[Café Morgenrot · Bonn]
- Bedienung der Gäste und Kassenabschluss
])
#grid(columns:(2.8cm,1fr),[2019],[*Ferienaushilfe* \ #text(green)[Buchhandlung Lesezeit · Siegburg]

])
= Ehrenamt
#grid(columns:(2.8cm,1fr),[Seit 04/22],[*Mentorin* \ Lernbrücke Bonn e. V.])
])
