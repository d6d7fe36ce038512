#set page(paper:"us-letter",margin:1.7cm)
#set text(font:"Lato",size:10pt,lang:"fr")
#let c=rgb("#0b7a75")
#show heading:it=>block(above:1.6em,below:.9em,width:100%,stroke:(bottom:1.2pt+c),inset:(bottom:4pt),text(12pt,c,upper(it.body)))
#text(26pt,weight:"bold")[Jean-François Ouellet] \
#text(13pt,c)[Développeur logiciel]

#"jf.ouellet@example.net  |  (514) 555-0177  |  Montréal (Québec)"
#v(8pt)
#grid(columns:(1.8fr,1fr),gutter:.9cm,[
= Expérience de travail
#text(12pt)[Développeur principal] \
#text(c)[*Solutions Boréalis inc.*] \
#text(9pt,luma(90))[août 2022 – présent #h(1fr) Montréal, QC]
#list("Concevoir les services de tarification utilisés par 300 courtiers", "Migrer quatorze applications vers l’infonuagique sans interruption de service", "Encadrer trois développeurs")
#v(6pt)

#text(12pt)[Analyste-programmeur] \
#text(c)[*Coopérative financière du Richelieu*] \
#text(9pt,luma(90))[juin 2018 – juill. 2022 #h(1fr) Longueuil, QC]
#list("Développer le portail de demandes de prêt", "Automatiser les essais de régression")
#v(6pt)

#text(12pt)[Stagiaire en développement logiciel] \
#text(c)[*Studio Harfang*] \
#text(9pt,luma(90))[mai 2017 – déc. 2017 #h(1fr) Sherbrooke, QC]
#list("Programmer des outils internes pour les équipes d’animation")
#v(6pt)
= Projets personnels
*Déneige-moi* (2023) \
Application qui signale les interdictions de stationner en hiver.
],[
= Profil
Sept ans de développement dans l’assurance et les services financiers.
= Technologies
#box(stroke:.5pt+gray,radius:3pt,inset:4pt,"C#")
#box(stroke:.5pt+gray,radius:3pt,inset:4pt,"TypeScript")
#box(stroke:.5pt+gray,radius:3pt,inset:4pt,"React")
#box(stroke:.5pt+gray,radius:3pt,inset:4pt,"PostgreSQL")
#box(stroke:.5pt+gray,radius:3pt,inset:4pt,"Azure")
#box(stroke:.5pt+gray,radius:3pt,inset:4pt,"Terraform")
= Scolarité
*Baccalauréat en génie informatique* \
Université de Sherbrooke \
2014 – 2018

*DEC en sciences de la nature* \
Cégep de Granby \
2012 – 2014
= Langues
Français #h(1fr) langue maternelle

Anglais #h(1fr) avancé
])
