#set page(paper:"a4",margin:2.5cm,footer:context text(8pt,gray)[Lebenslauf Reto Zürcher #h(1fr) Seite #counter(page).display("1 von 1",both:true)])
#set text(font:"Open Sans",size:10pt,lang:"de")
#set list(marker:[–])
#let r(a,b)=block(spacing:0.95em,grid(columns:(4.2cm,1fr),a,b))
#show heading:it=>block(above:1.8em,below:1em,width:100%,stroke:(bottom:.5pt+gray),inset:(bottom:4pt),text(12pt,rgb("#36597a"),it.body))
#text(24pt)[Reto Zürcher]
= Personalien
#r("Adresse")[#"Mühlebrücke 6, 2502 Biel/Bienne"]
#r("Natel")[#"+41 79 555 36 08"]
#r("E-Mail")[#"reto.zuercher@example.com"]
#r("Geburtsdatum")[#"30. April 1989"]
#r("Heimatort")[#"Trubschachen BE"]
#r("Zivilstand")[#"verheiratet"]
= Berufliche Erfahrung
#r("")[*Seeland Regionalbank AG, Biel*]
#r("08.2021 – heute")[_Teamleiter Firmenkunden_ #list("Führung von fünf Kundenberatenden und zwei Lernenden", "Verantwortung für ein Kreditportfolio von CHF 420 Mio.", "Mitglied des regionalen Kreditausschusses")]
#r("03.2016 – 07.2021")[_Kundenberater KMU_ #list("Betreuung von rund 180 Gewerbekunden in deutscher und französischer Sprache", "Strukturierung von Nachfolgefinanzierungen")]
#v(4pt)
#r("")[*Aaretal Hypothekarkasse, Bern*]
#r("09.2011 – 02.2016")[_Kreditanalyst_ #list("Bilanzanalysen und Bonitätsprüfungen", "Schätzung von Renditeliegenschaften")]
#v(4pt)
#r("")[*Gfeller & Rüegsegger Treuhand AG, Thun*]
#r("08.2008 – 08.2011")[_Sachbearbeiter Buchhaltung_ #list("Mehrwertsteuerabrechnungen und Jahresabschlüsse")]
#v(4pt)
= Aus- und Weiterbildung
#r("2018 – 2020")[*Hochschule Luzern* \ MAS Corporate Finance]
#r("2010 – 2014")[*Berner Fachhochschule* \ BSc in Betriebsökonomie]
#r("2005 – 2008")[*Wirtschaftsschule Thun* \ Kaufmann EFZ mit Berufsmaturität]
= Sprachen
#r("Deutsch")[Muttersprache]
#r("Französisch")[sehr gute Kenntnisse (C1)]
#r("Englisch")[gute Kenntnisse (B2)]
= Informatik
Finnova, Avaloq, Excel, Power BI
= Freizeit
Skitouren, Kassier im Ruderclub
= Referenzen
#r("Corinne Aebischer")[Leiterin Kredite, Aaretal Hypothekarkasse \ 031 555 12 40, c.aebischer\@example.org]
#v(1cm)
Biel, im Februar 2025
