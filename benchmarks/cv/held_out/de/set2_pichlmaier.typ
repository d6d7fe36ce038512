#set page(paper:"a4",margin:1.6cm)
#set text(font:"Open Sans",size:9.5pt,lang:"de")
#let g=rgb("2d6a4f")
#show heading: h => block(above:2em,below:1em,text(fill:g,size:11pt,upper(h.body)))
#set list(marker:text(fill:g)[›])
#block(fill:g,width:100%,inset:20pt,text(fill:white)[#text(26pt)[Jonas *Pichlmaier*] \ Student der Betriebswirtschaft])
#v(10pt)
#grid(columns:(1fr,5.3cm),gutter:1cm,[
= Ausbildung
*Bachelorstudium Betriebswirtschaft* #h(1fr) #text(fill:gray.darken(30%))[seit 10/2021] \
Universität Graz \
_Voraussichtlicher Abschluss: Juni 2025_

*Matura* #h(1fr) #text(fill:gray.darken(30%))[2015 – 2020] \
Handelsakademie Ennstal, Liezen \
_Mit ausgezeichnetem Erfolg_

= Praktische Erfahrung
*Praktikant Controlling* #h(1fr) #text(fill:gray.darken(30%))[07–09/2024] \
Murtal Papierfabrik AG, Bruck an der Mur
- Mitarbeit an Monatsabschluss und Budgetplanung
- Aufbau eines Berichts zu Energiekosten in Power BI
#v(5pt)

*Studienassistent* #h(1fr) #text(fill:gray.darken(30%))[10/2023 – laufend] \
Universität Graz, Graz
- Tutorium Kostenrechnung für 60 Studierende
- Betreuung der Lernplattform
#v(5pt)

*Kellner (geringfügig)* #h(1fr) #text(fill:gray.darken(30%))[2021 – 2023] \
Café Schlossbergblick, Graz
- Service und Tagesabrechnung an Wochenenden
#v(5pt)

= Engagement
*Finanzreferent* #h(1fr) seit 2022 \
Studierendenchor Murklang
- Verwaltung des Vereinsbudgets und der Förderanträge
],[
= Kontakt
Leechweg 33/7 \
8010 Graz \
#"+43 660 418 72 05" \
jonas.pichlmaier\@example.org
= Kenntnisse
- Excel
- Power BI
- BMD NTCS
- R
- Kostenrechnung
= Sprachen
Deutsch #h(1fr) Erstsprache \
Englisch #h(1fr) C1 \
Italienisch #h(1fr) A2 \
= Freizeit
Skitouren, Schach, Gitarre
])
