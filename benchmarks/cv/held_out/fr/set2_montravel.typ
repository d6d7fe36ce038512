#set page(paper:"a4",margin:1.9cm)
#set text(font:"Liberation Serif",size:11pt,lang:"fr")
#set list(indent:1em)
#show heading: h => block(above:1.5em,below:0.7em,stack(spacing:3pt,text(11pt,upper(h.body)),line(length:100%,stroke:0.7pt)))
#align(center)[#text(18pt)[*Inès de MONTRAVEL*] \
24 rue Lecourbe, 75015 Paris | +33 7 55 53 62 09 | ines.demontravel\@example.com \
_Recherche un premier poste en financement d’entreprise à partir de septembre 2025_]
= Formation
*Université Paris Dauphine-PSL* #h(1fr) *Paris, France* \
_Master Finance d’entreprise_ #h(1fr) _2022 – 2025_
- Cours suivis : évaluation, ingénierie financière, droit des sociétés

*Università Bocconi* #h(1fr) *Milan, Italie* \
_Échange universitaire_ #h(1fr) _Automne 2024_


*Université d’Angers* #h(1fr) *Angers, France* \
_Licence Économie-gestion_ #h(1fr) _2019 – 2022_
- Mention bien, major de promotion

= Expérience professionnelle
*Valmy & Associés* #h(1fr) *Paris, France* \
_Analyste fusions-acquisitions (stage)_ #h(1fr) _Janv. – juin 2024_
- Valorisation de cinq entreprises de la santé par flux actualisés et comparables boursiers
- Rédaction du mémorandum d’information pour la cession d’un laboratoire réalisant 60 M€ de chiffre d’affaires
- Suivi de la salle de données et des questions des acquéreurs

*Cabinet Orsel Audit* #h(1fr) *Luxembourg* \
_Auditrice junior (stage)_ #h(1fr) _Juil. – déc. 2023_
- Revue des cycles trésorerie et achats de huit sociétés
- Tests de contrôle interne et restitution aux directions financières

*Banque du Val de Loire* #h(1fr) *Angers, France* \
_Chargée d’accueil (emploi d’été)_ #h(1fr) _Août 2021_
- Accueil de la clientèle et opérations courantes

= Vie associative
*Les Tréteaux Étudiants* #h(1fr) *Paris, France* \
_Trésorière_ #h(1fr) _2022 – 2023_
- Gestion d’un budget de 25 000 € et recherche de mécènes
= Langues, informatique et intérêts
*Langues :* Français (natif), Anglais (bilingue), Italien (B2) \
*Informatique :* Excel, VBA, PowerPoint, Bloomberg, Capital IQ \
*Intérêts :* escrime, théâtre classique, randonnée
