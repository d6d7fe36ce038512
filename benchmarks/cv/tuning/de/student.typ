#set page(paper:"a4",margin:2cm)
#set text(size:11pt,lang:"de")
#show heading:it=>block(above:1.2em,stack(spacing:4pt,text(13pt,weight:"regular",smallcaps(it.body)),line(length:100%,stroke:.5pt)))
#align(center)[#text(24pt)[Jonas Weißenborn] \ #"Rüppurrer Straße 33, 76137 Karlsruhe · +49 173 5550 960 · jonas.weissenborn@example.org" \ geb. am 06.12.2000 in Offenburg]
= Bildung
*Karlsruher Institut für Technologie* #h(1fr) Karlsruhe \
_Masterstudium Informatik_ #h(1fr) seit 10/23 \
Voraussichtlicher Abschluss: Herbst 2025

*Karlsruher Institut für Technologie* #h(1fr) Karlsruhe \
_Bachelor of Science, Wirtschaftsinformatik_ #h(1fr) 10/19 – 09/23 \
Bachelorarbeit: „Prognose von Verspätungen im Nahverkehr“ (1,3)

*Schiller-Gymnasium* #h(1fr) Offenburg \
_Allgemeine Hochschulreife_ #h(1fr) 09/11 – 07/19 \
Note: 1,7
= Praktische Erfahrung
*Fächerstadt Mobility GmbH* #h(1fr) Karlsruhe \
_Werkstudent Softwareentwicklung_ #h(1fr) seit 10/23
#list("Entwicklung von Schnittstellen für eine Fahrplanauskunft in Kotlin", "Verkürzung der Testlaufzeit von 25 auf 9 Minuten")

*Karlsruher Institut für Technologie* #h(1fr) Karlsruhe \
_Studentische Hilfskraft_ #h(1fr) 10/21 – 07/23
#list("Leitung eines wöchentlichen Tutoriums zu Algorithmen")

= Praktika
*Ortenau Versicherung VVaG* #h(1fr) Offenburg \
_Praktikant Datenanalyse_ #h(1fr) 03/22 – 05/22
#list("Automatisierung der monatlichen Schadenberichte mit Python")
= Engagement
*Fachschaft Informatik*, Finanzreferent #h(1fr) 2021 – 2023
= Kenntnisse
*Programmierung:* Kotlin, Java, Python, SQL \
*Werkzeuge:* Git, Docker \
*Sprachen:* Deutsch (Muttersprache), Englisch (C1)
