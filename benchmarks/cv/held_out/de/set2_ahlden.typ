#set page(paper:"a4",margin:(x:2.5cm,y:2cm))
#set text(font:"Libertinus Serif",size:11pt,lang:"de")
#set par(justify:true,spacing:0.9em)
#show heading: h => block(above:1.5em,below:0.8em,width:100%,stroke:(bottom:0.4pt),inset:(bottom:4pt),text(weight:"regular",size:13pt,smallcaps(h.body)))
#align(center)[#text(19pt)[Dr. Friederike von Ahlden, LL.M.]

Rechtsanwältin · Fachanwältin für Arbeitsrecht \
Holbeinweg 6 · 60596 Frankfurt am Main \
Tel. 069 / 2475 8830 · f.vonahlden\@example.com]
= Berufliche Tätigkeit
*Mainufer Logistik Holding AG*, Frankfurt am Main #h(1fr) seit Januar 2021 \
_Syndikusrechtsanwältin_

Beratung von Vorstand und Personalbereich in allen Fragen des individuellen und kollektiven Arbeitsrechts. Verhandlung von Betriebsvereinbarungen für 4.200 Beschäftigte an elf Standorten.
#v(4pt)

*Lessing Thorwart & Partner mbB*, Düsseldorf #h(1fr) März 2017 bis Dezember 2020 \
_Rechtsanwältin (Associate)_

Vertretung von Arbeitgebern vor den Arbeits- und Landesarbeitsgerichten sowie Begleitung von Betriebsübergängen und Restrukturierungen.
#v(4pt)

*Landgericht Münster* #h(1fr) November 2014 bis Dezember 2016 \
_Rechtsreferendarin_

Stationen bei einer Zivilkammer, der Staatsanwaltschaft und einem Arbeitgeberverband; Zweite Staatsprüfung mit vollbefriedigend.
#v(4pt)
= Juristische Ausbildung
*University of Edinburgh* #h(1fr) 2013 bis 2014 \
_Master of Laws (LL.M.)_

*Universität Münster* #h(1fr) 2011 bis 2013 \
_Promotion (Dr. iur.)_ \
Thema: Mitbestimmung in Matrixorganisationen

*Universität Göttingen* #h(1fr) 2006 bis 2011 \
_Studium der Rechtswissenschaft_ \
Erste Prüfung: gut (11,8 Punkte)

= Veröffentlichungen
Der Betriebsbegriff bei ortsflexibler Arbeit, Blätter für Betriebspraxis 2022, S. 211 ff.
= Sprachen
Deutsch (Muttersprache), Englisch (verhandlungssicher), Französisch (gut)
= Mitgliedschaften
Frankfurter Gesprächskreis Arbeitsrecht e. V.
