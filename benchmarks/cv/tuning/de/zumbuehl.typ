#set page(paper:"a4",margin:2.5cm,header:context if here().page()>1 [#text(9pt,gray)[Curriculum Vitae #h(1fr) Reto Zumbühl]],footer:context align(center,text(9pt)[Seite #counter(page).display() von #counter(page).final().at(0)]))
#set text(font:"Roboto",size:10.5pt,lang:"de")
#set par(leading:0.8em)
#set list(marker:[–],indent:4pt)
#show heading: it=>block(width:100%,fill:luma(232),inset:6pt,above:20pt,below:12pt,sticky:true,text(11pt,upper(it.body)))
#text(24pt,weight:"bold",fill:rgb("#9b1c1c"))[Reto Zumbühl]

Sonnenrain 22, 6010 Kriens | +41 79 555 01 36 | reto.zumbuehl\@example.net \
Jahrgang 1985 | Heimatort Wolfenschiessen NW
= Kurzprofil
Finanzfachmann mit über 15 Jahren Erfahrung in Industrie und Revision. Ich führe Teams pragmatisch, vereinfache Abläufe und bereite Zahlen so auf, dass daraus Entscheide werden.
= Berufliche Erfahrung
#block(above:16pt,sticky:true)[*Pilatusblick Medizintechnik AG*, Luzern #h(1fr) 08.2020 – aktuell \
_Leiter Finanzen und Controlling_]
- Führung von Buchhaltung, Controlling und Lohnwesen mit elf Mitarbeitenden
- Konzernabschluss nach Swiss GAAP FER für fünf Gesellschaften in drei Ländern
- Refinanzierung eines Konsortialkredits über CHF 40 Mio.
- Verkürzung des Monatsabschlusses von zwölf auf fünf Arbeitstage
#block(above:16pt,sticky:true)[*Reusstal Nahrungsmittel AG*, Zug #h(1fr) 03.2016 – 07.2020 \
_Senior Business Controller_]
- Budgetierung und rollende Planung für die Division Frischprodukte mit einem Umsatz von CHF 210 Mio.
- Investitionsrechnungen für zwei neue Abfülllinien
- Teilprojektleitung bei der Umstellung auf SAP S/4HANA
#block(above:16pt,sticky:true)[*Aarewerk Energie AG*, Olten #h(1fr) 01.2013 – 02.2016 \
_Controller_]
- Monatliche Berichterstattung an Geschäftsleitung und Verwaltungsrat
- Neuaufbau der Kostenstellenrechnung für den Netzbetrieb
- Kalkulation der Netznutzungstarife
#block(above:16pt,sticky:true)[*Imhof & Bucheli Treuhand*, Zürich #h(1fr) 09.2009 – 12.2012 \
_Revisionsassistent_]
- Ordentliche und eingeschränkte Revisionen bei Industrie- und Handelsunternehmen
- Mitarbeit an Unternehmensbewertungen
- Erstellung von Steuererklärungen für juristische Personen
#block(above:16pt,sticky:true)[*Seetaler Baustoffe AG*, Hochdorf #h(1fr) 2004 – 2006 \
_Sachbearbeiter Kreditoren_]
- Verbuchung der Lieferantenrechnungen und Zahlungsverkehr
- Mithilfe bei Inventur und Jahresabschluss
= Aus- und Weiterbildung
*Hochschule Luzern* #h(1fr) 2017 – 2019 \
MAS Corporate Finance

*Fachhochschule Nordwestschweiz* #h(1fr) 2006 – 2009 \
BSc in Betriebsökonomie

*Kaufmännische Schule Seetal* #h(1fr) 2001 – 2004 \
Kaufmann EFZ mit Berufsmatura

= Kompetenzen
#columns(2)[
- Konsolidierung
- Liquiditätsplanung
- IFRS
#colbreak()
- SAP FI/CO
- Abacus
- Power BI
]
= Sprachkenntnisse
Deutsch: Muttersprache \
Französisch: B2 \
Englisch: C1
= Referenzen
Auf Anfrage
